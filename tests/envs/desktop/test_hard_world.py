"""The desktop with difficulty="hard"."""

import datetime

import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop import dating, interruptions
from gui_gym.envs.desktop.files import word, xlsx
from gui_gym.envs.desktop.files.models import Document, Note, Paragraph, Sheet, Workbook
from gui_gym.tasks.desktop import bulk
from support.homes import Attempt, drawn
from support.sweeps import in_turn

BOTH_WORLDS = [
    name for name in gui_gym.list_tasks("desktop/*") if "hard" in gui_gym.get_task(name).difficulties
]


@pytest.mark.parametrize("seeds", [[11], pytest.param(range(8), marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", in_turn(BOTH_WORLDS, 4))
def test_every_draw_is_unsolved_and_is_not_about_the_backup(name, seeds):
    for seed in seeds:
        evidence = drawn(name, seed, ("en", "zh")[seed % 2], "hard")
        assert not any(holds for _, holds in verify(gui_gym.get_task(name), evidence).checkpoints)
        assert len(evidence.start.files) > 80 and not any(
            word in str(evidence.params) for word in ("Backup/", "备份/")
        )


def test_files_have_their_own_times_before_the_start_and_a_folder_that_of_its_latest():
    t, home = Locale().in_hard_world(5), drawn("desktop/calc/sort", 5, difficulty="hard").state
    times = dating.file_times(home, t.start, t)
    assert len(set(times.values())) > 80 and max(times.values()) < dating.seconds(t.start)
    assert times["Documents"] == max(times[f"Documents/{name}"] for name in home.under("Documents"))
    assert dating.file_times(home, t.start, Locale()) == {}


def test_set_up_can_write_comments_footnotes_and_what_is_hidden():
    notes = [Note("a <b>"), Note("c & d", 'Kim "K"', datetime.datetime(2026, 1, 2))]
    read = word.read(word.write(Document.of(Paragraph("text", notes=notes))))
    assert (read.texts, read.footnotes, read.comments) == (["text"], ("a <b>",), ("c & d",))
    sheet = Sheet(hidden=("2", "C"), comments={"A1": "why"}, is_hidden=True, rules={"B1:B2": ("B1>0", "No")})
    again = xlsx.read(xlsx.write(Workbook.of({"Seen": Sheet(), "S": sheet})))["S"]
    assert (again.hidden, again.comments, again.is_hidden) == (sheet.hidden, sheet.comments, True)
    assert again.validations == ("B1:B2 custom",)


def test_a_name_that_is_left_in_the_header_is_not_replaced_everywhere():
    attempt = Attempt("writer/replace-name", difficulty="hard")
    path, old, new = (attempt.params[key] for key in ("path", "old", "new"))
    document = attempt.start.document(path)
    for key, paragraph in document.paragraphs.items():
        attempt.set(path, "paragraphs", key, "text", paragraph.text.replace(old, new))
    attempt.set(
        path,
        "tables",
        "1",
        "cells",
        {at: text.replace(old, new) for at, text in document.tables["1"].cells.items()},
    )
    assert not attempt.solved and attempt.set(path, "header", document.header.replace(old, new)).solved


def test_the_shell_has_the_episodes_date_and_a_notice_adds_to_the_budget(desktop, monkeypatch):
    monkeypatch.setattr(interruptions, "_RATE", 0)
    driver = desktop(seed=2, difficulty="hard")
    said = driver.gui.step(actions.cli("date +%F && python3 -c 'import time; time.sleep(0.01)'"))[0]["output"]
    assert said == f"{driver.gui.locale.start.date()}\n[exit status 0]"
    budget = driver.gui.budget
    monkeypatch.setattr(interruptions, "_RATE", 1)
    driver.do(actions.open("editor"))
    assert (
        driver.gui.budget == budget + interruptions.STEPS_OWED and "Mousepad" not in driver.gui.backend.url()
    )
    assert "Mousepad" in driver.do(driver.gui.backend.way_past()).gui.backend.url()


@pytest.mark.slow
def test_an_oracle_gets_past_a_lock_and_the_question_of_the_format(desktop, monkeypatch):
    monkeypatch.setattr(bulk, "_LOCK_RATE", 1)
    driver = desktop("desktop/calc/set-quantity", difficulty="hard")
    titles = [
        driver.gui.backend.url(),
        *(driver.do(action).gui.backend.url() for action in driver.gui.oracle()),
    ]
    assert {"Document in Use", "Confirm File Format"} <= set(titles) and driver.info["success"]
