"""What `gui-gym eval` passes on to the env, and how a run records it."""

import json
import sys

import pytest

from gui_gym.cli.env_options import read_env
from gui_gym.trajectories import Run
from support.commands import cli
from support.plugins import plugin_env
from support.processes import cli_process
from support.remote import Served

CODE = """
import json, re
from gui_gym import ActionType, actions
from gui_gym.wrappers import ResizeScreenshot

class Reader:
    dialect = "android-world"
    def reset(self, context):
        self.names = iter(["Settings", None])
    def act(self, observation, info):
        if not (name := next(self.names)):
            return actions.done(observation["location"])
        number = re.search(rf'^(\\d+): link "{name}"', observation["elements"], re.M)[1]
        return json.dumps({"action_type": "click", "index": int(number)})

class Teller:
    def reset(self, context):
        self.said = str([context.size, ActionType.CLI in context.allowed_types])
    def act(self, observation, info):
        return actions.done(self.said)

def small(env):
    return ResizeScreenshot(env, (100, 50))

def nothing(env):
    pass
"""
LAMPS = """
from dataclasses import replace
from support.lamps import TWO_ON, LampEnv

class Env(LampEnv):
    server_arguments = (*LampEnv.server_arguments, "watts")
    def __init__(self, task=None, *, watts=0, wiring="", **options):
        self.watts = watts
        super().__init__(task, **options)
    def observation(self):
        return {**super().observation(), "output": repr(self.watts)}

TASK = TWO_ON
"""
STAR, PIN, TEXT = (
    ["--task", task] for task in ("web/mail/star", "android/notes/pin", "captcha/text/distorted")
)


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(CODE)
    monkeypatch.chdir(tmp_path)
    yield
    sys.modules.pop("own", None)


def evaluate(agent, *arguments, out="run"):
    return cli("eval", "--agent", agent, "--out", out, *arguments)


def last_words(folder="run"):
    return {episode.task: episode.steps[-1].action["text"] for episode in Run(folder)}


def test_an_agent_reads_the_elements_and_acts_by_their_numbers():
    result = evaluate("own:Reader", *STAR, "--seeds", 1, "--observe", "location", "--observe", "elements")
    assert last_words() == {"web/mail/star": "https://mail.postbox.example/settings"}, result.stderr
    assert Run("run").settings["observe"] == ["elements", "location"]
    assert "observe was" in evaluate("own:Reader", *STAR, "--seeds", 1).stderr


def test_each_env_gets_its_own_arguments_and_the_wrappers():
    given = [*STAR, *PIN, "--seeds", 1, "--env", "step_timeout=20", "--wrapper", "own:small"]
    assert evaluate("own:Teller", *given, "--env", 'channels=["cli"]').returncode == 0
    assert last_words() == {"web/mail/star": "[(100, 50), False]", "android/notes/pin": "[(100, 50), True]"}
    settings = Run("run").settings
    assert (settings["env"], settings["wrappers"]) == (
        {"channels": ["cli"], "step_timeout": 20},
        ["own:small"],
    )
    assert "channels was ['cli'], and is now None" in evaluate("own:Teller", *given).stderr


def test_an_argument_with_an_option_of_its_own_is_the_same_setting():
    assert evaluate("random", *TEXT, "--seeds", 1, "--locale", "zh", "--size", "224x224").returncode == 0
    again = evaluate("random", *TEXT, "--seeds", 1, "--env", "locale=zh", "--env", "size=[224, 224]")
    assert again.returncode == 0 and "already holds 1" in again.stderr


def test_a_value_is_json_or_else_text():
    pairs = ["a=1.5", "b=dark", "c=False", 'd={"x": [1]}', "e=", "f=x=y", "step-timeout=NaN", 'g="1"']
    assert list(read_env(pairs).values()) == [1.5, "dark", False, {"x": [1]}, "", "x=y", "NaN", "1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--env", "interruptions"], "KEY=VALUE"),
        (["--env", "interruptions=0.2"], "not an argument of GUI/Captcha-v0"),
        (["--env", "interuptions=0.2"], "takes no argument 'interuptions'"),
        (["--env", "channels=['cli']"], "double quotes"),
        (["--env", "reward=1", "--env", "reward=2"], "given twice"),
        (["--env", "locale=zh", "--locale", "en"], "give only one"),
        (["--env", "max_steps=many"], "whole number"),
        (["--env", "token=x"], "GUI_GYM_TOKEN"),
        (["--observe", "tree"], "'elements' and 'location'"),
        (["--wrapper", "small"], "module:attr"),
        (["--wrapper", "own:large"], "Cannot load the wrapper"),
        (["--wrapper", "own:nothing"], "must give an env"),
        (["--wrapper", "gui_gym.wrappers:ResizeScreenshot"], "'size'"),
        (["--wrapper", "gui_gym.wrappers:ActionBatch"], "one action at a time"),
    ],
)
def test_a_mistyped_option_names_its_cause_and_leaves_nothing(tmp_path, arguments, cause):
    result = evaluate("random", *TEXT, *arguments)
    assert result.returncode == 2 and cause in result.stderr, result.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("text", "cause"), [("Do { job }.", "Nothing fills"), ("See {ui_elements}", "add --observe elements")]
)
def test_a_template_that_would_stay_unfilled_is_refused_before_the_run(tmp_path, text, cause):
    (tmp_path / "prompt.txt").write_text(text)
    result = evaluate("hf:none", *TEXT, "--template", "prompt.txt")
    assert result.returncode == 2 and cause in result.stderr and not (tmp_path / "run").exists()


def test_a_suite_at_another_size_is_labelled_as_a_variant(tmp_path):
    def run(size):
        return evaluate("own:Teller", "--suite", "three-v0", "--size", size, out=size)

    from gui_gym import Suite, register_suite
    from gui_gym.core.registry import _registry

    with pytest.MonkeyPatch.context() as own:
        own.setattr(_registry.loaded(), "suites", dict(_registry.loaded().suites))
        register_suite(Suite("three-v0", {"captcha/text/distorted": 1}, range(3), size=(448, 448)))
        usual, variant = run("448x448"), run("640x480")
    label = "three-v0, revision 1, as a variant (640x480)"
    assert "Suite: three-v0, revision 1." in usual.stdout and f"Suite: {label}." in variant.stdout
    assert label in (tmp_path / "640x480/report.html").read_text()
    assert json.loads((tmp_path / "640x480/summary.json").read_text())["settings"]["variant"] == "640x480"
    assert set(last_words("640x480").values()) == {"[(640, 480), False]"}
    assert "differ in size" in cli("report", "448x448", "640x480").stderr


def test_a_server_takes_the_arguments_that_a_plugins_env_declares(tmp_path):
    points = "[gui_gym.envs]\nGUI/Lamps-v0 = lit:Env\n[gui_gym.tasks]\nlamps = lit:TASK"
    env = plugin_env(tmp_path, points, lit=LAMPS)
    with Served(env=env) as server:
        command = ["eval", "--agent", "oracle", "--task", "lamps/*", "--split", "all", "--seeds", 1]
        command += ["--server", server.url, "--env"]
        taken, refused = (
            cli_process(*command, a, "--out", a[:5], env=env) for a in ("watts=60", "wiring=/etc")
        )
    assert taken.returncode == 0, taken.stderr
    assert [episode.first_output for episode in Run("watts")] == ["60"]
    assert refused.returncode == 2 and "wiring= does not go with server=" in refused.stderr
