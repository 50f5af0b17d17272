"""Real Ray, on loopback and with usage statistics off."""

import contextlib
import os
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest

from gui_gym.trajectories import Run
from support.processes import CLI, cli_process, is_alive, python, wait_until
from support.remote import ON_LOOPBACK, two_nodes

# Its verdicts vary with the seed. It holds still midway, until the test has killed a node.
AGENT = """
import os, pathlib, time, zlib
from gui_gym import actions

class Agent:
    def reset(self, context):
        self.steps = 0
    def act(self, observation, info):
        self.steps += 1
        log = pathlib.Path("ray/episodes.jsonl")
        while self.steps == 2 and "HOLD" in os.environ and log.exists() and not os.path.exists("killed"):
            pathlib.Path(f"held-{id(self)}").touch()
            time.sleep(0.05)
        luck = zlib.crc32(observation["screenshot"].tobytes())
        if info["task"].startswith("grounding") and self.steps > 1:
            return actions.click(0.25 + luck % 2 / 2, 0.25 + luck // 2 % 2 / 2)
        return actions.zoom(0, 0, 0.5, 0.5) if self.steps < 3 else [actions.done(), actions.fail()][luck % 2]
"""


def verdicts(folder):
    return sorted((e.task, e.seed, e.outcome, e.progress, [s.frame for s in e.steps]) for e in Run(folder))


@pytest.mark.slow
def test_when_a_node_is_killed_midway_each_episode_is_finished_once_as_in_a_local_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(AGENT)
    command = ["eval", "--agent", "mine:Agent", "--size", "256x256", "--seeds", "12", "--workers", "6"]
    command += ["--task", "grounding/basic/button", "--task", "android/notes/pin", "--max-steps", "5"]
    assert cli_process(*command, "--out", "local").returncode == 0
    # The paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory() as short, two_nodes(Path(short)) as (address, raylet):
        variables = {**os.environ, **ON_LOOPBACK, "HOLD": "1", "RAY_AUTH_MODE": "disabled"}
        printed = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(
            [*CLI, *command, "--ray", address, "--out", "ray"], env=variables, **printed
        ) as run:
            try:
                wait_until(lambda: run.poll() is not None or len(list(tmp_path.glob("held-*"))) == 6, 120)
                for process in [raylet, *raylet.children(recursive=True)]:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.kill()
            finally:
                Path("killed").touch()
            output = run.communicate()[0]
    assert run.returncode == 0 and output.count("An episode moves to another machine") >= 3, output
    assert verdicts("ray") == verdicts("local") and len(verdicts("ray")) == 24
    assert {"success", "false_claim", "gave_up"} == {verdict[2] for verdict in verdicts("ray")}


def test_a_local_ray_fills_each_actor_stays_on_loopback_and_leaves_nothing():
    printed = python("""
        import gymnasium as gym, psutil
        from gui_gym.rollouts import Rollouts
        with gym.make("GUI/Grounding-v0", task="grounding/basic/button", size=(128, 128)) as env:
            env.reset(seed=0)
            snapshot = env.unwrapped.snapshot()
        with Rollouts(20, ray="local", size=(128, 128)) as rollouts:
            (group,) = rollouts.collect("oracle", [snapshot], 20)
            started = psutil.Process().children(recursive=True)
            print(sum(rollout.reward for rollout in group), [a.sessions for a in rollouts._envs.machines._actors])
            print({c.laddr.ip.removeprefix("::ffff:") for p in started for c in p.net_connections()} - {"::1"})
            print(*(process.pid for process in started))
    """).splitlines()
    assert printed[:2] == ["20.0 [16, 4]", "{'127.0.0.1'}"]

    def is_left(pid):
        with contextlib.suppress(psutil.NoSuchProcess):
            return is_alive(psutil.Process(int(pid)))

    wait_until(lambda: not any(map(is_left, printed[2].split())))


def test_a_wrong_address_is_refused_at_once(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = cli_process("eval", "--agent", "oracle", "--ray", address, "--out", tmp_path / "run")
    assert f"Cannot use Ray at '{address}'" in result.stderr and not (tmp_path / "run").exists()
