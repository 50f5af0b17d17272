"""`gui-gym serve`: OpenEnv's own client, the limits, and faults."""

import base64
import contextlib
import gc
import io
import json
import os
import socket
import time

import gymnasium as gym
import httpx
import psutil
import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import gui_gym
from gui_gym import SetupError, actions
from gui_gym.rollouts import Rollouts
from gui_gym.trajectories import Run
from support.commands import cli
from support.processes import cli_process, is_alive, python, wait_until
from support.remote import Served
from support.tls import Certificate

CAPTCHA, BUTTON = "GUI/Captcha-v0", "grounding/basic/button"


def exchange(url, *messages, **options):
    with connect(f"ws{url[4:]}/ws", proxy=None, max_size=None, **options) as connection:
        return [connection.send(json.dumps(m)) or json.loads(connection.recv())["data"] for m in messages]


@pytest.mark.slow
def test_openenvs_own_client_and_validator_work_unchanged(served):
    from openenv import GenericEnvClient
    from openenv.cli._validation import validate_running_environment

    with GenericEnvClient(base_url=served.url).sync() as client:
        assert client.reset().metadata["task"].startswith("captcha/slider/")
        first = client.reset(task=BUTTON, seed=0, size=[200, 100])
        image = Image.open(io.BytesIO(base64.b64decode(first.observation["screenshot"])))
        assert image.size == (200, 100) and not first.done
        moment = client.step({"query": "snapshot"}).observation["result"]
        buttons = client.step({"query": "elements"}).observation["result"]
        left, top, *_ = next(b["box"] for b in buttons if b["name"] in first.observation["instruction"])
        missed = client.step({"type": "CLICK", "point": [0, 0]})
        assert (missed.reward, missed.done, client.state()["step_count"]) == (0, True, 1)
        client.reset(snapshot=moment, size=[200, 100])
        hit = client.step({"type": 1, "point": [left + 0.05, top + 0.05]})
        assert (hit.reward, hit.done, hit.metadata["outcome"]) == (1, True, "success")
        with pytest.raises(RuntimeError, match="reset"):
            client.step({"type": "done"})
    assert validate_running_environment(served.url)["passed"]


def test_the_http_routes_list_tasks_and_show_a_start(served):
    with httpx.Client(base_url=served.url, trust_env=False) as http:
        listed = http.post("/gui_gym/tasks", json={"split": "test"}).json()["tasks"]
        assert [row["task"] for row in listed] == gui_gym.list_tasks(split="test")
        assert "Click" in http.post("/reset", json={"task": BUTTON}).json()["observation"]["instruction"]
        stepped = http.post("/step", json={"action": {"type": "done"}})
        assert stepped.status_code == 400 and "/ws" in stepped.text
        assert http.post("/reset", content=b" " * (4 * 2**20 + 1)).status_code == 413


def test_a_client_can_pick_only_registered_tasks(served, tmp_path):
    (page := tmp_path / "page.html").write_text("mine")
    refused = [
        {"platform": "desktop", "command": f"touch {tmp_path}/ran"},
        {"platform": "desktop", "sandbox": False},
        {"platform": "desktop", "mounts": [str(tmp_path)]},
        {"platform": "web", "url": str(page)},
        {"platform": "grounding", "data": str(tmp_path)},
        {"platform": "android", "device": "emulator-5554"},
        {"platform": "android", "instruction": "Anything."},
        {"platform": "os:GUI/Web-v0"},
        {"task": str(page)},
        {"task": {"id": "web/a/b"}},
        {"snapshot": "gASVBQAAAAAAAACMAXiULg=="},
    ]
    *answers, fine = exchange(served.url, *({"type": "reset", "data": data} for data in [*refused, {}]))
    assert all(answer["message"].startswith(("UsageError", "TaskError")) for answer in answers), answers
    assert fine["observation"]["screenshot"] and list(tmp_path.iterdir()) == [page]


def test_without_a_token_it_serves_only_this_machine_and_no_other_sites_page(served):
    listening = [c.laddr.ip for c in psutil.Process(served.process.pid).net_connections() if not c.raddr]
    assert listening == ["127.0.0.1"]
    with pytest.raises(InvalidStatus, match="403"):
        exchange(served.url, origin="https://shop.example")
    with pytest.raises(ConnectionClosed):
        exchange(served.url, {"type": "step", "data": {"type": "type", "text": "x" * 5 * 2**20}})
    assert "give a token" in cli_process("serve", "--host", "0.0.0.0").stderr
    assert "in use" in cli_process("serve", "--port", served.url.rpartition(":")[2]).stderr


def test_a_token_a_full_server_and_an_idle_session(make, served, monkeypatch):
    arguments = ("--envs", 1, "--idle-timeout", 2)
    with Served(*arguments, env={**os.environ, "GUI_GYM_TOKEN": "sesame"}) as small:
        assert small.url.startswith("http://127.0.0.1:")  # a token opens it to no network
        for token in (None, "wrong"):
            with pytest.raises(SetupError, match="GUI_GYM_TOKEN"):
                make(CAPTCHA, server=small.url, token=token)
        assert httpx.post(f"{small.url}/reset", trust_env=False).status_code == 401
        with make(CAPTCHA, server=small.url, token="sesame") as first:
            assert "sesame" not in repr(first.spec)
        make(first.spec).close()
        monkeypatch.setenv("GUI_GYM_TOKEN", "sesame")
        make(CAPTCHA, server=small.url).close()
        env = make(CAPTCHA, server=small.url)
        env.reset(seed=0)
        with pytest.raises(SetupError, match="is full: all 1 envs are taken"):
            make(CAPTCHA, server=small.url)
        assert not any(
            make(CAPTCHA, server=[small.url, served.url]).reset()[1]["env_error"] for _ in range(2)
        )
        time.sleep(2.5)
        make(CAPTCHA, server=small.url).close()  # the idle one's place is free
        _, reward, terminated, truncated, info = env.step(actions.wait())
        assert (reward, terminated, truncated) == (0, False, True) and "expired" in info["env_error"]
        assert not env.reset()[1]["env_error"]


def test_a_killed_server_is_an_env_error_unless_harm_was_done_and_reset_recovers(make):
    with Served() as doomed:
        env = make(CAPTCHA, server=doomed.url)
        harmful = make("GUI/Android-v0", server=doomed.url, task="android/notes/pin", channels=["api"])
        before, _ = env.reset(seed=0)
        snapshot = env.unwrapped.snapshot()
        harmful.reset(seed=0)
        assert not harmful.step(actions.api("notes_save", title="Stray"))[-1]["action_error"]
        started = psutil.Process(doomed.process.pid).children(recursive=True)
    assert started and wait_until(lambda: not any(map(is_alive, started)))
    assert env.unwrapped.elements() == []
    observation, reward, _, truncated, info = env.step(actions.wait())
    assert truncated and reward == 0 and info["outcome"] == "env_error" and "was lost" in info["env_error"]
    assert (observation["screenshot"] == before["screenshot"]).all()
    info = harmful.step(actions.wait())[-1]
    assert (info["outcome"], info["env_error"]) == ("out_of_steps", "") and info["side_effects"]
    assert "cannot be reached" in env.reset(seed=1)[1]["env_error"] and env.step(actions.wait())[3]
    with Served(port=doomed.url.rpartition(":")[2]):
        assert (env.unwrapped.restore(snapshot)[0]["screenshot"] == before["screenshot"]).all()
        assert [env.step(action)[1] for action in env.unwrapped.oracle()][-1] == 1


def test_a_server_that_was_never_there_is_the_callers_mistake(make):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(SetupError, match="cannot be reached"):
            make(CAPTCHA, server=f"127.0.0.1:{unused.getsockname()[1]}")


def test_an_evaluation_with_more_workers_than_places_finishes(served, tmp_path):
    tasks = ["--task", BUTTON, "--task", "captcha/slider/*", "--seeds", 10]
    result = cli(
        "eval", "--agent", "oracle", *tasks, "--server", served.url, "--workers", 9, "--out", tmp_path
    )
    assert "100.0% (30 of 30)" in result.stdout and "is full" in result.stderr, result.stderr
    assert len(list(Run(tmp_path))) == 30


@pytest.mark.parametrize("plays", ["agent", "oracle"])
def test_rollouts_outlive_a_server_and_keep_the_harm_that_was_done_on_it(served, plays):
    with Served() as doomed:

        class Killing(gym.Wrapper):
            def step(self, action):
                if self.unwrapped.episode.steps == 1:
                    doomed.process.kill()
                    doomed.process.wait()
                return super().step(action)

        class Agent:
            def reset(self, context):
                self.plan = iter([actions.api("notes_save", title="Stray"), actions.wait(), actions.done()])
                began.append(self)

            def act(self, observation, info):
                return next(self.plan)

        began, both = [], [doomed.url, served.url]
        with Rollouts(2, server=both, wrappers=[Killing], channels=["api"]) as rollouts:
            (group,) = rollouts.collect(Agent if plays == "agent" else plays, [("android/notes/pin", 0)], 2)
    ended = [(rollout.outcome, bool(rollout.info["side_effects"])) for rollout in group]
    assert (ended, len(began)) == (
        ([("false_claim", True)] * 2, 2) if began else ([("success", False)] * 2, 0)
    )


def test_no_place_is_kept_by_a_failure_or_by_an_env_that_was_dropped(served):
    with pytest.raises(SetupError, match="is full"):
        gui_gym.make_vec(CAPTCHA, 7, server=served.url)
    with pytest.raises(ZeroDivisionError):
        gui_gym.make_vec(CAPTCHA, 1, server=served.url, wrappers=[lambda env: 1 / 0])
    gym.make(CAPTCHA, server=served.url)
    gc.collect()

    def all_are_free():
        with contextlib.suppress(SetupError):
            gui_gym.make_vec(CAPTCHA, 6, server=served.url).close()
            return True

    wait_until(all_are_free, 20)


def test_a_forked_child_opens_its_own_session(served):
    printed = python(f"""
        import os, gymnasium as gym, gui_gym
        env = gym.make("GUI/Captcha-v0", server="{served.url}")
        env.reset(seed=1)
        if not os.fork():
            print(env.reset(seed=2)[1]["seed"], flush=True)
            env.close()
            os._exit(0)
        os.wait()
        info = env.step(gui_gym.actions.fail())[-1]
        print(info["seed"], info["outcome"])
    """)
    assert printed.split() == ["2", "1", "gave_up"]


def test_tls_is_verified_and_wrong_files_are_named(make, tmp_path, monkeypatch):
    own, other = Certificate(tmp_path), Certificate(tmp_path, "other")
    certificate = ("--tls-cert", own.file)
    assert "its own private key" in cli("serve", *certificate, "--tls-key", other.key).stderr
    assert "its own private key" in cli("serve", *certificate).stderr
    assert "goes with --tls-cert" in cli("serve", "--tls-key", own.key).stderr
    with Served("--envs", 1, *certificate, "--tls-key", own.key) as secure:
        assert secure.url.startswith("https://")
        with pytest.raises(SetupError, match=r"not trusted.*SSL_CERT_FILE"):
            make(CAPTCHA, server=secure.url)
        with pytest.raises(SetupError, match=r"cannot be reached.*needs https://"):
            make(CAPTCHA, server=secure.url.replace("https", "http"))
        monkeypatch.setenv("SSL_CERT_FILE", str(own.file))
        assert not make(CAPTCHA, server=secure.url).reset(seed=0)[1]["env_error"]
