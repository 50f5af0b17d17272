"""A friend whose address is in Contacts, for tasks that send something there."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import World, _, added
from gui_gym.apps.people import friends, mobile_number
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import same_number
from gui_gym.tasks.apps.shop import picks
from gui_gym.tasks.apps.shop.evidence import is_address
from gui_gym.tasks.apps.shop.state import Address


def a_friend_with_an_address(rng: Random, t: Locale) -> dict[str, Any]:
    person = rng.choice(friends(t)).name
    address = {**picks.a_new_address(rng, t, person), "phone": mobile_number(person, t)}
    written = t(_("{street}, {city} {postcode}", "phone friends")).format_map(address)
    return {"person": person, "address": address, "written": written}


def tell_contacts(state: World, person: str, written: str) -> None:
    """Seeded contacts have no postcode, which the shop asks for."""
    CONTACTS.of(state).named(person).address = written


def is_the_friends(address: Address, wanted: Mapping[str, str]) -> bool:
    """The number may have a country code, and the street may keep its comma or its Chinese city."""
    street = re.sub(rf"^{wanted['city']}市|[,，]$", "", address.street)
    plain = replace(address, street=street, phone=wanted["phone"])
    return same_number(address.phone, wanted["phone"]) and is_address(plain, wanted)


def saved_for_the_friend(evidence: Evidence) -> list[Address]:
    saved: list[Address] = added(evidence.start.shop.addresses, evidence.state.shop.addresses)
    return [address for address in saved if is_the_friends(address, evidence.params["address"])]
