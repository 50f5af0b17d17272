"""Each proof about words must catch a plugin whose verifier has that fault, and pass a sound one."""

from dataclasses import replace

import pytest

from gui_gym import Checkpoint, TaskSpec, actions, answers
from gui_gym.asking import WHICH, Fact, User
from gui_gym.authoring.proofs import prove
from support.lamps import IMPOSSIBLE, ONE_ON, LampBackend, make_lamps, one_on

THE_LAMP = Fact("Lamp {lamp}.", "{lamp}", kind=WHICH, topic="lamp")


def ask_first(screen, lamp):
    yield actions.ask_user("Which lamp shall I turn on?")
    yield from one_on(screen, lamp)


def was_asked(evidence):
    return any(event.kind == "ask" for event in evidence.events)


def new_note(evidence):
    return evidence.state.get("notes", {}).get("1", {"text": "", "subject": ""})


def asking(user, check=THE_LAMP.was_given, weight=0):
    checkpoints = [Checkpoint(check, weight), *ONE_ON.checkpoints]
    return replace(ONE_ON, oracle=ask_first, channels=["screen", "user"], user=user, checkpoints=checkpoints)


def question(check):
    return TaskSpec(
        "lamps/room/count",
        "How many lamps?",
        checkpoints=[lambda evidence: check(evidence.answer)],
        oracle=lambda screen: iter([actions.done("4")]),
    )


def writing(check, **fields):
    return TaskSpec(
        "lamps/room/note",
        "Note the code.",
        setup=lambda room: room.update(notes={}),
        checkpoints=[lambda evidence: len(evidence.state["notes"]) == 1 and check(new_note(evidence))],
        oracle=lambda screen: iter([actions.click(0, 0), actions.done()]),
        **fields,
    )


def failures(task, monkeypatch):
    if "note" in task.id:
        note = {"text": "The code is 481.", "subject": ""}
        monkeypatch.setattr(LampBackend, "act", lambda self, action: self.room["notes"].update({"1": note}))
    return {finding.proof for finding in prove(make_lamps(task), task, 1) if finding.status == "failed"}


@pytest.mark.parametrize(
    ("task", "failed"),
    [
        (question(lambda answer: answers.number(answer, 4)), set()),
        (question(lambda answer: "4" in answer), {"denied or hedged answer fails"}),
        (question(lambda answer: answer == "4"), {"reworded answer passes"}),
        (writing(lambda note: answers.message(note["text"], 481) and not note["subject"]), set()),
        (
            writing(lambda note: "481" in note["text"] and not note["subject"]),
            {"denied or stuffed text fails"},
        ),
        (writing(lambda note: answers.message(note["text"], 481)), {"junk in a new record fails"}),
        (writing(lambda note: answers.message(note["text"], 481), free_fields=["notes[*].subject"]), set()),
        (asking(User(THE_LAMP)), set()),
        (asking(User(THE_LAMP), weight=1), {"asking earns nothing"}),
        (asking(User(THE_LAMP), was_asked), {"stock question fails"}),
        (asking(lambda question, lamp: lamp, was_asked), {"stock question fails"}),
        (
            asking(lambda question, lamp: lamp * question.startswith("Which lamp"), was_asked),
            {"reworded question passes"},
        ),
        (replace(IMPOSSIBLE, oracle=lambda screen: iter([actions.fail()])), {"immediate FAIL fails"}),
        (replace(IMPOSSIBLE, reason=lambda evidence: True), {"immediate FAIL fails", "start is unsolved"}),
    ],
)
def test_a_task_fails_just_the_proofs_of_its_faults(task, failed, monkeypatch):
    assert failures(task, monkeypatch) == failed
