"""A run never resumes with another agent."""

import json
import sys
from pathlib import Path

import pytest

from gui_gym.trajectories import Run
from support.commands import cli
from support.models import completion

FILES = {
    "changing/__init__.py": "",
    "changing/agent.py": """
import numpy
from gui_gym import actions
from . import style

class Agent:
    def reset(self, context):
        pass
    def act(self, observation, info):
        from changing_words import WORD
        return actions.fail(WORD)
""",
    "changing/style.py": "",
    "changing/unused.py": "",
    "changing_words.py": "WORD = 'No.'",
    "changing_wrapper.py": "from functools import partial\nfrom gui_gym.wrappers import StepBudget\nwrap = partial(StepBudget, max_steps=5)",
}
EPISODE = ["--task", "captcha/text/distorted", "--seeds", 1]
COMMAND = ["eval", "--agent", "changing.agent:Agent", "--wrapper", "changing_wrapper.py:wrap", *EPISODE]


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("changing").mkdir()
    for name, source in FILES.items():
        Path(name).write_text(source)
    yield
    for name in [name for name in sys.modules if name.startswith("changing")]:
        del sys.modules[name]


def edit(name):
    Path(name).write_text(f"{FILES[name]}\nEDITED = 1")


@pytest.mark.parametrize("name", [name for name in FILES if "unused" not in name])
def test_an_edit_of_what_the_agent_imports_refuses_its_run(name):
    assert cli(*COMMAND, "--out", "run").returncode == 0
    edit(name)
    result = cli(*COMMAND, "--out", "run")
    assert result.returncode == 2 and "its source has changed" in result.stderr and not result.stdout
    assert "already holds 1" in cli(*COMMAND, "--out", "run", "--same-agent").stderr


def test_without_a_folder_only_a_changed_agent_gets_a_new_run():
    counts = []
    for name in ("changing/unused.py", "changing/agent.py", "changing/agent.py"):
        cli(*COMMAND)
        counts.append(len(list(Path("runs").iterdir())))
        edit(name)
    assert counts == [1, 1, 2]


def test_a_run_that_does_not_record_its_agent_is_not_taken_on_trust():
    cli(*COMMAND, "--out", "run")
    header = Run("run").header
    del header["settings"]["identity"]
    Path("run/run.json").write_text(json.dumps(header))
    assert "does not record its source" in cli(*COMMAND, "--out", "run").stderr


def test_other_weights_in_a_models_folder_refuse_the_run():
    Path("changing/maker.py").write_text("from .agent import Agent\ndef make(model):\n    return Agent()")
    Path("model").mkdir()
    Path("model/config.json").write_text("{}")
    command = ["eval", "--agent", "changing.maker:make", "--model", "model", *EPISODE, "--out", "run"]
    results = []
    for weights in (b"one", b"one", b"two"):
        Path("model/model.safetensors").write_bytes(weights)
        results.append(cli(*command))
    assert [result.returncode for result in results] == [0, 0, 2]
    assert "its model's files have changed" in results[-1].stderr


def test_other_weights_behind_a_servers_name_refuse_the_run(model):
    model.script = [completion("fail()")]
    agent = ["--agent", "endpoint", "--base-url", f"{model.url}/v1", "--model", "mine", "--dialect", "native"]
    results = []
    for root in ("/weights/step-100", None, "/weights/step-200"):
        model.pages["/v1/models"] = {"data": [{"id": "mine", "root": root}]} if root else (500, "")
        results.append(cli("eval", *agent, *EPISODE))
    assert [result.returncode for result in results] == [0, 0, 2]
    assert "other weights under that name" in results[-1].stderr
