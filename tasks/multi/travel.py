"""A cancelled flight. The harness's example starts from this task's world."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions, answers
from gui_gym.apps import Moves, World, added, same_text
from gui_gym.apps.writing import tells
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.evidence import edited
from gui_gym.tasks.apps.calendar.picks import is_free
from gui_gym.tasks.apps.calendar.site import TITLE
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Event
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel import phone_moves as travel
from gui_gym.tasks.apps.travel.charges import flight_total
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS, TICKET_FREE_FIELDS, new_ticket
from gui_gym.tasks.apps.travel.flights import AIRLINES, FARES
from gui_gym.tasks.apps.travel.notices import notify
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, Passenger
from gui_gym.tasks.multi import daybook
from gui_gym.tasks.multi.authoring import Params, multi_task, open_site

AIRLINE_NUMBER = ("55506", "106955506")

_DUTIES = (("Board call", "董事会电话会"), ("Contract review", "合同评审"), ("Press interview", "媒体采访"))


def a_cancellation(state: World, rng: Random, t: Locale) -> Params:
    """An appointment rules out the cheapest flight that is left. The next one is an hour clear of all."""
    home = TRAVEL.of(state).home
    while True:
        code, day = picks.a_route(state, rng)[0], picks.a_free_day(state, rng)
        flights = search_flights(state, home, code, day, sort="price")
        lost = flights.pop(rng.randrange(len(flights)))
        cheapest, best = flights[:2]
        duty = cheapest.departs.replace(minute=0) + HOUR
        is_clear = all(
            is_free(state, each.departs - HOUR, each.arrives + HOUR)
            and not each.departs - 2 * HOUR < duty < each.arrives + HOUR
            and each.arrives.date() == day
            for each in (lost, best)
        )
        if is_clear and duty + 10 * MINUTE < cheapest.arrives and is_free(state, duty, duty + HOUR):
            city = city_name(t, code)
            names = {
                "origin": city_name(t, home),
                "city": city,
                "title": t("Flight to {city}", city=city),
            }
            return {**names, "lost": lost, "best": best, "duty": duty}


def cancel_the_flight(state: World, rng: Random, t: Locale, **p: Any) -> None:
    account, lost = TRAVEL.of(state), p["lost"]
    owner = {OWNER: Passenger(account.travellers[OWNER].name)}
    booking = FlightBooking(
        account.new_reference(lost.id), {"out": lost.id}, "standard", owner, cancelled=True
    )
    booking.refund, account.flights[booking.id] = flight_total(account.market, booking), booking
    account.market = replace(account.market, cancelled=(lost.id,))
    notes = t("Booking reference: ") + booking.id
    state.calendar.add(p["title"], lost.departs, lost.arrives, notes=notes)
    state.calendar.add(t(*rng.choice(_DUTIES)), p["duty"], p["duty"] + HOUR, calendar_id="work")
    notify(state, account.market, booking, "cancelled")
    airline, day = t(*AIRLINES[lost.airline]), t.date(lost.departs)
    text = t(
        "{airline}: your flight {number} to {city} on {day} is cancelled. Booking {id} has been refunded.",
        airline=airline,
        number=lost.number,
        city=p["city"],
        day=day,
        id=booking.id,
    )
    receive(state, t(*AIRLINE_NUMBER), text, minutes_ago=2)


def flight_is_booked(e: Evidence) -> bool:
    return new_ticket(e, e.params["best"].id, OWNER, "standard", "personal") is not None


def _event_id(e: Evidence) -> str:
    return str(
        next(key for key, event in e.start.calendar.events.items() if event.title == e.params["title"])
    )


def _has_fitting_notes(e: Evidence, event: Event) -> bool:
    """They are as they were, or give the new booking's reference."""
    references = tuple(
        answers.Code(each.id) for each in added(e.start.travel.flights, e.state.travel.flights)
    )
    is_kept = same_text(event.notes, e.start.calendar.events[_event_id(e)].notes)
    return is_kept or tells(e, event.notes, references, words="预订编号")


def event_is_moved(e: Evidence) -> bool:
    event, best = edited(e, _event_id(e), "start", "end", "notes"), e.params["best"]
    return (
        event is not None
        and (event.start, event.end) == (best.departs, best.arrives)
        and _has_fitting_notes(e, event)
    )


def its_notes(e: Evidence) -> list[str]:
    event = e.state.calendar.events.get(_event_id(e))
    return [f"calendar.events[{event.id}].notes"] if event and _has_fitting_notes(e, event) else []


def book(
    screen: MultiScreen, t: Locale, origin: str, city: str, day: datetime.date, number: str, fare: str
) -> Moves:
    """On the phone, up to the checkout."""
    yield actions.open("travel")
    while screen.find_all(up := t("Navigate up")):
        yield from screen.phone.click(up)
    yield from screen.phone.click(t("Flights"), role="tab")
    yield from travel.search_one_way(screen.phone, t, origin, city, day)
    yield from travel.sort_by(screen.phone, t, t("Lowest price"))
    yield from screen.phone.click(number)
    yield from travel.choose_fare(screen.phone, t, fare)


def rebook(screen: MultiScreen, t: Locale, **p: Any) -> Moves:
    best = p["best"]
    yield from messages.open_conversation(screen.phone, t, t(*AIRLINE_NUMBER))
    yield from calendar.open_day(screen.phone, t, best.departs.date())
    fare = t(*FARES["standard"].names)
    yield from book(screen, t, p["origin"], p["city"], best.departs.date(), best.number, fare)
    yield from travel.pay(screen.phone, t)
    yield from open_site(screen, t, TITLE)
    yield from daybook.open_event(screen, t, p["title"])
    yield from daybook.set_times(screen, t, best.departs, best.arrives)
    yield from daybook.save(screen, t)
    yield actions.done()


TASKS = [
    multi_task(
        "travel/rebook",
        "A text on my phone says that my flight is cancelled. On Farwing, book me the cheapest flight on "
        "that route and day that overlaps nothing else in my calendar: one way, Standard fare, no paid "
        "extras, on my personal card. Then move the flight's calendar event to the new times. "
        "In its notes, you may change only the booking reference.",
        "我手机上收到短信，说航班取消了。请在远翼旅行给我订同一天、同一航线上与日历里其他日程都不冲突的最便宜的航班："
        "单程，标准票价，不加购付费服务，用个人卡支付。然后把日历里这趟航班的日程改到新的起降时间。"
        "日程的备注里只可以更新预订编号。",
        params=a_cancellation,
        setup=cancel_the_flight,
        checkpoints=[Checkpoint(flight_is_booked, 2), event_is_moved],
        allowed_side_effects=[*HARMLESS, its_notes],
        free_fields=TICKET_FREE_FIELDS,
        oracle=rebook,
        max_steps=84,
        tags=["hard", "long"],
    )
]
