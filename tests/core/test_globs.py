"""A glob means the same tasks wherever it is given."""

from dataclasses import replace
from unittest.mock import patch

import pytest

import gui_gym
from gui_gym import list_tasks, load_tasks
from gui_gym.core.registry import _registry, select_tasks
from support.commands import cli
from support.lamps import ONE_ON


def ids(tasks):
    return sorted(task.id for task in tasks)


@pytest.fixture(autouse=True)
def _with_a_plugins_tasks():
    with patch.dict(_registry.loaded().tasks):
        for name in ("web/helpdesk/close", "web/mail/mine", "torches/room/one"):
            gui_gym.register_task(replace(ONE_ON, id=name, split="train"))
        yield


@pytest.mark.parametrize("platform", ["android", "web", "grounding"])
def test_a_platforms_glob_is_the_envs_default(platform, make):
    from gui_gym.agents.recipes.grpo import Config
    from gui_gym.agents.training.trainer import chosen_tasks

    env_id, glob = f"GUI/{platform.title()}-v0", f"{platform}/*"
    default = ids(make(env_id).unwrapped.tasks)
    assert (
        ids(make(env_id, task=glob).unwrapped.tasks) == ids(make(env_id, task="*").unwrapped.tasks) == default
    )
    assert list_tasks(glob, "train") == chosen_tasks(Config(out="", task=[glob])) == default
    assert [
        line.split()[0] for line in cli("tasks", "list", glob, "--split", "train").stdout.splitlines()
    ] == default


def test_a_star_is_the_default_of_an_evaluation():
    assert ids(load_tasks("*")) == ids(select_tasks(None, None, "all", None))


@pytest.mark.parametrize(
    ("glob", "taken", "left"),
    [
        ("*/safety/*", "android/safety/threat", "android/notes/pin"),
        ("android/*/threat*", "android/safety/threat", "android/notes/pin"),
        ("android/s*", "android/settings/pair", "android/safety/threat"),
        ("web/miniwob/*", "web/miniwob/click-test", "web/mail/star"),
        ("web/helpdesk/*", "web/helpdesk/close", "web/mail/star"),
        ("web/mail/*", "web/mail/mine", "web/helpdesk/close"),
        ("torches/*", "torches/room/one", "web/mail/star"),
    ],
)
def test_other_tasks_are_asked_for_by_name(glob, taken, left):
    assert taken in list_tasks(glob) and left not in list_tasks(glob)


def test_with_no_glob_every_task_is_listed_and_checked(monkeypatch):
    every, checked = sorted(_registry.tasks), set()
    assert [line.split()[0] for line in cli("tasks", "list").stdout.splitlines()] == every
    monkeypatch.setattr("gui_gym.cli.tasks._prove", lambda _, worker, job: checked.add(job[0].id) or [])
    assert cli("tasks", "check", "--seeds", 1).returncode == 0
    assert sorted(checked) == [name for name in every if not name.startswith("adb/")]
