from dataclasses import replace

import pytest

import gui_gym
from gui_gym import Checkpoint, Suite, TaskError, TaskSpec
from gui_gym.core import registry
from support.driver import Driver
from support.lamps import ONE_ON, TWO_ON, make_lamps


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registry", registry.Registry())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "pin"}, "platform/app/name"),
        ({"instruction": {"fr": "Allez."}}, "keys among"),
        ({"checkpoints": []}, "needs a checkpoint"),
        ({"checkpoints": [Checkpoint(bool, requires=["later"])]}, "earlier checkpoint"),
        ({"channels": ["voice"]}, "channels are among"),
        ({"split": "dev"}, "'train' or 'test'"),
    ],
)
def test_a_bad_spec_names_its_fault(fields, cause):
    with pytest.raises(TaskError, match=cause):
        replace(ONE_ON, **fields)


def test_an_instruction_with_an_unknown_blank_is_the_authors_bug():
    with pytest.raises(TaskError, match=r"Its parameters are \['lamp'\]"):
        make_lamps(replace(ONE_ON, instruction="Turn on {lmap}.")).reset()


def test_the_default_split_holds_out_a_third():
    splits = [TaskSpec(f"a/b/task-{n}", "", feasible=False).split for n in range(900)]
    assert 255 < splits.count("test") < 345


def test_the_split_filters_globs_and_never_an_exact_id():
    gui_gym.register_task(replace(ONE_ON, split="train"))
    gui_gym.register_task(replace(TWO_ON, split="test"))
    assert gui_gym.list_tasks("lamps/*") == [ONE_ON.id, TWO_ON.id]
    assert gui_gym.list_tasks("lamps/*", split="test") == [TWO_ON.id]
    driver = Driver(make_lamps("lamps/*"))
    assert {driver.reset(seed).info["task"] for seed in range(10)} == {ONE_ON.id}
    assert driver.reset(task=TWO_ON.id).info["task"] == TWO_ON.id
    with pytest.raises(TaskError, match="already registered"):
        gui_gym.register_task(ONE_ON)


def test_a_suite_refuses_another_version_of_its_task():
    gui_gym.register_task(replace(ONE_ON, version=2))
    gui_gym.register_suite(Suite("lamps-v0", {ONE_ON.id: 1}, seeds=[0]))
    with pytest.raises(TaskError, match=r"needs version 1 .* its new version, and revision=2"):
        gui_gym.get_suite("lamps-v0")
    gui_gym.register_suite(Suite("lamps-v1", {ONE_ON.id: 3}, seeds=[0]))
    with pytest.raises(TaskError, match=r"needs version 3 .* Upgrade the package"):
        gui_gym.get_suite("lamps-v1")
