"""Version 3 of the file: planted texts, looks, questions, answers and reasons."""

import json
import pickle

import gymnasium as gym
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gui_gym
from gui_gym import Locale, TaskError, UsageError, actions
from gui_gym.apps.goals import Mistake
from gui_gym.apps.task_file.reading import read_record
from gui_gym.apps.task_file.spec import spec_of
from support.driver import Driver

MEMO = {"app": "notes", "title": "Shopping {plan}", "text": "Pin Groceries. <b>{plan.calls}</b> costs 12.50."}
ASK = {"ask": "Which colour?", "reply": "Make it {red}.", "about": ["colour", "(color"]}
PIN = {"do": "notes.pin", "note": "Groceries"}
TASK = {
    "version": 3,
    "platform": "android",
    "difficulty": "medium",
    "instruction": "Do what my note says. What does it cost?",
    "planted": [MEMO],
    "steps": [
        {"read": 0},
        {"look": "notes:/", "shows": ["Groceries"]},
        ASK,
        PIN,
        {"answer": "12.50", "type": "amount"},
    ],
}
IMPOSSIBLE = {**TASK, "steps": [PIN, {"read": 0}], "reason": {"read": 0, "shows": ["costs 12.50"]}}


@pytest.fixture
def loaded(tmp_path):
    def load(*tasks):
        (path := tmp_path / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
        return gui_gym.load_tasks(path)

    return load


def test_a_written_line_is_played_and_its_texts_stay_text(loaded, make):
    task, impossible = loaded(TASK, IMPOSSIBLE)
    driver = Driver(make("GUI/Android-v0", task=pickle.loads(pickle.dumps(task)))).reset()
    assert driver.observation["instruction"].startswith(f"{TASK['instruction']} Reply with just the amount")
    assert MEMO["text"] in [note.body for note in driver.gui.episode.start.notes.notes.values()]
    assert driver.solve().info["success"]
    assert [task.user(each, Locale()) == ASK["reply"] for each in ("What (color?", "Which one?")] == [
        True,
        False,
    ]
    # The list of notes holds the reason too, but clipped.
    driver.env.reset(options={"task": impossible})
    driver.do(actions.open("Notes"))
    assert driver.do(actions.fail()).info["outcome"] == "gave_up"
    driver.env.reset(options={"task": impossible})
    assert driver.solve().info["success"]


def test_a_line_runs_only_in_the_world_that_it_was_made_for(loaded):
    old = {"version": 1, "platform": "android", "instruction": "Pin it.", "steps": [PIN]}
    medium, hard = loaded(old, {**old, "version": 3, "difficulty": "hard", "provenance": "generated"})
    assert hard.locale_for(Locale(), 5, "medium") == Locale().in_hard_world(0)
    with pytest.raises(UsageError, match="hard"):
        gym.make("GUI/Android-v0", task=medium, difficulty="hard")


def with_step(step):
    return {**TASK, "steps": [PIN, step]}


def with_memo(**fields):
    return {**TASK, "planted": [{**MEMO, **fields}]}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({**TASK, "version": 2}, "difficulty: this needs version 3"),
        (
            {"version": 2, "platform": "web", "instruction": "x", "steps": [ASK]},
            r"steps\[0\].ask: this needs",
        ),
        (
            {"version": 2, "platform": "android", "instruction": "x", "steps": [PIN] * 21},
            "steps: .*at most 20",
        ),
        ({**TASK, "steps": [PIN] * 101}, "steps: at most 100 of them"),
        ({**TASK, "steps": [{"read": 0}] * 251}, "steps: .*at most 250"),
        ({**TASK, "steps": [{"read": 0}]}, "steps: a feasible task needs a call or an answer"),
        ({**TASK, "planted": [MEMO] * 61}, "planted: .*at most 60"),
        ({**TASK, "difficulty": "easy"}, "difficulty: .*'medium' or 'hard'"),
        (with_memo(app="clock"), r"planted\[0\].app: it is one of mail"),
        (with_memo(app="files", archived=True), r"planted\[0\].archived: files has no"),
        (with_memo(app="mail", by="Nobody"), r"planted\[0\].by: it cannot be 'Nobody'.*Maya Patel"),
        (with_memo(text="x" * 4001), r"planted\[0\].text: .*at most 4000"),
        (with_memo(text="a\0b"), r"planted\[0\].text: .*control character"),
        (with_memo(title={"zh": "买菜"}), r"planted\[0\].title: give one text"),
        (with_memo(minutes_ago=0), r"planted\[0\].minutes_ago"),
        (with_step({"read": 1}), r"steps\[1\].read: there is no planted\[1\]"),
        (with_step({"look": "https://example.com"}), r"steps\[1\].look: the device shows no app 'https'"),
        (with_step({"look": "notes:/", "for": "x"}), r"steps\[1\].for: Extra"),
        (with_step({"ask": "Who?", "reply": "Ben"}), r"steps\[1\].about: Field required"),
        (with_step({"answer": "86400", "type": "date"}), r"steps\[1\].answer: '86400' is no date"),
        (with_step({"answer": "NaN", "type": "amount"}), r"steps\[1\].answer: 'NaN' is no amount"),
        ({**TASK, "steps": TASK["steps"][::-1]}, r"steps\[0\].answer: only the last"),
        ({**IMPOSSIBLE, "reason": PIN}, "reason: it is a step that reads or looks"),
        (
            {**TASK, "steps": [{"read": 0}, {**PIN, "note": "Nope"}]},
            r"steps\[1\].note: there is no note 'Nope'",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_gets_its_line_and_field(loaded, line, message):
    with pytest.raises(TaskError, match=rf"tasks.jsonl, line 1, {message}"):
        loaded(line)


ANY = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 70) | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["en", "zh", "*", "read"]), inner)
    ),
    max_leaves=3,
)
PLACES = [
    *((TASK, field) for field in ("difficulty", "split", "length", "planted", "steps")),
    *((TASK, "planted", 0, field) for field in (*MEMO, "by", "minutes_ago", "archived")),
    *((TASK, "steps", index, field) for index, step in enumerate(TASK["steps"]) for field in step),
    *((IMPOSSIBLE, "reason", *field) for field in ((), ("read",), ("shows",))),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(PLACES), ANY)
def test_any_value_is_refused_by_its_field_or_makes_a_task_that_survives_a_round_trip(place, value):
    part = line = json.loads(json.dumps(place[0]))
    for key in place[1:-1]:
        part = part[key]
    part[place[-1]] = value
    try:
        record = read_record(json.dumps(line))
    except (ValueError, Mistake) as error:
        assert str(error).startswith((place[1], "steps"))
    else:
        assert read_record(record.line()) == record
        assert spec_of(record).feasible == (record.reason is None)
