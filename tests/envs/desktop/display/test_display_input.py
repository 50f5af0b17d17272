import contextlib
import signal
import string
import subprocess
import sys
import time

import pytest

from gui_gym import actions
from gui_gym.envs.desktop.display.keyboard import BorrowedKeyboard
from gui_gym.envs.desktop.display.settle import DisplaySettler
from support.processes import wait_until
from support.running_display import RunningDisplay

ASCII = string.ascii_letters + string.digits + string.punctuation
UNICODE = "é ß Ω ж Ж € 😀 한글 " + "".join(map(chr, range(0x4E00, 0x4E00 + 7 * 45, 7)))
CAPS_LOCK, SECOND_LAYOUT = 2, 1 << 13


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with contextlib.closing(RunningDisplay(tmp_path_factory.mktemp("home"))) as display:
        (display.home / "note.txt").touch()
        display.editor = display.with_manager().with_bus().start("mousepad", "--disable-server", "note.txt")
        wait_until(lambda: any(display.root_property("_NET_ACTIVE_WINDOW") or ()))
        yield display


@pytest.fixture
def editor(office, drive):
    """`saved()` gives the editor's text, and empties it."""

    def start(layout="us", **arguments):
        office.run("setxkbmap", "-option", "", *layout.split())
        driver = drive(office, **arguments)

        def saved():
            driver.do(actions.key("ctrl+s"))
            wait_until(lambda: not driver.title.startswith("*"))
            text = (office.home / "note.txt").read_text()
            driver.do(actions.key("ctrl+a"), actions.key("backspace"))
            return text

        driver.saved = saved
        return driver

    return start


@pytest.mark.parametrize("layout", ["us", "fr", "ru", "de -option ctrl:nocaps"])
def test_any_text_arrives_in_any_layout_and_the_keys_mean_what_they_did(office, editor, layout):
    driver = editor(layout)
    before = office.input_state()
    assert driver.do(actions.type(ASCII + UNICODE)).saved() == ASCII + UNICODE
    assert office.input_state() == before


def test_caps_lock_and_a_second_layout_change_no_text_and_stay_on_until_the_reset(office, editor):
    driver = editor("us,ru -option grp:alt_shift_toggle")
    driver.do(actions.key("capslock"), actions.key("alt+shift"))
    assert driver.do(actions.type("aB жЖ 好"), actions.key("c")).saved() == "aB жЖ 好C"
    assert office.input_state()[2] == CAPS_LOCK | SECOND_LAYOUT
    driver.reset()
    assert office.input_state()[2] == 0


def test_a_program_that_stalls_midway_still_gets_the_right_characters(office, editor, monkeypatch):
    driver, press = editor(), BorrowedKeyboard.press

    def press_and_stall(keyboard, keys):
        office.editor.send_signal(signal.SIGSTOP)
        keyboard._watcher._action_ends = time.monotonic() + 0.3
        press(keyboard, keys)

    with monkeypatch.context() as patch:
        patch.setattr(BorrowedKeyboard, "press", press_and_stall)
        refusal = driver.refusal(actions.type(UNICODE[-45:]))
    office.editor.send_signal(signal.SIGCONT)
    typed = driver.gui.episode.actions[-1].text
    assert "stopped after" in refusal and "is busy" in refusal
    wait_until(lambda: not driver.do(actions.wait(0.01)).output)
    assert typed and driver.saved() == typed


def test_the_pointer_selects_and_opens_menus_that_are_listed(editor):
    driver = editor(observe=["elements", "location"]).do(actions.type("alpha beta"))
    assert "note.txt" in driver.observation["location"] and 'menu "Edit"' in driver.observation["elements"]
    left, top, _, _ = driver.element("", "textbox").box
    driver.do(actions.double_click(left + 0.015, top + 0.015), actions.type("X"))
    assert driver.element("", "textbox").value == "X beta"
    driver.click("Edit")
    wait_until(lambda: "Select All" in driver.do(actions.wait(0.01)).names)
    assert driver.click("Select All").do(actions.type("Y")).saved() == "Y"


def test_a_window_with_no_elements_hides_those_under_it_and_home_shows_the_desktop(office, editor):
    driver, cover = editor(), office.painter()
    try:
        assert driver.do(actions.wait(0.01)).names == []
    finally:
        office.end(cover)
    wait_until(lambda: "Edit" in driver.do(actions.wait(0.01)).names)
    driver.do(actions.home())
    wait_until(lambda: driver.do(actions.wait(0.01)).names == [])
    driver.do(actions.home())
    wait_until(lambda: "Edit" in driver.do(actions.wait(0.01)).names)


def test_a_bus_that_is_not_the_displays_is_not_read_and_the_log_says_why(office, editor, caplog):
    address = office.variables["AT_SPI_BUS_ADDRESS"]
    office.name_bus(f"{address[:-32]}{'0' * 32}")
    try:
        assert editor().names == [] and "another bus is in its place" in caplog.text
    finally:
        office.name_bus(address)


HOLD = [
    actions.key("capslock"),
    actions.key_down("shift"),
    actions.key_down("好"),
    actions.mouse_down(0.5, 0.5),
]


@pytest.mark.parametrize("ending", ["reset", "close", "done", "interrupt"])
def test_nothing_stays_held_or_borrowed(running, drive, ending, monkeypatch):
    display = running()
    before = display.input_state()
    driver = drive(display).do(*HOLD)
    assert all(now != then for now, then in zip(display.input_state(), before, strict=True))
    if ending == "interrupt":
        monkeypatch.setattr(DisplaySettler, "until_managed", lambda self: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            driver.attempt(actions.pinch(0.5, 0.5, 2))
    elif ending == "done":
        driver.do(actions.done())
    else:
        getattr(driver.env, ending)()
    assert display.input_state() == before


@pytest.mark.parametrize("ending", ["raise RuntimeError", "os.kill(os.getpid(), 9)"])
def test_a_crash_is_tidied_at_the_exit_and_a_kill_by_the_next_env(running, drive, ending):
    display = running()
    before = display.input_state()
    script = f"""
import os, gymnasium as gym
from gui_gym import actions
env = gym.make("GUI/Desktop-v0", display="{display.name}", settle_time=0.05)
env.reset(), env.step(actions.key_down("好")), env.step(actions.mouse_down(0.5, 0.5))
print("held", flush=True)
{ending}
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"held\n"
    if "kill" in ending:
        assert display.input_state() != before
        drive(display)
    assert display.input_state() == before


def test_a_click_is_a_left_click_on_a_mouse_for_the_left_hand(running, drive):
    display = running()
    drive(display).do(actions.move(0.5, 0.5)).env.close()
    with display.connection() as x:
        x.set_pointer_mapping([3, 2, 1, *x.get_pointer_mapping()[3:]])
        window = x.screen().root
        window.change_attributes(event_mask=1 << 2)
        x.sync()
        drive(display).do(actions.click(0.5, 0.5), actions.right_click(0.2, 0.2))
        x.sync()
        events = [x.next_event() for _ in range(x.pending_events())]
        assert [event.detail for event in events if event.type == 4] == [1, 3]
