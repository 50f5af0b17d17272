import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import psutil
import pytest

import gui_gym
from gui_gym import SetupError, TaskSpec, actions
from gui_gym.envs.desktop.program import programs_for
from gui_gym.trajectories import Run
from gui_gym.wrappers import RecordTrajectory
from support.driver import same_pixels
from support.processes import is_alive, python, wait_until


def started(name):
    return [p for p in psutil.Process().children(recursive=True) if is_alive(p) and p.name() == name]


def test_reset_leaves_no_file_window_clipboard_or_held_key(editor):
    first = editor.observation
    editor.do(
        actions.type("copied"), actions.key("ctrl+a"), actions.key("ctrl+c"), actions.open("calculator")
    )
    editor.sh("touch left /tmp/left .hidden; echo 'exit' > .bashrc; sleep 600 &")
    editor.do(actions.key_down("shift"), actions.mouse_down(0.5, 0.5), actions.key("capslock"))
    for _ in range(2):  # the second desktop was started ahead
        assert same_pixels(first, editor.reset().observation)
    assert editor.do(actions.key("ctrl+v"), actions.key("a")).saved() == "a"
    assert editor.sh("ls left /tmp/left .hidden 2>&-; pgrep -c sleep; grep -c exit .bashrc").startswith(
        "0\n0\n"
    )


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
@pytest.mark.slow
def test_every_program_opens_from_the_panel_with_no_dialog_and_stands_still(desktop, locale):
    driver = desktop(locale=locale)
    for program in programs_for(()):
        driver.click(driver.gui.locale(program.title))
        if program.name == "impress":
            driver.do(actions.type("a caret"))
        assert "dialog" not in {element.role for element in driver.gui.elements()}, program.name
        assert driver.gui.locale("File", "文件(F)") in driver.names
        assert same_pixels(driver.observation, driver.do(actions.wait(0.25)).observation), program.name
    assert len(driver.gui.backend.desktop.window_titles()) == len(programs_for(()))


def test_open_starts_a_program_once_and_then_raises_it(desktop):
    driver = desktop()
    titles = [driver.do(actions.open(name)).title for name in ("Text Editor", "终端", "MOUSEPAD")]
    assert titles == ["Untitled 1 - Mousepad", "~", "Untitled 1 - Mousepad"]
    assert driver.sh("pgrep -c mousepad").startswith("1")
    assert "Calculator" in driver.refusal(actions.open("xterm; id"))
    assert "File" not in driver.do(actions.home()).names


def test_elements_are_those_that_can_be_seen_and_sit_where_they_are_drawn(desktop):
    driver = desktop("desktop/calc/freeze")
    records = driver.home.workbook(driver.params["path"])["Orders"].records
    cell = driver.element("B3", "gridcell")
    assert cell.value == records[3][1] and driver.element("Italic").checked is False
    driver.do(actions.click(*cell.center)).click("Bold").do(actions.key("ctrl+s"))
    assert driver.home.workbook(driver.params["path"])["Orders"]["B3"].style == {"bold": True}
    names = driver.click("File", "menu").names
    assert "Save As..." in names and "A2" not in names and names.count("Edit") == 1
    names = driver.do(actions.key("escape"), actions.open("editor")).names
    assert "Search" in names and "Sheet" not in names


def test_a_program_that_the_policy_closes_is_no_fault(desktop):
    driver = desktop("desktop/editor/setting").do(actions.key("alt+f4"), actions.type("x"))
    assert driver.title == "" and driver.do(actions.done()).info["outcome"] == "false_claim"


@pytest.mark.parametrize("victim", ["Xvfb", "bwrap"])
def test_a_killed_part_costs_the_episode_and_no_more(desktop, victim):
    driver = desktop("desktop/terminal/make-executable").reset()
    driver.gui.backend._spare._thread.join()
    for process in (killed := started(victim)):
        process.kill()
    wait_until(lambda: not any(map(is_alive, killed)))
    wait_until(lambda: victim == "Xvfb" or not driver.gui.backend.desktop.sandbox.is_alive())
    assert "has ended" in driver.attempt(actions.key("a"))["env_error"] and driver.truncated
    assert driver.reset().solve().reward == 1


def test_a_stopped_x_server_is_a_fault_at_the_deadline(desktop, monkeypatch):
    driver = desktop()
    driver.gui.backend.desktop._x._socket.settimeout(0.2)
    started("Xvfb")[0].suspend()
    assert "did not answer" in driver.attempt(actions.key("a"))["env_error"]
    assert driver.reset().sh("true") == "[exit status 0]"


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("ending", ["env.close()", "raise RuntimeError", "os.kill(os.getpid(), 9)"])
def test_no_process_or_file_is_left(ending, sandbox, tmp_path):
    script = f"""
import os, gymnasium as gym
from gui_gym import actions
env = gym.make("GUI/Desktop-v0", command="mousepad", sandbox={sandbox})
env.reset(), env.reset(), env.step(actions.cli("setsid nohup sleep 600 &"))
print(flush=True), input()
{ending}
input()
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(tmp_path)}, **pipes
    ) as user:
        assert user.stdout.readline(), user.stderr.read()
        family = psutil.Process(user.pid).children(recursive=True)
        assert {"Xvfb", "mousepad", "sleep"} <= {process.name() for process in family if is_alive(process)}
        user.stdin.write(b"\n")
        user.stdin.flush()
        wait_until(lambda: not any(map(is_alive, family)) and not list(tmp_path.iterdir()))


def test_envs_work_at_once_from_any_thread_and_each_has_its_own_screen():
    with ThreadPoolExecutor(1) as pool:  # the thread that started them is gone before they are used
        envs = pool.submit(gui_gym.make_vec, "GUI/Desktop-v0", 4, command="mousepad").result()
        pool.submit(envs.reset, seed=0).result()
    envs.step([actions.type(f"env {index}") for index in range(4)])
    texts = [[e.value for e in env.unwrapped.elements() if e.role == "textbox"] for env in envs.envs]
    envs.close()
    assert texts == [[f"env {index}"] for index in range(4)] and not started("Xvfb")


def test_forked_workers_have_desktops_of_their_own_and_leave_the_parents_alone():
    script = """
        import gymnasium as gym
        from gui_gym import actions
        env = gym.make("GUI/Desktop-v0", instruction="")
        env.reset(), env.reset(), env.step(actions.cli("touch mine"))
        envs = gym.make_vec("GUI/Desktop-v0", 2, "async", vector_kwargs={"context": "fork"}, instruction="")
        envs.reset()
        print(list(envs.step(actions.stack([actions.cli("ls")] * 2))[0]["output"]))
        envs.close()
        print(env.step(actions.cli("ls"))[0]["output"], env.reset()[1]["env_error"])
    """
    assert python(script) == "['[exit status 0]', '[exit status 0]']\nmine\n[exit status 0] \n"


def test_resets_leak_no_descriptor_or_process(desktop):
    driver = desktop()

    def count(resets):
        for _ in range(resets):
            driver.reset().sh("true")
        driver.gui.elements()
        driver.gui.backend._spare._thread.join()
        return psutil.Process().num_fds(), len(started("Xvfb"))

    assert count(2) == count(6)


def test_a_snapshot_is_replayed_in_another_env(desktop):
    driver = desktop("desktop/editor/guest-list").do(actions.type("one\n"), actions.key("ctrl+s"))
    other = desktop("desktop/terminal/extract")
    observation, _ = other.gui.restore(pickle.loads(pickle.dumps(driver.gui.snapshot())))
    assert same_pixels(observation, driver.observation) and other.home == driver.home


def test_a_task_of_your_own_writes_files_names_programs_and_records_their_versions(tmp_path):
    (tmp_path / "given.txt").write_text("from outside")
    task = TaskSpec(
        "desktop/mine/sign",
        "Sign it.",
        params={"name": "a b.txt"},
        setup=lambda home, name: home.write(f"Letters/{name}", "Dear Sam"),
        start="editor Letters/{name}",
        needs=["mousepad"],
        files=[tmp_path / "given.txt"],
        checkpoints=[lambda e: e.state.text("Letters/a b.txt").texts == ["Dear Sam", "Alex"]],
    )
    with RecordTrajectory(gym.make("GUI/Desktop-v0", task=task), tmp_path / "run") as env:
        env.reset()
        assert env.unwrapped.evidence().state.data("given.txt") == b"from outside"
        rewards = [
            env.step(a)[1]
            for a in (actions.key("end"), actions.type("\nAlex"), actions.key("ctrl+s"), actions.done())
        ]
    assert rewards == [0, 0, 0, 1]
    installed = subprocess.run(
        ["dpkg-query", "-W", "-f=${Version}", "mousepad"], capture_output=True, text=True
    ).stdout
    assert next(iter(Run(tmp_path / "run"))).programs["mousepad"] == installed != ""


def test_a_missing_program_is_named_before_anything_runs(desktop, monkeypatch):
    with pytest.raises(SetupError, match="no-such-program"):
        desktop(TaskSpec("desktop/mine/x", "x", needs=["no-such-program"], feasible=False))
    monkeypatch.setattr("gui_gym.envs.desktop.requirements._is_here", lambda part: part != "localc")
    with pytest.raises(SetupError, match=r"libreoffice-calc.*gui-gym setup"):
        gym.make("GUI/Desktop-v0")
