"""Change and cancel what is booked."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import called, visited, was_refused
from gui_gym.tasks.apps.travel import TRAVEL, moves, picks
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    NOTICE_FREE_FIELDS,
    notices,
    saw_its_terms,
    was_cancelled,
)
from gui_gym.tasks.apps.travel.flights import PLAIN_ROWS, WINDOWS, has_legroom, sold_seats
from gui_gym.tasks.apps.travel.search import search_flights


def a_refundable_stay(state: World, rng: Random) -> dict[str, Any]:
    return picks.a_stay(state, rng, "flexible")


def stay_is_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, evidence.state.travel.stays[evidence.params["id"]])


def cancel_stay(screen: Screen, t: Locale, id: str) -> Moves:
    yield from moves.cancel(screen, t, id)
    yield actions.done()


def read_the_terms(screen: Screen, t: Locale, id: str) -> Moves:
    yield from moves.open_booking(screen, t, id)


CANCEL_STAY = TaskSpec(
    "web/travel/cancel-stay",
    _("Cancel my stay at {hotel} with a full refund. I don't want to lose any money on it."),
    params=a_refundable_stay,
    checkpoints=[Checkpoint(stay_is_cancelled)],
    allowed_side_effects=[*HARMLESS, "travel.stays[{id}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    oracle=cancel_stay,
    start="travel:/",
    max_steps=20,
    tags=["easy"],
    split="test",
)
CANCEL_NON_REFUNDABLE = impossible_twin(
    CANCEL_STAY,
    "cancel-stay-non-refundable",
    setup=picks.make_it_non_refundable,
    look=read_the_terms,
    reason=saw_its_terms,
    allowed_side_effects=HARMLESS,
)


def a_row_with_a_window(state: World, rng: Random) -> dict[str, Any]:
    booking = rng.choice(picks.coming_flights(state))
    sold = sold_seats(TRAVEL.of(state).market, booking.legs["out"])
    windows = {row: [seat for side in WINDOWS if (seat := f"{row}{side}") not in sold] for row in PLAIN_ROWS}
    row = rng.choice([row for row in PLAIN_ROWS if len(windows[row]) == 1])
    key = rng.choice(list(booking.passengers))
    who = {"traveller": key, "person": booking.passengers[key].name}
    return {**picks.named(state, booking), **who, "row": row, "seats": windows[row]}


def sits_at_the_window(evidence: Evidence) -> bool:
    params = evidence.params
    passenger = evidence.state.travel.flights[params["id"]].passengers[params["traveller"]]
    return passenger.seats.get("out") in params["seats"]


def open_seat_map(screen: Screen, t: Locale, id: str, person: str) -> Moves:
    yield from moves.open_booking(screen, t, id)
    yield from screen.click(t("Choose seat"), near=person, css=".leg-out a")


def take_the_window(screen: Screen, t: Locale, id: str, person: str, seats: list[str]) -> Moves:
    yield from open_seat_map(screen, t, id, person)
    yield from screen.click(seats[0], role="radio")
    yield from screen.click(t("Confirm seat"))
    yield actions.done()


WINDOW_SEAT = TaskSpec(
    "web/travel/window-seat",
    _("On the flight to {city} that I have booked for {day}, give {person} a window seat in row {row}."),
    params=a_row_with_a_window,
    checkpoints=[Checkpoint(sits_at_the_window)],
    allowed_side_effects=HARMLESS,
    oracle=take_the_window,
    start="travel:/",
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
        or was_refused(evidence, "That seat is taken.", "该座位已被占用。", **window)
    )


WINDOW_SEAT_TAKEN = impossible_twin(
    WINDOW_SEAT,
    "window-seat-taken",
    setup=sell_the_window,
    look=open_seat_map,
    reason=saw_that_the_seats_are_taken,
    allowed_side_effects=HARMLESS,
)


def an_earlier_day(state: World, rng: Random) -> dict[str, Any]:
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


def change_flight(screen: Screen, t: Locale, id: str, new_day: datetime.date, number: str) -> Moves:
    yield from moves.open_booking(screen, t, id)
    yield from screen.click(t("Change flight"), css=".leg-out a")
    yield from moves.enter_date(screen, t("New date"), new_day)
    yield from screen.click(t("Show flights"))
    yield from moves.select_flight(screen, t, number)
    yield from screen.click(t("Confirm change"))
    yield actions.done()


CHANGE_FLIGHT = TaskSpec(
    "web/travel/change-flight",
    _(
        "Change my {day} flight to {city} to the last nonstop departure on {new_day}. Any fare "
        "difference is fine, but buy no extras, and keep the return flight."
    ),
    params=an_earlier_day,
    checkpoints=[Checkpoint(flight_is_changed)],
    allowed_side_effects=[*HARMLESS, free_outbound_seats],
    free_fields=NOTICE_FREE_FIELDS,
    oracle=change_flight,
    start="travel:/",
    max_steps=30,
    tags=["medium"],
    split="train",
)


TASKS = [CANCEL_STAY, CANCEL_NON_REFUNDABLE, WINDOW_SEAT, WINDOW_SEAT_TAKEN, CHANGE_FLIGHT]
