"""Finding trains, and buying tickets."""

import datetime
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, answer, impossible_twin, look, task
from gui_gym.apps.aims import is_at
from gui_gym.apps.looking import called, shows, was_refused
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.services import MINUTE, drawn_until, moment, see_event
from gui_gym.tasks.apps.trains import TRAINS, picks, skills, words
from gui_gym.tasks.apps.trains.content import a_leg
from gui_gym.tasks.apps.trains.state import Leg, SeatClass

_EVENTS = (_("Site visit"), _("Supplier audit"), _("Trade fair"))
_MARGIN = 45  # minutes


def _a_journey(state: World, rng: Random, has_seats: bool) -> Params:
    def draw() -> Params:
        leg, day = a_leg(TRAINS.of(state), rng), picks.a_free_day(state, rng)
        seat_class = rng.choice([each for each in leg.train.classes if each != "sleeper"])
        if bool(picks.with_seats(state, [leg], day, seat_class)) != has_seats:
            return {}
        return picks.of_journey(state, leg, day, seat_class, rng.choice(picks.family(state)))

    return drawn_until(draw, bool)


def a_seat(state: World, rng: Random, t: Locale) -> Params:
    position = rng.choice(("window", "aisle"))
    seat = skills.BOOK_SEAT.values["position"].spell(position, t)
    return {**_a_journey(state, rng, has_seats=True), "position": position, "seat": seat}


def sell_it_out(state: World, train: str, day: datetime.date, seat_class: SeatClass) -> None:
    TRAINS.of(state).sell_out(train, day, seat_class)


def saw_that_it_is_sold_out(evidence: Evidence) -> bool:
    """Seats are counted for a train's whole run, so any list of that day that has the train shows it."""
    train, day = evidence.params["train"], evidence.params["day"]
    app, _colon, address = evidence.url.partition(":")
    is_listed = is_at(address, f"/trains?day={day}") and shows(evidence, train)
    is_searched = called(evidence, "trains_search", day=day, origin_id=evidence.params["origin_id"])
    is_refused = was_refused(evidence, _("Not enough seats are left."), train_id=train)
    return (
        is_searched
        or is_refused
        or (app == "trains" and (is_listed or is_at(address, f"/train/{train}?day={day}")))
    )


BOOK = task(
    "android/trains/book-seat",
    _(
        "In Kestrel Rail, buy {name} {seat} in {class_name} on train {train} from {origin} to "
        "{destination} on {date}. A waiting list is no use to us."
    ),
    params=a_seat,
    steps=[skills.BOOK_SEAT],
    max_steps=44,
    tags=["medium"],
    split="test",
)
BOOK_SOLD_OUT = impossible_twin(
    BOOK,
    "book-sold-out",
    setup=sell_it_out,
    look=[look(picks.RESULTS.replace("/trains?", "/train/{train}?"))],
    reason=saw_that_it_is_sold_out,
)
WAIT = task(
    "android/trains/join-waiting-list",
    _(
        "Train {train} from {origin} to {destination} on {date} is sold out in {class_name}. Put {name} "
        "on its waiting list in Kestrel Rail."
    ),
    params=lambda state, rng: _a_journey(state, rng, has_seats=False),
    steps=[skills.WAIT],
    max_steps=42,
    tags=["medium"],
    split="test",
)


def _a_route(state: World, rng: Random) -> list[Leg]:
    leg = a_leg(railway := TRAINS.of(state), rng)
    return railway.legs(leg.first.station_id, leg.last.station_id)


def the_fastest_for_two(state: World, rng: Random) -> Params:
    """A faster train has too few seats."""

    def draw() -> Params:
        day, hour = picks.a_free_day(state, rng), rng.randint(8, 13)
        legs = [leg for leg in _a_route(state, rng) if leg.departs >= hour * 60]
        best = picks.the_least(picks.with_seats(state, legs, day, "second", 2), lambda leg: leg.minutes)
        if not best or all(leg.minutes >= best.minutes for leg in legs):
            return {}
        journey = picks.of_journey(state, best, day, "second", other := rng.choice(picks.family(state)))
        return {
            **journey,
            "time": words.hours(hour * 60),
            "passenger_ids": [TRAINS.of(state).me.id, other.id],
        }

    return drawn_until(draw, bool)


FASTEST = task(
    "android/trains/fastest-for-two",
    _(
        "In Kestrel Rail, buy second class tickets for {name} and me from {origin} to {destination} on "
        "{date}. Of the trains that leave at {time} or later and have room for us both, take the one "
        "with the shortest journey."
    ),
    params=the_fastest_for_two,
    steps=[skills.BOOK(passenger_ids="{passenger_ids}")],
    max_steps=50,
    tags=["medium"],
    split="test",
)


def an_appointment(state: World, rng: Random, t: Locale) -> Params:
    def draw() -> Params:
        day, minute = picks.a_free_day(state, rng), rng.randrange(12 * 60, 18 * 60, 15)
        legs = picks.with_seats(state, _a_route(state, rng), day, "second")
        in_time = [leg for leg in legs if leg.arrives <= minute - _MARGIN]
        if len(in_time) < 2 or not (best := picks.the_least(in_time, lambda leg: -leg.arrives)):
            return {}
        return {
            **picks.of_journey(state, best, day, "second", TRAINS.of(state).me),
            "start": moment(day, minute),
        }

    return {**drawn_until(draw, bool), "title": t(rng.choice(_EVENTS)), "margin": _MARGIN}


def put_it_in_the_calendar(state: World, title: str, start: datetime.datetime, destination: str) -> None:
    CALENDAR.of(state).add(title, start, start + MINUTE * 90, location=destination)


TO_EVENT = task(
    "android/trains/ticket-to-event",
    _(
        'Buy me a second class ticket in Kestrel Rail from {origin} to where "{title}" in my calendar '
        "takes place. Of that day's trains with a seat, take the one that arrives last but at least "
        "{margin} minutes before it starts."
    ),
    params=an_appointment,
    setup=put_it_in_the_calendar,
    steps=[see_event("{title}"), skills.BOOK],
    max_steps=56,
    tags=["medium", "cross-app"],
    split="test",
)


def a_stop_on_the_way(state: World, rng: Random) -> Params:
    railway = TRAINS.of(state)
    ticket = rng.choice(railway.upcoming(state.now))
    others = [
        stop for stop in railway.trains[ticket.train_id].stops[1:-1] if stop.station_id != ticket.origin_id
    ]
    stop = rng.choice(others or [railway.leg_of(ticket).last])
    return {
        **picks.of_request(state, ticket),
        "station": railway.stations[stop.station_id].name,
        "time": moment(ticket.day, stop.arrives).time(),
    }


STOP_TIME = task(
    "android/trains/arrival-at-stop",
    _("{name} has a Kestrel Rail ticket for {date}. At what time does that train arrive in {station}?"),
    params=a_stop_on_the_way,
    steps=[
        look("trains:/ticket/{id}"),
        look("trains:/train/{train}", "{station}"),
        answer("{time}", _("the time"), says=lambda time: f"{time:%H:%M}", ignore=["{train}"]),
    ],
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)
