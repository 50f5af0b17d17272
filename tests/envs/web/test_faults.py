import signal
import subprocess
import sys
import textwrap
import threading

import psutil
import pytest

import gui_gym
from gui_gym import actions
from support.driver import Driver
from support.processes import browser_processes, is_alive, kill_matching, python, wait_until


def kill_renderers(env):
    kill_matching(browser_processes(env), "--type=renderer")


def kill_browser(env):
    browser_processes(env)[0].kill()


def freeze_browser(env):
    for process in browser_processes(env):
        process.suspend()


@pytest.mark.parametrize("fault", [kill_renderers, kill_browser, freeze_browser])
def test_a_dead_browser_truncates_and_the_next_reset_recovers(make, fault):
    driver = Driver(make(task="web/mail/star", step_timeout=4)).reset()
    bystander = Driver(make(task="web/mail/star", step_timeout=4)).reset()
    fault(driver.env)
    info = driver.attempt(actions.click(0.5, 0.5))
    assert info["env_error"] and info["outcome"] == "env_error"
    assert (driver.truncated, driver.terminated, driver.reward, info["action_error"]) == (True, False, 0, "")
    assert driver.env.observation_space.contains(driver.observation)
    assert driver.reset().solve().info["success"]
    assert bystander.reset().solve().info["success"]


@pytest.mark.parametrize(
    "loop",
    [
        "for (;;);",
        "setTimeout(() => { for (;;); }, 100)",
        "(async () => { for (;;) await 0; })()",
        "for (;;) alert(1)",
    ],
)
def test_a_page_that_the_policy_hangs_is_its_failure_and_spares_other_envs(page, loop, breaks):
    html = f"<button onclick='{loop}'>Hang</button><button onclick='this.remove()'>Fine</button>"
    driver, bystander = page(html, step_timeout=2), page(html)
    assert "did not respond within 2 s" in driver.refusal(actions.click(*driver.at("Hang")))
    assert driver.truncated and driver.info["outcome"] == "out_of_steps"
    assert bystander.click("Fine").names == ["Hang"]
    assert driver.reset().click("Fine").names == ["Hang"]


def test_a_page_that_crashes_is_scored_unlike_one_that_is_killed(page, breaks):
    driver = page("<button>Go</button>")
    for process in browser_processes(driver.env):
        if "--type=renderer" in " ".join(process.cmdline()):
            process.send_signal(signal.SIGABRT)
    assert "crashed" in driver.refusal(actions.click(0.5, 0.5)) and driver.info["outcome"] == "out_of_steps"
    assert driver.gui.elements() == [] and driver.reset().names == ["Go"]


def test_a_page_that_is_only_late_gets_more_time(page):
    driver = page("<button onclick='this.remove()'>Go</button>", step_timeout=1)
    point, frozen = driver.at("Go"), browser_processes(driver.env)
    freeze_browser(driver.env)
    threading.Timer(1.2, lambda: [process.resume() for process in frozen]).start()
    assert driver.do(actions.click(*point)).names == []


def test_a_link_that_never_answers_is_no_fault(page):
    driver = page("<a href='/never?delay=60'>Go</a>", step_timeout=3).click("Go")
    assert "took too long" in driver.output
    assert driver.names == ["Go"]


@pytest.mark.parametrize("ending", ["close", "exception", "kill", "forked child lives on"])
def test_no_process_is_left(make, ending):
    script = """
        import os, sys, time, gymnasium as gym, gui_gym
        env = gym.make("GUI/Web-v0")
        env.reset(seed=0)
        if "fork" in sys.argv[1] and os.fork() == 0:
            print(os.getpid(), flush=True)
            time.sleep(100)
        elif "fork" not in sys.argv[1]:
            print(0, flush=True)
        if input() == "exception":
            raise RuntimeError
        env.close()
        time.sleep(100)
    """
    ours = Driver(make(task="web/mail/star")).reset()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, "-c", textwrap.dedent(script), ending], **pipes) as user:
        forked = int(user.stdout.readline())
        children = psutil.Process(user.pid).children(recursive=True)
        try:
            started = [process for process in children if process.pid != forked]
            assert len(started) >= 3
            if ending in ("close", "exception"):
                print(ending, file=user.stdin, flush=True)
            else:
                user.send_signal(signal.SIGKILL)
            wait_until(lambda: not any(map(is_alive, started)), 20)
        finally:
            for process in filter(is_alive, [psutil.Process(user.pid), *children]):
                process.kill()
    assert ours.solve().info["success"]


def test_a_missing_browser_names_the_fix(monkeypatch):
    monkeypatch.setenv("GUI_GYM_BROWSER", "/no/such/chromium")
    with pytest.raises(gui_gym.SetupError, match="GUI_GYM_BROWSER"):
        gui_gym.make_vec("GUI/Web-v0")


def test_a_missing_chinese_font_is_an_error_and_never_empty_boxes(tmp_path, monkeypatch):
    (tmp_path / "fonts.conf").write_text(
        "<fontconfig><dir>/usr/share/fonts/truetype/liberation</dir></fontconfig>"
    )
    (tmp_path / "zh.html").write_text("<meta charset=utf-8>你好", encoding="utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    printed = python(
        """
        import gymnasium as gym, gui_gym
        for arguments in ({"locale": "zh"}, {"url": "zh.html"}, {}):
            try:
                print("started", repr(gym.make("GUI/Web-v0", **arguments).reset(seed=0)[1]["env_error"]))
            except gui_gym.SetupError as error:
                print(error)
        """,
        cwd=tmp_path,
    )
    first, second, third = printed.splitlines()
    assert "No Chinese font" in first and "gui-gym setup" in first
    assert (second, third) == (first, "started ''")
