"""An episode of a test task becomes training data only on request."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from gui_gym import UsageError, actions, get_task
from gui_gym.apps import get_device
from gui_gym.authoring.diagnosis import aim_at
from gui_gym.datasets.export.splits import split_of
from gui_gym.trajectories import Run, Trajectory
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.lamps import COUNT, make_lamps

RELEASED = Path(__file__).parents[2] / "released"
GENERATED = {"android/notes/g-44b5f54221b1", "android/notes/g-fc47d9e9c2ec"}


def tasks_in(folder):
    return {
        split.name: {json.loads(line)["task"] for line in (split / "metadata.jsonl").read_text().splitlines()}
        for split in folder.iterdir()
    }


def episode(task, **fields):
    return Trajectory(task=task, seed=0, instruction="", first_frame="0" * 32, **fields)


@pytest.fixture
def lamps(tmp_path):
    """A success of each split, on tasks that are registered nowhere."""
    for split in ("train", "test"):
        task = replace(COUNT, id=f"lamps/room/for-{split}", split=split)
        with RecordTrajectory(make_lamps(task), tmp_path / "lamps") as env:
            env.reset(seed=0)
            env.step(actions.done("4"))
    return tmp_path / "lamps"


def test_export_puts_each_episode_in_its_tasks_split(lamps, tmp_path):
    import datasets

    runs, wanted = (lamps, RELEASED / "trajectories/oracle"), {"train": {*GENERATED}, "test": set()}
    for task in {each.task for each in Run(runs[1])} - GENERATED:
        wanted[get_task(task).split].add(task)
    assert wanted["test"]
    result = cli("export", *runs, "--out", tmp_path / "chats")
    assert tasks_in(tmp_path / "chats") == {s: {*wanted[s], f"lamps/room/for-{s}"} for s in wanted}
    loaded = datasets.load_dataset(str(tmp_path / "chats"), cache_dir=tmp_path / "cache")
    assert set(loaded["test"]["task"]) == tasks_in(tmp_path / "chats")["test"] and "test/" in result.stderr
    cli("export", lamps, "--train-on-test", "--out", tmp_path / "all")
    assert tasks_in(tmp_path / "all") == {"train": {"lamps/room/for-train", "lamps/room/for-test"}}


def test_a_cleaned_episode_keeps_its_split(lamps, tmp_path):
    cli("clean", lamps, "--out", tmp_path / "cleaned")
    found = {each.task: split_of(each) for each in Run(tmp_path / "cleaned")}
    assert found == {"lamps/room/for-train": "train", "lamps/room/for-test": "test"}


@pytest.mark.parametrize(
    ("task", "fields", "split"),
    [
        ("android/notes/archive", {}, "test"),
        ("android/notes/archive", {"split": "train"}, "test"),
        ("android/notes/pin", {}, "train"),
        ("android/notes/pin", {"split": "test"}, "test"),
        ("grounding/screenspot/7", {}, "test"),
        ("android/notes/g-1", {"checkpoints": [("notes.pin", True)]}, "train"),
        ("android/notes/g-1", {"checkpoints": [("notes.pin", True), ("notes.archive", True)]}, "test"),
        *((f"{platform}/free/play", {}, "train") for platform in ("android", "desktop", "multi", "web")),
    ],
)
def test_only_what_is_known_to_be_a_train_task_counts_as_one(task, fields, split):
    assert split_of(episode(task, **fields)) == split


@pytest.mark.parametrize(
    ("options", "learned"),
    [
        ((), 1),
        (("--task", "lamps/*"), 1),
        (("--task", "lamps/room/for-test", "--task", "lamps/*"), 2),
        (("--split", "all"), 2),
    ],
)
def test_data_holds_test_episodes_back_unless_they_are_asked_for(lamps, tmp_path, options, learned):
    assert demonstrations(lamps, tmp_path / "out", *options) == learned


def test_data_is_narrowed_by_a_glob_as_an_env_is_and_by_a_file(tmp_path):
    run = RELEASED / "trajectories/oracle"
    assert demonstrations(run, tmp_path / "glob", "--task", "android/*", "--split", "all") == 5
    assert demonstrations(run, tmp_path / "file", "--task", RELEASED / "tasks/tasks.jsonl") == 2


def demonstrations(run, out, *options):
    budget = ("--policy", "tiny", "--updates", 1, "--batch-size", 1, "--batches", 1)
    result = cli("train", "sft", "--data", run, *budget, *options, "--out", out)
    assert result.returncode == 0, result.stderr
    return json.loads((out / "metrics.jsonl").read_text())["demonstrations"]


def test_generation_is_not_aimed_by_a_generated_task_with_a_tests_change(tmp_path):
    run, failed = Run.create(tmp_path), {"outcome": "false_claim"}
    steps = [("notes.pin", False), ("notes.archive", False)]
    run.append(episode("android/notes/g-1", checkpoints=steps, **failed))
    with pytest.raises(UsageError, match="never aimed at"):
        aim_at(run, get_device("phone-v0"))
    run.append(episode("android/notes/g-2", checkpoints=steps[:1], **failed))
    assert "notes.pin" in aim_at(run, get_device("phone-v0"))


def test_an_export_clears_what_a_killed_one_left(lamps, tmp_path, monkeypatch):
    home, killed, rename = tmp_path / "home", tmp_path / "killed", Path.rename
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", lambda *given: (shutil.copytree(home, killed), rename(*given)))
        cli("export", lamps, "--train-on-test", "--out", home / "chats")
    assert len(list(killed.iterdir())) == 2
    cli("export", lamps, "--out", killed / "chats")
    assert [path.name for path in killed.iterdir()] == ["chats"]
    assert tasks_in(killed / "chats")["train"] == {"lamps/room/for-train"}
