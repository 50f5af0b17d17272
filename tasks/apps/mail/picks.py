"""Seeded choices and set-ups that several mail tasks share."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.state import Message


def from_colleagues(state: World, folder: str = "inbox") -> list[Message]:
    return [
        message for message in MAIL.of(state).newest_first(folder) if message.sender in colleagues(state.t)
    ]


def named(message: Message) -> Params:
    sender = message.sender
    return {"id": message.id, "subject": message.subject, "sender": sender.name, "sender_email": sender.email}


def a_message(state: World, rng: Random) -> Params:
    return named(rng.choice(from_colleagues(state)))


def a_message_and_a_third_person(state: World, rng: Random, t: Locale) -> Params:
    message = rng.choice(from_colleagues(state))
    person = rng.choice([person for person in colleagues(t) if person != message.sender])
    return {**named(message), "person": person.name, "email": person.email}


def lose_the_message(state: World, id: str) -> None:
    """The set-up of a twin whose message is nowhere."""
    del MAIL.of(state).messages[id]
