import json
import pickle

import gymnasium as gym
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

import gui_gym
from gui_gym import TaskError, actions
from gui_gym.apps.goals import Mistake
from gui_gym.apps.task_file.reading import read_record
from support.commands import cli
from support.driver import Driver
from support.remote import Served

TASK = {
    "version": 1,
    "platform": "android",
    "instruction": "Put {butter} on my Groceries list, and pin it.",
    "steps": [
        {"do": "notes.add-item", "note": "Groceries", "text": "butter"},
        {"do": "notes.pin", "note": "Groceries"},
    ],
}


@pytest.fixture
def written(tmp_path):
    def write(*tasks, **options):
        text = "\n".join(task if isinstance(task, str) else json.dumps(task) for task in tasks)
        (path := tmp_path / "tasks.jsonl").write_text(text, **{"encoding": "utf-8", **options})
        return path

    return write


def with_step(**step):
    return {**TASK, "steps": [TASK["steps"][1], step]}


def test_a_written_task_is_proved_scored_and_the_same_for_every_seed(written, make, tmp_path):
    path = written(TASK)
    assert cli("tasks", "check", path, "--seeds", 1).stdout.endswith("proved: 1. Tasks that failed: 0.\n")
    scored = cli("eval", "--agent", "oracle", "--task", path, "--seeds", 1, "--out", tmp_path / "run")
    assert "Success: 100.0% (1 of 1)" in scored.stdout
    driver = Driver(make("GUI/Android-v0", task=path))
    first, second = (driver.reset(seed).observation for seed in (1, 2))
    assert first["instruction"] == TASK["instruction"]
    assert (first["screenshot"] == second["screenshot"]).all()
    snapshot = pickle.loads(pickle.dumps(driver.gui.snapshot()))
    other = Driver(make("GUI/Android-v0", task=str(path))).reset()
    other.gui.restore(snapshot)
    assert other.solve().info["success"]
    assert not driver.do(actions.done()).info["success"]


def test_a_server_runs_its_own_file_and_reads_none_that_a_client_names(written, make):
    path = written(TASK)
    with Served("--task", path) as served:
        assert Driver(make("GUI/Android-v0", server=served.url, task=path)).reset().solve().info["success"]
        with connect(f"ws{served.url[4:]}/ws", proxy=None) as connection:
            connection.send(json.dumps({"type": "reset", "data": {"task": str(path)}}))
            assert "Unknown task" in connection.recv()


def test_an_edited_task_does_not_resume_a_run(written, tmp_path):
    for text, status in (("Pin it.", 0), ("Pin that.", 2)):
        path = written({**TASK, "id": "android/mine/list", "instruction": text})
        result = cli("eval", "--agent", "random", "--max-steps", 1, "--task", path, "--out", tmp_path / "run")
        assert result.returncode == status
    assert "has another version" in result.stderr


def test_the_tasks_of_a_file_join_no_glob(written):
    before = gui_gym.list_tasks()
    (task,) = gui_gym.load_tasks(written(TASK))
    assert (gui_gym.get_task(task.id), gui_gym.list_tasks()) == (task, before)


def test_a_file_as_editors_save_it_gives_the_same_task(written):
    (clean,) = gui_gym.load_tasks(written(TASK))
    steps = [{**step, "do": step["do"].title(), "note": " groceries"} for step in TASK["steps"]]
    path = written(
        "", {**TASK, "platform": "Android", "steps": steps}, " ", "", encoding="utf-8-sig", newline="\r\n"
    )
    (task,) = gui_gym.load_tasks(path)
    assert (task.instruction, len(task.checkpoints)) == (clean.instruction, 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"version": 1,', "is not JSON"),
        ("[" * 60_000, "is not JSON"),
        ("x" * 70_000, "is longer than 65,536"),
        ([TASK], "is no JSON object"),
        ({**TASK, "version": 4}, "version: .*Upgrade"),
        ({**TASK, "platform": "desktop"}, "platform: .*'android' or 'web'"),
        (
            {"instructions": "x", **{k: v for k, v in TASK.items() if k != "instruction"}},
            "instructions: Extra",
        ),
        ({**TASK, "steps": []}, "steps: .*at least 1"),
        ({**TASK, "id": "web/a/b"}, "id: it has the form android/"),
        ({**TASK, "id": "android/a b"}, "id: .*platform/app/name"),
        (TASK, "id: line 1 is the same task"),
        (with_step(do="notes.pinn"), r"steps\[1\].do: .*Did you mean 'notes.pin'"),
        (with_step(do="notes.colour", note="Groceries"), r"steps\[1\].colour: missing"),
        (with_step(do="notes.pin", note="Pancakes", to="top"), r"steps\[1\].to: not known"),
        (
            with_step(do="notes.pin", note="Grocery"),
            r"steps\[1\].note: there is no note 'Grocery'.*'Bike lock'",
        ),
        (with_step(do="notes.pin", note={"zh": "买菜清单"}), r"steps\[1\].note: give one value"),
        (
            with_step(do="notes.colour", note="Groceries", colour="pink"),
            r"steps\[1\].colour: it is one of red",
        ),
        (with_step(do="notes.add-item", note="Groceries", text=None), r"steps\[1\].text: it is a text"),
        (
            with_step(do="contacts.set-birthday", contact="Noah Kim", birthday="3/4/1990"),
            r"birthday: it is a date",
        ),
        (
            with_step(do="contacts.set-birthday", contact="Noah Kim", birthday=86400),
            r"birthday: it is a date",
        ),
        (
            with_step(do="contacts.set-email", contact="Noah Kim", email="noah"),
            r"steps\[1\]: the app refuses",
        ),
        (with_step(do="notes.pin", note="Groceries"), r"steps\[1\]: notes.pin does not apply"),
        (with_step(do="notes.unpin", note="Groceries"), r"steps\[0\]: a later step undoes"),
        (
            {**TASK, "world": 1, "instruction": {"zh": "置顶。"}},
            r"\(in Chinese\), steps\[0\].note: there is no",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_gets_its_line_and_field(written, line, message):
    with pytest.raises(TaskError, match=rf"tasks.jsonl, line 3\b.*{message}"):
        gui_gym.load_tasks(written(TASK, "", line))


def test_a_file_that_cannot_be_used_says_why(written, tmp_path):
    for path, message in (
        (lambda: tmp_path / "none.jsonl", "cannot be read"),
        (lambda: written(TASK, encoding="utf-16"), "not UTF-8"),
        (lambda: written(" "), "holds no task"),
        (lambda: written({**TASK, "id": "android/notes/pin"}), "choose another id"),
        (lambda: written(TASK), "no task with platform='web'"),
    ):
        with pytest.raises(TaskError, match=message):
            gym.make("GUI/Web-v0", task=path())


ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["en", "zh", "do", "note"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([*TASK, "world", "id", "kind", "max_steps"]), ANY)
def test_any_value_is_refused_by_its_field_or_survives_a_round_trip(field, value):
    try:
        record = read_record(json.dumps({**TASK, field: value}))
    except (ValueError, Mistake) as error:
        assert str(error).startswith(field)
    else:
        assert read_record(record.model_dump_json()) == record
