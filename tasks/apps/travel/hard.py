"""A hard world's account: many travellers, trips far ahead, and a long past."""

import datetime
from random import Random

from gui_gym.apps import World, _
from gui_gym.apps.people import crowd
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.content import add_traveller, add_trip
from gui_gym.tasks.apps.travel.flights import FARES
from gui_gym.tasks.apps.travel.hotels import RATES, hotel_ids

_DECLINED = _("The payment was declined: your bank did not answer. Try again.")
MISHAPS = {
    "book_flight": _DECLINED,
    "book_hotel": _DECLINED,
    "choose_seat": _("The airline did not confirm the seat. Try again."),
}

# After the days on which tasks make new bookings. No past trip has the day and the month of a coming one.
_LATER, _EARLIER = range(95, 150, 9), range(-210, -6, 5)


def harden(world: World, rng: Random) -> None:
    account, today = TRAVEL.of(world), world.now.date()
    for person in crowd(world.t)[10:34]:
        add_traveller(account, rng, person.name)
    away = [code for code in CITIES if code != account.home]
    visited = {stay.hotel_id[:3] for stay in account.stays.values() if stay.check_in > today}
    # One coming trip to each further city, so that only one city has two.
    coming = zip(_LATER, (code for code in away if code not in visited), strict=False)
    for days, city in [*coming, *((days, rng.choice(away)) for days in _EARLIER)]:
        start = today + datetime.timedelta(days)
        add_trip(account, rng, city, start, rng.choice(list(FARES)), rng.choice(list(RATES)))
    for city in rng.sample(away, 8):
        account.saved_hotels[rng.choice(hotel_ids(city, world.t))] = True
