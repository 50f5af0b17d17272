"""Saved hotels and saved travellers."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.content import passport_number
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.hotels import hotels_in
from gui_gym.tasks.apps.travel.state import OWNER


def an_unsaved_hotel(state: World, rng: Random) -> dict[str, Any]:
    account, city = TRAVEL.of(state), rng.choice(list(CITIES))
    hotel = rng.choice(
        [each for each in hotels_in(account.market, city) if each.id not in account.saved_hotels]
    )
    return {"id": hotel.id, "hotel": hotel.name, "code": city}


def hotel_is_saved(evidence: Evidence) -> bool:
    return evidence.params["id"] in evidence.state.travel.saved_hotels


def save_hotel(screen: Screen, t: Locale, hotel: str) -> Moves:
    yield from screen.click(t("Save hotel"), near=hotel)
    yield actions.done()


SAVE_HOTEL = TaskSpec(
    "web/travel/save-hotel",
    _('Add "{hotel}" to my saved hotels.'),
    params=an_unsaved_hotel,
    checkpoints=[Checkpoint(hotel_is_saved)],
    allowed_side_effects=HARMLESS,
    oracle=save_hotel,
    start="travel:/hotels/search?city={code}",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_new_passport(state: World, rng: Random) -> dict[str, Any]:
    travellers = TRAVEL.of(state).travellers
    key = rng.choice([key for key in travellers if key != OWNER])
    return {"id": key, "person": travellers[key].name, "passport": passport_number(rng)}


def traveller_has_the_passport(evidence: Evidence) -> bool:
    return bool(
        evidence.state.travel.travellers[evidence.params["id"]].passport == evidence.params["passport"]
    )


def update_passport(screen: Screen, t: Locale, person: str, passport: str) -> Moves:
    yield from screen.click(t(_("Travellers", "layout")), role="link")
    yield from screen.click(t("Edit"), near=person)
    yield from screen.fill(t("Passport number"), f"{passport}\n")
    yield actions.done()


UPDATE_PASSPORT = TaskSpec(
    "web/travel/update-passport",
    _("{person} has a new passport, number {passport}. Edit their entry in my saved travellers."),
    params=a_new_passport,
    checkpoints=[Checkpoint(traveller_has_the_passport)],
    allowed_side_effects=HARMLESS,
    oracle=update_passport,
    start="travel:/",
    max_steps=22,
    tags=["easy"],
    split="train",
)

TASKS = [SAVE_HOTEL, UPDATE_PASSPORT]
