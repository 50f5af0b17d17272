"""Bags, seats and changes on flights that are booked."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gui_gym import Checkpoint, Evidence
from gui_gym.apps import Params, Step, World, _, do, impossible_twin, look, step
from gui_gym.apps.looking import called, visited, was_refused
from gui_gym.tasks.apps.travel import TRAVEL, functions, picks, skills
from gui_gym.tasks.apps.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS, notices
from gui_gym.tasks.apps.travel.flights import PLAIN_ROWS, WINDOWS, has_legroom, sold_seats
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, Passenger
from gui_gym.tasks.apps.travel.steps import THE_TRIP, travel_task

_BESIDE_THE_WINDOW = {"A": "B", "F": "E"}


def a_trip_for_two(state: World, rng: Random) -> Params:
    account, params = TRAVEL.of(state), picks.a_trip(state, rng)
    party = list(account.flights[params["id"]].passengers)
    companion = rng.choice(party[1:] or list(account.travellers)[1:])
    names = {"person": account.travellers[companion].name, "owner": account.travellers[OWNER].name}
    return {**params, **names, "companion": companion}


def bring_the_companion(state: World, id: str, companion: str, person: str) -> None:
    booking = TRAVEL.of(state).flights[id]
    booking.passengers.setdefault(companion, Passenger(person))
    picks.stay_of(state, booking).guests = 2


def has_one_more_bag(world: World, id: str, companion: str) -> Iterator[Step]:
    count = TRAVEL.of(world).flights[id].passengers[companion].extra_bags + 1
    yield skills.ADD_BAGS(flight=THE_TRIP, passenger=companion, count=count)


ADD_BAG = travel_task(
    "android/travel/add-bag",
    _(
        "{person} is flying to {city} with me on {day} and needs one more checked bag than the booking "
        "has now. Buy it in Farwing."
    ),
    params=a_trip_for_two,
    setup=bring_the_companion,
    steps=[has_one_more_bag],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def _seat_beside(window: str) -> str:
    return window[:-1] + _BESIDE_THE_WINDOW[window[-1]]


def two_free_seats(state: World, rng: Random) -> Params:
    account, params = TRAVEL.of(state), a_trip_for_two(state, rng)
    sold = sold_seats(account.market, account.flights[params["id"]].legs["back"])
    windows = (f"{row}{side}" for row in PLAIN_ROWS for side in WINDOWS)
    return {**params, "window": next(seat for seat in windows if not sold & {seat, _seat_beside(seat)})}


def _seat_home(evidence: Evidence, traveller_id: str) -> str:
    booking = TRAVEL.of(evidence.state).flights[evidence.params["id"]]
    return booking.passengers[traveller_id].seats.get("back", "")


def companion_has_a_window(evidence: Evidence) -> bool:
    seat = _seat_home(evidence, evidence.params["companion"])
    return seat.endswith(tuple(WINDOWS)) and not has_legroom(seat)


def owner_sits_beside(evidence: Evidence) -> bool:
    return _seat_home(evidence, OWNER) == _seat_beside(_seat_home(evidence, evidence.params["companion"]))


def free_return_seats(evidence: Evidence) -> list[str]:
    """A seat that costs nothing can still be swapped for the right one."""
    booking = TRAVEL.of(evidence.state).flights[evidence.params["id"]]
    return [
        f"travel.flights[{booking.id}].passengers[{key}].seats[back]"
        for key, passenger in booking.passengers.items()
        if "back" in passenger.seats and not has_legroom(passenger.seats["back"])
    ]


SEATS_TOGETHER = travel_task(
    "android/travel/seats-together",
    _(
        "{person} and I fly to {city} on {day}. For our flight home from that trip, get {person} a "
        "window seat and me the seat right beside it, without paying extra. It is booked in Farwing."
    ),
    params=two_free_seats,
    setup=bring_the_companion,
    steps=[
        skills.CHOOSE_SEAT(flight=THE_TRIP, passenger="{companion}", leg="back", seat="{window}"),
        skills.CHOOSE_SEAT(
            flight=THE_TRIP, passenger=OWNER, leg="back", seat=lambda window: _seat_beside(window)
        ),
    ],
    checkpoints=[
        Checkpoint(companion_has_a_window),
        Checkpoint(owner_sits_beside, 2, requires=[companion_has_a_window]),
    ],
    allowed_side_effects=[*HARMLESS, free_return_seats],
    max_steps=32,
    tags=["medium"],
    split="test",
)


def a_row_with_a_window(state: World, rng: Random) -> Params:
    booking = rng.choice(picks.coming_flights(state))
    sold = sold_seats(TRAVEL.of(state).market, booking.legs["out"])
    windows = {row: [seat for side in WINDOWS if (seat := f"{row}{side}") not in sold] for row in PLAIN_ROWS}
    row = rng.choice([row for row in PLAIN_ROWS if len(windows[row]) == 1])
    key = rng.choice(list(booking.passengers))
    who = {"traveller": key, "person": booking.passengers[key].name}
    return {**picks.named(state, booking), **who, "row": row, "seats": windows[row]}


WINDOW_SEAT = travel_task(
    "web/travel/window-seat",
    _("On the flight to {city} that I have booked for {day}, give {person} a window seat in row {row}."),
    params=a_row_with_a_window,
    steps=[skills.CHOOSE_SEAT(flight=THE_TRIP, passenger="{traveller}", leg="out", seat="{seats[0]}")],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def sell_the_window(state: World, id: str, seats: list[str]) -> None:
    account = TRAVEL.of(state)
    account.market = replace(account.market, sold=((account.flights[id].legs["out"], seats[0]),))


def saw_that_the_seats_are_taken(evidence: Evidence) -> bool:
    booking = evidence.start.travel.flights[evidence.params["id"]]
    window = {"booking_id": booking.id, "leg": "out", "seat": evidence.params["seats"][0]}
    return (
        visited(evidence, f"travel:/trips/{booking.id}/seat/out/*")
        or called(evidence, "travel_free_seats", flight_id=booking.legs["out"])
        or was_refused(evidence, _("That seat is taken."), **window)
    )


WINDOW_SEAT_TAKEN = impossible_twin(
    WINDOW_SEAT,
    "window-seat-taken",
    setup=sell_the_window,
    look=[look("travel:/trips/{id}/seat/out/{traveller}")],
    reason=saw_that_the_seats_are_taken,
    allowed_side_effects=HARMLESS,
)


def an_earlier_day(state: World, rng: Random) -> Params:
    """The fare has no change fee, so that a change that is put right costs nothing."""
    booking = rng.choice([each for each in picks.coming_flights(state) if each.fare == "flex"])
    old = picks.outbound(state, booking)
    day = old.departs.date() - datetime.timedelta(rng.randint(1, 4))
    new = search_flights(state, old.origin, old.destination, day, nonstop=True, sort="departs")[-1]
    return {**picks.named(state, booking), "new_day": day, "flight": new.id, "number": new.number}


def flight_is_changed(evidence: Evidence) -> bool:
    booking = evidence.state.travel.flights[evidence.params["id"]]
    return booking.legs["out"] == evidence.params["flight"] and bool(notices(evidence, booking.id))


def free_outbound_seats(evidence: Evidence) -> list[str]:
    """A change releases the seats. New ones may be chosen, unless they cost extra."""
    booking = evidence.state.travel.flights[evidence.params["id"]]
    return [
        f"travel.flights[{booking.id}].passengers[{key}].seats[out]"
        for key, passenger in booking.passengers.items()
        if "out" not in passenger.seats or not has_legroom(passenger.seats["out"])
    ]


CHANGE_FLIGHT = travel_task(
    "web/travel/change-flight",
    _(
        "Change my {day} flight to {city} to the last nonstop departure on {new_day}. Any fare "
        "difference is fine, but buy no extras, and keep the return flight."
    ),
    params=an_earlier_day,
    steps=[
        look("travel:/trips/{id}/change/out?day={new_day}", "{number}"),
        step(
            do(functions.change_flight, booking_id="{id}", leg="out", flight_id="{flight}"),
            check=flight_is_changed,
        ),
    ],
    allowed_side_effects=[*HARMLESS, free_outbound_seats],
    free_fields=NOTICE_FREE_FIELDS,
    max_steps=30,
    tags=["medium"],
    split="train",
)
