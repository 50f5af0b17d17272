"""`gui-gym record` on a private X server, with real input."""

import importlib.util
import json
import os
import signal
import subprocess

import pytest

from gui_gym.trajectories import Run
from support.commands import cli
from support.display import SIZE, PrivateDisplay
from support.processes import CLI, cli_process, python, wait_until

RED, GREEN, BLUE, SECRET = 0xFF0000, 0x00FF00, 0x0000FF, 0x123456


class Recorder:
    def __init__(self, screen, folder, *options, stdin=subprocess.DEVNULL):
        self.folder = folder
        command = [*CLI, "record", "Write a note.", "--out", str(folder), *options]
        self.process = subprocess.Popen(
            command, env=screen.env, stdin=stdin, stderr=subprocess.PIPE, text=True
        )
        self.says("Recording")

    def says(self, word):
        assert any(line.startswith(word) for line in self.process.stderr)

    def steps(self):
        return [step for episode in Run(self.folder) for step in episode.steps]

    def has(self, **fields):
        """Mouse and keys come by two threads, so a test is slower than they are before it switches."""
        wait_until(lambda: any(fields.items() <= step.action.items() for step in self.steps()[-1:]))

    def actions(self):
        return [tuple(step.action.values())[: 2 + (step.action["type"] != "done")] for step in self.steps()]

    def colour(self, frame):
        return int(Run(self.folder).frame(frame)[-1, -1].tobytes().hex(), 16)


@pytest.fixture
def screen():
    private = PrivateDisplay()
    yield private
    private.close()


@pytest.fixture
def start(screen, tmp_path):
    started = []
    yield (
        lambda *options, **more: (
            started.append(Recorder(screen, tmp_path / "run", *options, **more)) or started[-1]
        )
    )
    for recorder in started:
        recorder.process.kill()
        recorder.process.communicate()


def at(x, y):
    return pytest.approx([x / SIZE[0], y / SIZE[1]])


def test_input_becomes_actions_with_the_screen_from_before_each(screen, start):
    screen.paint(RED)
    recorder = start("--no-badge")
    screen.click(64, 100)
    recorder.has(type="click")
    screen.paint(GREEN)
    screen.click(320, 200, times=2)
    screen.click(100, 300, times=3)
    screen.click(10, 10, to=(600, 20))
    screen.click(50, 50, button=3)
    screen.click(200, 200, button=5, times=4)
    screen.click(200, 200, button=7)
    recorder.has(scroll=[1, 0])
    screen.assign(200, "中")
    screen.press(
        "Shift_L+h", "i", "x", "BackSpace", "space", "#200", "Shift_L+1", "Caps_Lock", "a", "Caps_Lock"
    )
    screen.press("Return", "Control_L+Shift_L+s", "Shift_L+Tab", "Super_L", "BackSpace", "F9")
    assert recorder.process.wait() == 0
    assert recorder.actions() == [
        ("click", at(64, 100)),
        ("double_click", at(320, 200)),
        ("triple_click", at(100, 300)),
        ("drag", at(10, 10), at(600, 20)),
        ("right_click", at(50, 50)),
        ("scroll", at(200, 200), [0, 4]),
        ("scroll", at(200, 200), [1, 0]),
        ("type", "Hi 中!A"),
        *(("key", chord) for chord in ("enter", "ctrl+shift+s", "shift+tab", "meta", "backspace")),
        ("done", ""),
    ]
    [episode] = Run(recorder.folder)
    assert (episode.instruction, episode.task) == ("Write a note.", "desktop/free/play")
    assert (recorder.colour(episode.first_frame), recorder.colour(episode.steps[-1].frame)) == (RED, GREEN)

    assert cli("workflow", recorder.folder).returncode == 0
    made = json.loads((recorder.folder / "workflows/desktop.free.play.json").read_text(encoding="utf-8"))
    steps = [step for subtask in made["subtasks"] for step in subtask["steps"]]
    assert len(made["subtasks"]) > 1 and 'Type "Hi 中!A".' in steps
    assert steps[0] == "Click something at the top left of the screen."


def test_other_layouts_give_the_characters_that_were_typed(screen, start):
    screen.layout("de,ru")
    screen.layout("-option grp:sclk_toggle")
    recorder = start("--no-badge")
    alt_gr, acute, q, e, sharp_s, toggle = "#108", "#21", "#24", "#26", "#20", "#78"
    screen.press(f"{alt_gr}+{q}", f"{alt_gr}+{e}", acute, e, sharp_s, f"Shift_L+{sharp_s}", "#77", "#87")
    screen.press(toggle, q, f"Shift_L+{q}", f"Control_L+{q}", "F9")
    assert recorder.process.wait() == 0
    assert recorder.actions()[:-1] == [("type", "@€éß?1йЙ"), ("key", "ctrl+q")]


@pytest.mark.skipif(not importlib.util.find_spec("_tkinter"), reason="This Python has no tkinter.")
def test_a_badge_shows_the_state_and_nothing_is_kept_while_it_is_paused(screen, start):
    recorder = start()
    wait_until(lambda: "d7263d" in screen.colours_at_top())
    screen.press("a", "F8")
    recorder.says("Paused")
    wait_until(lambda: "5d6878" in screen.colours_at_top())
    screen.paint(SECRET)
    screen.click(300, 300)
    screen.press(*"password")
    recorder.has(text="a")
    screen.paint(BLUE)
    screen.press("F8")
    recorder.says("Recording")
    screen.press("b", "F9")
    assert recorder.process.wait() == 0
    assert recorder.actions() == [("type", "a"), ("type", "b"), ("done", "")]
    assert {recorder.colour(file.stem) for file in recorder.folder.glob("frames/*/*")} == {0, BLUE}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_and_a_kill_keep_what_was_done(screen, start, ending):
    recorder = start("--no-badge")
    screen.press(*"half")
    recorder.has(text="half")
    if ending == signal.SIGINT:
        screen.press("Control_L+c")
        recorder.has(text="ctrl+c")
    recorder.process.send_signal(ending)
    assert recorder.process.wait() == (0 if ending == signal.SIGINT else -ending)
    assert recorder.actions() == [("type", "half"), *[("done", "")] * (ending == signal.SIGINT)]
    assert recorder.colour(recorder.steps()[-1].frame) == 0


def test_typed_text_is_reviewed_before_the_recording_is_final(screen, start):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")  # typed into the terminal while it was recording
    recorder = start("--no-badge", stdin=terminal)
    screen.press(*"sam", "Tab", *"hunter", "Return", "F9")
    recorder.says("   2  'hunter'")
    assert recorder.actions()[-1] == ("key", "enter") and not next(iter(Run(recorder.folder))).outcome
    assert recorder.process.stderr.read(7) == "Numbers"
    os.write(keyboard, b"3\n2,\n")
    assert recorder.process.wait() == 0 and "from 1 to 2" in recorder.process.stderr.read()
    assert recorder.actions()[::2] == [("type", "sam"), ("type", "<secret>"), ("done", "")]
    os.close(keyboard), os.close(terminal)


@pytest.fixture
def sign_in_page(screen, server, tmp_path):
    """Chromium on the screen, with a desktop session's buses."""
    server.pages["/"] = """<body style="background: #00f"><input autofocus><input type=password><input>"""
    screen.env |= {"XDG_RUNTIME_DIR": str(tmp_path), "HOME": str(tmp_path), "ACCESSIBILITY_ENABLED": "1"}
    quiet = {"stderr": subprocess.DEVNULL, "start_new_session": True}
    session = ["dbus-daemon", "--session", "--print-address"]
    bus = subprocess.Popen(session, env=screen.env, stdout=subprocess.PIPE, text=True, **quiet)
    screen.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
    flags = ["--kiosk", "--window-size=640,400", "--window-position=0,0", "--force-renderer-accessibility"]
    flags += ["--no-sandbox", "--test-type", "--no-first-run", "--disable-gpu", "--password-store=basic"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking"]
    browser = subprocess.Popen(["chromium", *flags, server.url], env=screen.env, **quiet)
    try:
        wait_until(lambda: "0000ff" in screen.colours_at_top(), 60)
        yield
    finally:
        for process in (browser, bus):
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def test_what_goes_into_a_password_field_never_reaches_the_disk(screen, sign_in_page, start):
    recorder, stored = start("--no-badge"), set()
    screen.click(40, 18)
    recorder.has(type="click")
    screen.press(*"sam", "Tab", *"hunter", "Tab", *"ok")
    wait_until(
        lambda: stored.update(texts := [s.action.get("text") for s in recorder.steps()]) or "ok" in texts
    )
    screen.press("F9")
    assert recorder.process.wait() == 0
    assert [text for kind, text in recorder.actions() if kind == "type"] == ["sam", "<secret>", "ok"]
    assert not any("hunter".startswith(text) for text in filter(None, stored))
    assert "hunter" not in recorder.process.stderr.read()


def test_a_recording_of_nothing_frees_its_folder(screen, start):
    recorder = start("--no-badge", "--stop-key", "Escape")
    screen.press("Escape")
    recorder.says("Nothing was recorded")
    assert not list(recorder.folder.iterdir())


def test_what_cannot_be_recorded_is_named(screen, tmp_path):
    (tmp_path / "mine.txt").write_text("kept")
    assert (
        "is not empty" in cli_process("record", "x", "--no-badge", "--out", tmp_path, env=screen.env).stderr
    )
    nowhere = {name: value for name, value in screen.env.items() if name != "DISPLAY"}
    assert "There is no desktop to record" in cli_process("record", "x", env=nowhere, cwd=tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_the_command_line_starts_without_the_extra():
    assert (
        python("import sys, gui_gym.cli; print({'pynput', 'mss', 'tkinter'} & set(sys.modules))") == "set()\n"
    )
