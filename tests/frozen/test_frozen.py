"""An episode changes only with its task's version. `support.fingerprints` says how to record a new one."""

import zlib

import pytest

import gui_gym
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.task_file.spec import spec_of
from support import fingerprints
from support.sweeps import unless_due

RECORD = "Record it with `PYTHONPATH=tests python -m support.fingerprints {}`."
# `make test` takes one task in this many. A desktop takes seconds to start, and a phone a tenth of one.
SHARES = {"desktop-v0": 8, "multi-v0": 5, "grounding-v0": 8, "templates-en": 4, "templates-zh": 4}
SHARES |= {"android-hard-v0": 7, "web-hard-v0": 8, "desktop-hard-v0": 20}
TASKS = [
    pytest.param(name, task, marks=unless_due(zlib.crc32(task.encode()), SHARES.get(name, 1)))
    for name in fingerprints.NAMES
    for task in fingerprints.stored(name)
]


@pytest.mark.parametrize("name", fingerprints.NAMES)
def test_every_episode_has_a_fingerprint_of_its_version(name):
    episodes = fingerprints.episodes(name)
    recorded = {
        task: (entry["version"], list(entry["seeds"])) for task, entry in fingerprints.stored(name).items()
    }
    seeds = list(map(str, episodes.seeds))
    assert recorded == {task: (gui_gym.get_task(task).version, seeds) for task in episodes.tasks}, (
        RECORD.format(name)
    )


@pytest.mark.parametrize(("name", "task"), TASKS)
def test_an_episode_is_as_it_was_frozen(name, task, make):
    entry, arguments = fingerprints.stored(name)[task], fingerprints.env_arguments(name, task)
    env = make(arguments.pop("id"), **arguments)
    for seed, frozen in entry["seeds"].items():
        found = fingerprints.fingerprint(env, task, int(seed))
        if "browser" in entry and env.unwrapped.programs()["browser"] != entry["browser"]:
            pytest.skip(f"These screens were laid out by {entry['browser']}.")
        pairs = zip(fingerprints.PARTS, found.split(), frozen.split(), strict=True)
        changed = [part for part, now, then in pairs if now != then]
        assert not changed, (
            f"Seed {seed} differs in {changed}. Undo that, or raise the task's or the app's version."
        )


def test_every_skill_is_in_the_frozen_task_file():
    names = {f"{platform} {name}" for platform in DEFAULT_DEVICES for name in default_device(platform).skills}
    assert set(fingerprints.skill_lines()) == names == set(fingerprints.stored("skills"))


def test_a_stored_task_asks_for_what_it_always_did(quarter):
    frozen = fingerprints.stored("skills")
    for name, line in list(fingerprints.skill_lines().items())[quarter]:
        found = {"version": spec_of(line).version, "outcome": fingerprints.outcome_of(line)}
        assert found == frozen[name], name
