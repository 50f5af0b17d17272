"""Ratings, tips and cancellations."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, impossible_twin, look, step, task
from gui_gym.apps.looking import called, shows, visited, was_refused
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.rides import RIDES, picks, skills, words
from gui_gym.tasks.apps.rides.state import Trip
from gui_gym.tasks.apps.services import DAY, keyed, read_note

_UNSETTLED = 12

RATE = task(
    "android/rides/rate-last-trip",
    _("Give my last completed Wayfinch trip {stars} stars."),
    params=lambda state, rng: {"trip": picks.completed(state)[0].id, "stars": rng.randint(2, 5)},
    steps=[skills.RATE],
    start="rides:/",
    max_steps=14,
    tags=["easy"],
    split="train",
)
CANCEL = task(
    "android/rides/cancel-scheduled",
    _("Cancel my Wayfinch ride on {date}."),
    params=lambda state, rng: picks.of_trip(
        state, rng.choice([each for each in RIDES.of(state).history() if each.is_ahead])
    ),
    steps=[skills.CANCEL(trip="{id}")],
    start="rides:/trips?tab=upcoming",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_tip(state: World, rng: Random, t: Locale) -> Params:
    amount = rng.randint(2, 9)
    return {
        **picks.of_trip(state, rng.choice(picks.completed(state)[:7])),
        "amount": amount,
        "tip": t.money(amount * 100),
    }


def call_it_off(state: World, id: str) -> None:
    trip = RIDES.of(state).trips[id]
    trip.status, trip.driver, trip.is_business = "cancelled", "", False


def saw_that_it_was_cancelled(evidence: Evidence) -> bool:
    key, date, place = (evidence.params[name] for name in ("id", "date", "place"))
    return (
        shows(evidence, f"{date}, {place}, {evidence.start.t(words.STATUSES['cancelled'])}")
        or visited(evidence, f"rides:/trip/{key}")
        or called(evidence, "rides_account")
        or was_refused(evidence, _("This trip has not taken place."), trip_id=key)
    )


TIP = task(
    "android/rides/tip-driver",
    _('Tip {tip} for my Wayfinch ride to "{place}" on {date}.'),
    params=a_tip,
    steps=[skills.TIP(trip="{id}")],
    max_steps=24,
    tags=["medium"],
    split="train",
)
TIP_CANCELLED = impossible_twin(
    TIP, "tip-cancelled", setup=call_it_off, look=[look("rides:/trip/{id}")], reason=saw_that_it_was_cancelled
)


@dataclass(frozen=True)
class Habits:
    """How the user rates and tips. From `day` on, the tip is the higher percentage."""

    patience: int  # minutes
    percents: tuple[int, int]
    day: datetime.date
    night_bonus: int

    def stars(self, trip: Trip) -> int:
        return 5 - (trip.minutes_late > self.patience) - trip.is_downgraded

    def tip(self, trip: Trip) -> int:
        """In whole dollars or yuan."""
        if self.stars(trip) < 4:
            return 0
        share = -(-trip.fare * self.percents[trip.at.date() >= self.day] // 10_000)
        return share * (not trip.is_business) + self.night_bonus * (trip.at.hour >= 21)


def unsettled_trips(state: World, rng: Random, t: Locale) -> Params:
    trips = picks.completed(state)[:_UNSETTLED]
    habits = Habits(
        rng.randint(4, 7), (10, rng.choice((15, 20))), trips[rng.randint(4, 7)].at.date(), rng.randint(2, 3)
    )
    trips = [
        replace(
            trip,
            at=trip.at.replace(hour=rng.choice((trip.at.hour, 20, 21))),
            minutes_late=habits.patience + rng.randint(-3, 3),
            is_downgraded=trip.ride_class not in ("share", "standard") and rng.random() < 0.45,
        )
        for trip in trips
    ]
    titles = {"title": t("Ratings and tips"), "update": t("Tips, second thoughts")}
    return {**titles, "habits": habits, "trips": trips, "first": t.date(trips[-1].at.date())}


def write_the_habits_down(
    state: World, t: Locale, title: str, update: str, habits: Habits, trips: list[Trip]
) -> None:
    RIDES.of(state).trips |= keyed(map(replace, trips))
    rules = t(
        "Stars: start from 5. One off if the driver was more than {minutes} minutes late, and one off if "
        "a lower class of car came.\nTip: {percent}% of the fare without tolls, rounded up to a whole "
        'number. No tip for business trips. Never any tip at 3 stars.\nSee also "{update}".',
        minutes=habits.patience,
        percent=habits.percents[0],
        update=update,
    )
    changes = t(
        "For trips on or after {day}, make it {percent}%.\nAlso, for any trip on any date that picked me "
        "up at 9 PM or later, add {bonus}. Business trips get this part too.",
        day=t.date(habits.day),
        percent=habits.percents[1],
        bonus=t.money(habits.night_bonus * 100),
    )
    NOTES.of(state).add(title, rules, state.now - DAY * 40)
    NOTES.of(state).add(update, changes, state.now - DAY * 2)


def _settle(index: int) -> Step:
    def rate_and_tip(habits: Habits, trips: list[Trip]) -> Iterator[Step]:
        trip = trips[index]
        yield skills.RATE(trip=trip.id, stars=habits.stars(trip))
        if amount := habits.tip(trip):
            yield skills.TIP(trip=trip.id, amount=amount)

    return step(rate_and_tip, name=f"trip_{index + 1}_is_settled")


SETTLE = task(
    "android/rides/rate-and-tip-all",
    _(
        "Rate each of my completed Wayfinch trips from {first} on, and tip where a tip is due, as my "
        'note "{title}" says.'
    ),
    params=unsettled_trips,
    setup=write_the_habits_down,
    steps=[read_note("{title}"), read_note("{update}"), *map(_settle, range(_UNSETTLED))],
    difficulties=["hard"],
    max_steps=250,
    tags=["hard", "long", "cross-app"],
    split="train",
)
