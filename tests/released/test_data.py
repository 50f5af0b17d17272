"""The release's tasks, catalog, data sets and harness database."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from released.stored import cut_to, lines, read

from gui_gym import actions, load_tasks
from gui_gym.harness import CancelledFlight, Harness
from gui_gym.harness.records import Card
from gui_gym.harness.store import Progress, Store
from gui_gym.trajectories import Run


def test_generated_tasks_load_with_a_new_version_and_their_episodes_still_solve_them(make):
    tasks, stored = load_tasks("tasks/tasks.jsonl"), lines("tasks/tasks.jsonl")
    episodes = {episode.task: episode for episode in Run("trajectories/oracle")}
    env = make("GUI/Android-v0", task="tasks/tasks.jsonl", size=(72, 160))
    for task, line in zip(tasks, stored, strict=True):
        assert (task.id, task.instruction, task.world) == (line["id"], line["instruction"], line["world"])
        assert [each.name for each in task.checkpoints] == [step["do"] for step in line["steps"]]
        assert (task.provenance, task.tags[-1]) == (line["provenance"], line["kind"])
        assert task.version != episodes[task.id].task_version
        env.reset(seed=0, options={"task": task.id})
        assert [env.step(step.to_action())[1] for step in episodes[task.id].steps][-1] == 1


def test_the_catalog_keeps_its_functions_and_fields(command):
    stored, now = read("catalog/catalog.json"), json.loads(command("catalog --app notes --json").stdout)
    assert {**now, "functions": []} == {**stored, "functions": []} and len(stored["functions"]) == 10
    functions = {entry["function"]: entry for entry in now["functions"]}
    for entry in stored["functions"]:
        today = functions[entry["function"]]
        assert today.keys() >= entry.keys()
        for key in ("app", "signature", "parameters", "takes", "gives"):
            assert today[key] == entry[key]
        assert {skill["do"] for skill in today["skills"]} >= {skill["do"] for skill in entry["skills"]}


@pytest.mark.parametrize(("folder", "size"), [("samples", (96, 96)), ("chats", (72, 160))])
def test_datasets_loads_every_row_and_image(folder, size, tmp_path):
    import datasets

    rows = datasets.load_dataset(str(tmp_path / folder), split="train", cache_dir=tmp_path / "cache")
    for row, line in zip(rows, lines(f"{folder}/train/metadata.jsonl"), strict=True):
        plain = {key: value for key, value in line.items() if "file_name" not in key}
        assert cut_to(row, plain) == plain
        assert {image.size for image in row.get("images") or [row["image"], *row["steps"]]} == {size}


def test_a_data_set_of_samples_resumes(command):
    before = lines("samples/train/metadata.jsonl")
    options = "--task captcha/spatial/single --split all --size 96x96 --workers 1"
    assert "already holds 2" in command(f"generate {options} --count 3 --out samples").stderr
    *kept, added = lines("samples/train/metadata.jsonl")
    assert kept == before and added["seed"] == 2 and added.keys() >= before[0].keys()


def test_the_harness_reads_what_it_has_done():
    store = Store(Path("harness/done.db"))
    (affair,) = store.affairs()
    assert (affair.playbook, affair.key, affair.state) == ("cancelled-flight", "FM4X4A", "done")
    assert affair.entities == {"reference": "FM4X4A"}
    assert affair.subtasks == {"book": "done", "calendar": "done"}
    assert [(event.app, event.title, f"{event.at:%H:%M}") for event in affair.events] == [
        ("com.android.messaging", "55506", "09:28"),
        ("com.example.mail", "Farwing", "09:30"),
    ]
    assert store.progress(1)["book"] == Progress("done", [0], "TW3M4Y")
    assert (store.preferences(), store.cards(), store.to_prepare()) == ({"seat": "window"}, [], [])
    assert not store.add_event(affair.events[0], affair.events[0].at, None)


def test_the_harness_carries_out_a_card_that_waited(make):
    with closing(sqlite3.connect("harness/pending.db")) as database:
        stored = json.loads(database.execute("SELECT card FROM cards").fetchone()[0])
    env = make("GUI/Multi-v0", task="multi/travel/rebook", max_steps=200)
    env.reset(seed=0)
    with Harness("harness/pending.db", env, [CancelledFlight()], agent="oracle", ask_user=bool) as harness:
        (card,) = harness.cards()
        assert cut_to(TypeAdapter(Card).dump_python(replace(card, id=0), mode="json"), stored) == stored
        harness.approve(card.id, card.recommended)
        assert harness.tick() == [] and [affair.state for affair in harness.affairs()] == ["done"]
    assert env.step(actions.done())[-1]["success"]
