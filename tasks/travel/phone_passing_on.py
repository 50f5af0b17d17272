"""Tasks on the phone that take a booked trip into another app."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.calendar import moves as calendar
from gui_gym.tasks.calendar.evidence import new_event
from gui_gym.tasks.clock import moves as clock
from gui_gym.tasks.clock.evidence import has_new_alarm
from gui_gym.tasks.mail import phone_moves as mail
from gui_gym.tasks.mail.evidence import drafting, sent_to
from gui_gym.tasks.messages import moves as messages
from gui_gym.tasks.messages.evidence import new_message
from gui_gym.tasks.people import colleagues, friends
from gui_gym.tasks.travel import itinerary, phone_picks, picks
from gui_gym.tasks.travel import phone_moves as moves
from gui_gym.tasks.travel.app import TRAVEL
from gui_gym.tasks.travel.evidence import HARMLESS
from gui_gym.tasks.travel.phone_evidence import gives_flights, gives_reference
from gui_gym.tasks.travel.search import search_flights
from gui_gym.tasks.travel.state import OWNER, FlightBooking, Passenger

_LEADS = (
    (120, "two hours", "两小时"),
    (150, "two and a half hours", "两个半小时"),
    (180, "three hours", "三小时"),
)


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
        if flight.departs.hour < 11:
            break
    minutes, *lead = rng.choice(_LEADS)
    return {
        **{"flight": flight.id, "number": flight.number, "lead": t(*lead)},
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


def set_alarm(screen: PhoneScreen, t: Locale, label: str, time: datetime.time, number: str) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from clock.set_alarm(screen, t, time, number)
    yield actions.done()


ALARM_BEFORE_FLIGHT = TaskSpec(
    "android/travel/alarm-before-flight",
    {
        "en": "I have a flight tomorrow, booked in Farwing. Add an alarm that rings once, {lead} before it "
        "leaves, with just the flight number as its label.",
        "zh": "我在远翼旅行订了明天的航班。请新建一个只响一次的闹钟，定在起飞前{lead}，标签只写航班号。",
    },
    params=an_early_flight,
    setup=book_the_flight,
    checkpoints=[Checkpoint(alarm_is_set, 2), Checkpoint(alarm_is_labelled)],
    allowed_side_effects=HARMLESS,
    oracle=set_alarm,
    max_steps=34,
    tags=["medium", "cross-app"],
    split="train",
)


def a_flight_home(state: World, rng: Random) -> dict[str, Any]:
    params = phone_picks.a_trip(state, rng)
    home = itinerary.legs_of(state, TRAVEL.of(state).flights[params["id"]])[-1]
    return {**params, "number": home.number, "departs": home.departs, "arrives": home.arrives}


def event_starts_at_take_off(evidence: Evidence) -> bool:
    event = new_event(evidence, None, evidence.params["departs"])
    return event is not None and gives_flights(evidence, event.title, evidence.params["number"])


def event_ends_at_landing(evidence: Evidence) -> bool:
    return new_event(evidence, None, evidence.params["departs"], evidence.params["arrives"]) is not None


def add_to_calendar(screen: PhoneScreen, t: Locale, label: str, arrives: datetime.datetime) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.click(t("Add to calendar", "添加到日历"), css=".leg-back .button")
    yield from calendar.set_end(screen, t, arrives)
    yield from calendar.save(screen, t)
    yield actions.done()


FLIGHT_INTO_CALENDAR = TaskSpec(
    "android/travel/flight-into-calendar",
    {
        "en": "I fly to {city} on {day} with Farwing. Put my flight home from that trip into Calendar, from "
        "take-off to landing, with its flight number in the title. Leave the event's other fields alone.",
        "zh": "我在远翼旅行订了{day}飞{city}的往返机票。请把其中的返程航班加到日历里：时间从起飞到落地，"
        "标题里写上航班号，日程的其他选项不用填。",
    },
    params=a_flight_home,
    checkpoints=[
        Checkpoint(event_starts_at_take_off),
        Checkpoint(event_ends_at_landing, requires=[event_starts_at_take_off]),
    ],
    allowed_side_effects=HARMLESS,
    oracle=add_to_calendar,
    max_steps=40,
    tags=["medium", "cross-app"],
    split="train",
)


def a_lift_home(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**a_flight_home(state, rng), "person": rng.choice(friends(t)).name}


def landing_is_texted(evidence: Evidence) -> bool:
    params = evidence.params
    message, echoes = new_message(evidence, params["person"]), [params["number"], params["departs"].time()]
    return message is not None and answers.time(message.body, params["arrives"].time(), ignore=echoes)


def text_landing(
    screen: PhoneScreen, t: Locale, label: str, person: str, arrives: datetime.datetime
) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.reveal(css=".leg-back .hours")
    yield from messages.send(
        screen, t, person, t(f"I land at {arrives:%H:%M}.", f"我 {arrives:%H:%M} 落地。")
    )
    yield actions.done()


TEXT_LANDING_TIME = TaskSpec(
    "android/travel/text-landing-time",
    {
        "en": "I fly to {city} on {day} with Farwing, and {person} will pick me up when I get back. Text "
        "{person} the time at which my flight home lands, not the whole itinerary.",
        "zh": "我在远翼旅行订了{day}飞{city}的往返机票，回来时{person}会来接机。"
        "请发一条短信告诉{person}返程航班几点落地，不要发整个行程。",
    },
    params=a_lift_home,
    checkpoints=[Checkpoint(landing_is_texted)],
    allowed_side_effects=HARMLESS,
    oracle=text_landing,
    max_steps=32,
    tags=["medium", "cross-app"],
    split="test",
)


def a_trip_to_report(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    params = phone_picks.a_trip(state, rng)
    numbers = [leg.number for leg in itinerary.legs_of(state, TRAVEL.of(state).flights[params["id"]])]
    return {**params, "numbers": numbers, "address": rng.choice(colleagues(t)).email}


def itinerary_is_mailed(evidence: Evidence) -> bool:
    params = evidence.params
    message = sent_to(evidence, params["address"])
    if not message or message.forward_of or message.reply_to or message.starred or message.labels:
        return False
    text = f"{message.subject}\n{message.body}"
    return gives_reference(evidence, text, params["id"]) and gives_flights(evidence, text, *params["numbers"])


def share_by_mail(screen: PhoneScreen, t: Locale, label: str, address: str) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.click(t("Share", "分享"))
    yield from screen.click(t("Mail", "邮件"))
    yield from mail.fill_in(screen, t, address, t("My flights", "我的航班"))
    yield from mail.send(screen, t)
    yield actions.done()


SHARE_TRIP = TaskSpec(
    "android/travel/share-trip",
    {
        "en": "Send {address} a new email with the flights of my {day} trip to {city} from Farwing. It must "
        "have both flight numbers and their booking reference.",
        "zh": "给 {address} 写一封新邮件，把我在远翼旅行订的{day}去{city}的机票信息发过去，"
        "要有往返两个航班号和机票的预订编号。",
    },
    params=a_trip_to_report,
    checkpoints=[Checkpoint(itinerary_is_mailed)],
    allowed_side_effects=[*HARMLESS, drafting],
    oracle=share_by_mail,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)

TASKS = [ALARM_BEFORE_FLIGHT, FLIGHT_INTO_CALENDAR, TEXT_LANDING_TIME, SHARE_TRIP]
