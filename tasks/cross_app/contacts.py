"""Tasks that take a fact from a text message to Contacts."""

from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import World, _, hinted, step, task
from gui_gym.tasks.apps.contacts import CONTACTS, picks, skills
from gui_gym.tasks.apps.contacts.content import street_addresses
from gui_gym.tasks.apps.contacts.evidence import new_contact, plain_address
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.looks import read_texts


def two_strangers(rng: Random, t: Locale) -> dict[str, Any]:
    (name, other), (number, other_number) = picks.newcomers(rng, t, 2), picks.new_numbers(rng, t, 2)
    places = [t("the pottery class"), t("the running club"), t("the choir")]
    place, other_place = rng.sample(places, 2)
    texts = {number: (name, place), other_number: (other, other_place)}
    return {"name": name, "number": number, "place": place, "introductions": texts}


def introduce_them(state: World, rng: Random, t: Locale, introductions: dict[str, tuple[str, str]]) -> None:
    since_morning = max(state.now.hour - 10, 0) * 60
    for number, (name, place) in introductions.items():
        text = t("Hi! We met at {place} last night. This is my number. {name}", place=place, name=name)
        receive(state, number, text, since_morning + rng.randint(5, 120))


def sender_is_saved(evidence: Evidence) -> bool:
    """The number may be of any type."""
    return new_contact(evidence, evidence.params["name"], evidence.params["number"]) is not None


SAVE_SENDER = task(
    "android/contacts/save-sender",
    _(
        "Someone I met at {place} texted me this morning. "
        "Add them to my contacts, with just their full name and their number."
    ),
    params=two_strangers,
    setup=introduce_them,
    steps=[read_texts("{number}"), step(skills.ADD(mobile="{number}"), check=sender_is_saved)],
    max_steps=24,
    tags=["medium", "cross-app"],
    split="train",
)


def a_move(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.anyone(state) if contact.address])
    address, mistake = [each for each in street_addresses(rng, t, 3) if each != contact.address][:2]
    return {"id": contact.id, "name": contact.name, "address": address, "mistake": mistake}


def announce_the_move(state: World, t: Locale, id: str, address: str, mistake: str) -> None:
    number = CONTACTS.of(state).contacts[id].mobile
    texts = (
        t("I've moved! My new address is {mistake}", mistake=mistake),
        t("Oops, that's the estate agent's. Mine is {address}", address=address),
        t("Come and see it soon"),
    )
    for index, text in enumerate(texts):
        receive(state, number, text, 50 - 2 * index)


NEW_ADDRESS = task(
    "android/contacts/address-from-text",
    _("{name} has moved, and texted me the new address. Put it in Contacts in place of the old one."),
    params=a_move,
    setup=announce_the_move,
    steps=[
        read_texts("{name}"),
        hinted(skills.SET_ADDRESS(contact="{id}"), folds={"address": plain_address}),
    ],
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)
