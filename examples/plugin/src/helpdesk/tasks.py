"""Tasks on the help desk. The `gui_gym.tasks` entry point names this module."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen, TaskSpec, actions, answers
from helpdesk.service import HELP_DESK, USER

Moves = Iterator[dict[str, Any]]


def an_open_ticket(state: dict[str, Any], rng: Random) -> dict[str, Any]:
    ticket = rng.choice([ticket for ticket in state["tickets"].values() if ticket["status"] == "open"])
    return {"id": ticket["id"], "subject": ticket["subject"]}


def ticket_is_mine(evidence: Evidence) -> bool:
    return bool(evidence.state["tickets"][evidence.params["id"]]["owner"] == USER)


def ticket_is_closed(evidence: Evidence) -> bool:
    return bool(evidence.state["tickets"][evidence.params["id"]]["status"] == "closed")


def take_and_close(screen: Screen, subject: str) -> Moves:
    yield from screen.click("Take", near=subject)
    yield from screen.click("Close", near=subject)
    yield actions.done()


CLOSE_TICKET = TaskSpec(
    "web/helpdesk/close-ticket",
    'Take the ticket "{subject}" and close it.',
    service=HELP_DESK,
    params=an_open_ticket,
    checkpoints=[Checkpoint(ticket_is_mine), Checkpoint(ticket_is_closed)],
    oracle=take_and_close,
    max_steps=15,
    tags=["medium"],
    split="train",
    version=2,
)


def answer_is_the_number(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["id"])


def look_up(screen: Screen, id: int) -> Moves:
    yield actions.done(str(id))


TICKET_NUMBER = TaskSpec(
    "web/helpdesk/ticket-number",
    'What is the number of the ticket "{subject}"?'
    ' Reply with just the number, or put it on a last line after "Answer:".',
    service=HELP_DESK,
    params=an_open_ticket,
    checkpoints=[Checkpoint(answer_is_the_number)],
    oracle=look_up,
    max_steps=12,
    tags=["easy", "question"],
    split="test",
    version=3,
)
