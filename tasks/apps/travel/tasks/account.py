"""Saved hotels and saved travellers."""

from collections.abc import Iterator
from random import Random

from gui_gym.apps import Params, Step, World, _, do, look, task
from gui_gym.tasks.apps.travel import TRAVEL, functions, skills
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.content import passport_number
from gui_gym.tasks.apps.travel.hotels import hotels_in
from gui_gym.tasks.apps.travel.state import OWNER
from gui_gym.tasks.apps.travel.steps import travel_task


def a_saved_hotel(state: World, rng: Random) -> Params:
    hotel = rng.choice(functions.list_saved_hotels(state))
    return {"id": hotel.id, "hotel": hotel.name}


UNSAVE_HOTEL = task(
    "android/travel/unsave-hotel",
    _("Take {hotel} off my saved hotels in Farwing."),
    params=a_saved_hotel,
    steps=[look("travel:/saved"), do(functions.save_hotel, hotel_id="{id}", saved=False)],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def an_unsaved_hotel(state: World, rng: Random) -> Params:
    account, city = TRAVEL.of(state), rng.choice(list(CITIES))
    hotel = rng.choice(
        [each for each in hotels_in(account.market, city) if each.id not in account.saved_hotels]
    )
    return {"id": hotel.id, "hotel": hotel.name, "code": city}


SAVE_HOTEL = travel_task(
    "web/travel/save-hotel",
    _('Add "{hotel}" to my saved hotels.'),
    params=an_unsaved_hotel,
    steps=[skills.SAVE_HOTEL(hotel="{id}")],
    start="travel:/hotels/search?city={code}",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_new_passport(state: World, rng: Random) -> Params:
    travellers = TRAVEL.of(state).travellers
    key = rng.choice([key for key in travellers if key != OWNER])
    return {"id": key, "person": travellers[key].name, "passport": passport_number(rng)}


def passport_is_updated(world: World, id: str) -> Iterator[Step]:
    old = TRAVEL.of(world).travellers[id]
    yield do(functions.save_traveller, name=old.name, born=old.born, passport="{passport}", traveller_id=id)


UPDATE_PASSPORT = travel_task(
    "web/travel/update-passport",
    _("{person} has a new passport, number {passport}. Edit their entry in my saved travellers."),
    params=a_new_passport,
    steps=[passport_is_updated],
    max_steps=22,
    tags=["easy"],
    split="train",
)
