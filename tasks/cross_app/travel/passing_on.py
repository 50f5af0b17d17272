"""Take a booked trip into another app."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Step, World, _, do, look, step
from gui_gym.apps.people import colleagues, friends, mobile_number
from gui_gym.apps.writing import tells
from gui_gym.core.locale import MONTHS
from gui_gym.tasks.apps.calendar import functions as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.clock import functions as clock
from gui_gym.tasks.apps.clock.evidence import has_new_alarm
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.mail.evidence import drafting, is_fresh, sent_to
from gui_gym.tasks.apps.messages import functions as messages
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.travel import TRAVEL, itinerary, picks
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, Passenger
from gui_gym.tasks.apps.travel.steps import BOOKING, newest, travel_task
from gui_gym.tasks.cross_app.travel.evidence import flight_number, gives_booking

_SUBJECT = _("My flights")
_LEADS = (120, _("two hours")), (150, _("two and a half hours")), (180, _("three hours"))


def _booking(state: World, flight: str) -> FlightBooking:
    account = TRAVEL.of(state)
    passengers = {OWNER: Passenger(account.travellers[OWNER].name)}
    return FlightBooking(account.new_reference(flight), {"out": flight}, "standard", passengers)


def an_early_flight(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The alarm's time has passed today, so it will ring tomorrow."""
    tomorrow = state.now.date() + datetime.timedelta(1)
    while True:
        flight = rng.choice(
            search_flights(state, TRAVEL.of(state).home, picks.a_route(state, rng)[0], tomorrow)
        )
        if (
            flight.departs.hour < 11
            and (flight.departs - datetime.timedelta(hours=2)).time() < state.now.time()
        ):
            break
    minutes, lead = rng.choice(_LEADS)
    return {
        **{"flight": flight.id, "number": flight.number, "lead": t(lead)},
        "label": itinerary.label(state, _booking(state, flight.id)),
        "time": (flight.departs - datetime.timedelta(minutes=minutes)).time(),
    }


def book_the_flight(state: World, flight: str) -> None:
    booking = _booking(state, flight)
    TRAVEL.of(state).flights[booking.id] = booking


def alarm_is_set(evidence: Evidence) -> bool:
    return has_new_alarm(evidence, evidence.params["time"]) or alarm_is_labelled(evidence)


def alarm_is_labelled(evidence: Evidence) -> bool:
    return has_new_alarm(evidence, evidence.params["time"], evidence.params["number"])


ALARM_BEFORE_FLIGHT = travel_task(
    "android/travel/alarm-before-flight",
    _(
        "I have a flight tomorrow, booked in Farwing. Add an alarm that rings once, {lead} before it "
        "leaves, with just the flight number as its label."
    ),
    params=an_early_flight,
    setup=book_the_flight,
    steps=[
        look(lambda world: f"travel:/trips/{newest(TRAVEL.of(world).flights)}"),
        do(clock.add_alarm, time="{time}", label="{number}"),
    ],
    checkpoints=[Checkpoint(alarm_is_set, 2), Checkpoint(alarm_is_labelled)],
    max_steps=34,
    tags=["medium", "cross-app"],
    split="train",
)


def a_flight_home(state: World, rng: Random) -> dict[str, Any]:
    params = picks.a_trip(state, rng)
    home = itinerary.legs_of(state, TRAVEL.of(state).flights[params["id"]])[-1]
    places = {"route": itinerary.route(state, home), "home": city_name(state.t, home.destination)}
    return {**params, **places, "number": home.number, "departs": home.departs, "arrives": home.arrives}


def _without_the_day_out(evidence: Evidence) -> Evidence:
    """A text may repeat the instruction, whose date is the wrong one for the flight home."""
    day = evidence.start.t.date(evidence.params["day"])
    return replace(evidence, instruction=evidence.instruction.replace(day, ""))


def event_starts_at_take_off(evidence: Evidence) -> bool:
    """The title that the app offers has the route after the number."""
    params = evidence.params
    if not (event := new_event(evidence, None, params["departs"])):
        return False
    title, words = event.title.replace(params["route"], ""), f"return back {params['home']} 回程 回家"
    return tells(_without_the_day_out(evidence), title, flight_number(params["number"]), words=words)


def event_ends_at_landing(evidence: Evidence) -> bool:
    return new_event(evidence, None, evidence.params["departs"], evidence.params["arrives"]) is not None


READ_THE_FLIGHT_HOME = look(BOOKING, "{number}")


def add_to_calendar(departs: datetime.datetime, arrives: datetime.datetime) -> Iterator[Step]:
    start = {"day": departs.date(), "start": departs.time()}
    end = {"end_day": arrives.date(), "end": arrives.time()}
    yield do(calendar.create, title="{number}", **start, **end)


FLIGHT_INTO_CALENDAR = travel_task(
    "android/travel/flight-into-calendar",
    _(
        "I fly to {city} on {day} with Farwing. Put my flight home from that trip into Calendar, from "
        "take-off to landing. The title is its flight number, with the route if you like. Leave the event's "
        "other fields alone."
    ),
    params=a_flight_home,
    steps=[READ_THE_FLIGHT_HOME, add_to_calendar],
    checkpoints=[
        Checkpoint(event_starts_at_take_off),
        Checkpoint(event_ends_at_landing, requires=[event_starts_at_take_off]),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=40,
    tags=["medium", "cross-app"],
    split="train",
)


def a_lift_home(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**a_flight_home(state, rng), "person": rng.choice(friends(t)).name}


def landing_is_texted(evidence: Evidence) -> bool:
    params = evidence.params
    message, arrives = new_message(evidence, params["person"]), params["arrives"]
    day = f"{evidence.start.t.date(arrives)} {MONTHS[arrives.month - 1]} {arrives.day}"
    words = (
        f"{params['number']} {params['home']} {day} arrive arrival get back return plane airport "
        "due scheduled 到达 抵达 降落 飞机 机场 回程 回来 预计"
    )
    return message is not None and tells(
        _without_the_day_out(evidence), message.body, arrives.time(), words=words
    )


def text_the_landing(t: Locale, person: str, arrives: datetime.datetime) -> Iterator[Step]:
    yield do(
        messages.send, number=mobile_number(person, t), body=t("I land at {arrives:%H:%M}.", arrives=arrives)
    )


TEXT_LANDING_TIME = travel_task(
    "android/travel/text-landing-time",
    _(
        "{person} will pick me up at the end of my {day} trip to {city}, booked in Farwing. Text "
        "{person} the time at which my flight home lands, and nothing else."
    ),
    params=a_lift_home,
    steps=[READ_THE_FLIGHT_HOME, step(text_the_landing, check=landing_is_texted)],
    max_steps=32,
    tags=["medium", "cross-app"],
    split="test",
)


def a_trip_to_report(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    params = picks.a_trip(state, rng)
    numbers = [leg.number for leg in itinerary.legs_of(state, TRAVEL.of(state).flights[params["id"]])]
    return {**params, "numbers": numbers, "address": rng.choice(colleagues(t)).email}


def _swaps_the_legs(text: str, outbound: str, inbound: str) -> bool:
    """Labels may stand before the numbers or after them, so only their order tells."""
    text = text.lower()
    there = max(map(text.rfind, ("outbound", "去程")))
    back = max(map(text.rfind, ("inbound", "return", "back", "返程", "回程")))
    first, second = (text.replace(" ", "").find(number.lower()) for number in (outbound, inbound))
    return min(there, back, first, second) >= 0 and (there < back) != (first < second)


def itinerary_is_mailed(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["address"])
    if not (is_fresh(message, evidence.start.t(_SUBJECT)) or is_fresh(message, "")):
        return False
    booking = TRAVEL.of(evidence.start).flights[params["id"]]
    words = "outbound inbound return back home 去程 返程 回程"
    is_given = gives_booking(evidence, message.body, booking, *params["numbers"], words=words)
    return is_given and not _swaps_the_legs(message.body, *params["numbers"])


SHARE_TRIP = travel_task(
    "android/travel/share-trip",
    _(
        "Send {address} a new email with the flights of my {day} trip to {city} from Farwing: both "
        "flight numbers and their booking reference, and nothing else. The text that Farwing shares will do. "
        'Give it the subject "My flights", or none.'
    ),
    params=a_trip_to_report,
    steps=[
        look(BOOKING, "{id}", "{numbers[0]}", "{numbers[1]}"),
        step(
            do(mail.send, to="{address}", subject=_SUBJECT, body="{numbers[0]}, {numbers[1]}, {id}"),
            check=itinerary_is_mailed,
        ),
    ],
    allowed_side_effects=[*HARMLESS, drafting],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)
