"""A task on the phone that gathers a traveller's details from other apps."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added, same_text
from gui_gym.apps.people import friends, mobile_number
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import moves as contacts
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel import phone_moves as moves
from gui_gym.tasks.apps.travel.content import passport_number
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.state import Traveller


def a_friend(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    person, other = (friend.name for friend in rng.sample(friends(t), 2))
    born = state.contacts.named(person).birthday
    return {"person": person, "other": other, "born": born, "passport": passport_number(rng)}


def text_passports(state: World, rng: Random, t: Locale, person: str, other: str, passport: str) -> None:
    first = t("For the tickets: my passport number is {}.")
    second = t("Sorry, that one has expired. The new one is {}.")
    receive(state, mobile_number(person, t), first.format(passport_number(rng)), 95, read=True)
    receive(state, mobile_number(person, t), second.format(passport), 80, read=True)
    receive(state, mobile_number(other, t), first.format(passport_number(rng)), 40, read=True)


def _new_traveller(evidence: Evidence) -> Traveller | None:
    new = added(TRAVEL.of(evidence.start).travellers, TRAVEL.of(evidence.state).travellers)
    return new[0] if len(new) == 1 and same_text(new[0].name, evidence.params["person"]) else None


def passport_is_saved(evidence: Evidence) -> bool:
    traveller = _new_traveller(evidence)
    return traveller is not None and traveller.passport == evidence.params["passport"]


def birthday_is_saved(evidence: Evidence) -> bool:
    traveller = _new_traveller(evidence)
    return traveller is not None and traveller.born == evidence.params["born"]


def gather(screen: PhoneScreen, t: Locale, person: str, born: datetime.date, passport: str) -> Moves:
    yield from messages.open_conversation(screen, t, person)
    yield from contacts.read(screen, t, person, t.date(born, year=True))
    yield actions.open("travel")
    yield from screen.click(t("Account"), role="tab")
    yield from moves.enter_traveller(screen, t, person, born, passport)
    yield actions.done()


TRAVELLER_FROM_CONTACTS = TaskSpec(
    "android/travel/traveller-from-contacts",
    _(
        "Add {person} to my saved travellers in Farwing. The date of birth is in Contacts, and "
        "{person} texted me the passport number this morning."
    ),
    params=a_friend,
    setup=text_passports,
    checkpoints=[Checkpoint(passport_is_saved), Checkpoint(birthday_is_saved)],
    allowed_side_effects=HARMLESS,
    oracle=gather,
    max_steps=66,
    tags=["hard", "cross-app"],
    split="test",
)

TASKS = [TRAVELLER_FROM_CONTACTS]
