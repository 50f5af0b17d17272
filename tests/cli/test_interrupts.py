"""Ctrl+C stops a run whatever its workers are in the midst of. Each stuck thing would last for minutes."""

import os
import signal
import subprocess

import psutil
import pytest

from gui_gym import actions
from gui_gym.trajectories import Run
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.driver import Driver
from support.lamps import make_lamps
from support.processes import CLI, is_alive, wait_until
from support.remote import Served

AGENTS = """
import pathlib, time
from gui_gym import actions

class Stuck:
    def reset(self, context):
        pass

    def act(self, observation, info):
        if pathlib.Path("stuck").exists():
            return actions.fail()
        pathlib.Path("stuck").touch()
        return [actions.type("1\\n" * 5000), *[actions.wait(5)] * 31]
"""


def interrupt(arguments, is_stuck, cwd):
    """As a terminal does, to the whole group."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*CLI, *map(str, arguments)], cwd=cwd, start_new_session=True, **pipes) as running:
        try:
            wait_until(lambda: running.poll() is not None or is_stuck())
            started = psutil.Process(running.pid).children(recursive=True) if running.poll() is None else []
            os.killpg(running.pid, signal.SIGINT)
            printed = running.communicate(timeout=30)[0]
        finally:
            running.kill()
    assert running.returncode == 130 and "Traceback" not in printed, printed
    wait_until(lambda: not any(map(is_alive, started)), 20)


@pytest.fixture
def evaluation(tmp_path):
    (tmp_path / "stuck_agents.py").write_text(AGENTS)
    return ["eval", "--agent", "stuck_agents:Stuck", "--seeds", 1, "--out", "run"]


def test_in_a_long_action_and_the_run_resumes(evaluation, tmp_path):
    arguments = [*evaluation, "--task", "desktop/editor/setting", "--env", "step_timeout=600"]
    interrupt(arguments, (tmp_path / "stuck").exists, tmp_path)
    assert not list(Run(tmp_path / "run"))
    assert cli(*arguments, cwd=tmp_path).returncode == 0
    assert [episode.outcome for episode in Run(tmp_path / "run")] == ["gave_up"]


@pytest.mark.slow
def test_while_a_server_does_not_answer(evaluation, tmp_path):
    with Served() as served:

        def is_stuck():
            if (tmp_path / "stuck").exists():
                served.process.send_signal(signal.SIGSTOP)
            return (tmp_path / "stuck").exists()

        interrupt([*evaluation, "--task", "web/mail/star", "--server", served.url], is_stuck, tmp_path)
    assert not list(Run(tmp_path / "run"))


def test_while_a_judge_does_not_answer(model, tmp_path):
    with RecordTrajectory(make_lamps(size=(256, 128)), tmp_path / "run") as env:
        Driver(env).reset().do(actions.done())
    model.script = [model.hang]
    interrupt(["judge", "run", "--model", "m", "--base-url", model.url], lambda: model.requests, tmp_path)
