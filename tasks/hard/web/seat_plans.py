"""Choose many seats by a rule, on plans whose seats have no labels and whose wings are only drawn."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do
from gui_gym.apps.people import colleagues, crowd
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.flights import has_legroom, id_of_flight, wing_rows
from gui_gym.tasks.apps.travel.functions import choose_seat
from gui_gym.tasks.apps.travel.search import free_seats
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, LegName, Passenger
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled

family_task = partial(scenes.hard_task, split="train", tags=["exact-seeing"])

_TEAM, _TO_MOVE = 12, 11
_SORTS = {"AF": _("window"), "CD": _("aisle"), "BE": _("middle")}
_PARTS = (_("ahead of the wing"), _("over the wing"), _("behind the wing"))


def seat(world: World, **which: str) -> Iterator[Step]:
    yield do(choose_seat, **which)


def _row(seat: str) -> int:
    return int(seat[:-1])


def _free_of_charge(world: World, flight: str) -> list[str]:
    """From the front, and in a row from A to F."""
    return [each for each in free_seats(world, flight) if not has_legroom(each)]


def wishes_for_seats(world: World, rng: Random, t: Locale) -> Params:
    account, organiser, people = TRAVEL.of(world), rng.choice(colleagues(t)), crowd(t)[10:34]
    city, day = picks.a_route(world, rng)[0], picks.a_free_day(world, rng)
    flight, team = (
        id_of_flight(account.home, city, day, 0),
        rng.sample(list(account.travellers.values())[7:], _TEAM),
    )
    booked: dict[str, str] = {}
    for first in range(0, _TEAM, 4):
        party = {each.id: Passenger(each.name) for each in team[first : first + 4]}
        key = account.new_reference(flight, first)
        account.flights[key] = FlightBooking(key, {"out": flight}, "standard", party, "company")
        booked |= dict.fromkeys(party, key)
    team = shuffled(rng, team)
    for traveller, days in zip(team, sorted(rng.sample(range(0, 3000, 9), _TEAM)), strict=True):
        traveller.born = datetime.date(1982, 1, 1) + datetime.timedelta(days)
    wing, free = wing_rows(account.market, flight), _free_of_charge(world, flight)
    wishes = [(letters, part) for letters in _SORTS for part in range(len(_PARTS))]
    listed, changes, jobs = [], [], []
    for index, traveller in enumerate(team):
        kinds = {
            each: (
                next(key for key in _SORTS if each[-1] in key),
                (_row(each) >= wing[0]) + (_row(each) > wing[-1]),
            )
            for each in free
        }
        wish = rng.choice([each for each in wishes if each in kinds.values()])
        free.remove(chosen := next(each for each in free if kinds[each] == wish))
        first_wish = rng.choice([each for each in wishes if each != wish]) if index % 4 == 1 else wish
        first_words, words = (
            f"{t(_SORTS[letters])}{t(', ')}{t(_PARTS[part])}" for letters, part in (first_wish, wish)
        )
        listed.append(f"{traveller.name}: {first_words}")
        changes += [(next(each for each in people if each.name == traveller.name), words)] * (
            wish != first_wish
        )
        jobs.append(
            {"booking_id": booked[traveller.id], "leg": "out", "traveller_id": traveller.id, "seat": chosen}
        )
    rule = t(
        "Please choose the team's seats for the flight to {city} on {day}, in all three bookings. People "
        "get their turn by age, oldest first. Each gets the free seat nearest the front that fits their "
        "wish and costs nothing. Within a row, A goes before B, and so on. Anyone who wants to change their "
        "wish will write to you.",
        city=city_name(t, city),
        day=t.date(day),
    )
    mail = [
        deliver(
            world, rng, organiser, t("Seats for the team"), "\n".join([rule, "", *shuffled(rng, listed)]), 12
        )
    ]
    for person, words in changes:
        text = t(
            "I hear that you are choosing the seats for our flight. My wish has changed: {wish}.", wish=words
        )
        mail.append(deliver(world, rng, person, t("Our flight"), text, rng.randint(2, 10)))
    return {"person": organiser.name, "reading": [*mail, "travel:/travellers"], "jobs": jobs}


SEAT_THE_TEAM = family_task(
    "seat-the-team",
    _(
        "Choose the team's seats on Farwing, as {person} asked me to by email. The dates of birth are among "
        "my saved travellers."
    ),
    wishes_for_seats,
    *each_job(_TEAM, seat),
    tags=["exact-seeing", "cross-site"],
    max_steps=200,
)


def seats_near_wings(world: World, rng: Random, t: Locale) -> Params:
    """Each of the user's seats is within two rows of a wing's edge, on one side of it or the other."""
    account, jobs, kept = TRAVEL.of(world), list[Params](), list[str]()
    bookings = picks.coming_flights(world)
    for passenger in (each for booking in bookings for each in booking.passengers.values()):
        passenger.seats.clear()
    legs: list[tuple[FlightBooking, LegName]] = [
        (booking, leg) for booking in bookings for leg in booking.legs
    ]
    for booking, leg in shuffled(rng, legs):
        wing, free = wing_rows(account.market, booking.legs[leg]), _free_of_charge(world, booking.legs[leg])
        clear = [each for each in free if _row(each) not in wing]
        if len(jobs) < _TO_MOVE:
            letters = {each[-1] for each in clear}
            own = rng.choice([e for e in free if _row(e) in (*wing[:2], *wing[-2:]) and e[-1] in letters])
            nearest = min(
                (e for e in clear if e[-1] == own[-1]), key=lambda each: abs(_row(each) - _row(own))
            )
            jobs.append({"booking_id": booking.id, "leg": leg, "traveller_id": OWNER, "seat": nearest})
        elif len(kept) < 5:
            own = min(shuffled(rng, clear), key=lambda each: min(abs(_row(each) - row) for row in wing))
            kept.append(f"travel:/trips/{booking.id}/seat/{leg}/{OWNER}")
        else:
            break
        booking.passengers[OWNER].seats[leg] = own
    return {"reading": kept, "jobs": jobs}


OFF_THE_WING = family_task(
    "move-off-the-wing",
    _(
        "On every upcoming Farwing flight, out or back, on which my own seat is in a row over the wing, "
        "move me to the nearest row clear of the wing where the seat with the same letter is free and costs "
        "nothing. If two are equally near, take the one further forward. Change no other seat."
    ),
    seats_near_wings,
    *each_job(_TO_MOVE, seat),
    start="travel:/",
    max_steps=230,
)
