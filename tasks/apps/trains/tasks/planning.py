"""Journeys that have to be worked out from the timetable: for a whole team, and with changes of train."""

import datetime
from collections import Counter
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, people, task
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.services import DAY, drawn_until, read_note
from gui_gym.tasks.apps.trains import TRAINS, picks, words
from gui_gym.tasks.apps.trains.content import FAMILY
from gui_gym.tasks.apps.trains.state import Leg, Passenger, SeatClass

_TRAVELLERS = 7
_CHANGING = 25  # minutes


def _search_and_book(count: int) -> Iterator[Step]:
    for index in range(count):
        yield picks.search_for("journeys", index)
        yield picks.booking("journeys", index)


def _team(state: World, rng: Random) -> list[Passenger]:
    """One more than will travel. Three of them share their name with a passenger who is not going."""
    by_name: dict[str, list[Passenger]] = {}
    for passenger in list(TRAINS.of(state).passengers.values())[FAMILY:]:
        by_name.setdefault(passenger.name, []).append(passenger)
    shared, unique = ([each for each in by_name.values() if len(each) == count] for count in (2, 1))
    team = [rng.choice(each) for each in (*rng.sample(shared, 3), *rng.sample(unique, _TRAVELLERS - 2))]
    return rng.sample(team, len(team))


def _journey_to_the_hub(
    state: World, origin: str, day: datetime.date, by: int, is_lead: bool, passenger: Passenger
) -> Params:
    legs = [leg for leg in TRAINS.of(state).legs(origin, words.HUB) if leg.arrives <= by and leg.id[0] != "K"]
    leg = picks.the_least(picks.with_seats(state, legs, day, "second"), lambda leg: -leg.arrives)
    if not leg:
        return {}
    seat_class: SeatClass = "first" if is_lead and picks.with_seats(state, [leg], day, "first") else "second"
    return picks.of_journey(state, leg, day, seat_class, passenger)


def _is_bookable(state: World, journeys: list[Params]) -> bool:
    """In any order: no booking sells out a class that another one looks at."""
    if not all(journeys):
        return False
    left, riders = TRAINS.of(state).seats_left, Counter((each["train"], each["day"]) for each in journeys)
    return all(
        not 0 < left(*train, each) <= count for train, count in riders.items() for each in ("second", "first")
    )


def an_offsite(state: World, rng: Random, t: Locale) -> Params:
    stations = [station for station in words.STATIONS if station != words.HUB]

    def draw() -> Params:
        team, day, by = _team(state, rng), picks.a_free_day(state, rng), rng.randrange(13 * 60, 17 * 60, 30)
        *origins, moved_to = rng.sample(stations, len(team) + 1)
        leaving, moving, promoted, *leads = rng.sample(team, 5)
        journeys = [
            _journey_to_the_hub(
                state, moved_to if each is moving else origin, day, by, each in (promoted, *leads), each
            )
            for each, origin in zip(team, origins, strict=True)
            if each is not leaving
        ]
        rows = [
            t(
                "{name}, ID ending {digits}, from {station}",
                name=each.name,
                digits=each.document[-4:],
                station=t(words.STATIONS[origin]),
            )
            + (t(" (team lead)") if each in leads else "")
            for each, origin in zip(team, origins, strict=True)
        ]
        host = next(each.name for each in team if each not in (leaving, moving, promoted))
        news = [
            (leaving.name, t("I cannot come after all, so no ticket for me")),
            (
                moving.name,
                t(
                    "I will be at my parents' that week, so I start from {station}",
                    station=t(words.STATIONS[moved_to]),
                ),
            ),
            (host, t("Congratulations to {name}, who is a team lead as of today", name=promoted.name)),
            (
                host,
                t("The programme starts later, so the latest arrival is now {time}", time=words.hours(by)),
            ),
            (host, t("Lunch is provided, by the way")),
        ]
        note = t(
            "Everyone travels to {hub} on {day}, arriving by {time}. Book each the G or D train that "
            "arrives last in time and has second class seats. Team leads go first class on that same "
            "train, unless first class is sold out.",
            hub=t(words.STATIONS[words.HUB]),
            day=t.date(day),
            time=words.hours(by - 90),
        )
        return {
            "journeys": journeys,
            "note": "\n".join([note, "", *rows]),
            "news": rng.sample(news, len(news)),
        }

    drawn = drawn_until(draw, lambda each: _is_bookable(state, each["journeys"]))
    return {**drawn, "title": t("Offsite travel"), "group": t("Offsite crew")}


def write_up_the_offsite(
    state: World, t: Locale, title: str, note: str, group: str, news: list[tuple[str, str]]
) -> None:
    NOTES.of(state).add(title, note, state.now - DAY * 2)
    CHAT.of(state).add_chat(group, [person.name for person in people.colleagues(t)], state.now - DAY * 3)
    CHAT.of(state).receive(group, news, state.now)


OFFSITE = task(
    "android/trains/offsite-tickets",
    _(
        'Buy the tickets in Kestrel Rail that my note "{title}" calls for. Things have changed since I '
        'wrote it: see the Pipit Chat group "{group}".'
    ),
    params=an_offsite,
    setup=write_up_the_offsite,
    steps=[read_note("{title}"), read_chat("{group}"), *_search_and_book(_TRAVELLERS)],
    difficulties=["hard"],
    max_steps=270,
    tags=["hard", "long", "cross-app"],
    split="test",
)


def _connections(state: World, origin: str, destination: str, day: datetime.date) -> list[tuple[Leg, Leg]]:
    railway = TRAINS.of(state)
    ends = ((origin, words.HUB), (words.HUB, destination))
    to_hub, onward = (picks.with_seats(state, railway.legs(*each), day, "second") for each in ends)
    return [
        (first, second)
        for first in to_hub
        for second in onward
        if second.departs - first.arrives >= _CHANGING
    ]


def a_round_trip(state: World, rng: Random, t: Locale) -> Params:
    def draw() -> Params:
        home, away = (
            rng.choice([each for each in line if each != words.HUB]) for line in rng.sample(words.LINES, 2)
        )
        out_day, back_day = sorted(picks.a_free_day(state, rng) for _way in range(2))
        earliest, latest = rng.randrange(8 * 60, 12 * 60, 30), rng.randrange(15 * 60, 19 * 60, 30)
        outward = [pair for pair in _connections(state, home, away, out_day) if pair[0].departs >= earliest]
        homeward = [pair for pair in _connections(state, away, home, back_day) if pair[1].arrives <= latest]
        out = picks.the_least(outward, lambda pair: (pair[1].arrives, -pair[0].departs))
        back = picks.the_least(homeward, lambda pair: (-pair[0].departs, pair[1].arrives))
        if not (out and back) or out_day == back_day:
            return {}
        legs = [(leg, day) for pair, day in ((out, out_day), (back, back_day)) for leg in pair]
        return {
            "journeys": [
                picks.of_journey(state, leg, day, "second", TRAINS.of(state).me) for leg, day in legs
            ],
            **{
                "home": t(words.STATIONS[home]),
                "away": t(words.STATIONS[away]),
                "hub": t(words.STATIONS[words.HUB]),
            },
            **{"out_day": t.date(out_day), "back_day": t.date(back_day), "minutes": _CHANGING},
            **{"earliest": words.hours(earliest), "latest": words.hours(latest)},
        }

    return drawn_until(draw, bool)


CONNECTIONS = task(
    "android/trains/round-trip-with-changes",
    _(
        "Buy me second class tickets in Kestrel Rail from {home} to {away} and back, with one change "
        "each way in {hub} of at least {minutes} minutes. Only trains with seats count. Out on "
        "{out_day}: leave at {earliest} or later and arrive as early as possible, and for that arrival "
        "leave as late as possible. Back on {back_day}: be home by {latest} and leave as late as "
        "possible, and for that departure be home as early as possible."
    ),
    params=a_round_trip,
    steps=list(_search_and_book(4)),
    difficulties=["hard"],
    max_steps=170,
    tags=["hard", "long"],
    split="test",
)
