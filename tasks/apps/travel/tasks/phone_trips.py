"""Tasks on the phone that change what is booked or saved."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import was_refused
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.travel import TRAVEL, phone_picks, picks
from gui_gym.tasks.apps.travel import phone_moves as moves
from gui_gym.tasks.apps.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS, notices, saw_its_terms
from gui_gym.tasks.apps.travel.flights import PLAIN_ROWS, WINDOWS, has_legroom, sold_seats
from gui_gym.tasks.apps.travel.functions import list_saved_hotels
from gui_gym.tasks.apps.travel.state import OWNER, Passenger

_BESIDE_THE_WINDOW = {"A": "B", "F": "E"}


def a_saved_hotel(state: World, rng: Random) -> dict[str, Any]:
    hotel = rng.choice(list_saved_hotels(state))
    return {"id": hotel.id, "hotel": hotel.name}


def hotel_is_unsaved(evidence: Evidence) -> bool:
    return evidence.params["id"] not in TRAVEL.of(evidence.state).saved_hotels


def unsave(screen: PhoneScreen, t: Locale, hotel: str) -> Moves:
    yield actions.open("travel")
    yield from screen.click(t("Saved"), role="tab")
    yield from screen.click(t("Save {hotel}", hotel=hotel))
    yield actions.done()


UNSAVE_HOTEL = TaskSpec(
    "android/travel/unsave-hotel",
    _("Take {hotel} off my saved hotels in Farwing."),
    params=a_saved_hotel,
    checkpoints=[Checkpoint(hotel_is_unsaved)],
    oracle=unsave,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_trip_for_two(state: World, rng: Random) -> dict[str, Any]:
    account, params = TRAVEL.of(state), phone_picks.a_trip(state, rng)
    party = list(account.flights[params["id"]].passengers)
    companion = rng.choice(party[1:] or list(account.travellers)[1:])
    names = {"person": account.travellers[companion].name, "owner": account.travellers[OWNER].name}
    return {**params, **names, "companion": companion}


def bring_the_companion(state: World, id: str, companion: str, person: str) -> None:
    booking = TRAVEL.of(state).flights[id]
    booking.passengers.setdefault(companion, Passenger(person))
    phone_picks.stay_of(state, booking).guests = 2


def _passenger(state: World, evidence: Evidence, key: str = "") -> Passenger:
    return TRAVEL.of(state).flights[evidence.params["id"]].passengers[key or evidence.params["companion"]]


def has_one_more_bag(evidence: Evidence) -> bool:
    before, after = (_passenger(state, evidence).extra_bags for state in (evidence.start, evidence.state))
    return after == before + 1


def add_bag(screen: PhoneScreen, t: Locale, label: str, person: str) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.click(person, css=".bags .row")
    yield from screen.click(t("More: Extra bags"))
    yield from screen.click(t("Update bags"))
    yield actions.done()


ADD_BAG = TaskSpec(
    "android/travel/add-bag",
    _(
        "{person} is flying to {city} with me on {day} and needs one more checked bag than the booking "
        "has now. Buy it in Farwing."
    ),
    params=a_trip_for_two,
    setup=bring_the_companion,
    checkpoints=[Checkpoint(has_one_more_bag)],
    allowed_side_effects=HARMLESS,
    oracle=add_bag,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def _seat_beside(window: str) -> str:
    return window[:-1] + _BESIDE_THE_WINDOW[window[-1]]


def two_free_seats(state: World, rng: Random) -> dict[str, Any]:
    account, params = TRAVEL.of(state), a_trip_for_two(state, rng)
    sold = sold_seats(account.market, account.flights[params["id"]].legs["back"])
    windows = (f"{row}{side}" for row in PLAIN_ROWS for side in WINDOWS)
    return {**params, "window": next(seat for seat in windows if not sold & {seat, _seat_beside(seat)})}


def companion_has_a_window(evidence: Evidence) -> bool:
    seat = _passenger(evidence.state, evidence).seats.get("back")
    return seat is not None and seat[-1] in WINDOWS and not has_legroom(seat)


def owner_sits_beside(evidence: Evidence) -> bool:
    window = _passenger(evidence.state, evidence).seats["back"]
    return _passenger(evidence.state, evidence, OWNER).seats.get("back") == _seat_beside(window)


def free_return_seats(evidence: Evidence) -> list[str]:
    """A seat that costs nothing can still be swapped for the right one."""
    booking = TRAVEL.of(evidence.state).flights[evidence.params["id"]]
    return [
        f"travel.flights[{booking.id}].passengers[{key}].seats[back]"
        for key, passenger in booking.passengers.items()
        if "back" in passenger.seats and not has_legroom(passenger.seats["back"])
    ]


def sit_together(screen: PhoneScreen, t: Locale, label: str, person: str, owner: str, window: str) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from moves.take_seat(screen, t, "back", person, window)
    yield from moves.take_seat(screen, t, "back", owner, _seat_beside(window))
    yield actions.done()


SEATS_TOGETHER = TaskSpec(
    "android/travel/seats-together",
    _(
        "{person} and I fly to {city} on {day}. For our flight home from that trip, get {person} a "
        "window seat and me the seat right beside it, without paying extra. It is booked in Farwing."
    ),
    params=two_free_seats,
    setup=bring_the_companion,
    checkpoints=[
        Checkpoint(companion_has_a_window),
        Checkpoint(owner_sits_beside, 2, requires=[companion_has_a_window]),
    ],
    allowed_side_effects=[*HARMLESS, free_return_seats],
    oracle=sit_together,
    max_steps=32,
    tags=["medium"],
    split="test",
)


def more_flexible_nights(state: World, rng: Random) -> dict[str, Any]:
    params, nights = phone_picks.a_stay(state, rng, "flexible"), rng.randint(2, 4)
    check_out = TRAVEL.of(state).stays[params["id"]].check_out + datetime.timedelta(nights)
    return {**params, "nights": nights, "check_out": check_out}


def stay_is_longer(evidence: Evidence) -> bool:
    stay = TRAVEL.of(evidence.state).stays[evidence.params["id"]]
    return stay.check_out == evidence.params["check_out"] and bool(notices(evidence, stay.id))


def extend(screen: PhoneScreen, t: Locale, label: str, check_out: datetime.date) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.click(t("Change dates"))
    yield from screen.pick_date(t("Check-out"), check_out)
    yield from screen.click(t("Confirm new dates"))
    yield actions.done()


EXTEND_STAY = TaskSpec(
    "android/travel/extend-stay",
    _(
        "I want to stay {nights} nights longer at {hotel}. In Farwing, move the check-out date of the "
        "booking that I have. Don't make a new one."
    ),
    params=more_flexible_nights,
    checkpoints=[Checkpoint(stay_is_longer)],
    allowed_side_effects=HARMLESS,
    free_fields=NOTICE_FREE_FIELDS,
    oracle=extend,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def saw_that_its_dates_are_fixed(evidence: Evidence) -> bool:
    refusal = "The dates of this booking cannot be changed.", "该预订不可更改日期。"
    return saw_its_terms(evidence) or was_refused(evidence, *refusal, booking_id=evidence.params["id"])


EXTEND_FIXED_STAY = impossible_twin(
    EXTEND_STAY,
    "extend-stay-fixed-dates",
    setup=picks.make_it_non_refundable,
    look=moves.open_booking,
    reason=saw_that_its_dates_are_fixed,
    allowed_side_effects=HARMLESS,
)

TASKS = [UNSAVE_HOTEL, ADD_BAG, SEATS_TOGETHER, EXTEND_STAY, EXTEND_FIXED_STAY]
