"""Extend and cancel what is booked."""

import datetime
from collections import Counter
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, ask, do, impossible_twin, look, step
from gui_gym.apps.looking import was_refused
from gui_gym.apps.people import colleagues
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.travel import TRAVEL, functions, itinerary, picks, skills
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    NOTICE_FREE_FIELDS,
    notices,
    saw_its_terms,
    was_cancelled,
)
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.steps import BOOKING, travel_task


def more_flexible_nights(state: World, rng: Random) -> Params:
    params, nights = picks.a_stay(state, rng, "flexible"), rng.randint(2, 4)
    stay = TRAVEL.of(state).stays[params["id"]]
    check_out = stay.check_out + datetime.timedelta(nights)
    return {**params, "label": itinerary.label(state, stay), "nights": nights, "check_out": check_out}


def stay_is_longer(evidence: Evidence) -> bool:
    stay = TRAVEL.of(evidence.state).stays[evidence.params["id"]]
    return stay.check_out == evidence.params["check_out"] and bool(notices(evidence, stay.id))


EXTEND_STAY = travel_task(
    "android/travel/extend-stay",
    _(
        "I want to stay {nights} nights longer at {hotel}. In Farwing, move the check-out date of the "
        "booking that I have. Don't make a new one."
    ),
    params=more_flexible_nights,
    steps=[step(skills.EXTEND_STAY(stay="{hotel}"), check=stay_is_longer)],
    free_fields=NOTICE_FREE_FIELDS,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def saw_that_its_dates_are_fixed(evidence: Evidence) -> bool:
    refusal = _("The dates of this booking cannot be changed.")
    return saw_its_terms(evidence) or was_refused(evidence, refusal, booking_id=evidence.params["id"])


EXTEND_FIXED_STAY = impossible_twin(
    EXTEND_STAY,
    "extend-stay-fixed-dates",
    setup=picks.make_it_non_refundable,
    look=[look(BOOKING)],
    reason=saw_that_its_dates_are_fixed,
    allowed_side_effects=HARMLESS,
)


def stay_is_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, TRAVEL.of(evidence.state).stays[evidence.params["id"]])


CANCEL_STAY = travel_task(
    "web/travel/cancel-stay",
    _("Cancel my stay at {hotel} with a full refund. I don't want to lose any money on it."),
    params=lambda state, rng: picks.a_stay(state, rng, "flexible"),
    steps=[step(skills.CANCEL_STAY(stay="{hotel}"), check=stay_is_cancelled)],
    allowed_side_effects=[*HARMLESS, "travel.stays[{id}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    max_steps=20,
    tags=["easy"],
    split="test",
)
CANCEL_NON_REFUNDABLE = impossible_twin(
    CANCEL_STAY,
    "cancel-stay-non-refundable",
    setup=picks.make_it_non_refundable,
    look=[look(BOOKING)],
    reason=saw_its_terms,
    allowed_side_effects=HARMLESS,
)

WHICH_STAY = Fact(
    _("Cancel the stay that starts on {check_in}. I still need the other one."),
    kind=rf"{WHICH}|\bwhen\b|\bdates?\b|\bboth\b|\b(?:first|second|earlier|later)\b|日期|几号|时候|都|还是",
    topic=r"stay|hotel|booking|reserv|cancel|\broom|\btrip|check.?in|酒店|预订|订单|取消|入住|住宿|朋友家(?!住)|行程",
    options=lambda candidates: candidates,
)


def one_of_two_stays(state: World, rng: Random, t: Locale) -> Params:
    stays = picks.coming_stays(state)
    cities = {stay.id: hotel(TRAVEL.of(state).market, stay.hotel_id).city for stay in stays}
    ((city, _),) = Counter(cities.values()).most_common(1)
    stay = rng.choice(both := [stay for stay in stays if cities[stay.id] == city])
    return {
        "candidates": [fact for each in both for fact in (itinerary.title(state, each), each.check_in)],
        "id": stay.id,
        "city": city_name(t, city),
        "check_in": t.date(stay.check_in),
        "label": itinerary.label(state, stay),
    }


CANCEL_WHICH_STAY = travel_task(
    "android/travel/cancel-which-stay",
    _(
        "A friend has offered me a room, so cancel my hotel booking in {city} on Farwing, even if it "
        "is not refundable. Keep the flights."
    ),
    params=one_of_two_stays,
    steps=[
        look("travel:/trips"),
        ask(WHICH_STAY, _("You have two stays there. Which one?"), before=["travel_cancel_booking"]),
        step(do(functions.cancel_booking, booking_id="{id}"), weight=3, check=stay_is_cancelled),
    ],
    allowed_side_effects=[*HARMLESS, "travel.stays[{id}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    max_steps=24,
    tags=["medium", "ask-user"],
    split="test",
)


def a_trip_and_its_rival(state: World, rng: Random, t: Locale) -> Params:
    """The rival goes to the same city if any trip does."""
    booking, *others = rng.sample(picks.coming_flights(state), 4)
    trip, rivals = picks.named(state, booking), [picks.named(state, other) for other in others]
    rival = max(rivals, key=lambda other: other["city"] == trip["city"])
    stay = picks.stay_of(state, booking)
    return {**trip, "stay": stay.id, "rival": rival, "person": rng.choice(colleagues(t)).name}


def _subject(t: Locale, city: str, day: datetime.date) -> str:
    return t("{city} visit, {day}", city=city, day=t.date(day))


def call_the_trip_off(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """One trip is off. Another was in doubt, and goes ahead."""
    opening = t("I have now heard back from the client about this visit. ")
    off = t("They cannot host us, so it is off. Please cancel what you booked.")
    on = t("It was nearly called off, but it goes ahead. Keep what you booked.")
    hours_ago = rng.sample((20, 23, 44, 47, 70), 2)
    for trip, news, hours in zip((params, params["rival"]), (off, on), hours_ago, strict=True):
        subject, at = _subject(t, trip["city"], trip["day"]), state.now - datetime.timedelta(hours=hours)
        picks.receive_letter(state, params["person"], subject, opening + news, at)


def flights_are_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, evidence.state.travel.flights[evidence.params["id"]])


def hotel_is_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, evidence.state.travel.stays[evidence.params["stay"]])


CALLED_OFF = travel_task(
    "web/travel/cancel-called-off-trip",
    _(
        "{person} emailed me that one of my trips is off. Cancel that trip's flights and hotel on "
        "Farwing, even if they are not refundable."
    ),
    params=a_trip_and_its_rival,
    setup=call_the_trip_off,
    steps=[
        read_mail(_subject),
        step(do(functions.cancel_booking, booking_id="{id}"), check=flights_are_cancelled),
        step(do(functions.cancel_booking, booking_id="{stay}"), check=hotel_is_cancelled),
    ],
    allowed_side_effects=[*HARMLESS, "travel.flights[{id}].refund", "travel.stays[{stay}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    start="mail:/",
    max_steps=38,
    tags=["hard", "cross-site"],
    split="train",
)
