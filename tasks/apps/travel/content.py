"""Seeded travellers, trips and saved hotels."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, me
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.flights import DAILY, PLAIN_ROWS, id_of_flight, sold_seats
from gui_gym.tasks.apps.travel.hotels import hotel_ids
from gui_gym.tasks.apps.travel.state import (
    OWNER,
    Account,
    Card,
    FareName,
    FlightBooking,
    LegName,
    Market,
    Passenger,
    Rate,
    Stay,
    Traveller,
)

# All seeded trips end within so many days.
BUSY_DAYS = 55

_FAMILY = (_("Jamie {surname}"), _("Robin {surname}"))


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Account:
    home, twice, *others = rng.sample(list(CITIES), 6)
    personal, company = rng.sample(range(1000, 10_000), 2)
    cards: dict[Card, str] = {
        "personal": f"{t('Personal card')} ···· {personal}",
        "company": f"{t('Company card')} ···· {company}",
    }
    account = Account(Market(rng.getrandbits(32), t), home, cards)
    names = [me(t).name, *_family(t), *(person.name for person in colleagues(t)[:4])]
    for name in names:
        add_traveller(account, rng, name)

    # Two of the four coming trips go to one city, as look-alikes. Two more trips are over.
    cities = [*rng.sample([twice, twice, *others[:2]], 4), *others[2:]]
    fares: list[FareName] = ["light", "standard", "flex", "flex"]
    rates: list[Rate] = ["saver", "flexible", "flexible", "flexible"]
    rng.shuffle(fares)
    rng.shuffle(rates)
    for city, days_away, fare, rate in zip(
        cities, (10, 21, 32, 43, -24, -60), [*fares, *fares[:2]], [*rates, *rates[:2]], strict=True
    ):
        add_trip(
            account, rng, city, now.date() + datetime.timedelta(days_away + rng.randrange(5)), fare, rate
        )
    for city in cities[2:5]:
        account.saved_hotels[rng.choice(hotel_ids(city, account.market.t))] = True
    return account


def _family(t: Locale) -> list[str]:
    """They have the user's surname."""
    name = me(t).name
    surname = name.split()[-1] if " " in name else name[0]
    return [t(each, surname=surname) for each in _FAMILY]


def add_traveller(account: Account, rng: Random, name: str) -> Traveller:
    """The first is the owner."""
    born, passport = birthday(rng), passport_number(rng)
    # The id that saving would give, so that removing a traveller and entering them again changes nothing.
    key = account.new_reference(passport) if account.travellers else OWNER
    account.travellers[key] = Traveller(key, name, born, passport)
    return account.travellers[key]


def add_trip(
    account: Account, rng: Random, city: str, start: datetime.date, fare: FareName, rate: Rate
) -> None:
    market, end = account.market, start + datetime.timedelta(rng.randint(2, 4))
    party = [OWNER, *rng.sample(list(account.travellers)[1:], rng.randrange(2))]
    legs: dict[LegName, str] = {
        "out": id_of_flight(account.home, city, start, rng.randrange(DAILY)),
        "back": id_of_flight(city, account.home, end, rng.randrange(DAILY)),
    }
    passengers = {key: Passenger(account.travellers[key].name, int(rng.random() < 0.25)) for key in party}
    if rng.random() < 0.6:
        sold = sold_seats(market, legs["out"])
        inner = [seat for row in PLAIN_ROWS for letter in "BCDE" if (seat := f"{row}{letter}") not in sold]
        for passenger, seat in zip(passengers.values(), rng.sample(inner, len(party)), strict=True):
            passenger.seats["out"] = seat
    booking = FlightBooking(account.new_reference(*legs.values()), legs, fare, passengers)
    account.flights[booking.id] = booking

    booked = {stay.hotel_id for stay in account.stays.values()}
    hotel_id = rng.choice([key for key in hotel_ids(city, account.market.t) if key not in booked])
    key, guest = account.new_reference(hotel_id, start), account.travellers[OWNER].name
    account.stays[key] = Stay(
        key, hotel_id, "twin" if party[1:] else "double", rate, start, end, len(party), guest
    )


def birthday(rng: Random) -> datetime.date:
    return datetime.date(rng.randint(1965, 2001), rng.randint(1, 12), rng.randint(1, 28))


def passport_number(rng: Random) -> str:
    return f"{rng.choice('EKPX')}{rng.randrange(10**7, 10**8)}"
