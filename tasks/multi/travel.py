"""A cancelled flight. The harness's example starts from this task's world."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions, answers
from gui_gym.apps import Moves, World, _, added, do, look, same_text
from gui_gym.apps.writing import tells
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.calendar.evidence import edited
from gui_gym.tasks.apps.calendar.functions import update
from gui_gym.tasks.apps.calendar.picks import is_free
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Event
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel.charges import flight_total
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS, TICKET_FREE_FIELDS, new_ticket
from gui_gym.tasks.apps.travel.flights import AIRLINES, Flight
from gui_gym.tasks.apps.travel.functions import book_flight
from gui_gym.tasks.apps.travel.notices import notify
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, FlightBooking, Passenger
from gui_gym.tasks.multi.authoring import Params, multi_task

AIRLINE_NUMBER = _("55506", "an airline's number for texts")

_DUTIES = (_("Board call"), _("Contract review"), _("Press interview"))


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
    state.calendar.add(t(rng.choice(_DUTIES)), p["duty"], p["duty"] + HOUR, calendar_id="work")
    notify(state, account.market, booking, "cancelled")
    airline, day = t(AIRLINES[lost.airline]), t.date(lost.departs)
    text = t(
        "{airline}: your flight {number} to {city} on {day} is cancelled. Booking {id} has been refunded.",
        airline=airline,
        number=lost.number,
        city=p["city"],
        day=day,
        id=booking.id,
    )
    receive(state, t(AIRLINE_NUMBER), text, minutes_ago=2)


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


def rebook(screen: MultiScreen, best: Flight) -> Moves:
    day = best.departs.date()
    search = {"origin": best.origin, "destination": best.destination, "day": day}
    yield from screen.on_phone(
        read_texts(AIRLINE_NUMBER),
        look("calendar:/month"),
        look(f"calendar:/day?day={day}"),
        look("travel:/", is_round=False, **search),
        look("travel:/flights", best.number, sort="price", **search),
        do(book_flight, outbound=best.id, fare="standard", traveller_ids=[OWNER]),
    )
    event_id = _event_id(screen.phone.evidence())
    yield from screen.on_browser(
        do(update, event_id=event_id, start=best.departs.time(), end=best.arrives.time())
    )
    yield actions.done()


TASKS = [
    multi_task(
        "travel/rebook",
        _(
            "A text on my phone says that my flight is cancelled. On Farwing, book me the cheapest flight on "
            "that route and day that overlaps nothing else in my calendar: one way, Standard fare, no paid "
            "extras, on my personal card. Then move the flight's calendar event to the new times. "
            "In its notes, you may change only the booking reference."
        ),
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
