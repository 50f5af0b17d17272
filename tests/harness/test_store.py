"""The database."""

import datetime
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import UsageError
from gui_gym.harness import Card, Effect, Notification, Option, Subtask, Topic
from gui_gym.harness.store import Store
from support.processes import python

NOW, HOUR = datetime.datetime(2026, 3, 12, 9), datetime.timedelta(hours=1)
ABOUT = "errand", Topic("key"), "open"


def card(text="Go"):
    return Card(
        text, [Option(text, [Subtask(text, "phone", text, [Effect(text, "tool", {"a": text})])])], NOW + HOUR
    )


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "new folder" / "db")


def offered(store):
    store.add_event(Notification("app", "title", "text"), NOW, ABOUT)
    store.offer(store.to_prepare()[0], card())
    return store.cards()[0]


def test_any_text_comes_back_as_it_was_and_a_card_keeps_its_lines(tmp_path):
    store, days = Store(tmp_path / "db"), iter(range(10**4))

    @given(st.text(max_size=30))
    def check(text):
        notification = Notification(text, text, text, NOW + HOUR * 24 * next(days))
        assert store.add_event(notification, NOW, ("errand", Topic("key", {"x": text}), "open"))
        (affair,) = store.to_prepare()
        store.offer(affair, card(text))
        (kept,) = store.cards()
        assert (affair.events[-1], affair.entities["x"]) == (notification, text)
        assert kept.options[0].subtasks[0].effects[0] == Effect(text, "tool", {"a": text})
        assert str(kept).count("\n") == 5 and "\x1b" not in str(kept)

    check()


def test_the_same_words_are_new_the_next_day_but_not_while_they_stay_in_the_shade(store):
    daily = [store.add_event(Notification("a", "b", "c", NOW + HOUR * h), NOW, None) for h in (0, 1, 24, 0)]
    assert daily == [True, False, True, False]
    standing = [
        store.add_event(Notification("x", "y", "z"), NOW + HOUR * h, None) for h in (0, 10, 20, 30, 60)
    ]
    assert standing == [True, False, False, False, True]


def test_a_card_that_misses_the_latest_news_is_not_offered(store):
    store.add_event(Notification("app", "title", "one"), NOW, ABOUT)
    (affair,) = store.to_prepare()
    store.add_event(Notification("app", "title", "two"), NOW, ABOUT)
    store.offer(affair, card())
    assert store.cards() == [] and len(store.to_prepare()) == 1


def test_a_kill_in_the_middle_of_an_approval_leaves_the_card_undecided(tmp_path):
    store = Store(tmp_path / "db")
    waiting = offered(store)
    script = f"""
        import os, pathlib
        from gui_gym.harness import store
        store._set = lambda *_: os._exit(0)
        store.Store(pathlib.Path({str(tmp_path / "db")!r})).decide({waiting.id}, 0)
        print("it was not killed")
    """
    assert python(script) == "" and store.cards() == [waiting] and store.approved() == []
    store.decide(waiting.id, 0)
    assert list(store.progress(waiting.id)) == ["Go"]


def test_opening_the_file_again_keeps_the_lock_of_a_running_transaction(tmp_path, monkeypatch):
    path = tmp_path / "db"
    script = f"""
        import sqlite3
        try:
            sqlite3.connect({str(path)!r}, 0).execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            print(error)
    """
    monkeypatch.setattr("gui_gym.harness.store._BUSY_SECONDS", 0)
    with Store(path)._transaction():
        with pytest.raises(UsageError, match="locked"):
            Store(path)
        assert "locked" in python(script)


def test_a_relative_path_outlasts_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    waiting = offered(store := Store(Path("db")))
    (tmp_path / "other").mkdir()
    monkeypatch.chdir("other")
    assert store.cards() == [waiting]


@pytest.mark.parametrize("choice", [1, -1, True, "0"])
def test_an_option_that_the_card_lacks_is_refused(store, choice):
    with pytest.raises(UsageError, match="options 0 to 0"):
        store.decide(offered(store).id, choice)
    assert len(store.cards()) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 2", "format version 2"),
        ("PRAGMA application_id = 0", "another program's"),
        (None, "not a database"),
    ],
)
def test_another_file_is_refused_and_left_as_it_is(tmp_path, change, cause):
    Store(path := tmp_path / "db")
    if change:
        with closing(sqlite3.connect(path)) as db:
            db.execute(change)
    else:
        path.write_text("my notes\n" * 100)
    before = path.read_bytes()
    with pytest.raises(UsageError, match=cause):
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("after", [{"a": ["b"], "b": ["a"]}, {"a": ["nothing"]}])
def test_subtasks_that_cannot_be_ordered_are_refused(after):
    with pytest.raises(UsageError, match="without a cycle"):
        Option("Go", [Subtask(name, "phone", "", after=earlier) for name, earlier in after.items()])
