"""Passwords and tokens in an env's arguments reach no file, message or process list."""

import contextlib
import json
import pickle
import traceback

import gymnasium as gym
import psutil
import pytest

import gui_gym
from gui_gym.core.platforms import env_class_of
from gui_gym.core.registry import _registry
from gui_gym.core.secrets import without_secrets
from gui_gym.evaluation.settings import RunSettings
from gui_gym.serving.remote.messages import check_arguments
from support.commands import cli
from support.driver import Driver
from support.proxies import ProxyServer
from support.sites import Site

SECRET = "hunter2"
CODE = """
from gui_gym import actions

class Reader:
    def reset(self, context):
        pass
    def act(self, observation, info):
        return actions.done(observation["elements"].partition('"')[2].partition('"')[0])
"""


@pytest.fixture
def arguments():
    with contextlib.closing(Site(login=f"ada:{SECRET}")) as site:
        site.pages["/"] = lambda headers: f"Cookie: {len(headers['Cookie'])}"
        with contextlib.closing(ProxyServer(site, f"bo:{SECRET}")) as proxy:
            yield {
                "url": f"http://ada:{SECRET}@{site.host}",
                "proxy": f"http://bo:{SECRET}@{proxy.host}",
                "http_credentials": {"username": "cy", "password": SECRET, "origin": "https://a.test"},
                "storage_state": {"cookies": [{"name": "session", "value": SECRET, "url": site.url}]},
            }


def test_an_evaluation_writes_no_secret_and_resumes_with_another_password(arguments, tmp_path, monkeypatch):
    (tmp_path / "secretive.py").write_text(CODE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("MY_PROXY", arguments["proxy"])

    def evaluate(**changed):
        given = {**arguments, "proxy": "env:MY_PROXY", **changed}
        pairs = [f"--env={k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in given.items()]
        choice = ["--task", "web/own/visit", "--seeds", 1, "--observe", "elements", "--observe", "location"]
        return cli("eval", "--agent", "secretive:Reader", *choice, *pairs, "--out", "run", cwd=tmp_path)

    task = gui_gym.TaskSpec("web/own/visit", "Visit.", checkpoints=[lambda e: e.answer == "Cookie: 15"])
    monkeypatch.setitem(_registry.loaded().tasks, task.id, task)
    login = arguments["http_credentials"]
    first, resumed, other_user, other_cookie, broken, mistyped = results = [
        evaluate(),
        evaluate(http_credentials=login | {"password": f"new {SECRET}"}),
        evaluate(http_credentials=login | {"username": "di"}),
        evaluate(storage_state={"cookies": [{"name": "session", "value": f"{SECRET}b", "domain": "a.test"}]}),
        evaluate(http_credentials=repr(login)),
        evaluate(http_credential=login),
    ]
    assert json.loads((tmp_path / "run/summary.json").read_text())["success_rate"] == 1, first.stderr
    assert "already holds 1 of the 1" in resumed.stderr
    assert "other settings: http_credentials was" in " ".join(other_user.stderr.split())
    assert "other settings: storage_state was" in " ".join(other_cookie.stderr.split())
    assert "is not JSON" in broken.stderr
    assert "Did you mean 'http_credentials'" in " ".join(mistyped.stderr.split())
    assert [result for result in results if SECRET in result.stdout + result.stderr] == []
    written = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    assert {"run.json", "report.html", "episodes.jsonl"} <= {path.name for path in written}
    assert [path for path in written if SECRET.encode() in path.read_bytes()] == []
    variant = RunSettings("oracle", {}, (0,), suite="web-v0", env=arguments).variant()
    assert "cy" in variant and SECRET not in variant


def test_an_env_shows_no_secret_and_its_spec_still_rebuilds_it(make, arguments):
    env = make(**arguments, size=(200, 100))
    with gym.make(pickle.loads(pickle.dumps(env.spec))) as twin:
        driver = Driver(twin).reset()
        assert driver.names == ["Cookie: 15"]
        commands = []
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                commands += process.cmdline()
        shown = [
            env.spec,
            env.spec.to_json(),
            twin.spec,
            driver.gui.task,
            driver.gui.snapshot(),
            driver.info,
            commands,
        ]
        assert SECRET not in repr(shown)


@pytest.mark.parametrize(
    "mistake",
    [
        {"tasks": "a"},
        {"hosts": 5},
        {"files": [5]},
        {"url": f"ftp://ada:{SECRET}@a.test"},
        {"url": f"http://ada:{SECRET}/@a.test:x"},
        {"proxy": {"server": "a.test", "passwd": SECRET}},
        {"proxy": f"http://ada:{SECRET}/x@a.test"},
        {"http_credentials": ("ada", SECRET)},
        {"storage_state": json.dumps({"cookies": SECRET})},
        {"server": "http://127.0.0.1:1"},
    ],
)
def test_no_error_quotes_a_secret(arguments, mistake):
    with pytest.raises(Exception) as raised:
        gym.make("GUI/Web-v0", **arguments | mistake)
    assert SECRET not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("url", "https://ada:a@b@a.test/@ada?q=1", "https://***@a.test/@ada?q=1"),
        ("url", "https://a.test:8/@ada", "https://a.test:8/@ada"),
        ("cdp_url", "http://127.0.0.1:9222/", "http://127.0.0.1:9222"),
        ("cdp_url", "wss://a.test?token=x@y", "wss://a.test/***"),
        ("cdp_url", "wss://ada:x@a.test:9222", "wss://a.test:9222/***"),
        ("cdp_url", "ws://[::1]:1/devtools/browser/x", "ws://[::1]:1/***"),
        (
            "proxy",
            {"server": "ada:x@a.test:1", "password": "x"},
            {"server": "***@a.test:1", "password": "***"},
        ),
        ("storage_state", "state.json", "state.json"),
    ],
)
def test_what_is_kept_of_an_argument(name, value, shown):
    assert without_secrets(name, value) == shown == without_secrets(name, shown)


@pytest.mark.parametrize("name", ["storage_state", "proxy", "cdp_url", "http_credentials"])
def test_a_server_takes_none_of_them_from_a_client(name):
    with pytest.raises(gui_gym.UsageError, match=f"{name}= does not go with server="):
        check_arguments(env_class_of("GUI/Web-v0"), {name: "a"})


@pytest.mark.parametrize("platform", ["Android", "Captcha", "Desktop", "Grounding", "Multi", "Web"])
def test_an_unknown_argument_is_named_with_the_nearest(platform):
    with pytest.raises(gui_gym.UsageError, match=r"takes no argument 'tasks'.*Did you mean 'task'"):
        gym.make(f"GUI/{platform}-v0", tasks="a")
