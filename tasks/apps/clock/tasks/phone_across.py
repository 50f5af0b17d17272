"""Tasks that take a time from another app into Clock."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin, people
from gui_gym.apps.looking import shows, visited
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.looking import listed, saw_the_month, searched_the_calendar
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, at
from gui_gym.tasks.apps.clock import moves
from gui_gym.tasks.apps.clock.evidence import (
    alarm_is_set,
    has_new_alarm,
    timer_is_labelled,
    timer_is_running,
    unfinished_alarm,
    unfinished_alarms,
)
from gui_gym.tasks.apps.clock.picks import a_time, named_days, shifted, spoken
from gui_gym.tasks.apps.clock.state import DAYS, Day, in_order
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes import moves as notes

_EARLY_EVENTS = (("Airport shuttle", "机场班车"), ("Blood test", "抽血化验"), ("Driving lesson", "驾驶课"))
_RECIPES = (
    ("Banana bread", "香蕉面包"),
    ("Banana cake", "香蕉蛋糕"),
    ("Walnut bread", "核桃面包"),
    ("Walnut cake", "核桃蛋糕"),
)
_SHIFTS = 3


def an_early_event(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """So early that an alarm that rings once is next due tomorrow."""
    start, minutes = a_time(rng, (7, 8)), rng.choice((40, 45, 50, 75, 90))
    event = {"title": t(*rng.choice(_EARLY_EVENTS)), "day": state.now.date() + DAY, "start": start}
    return {**event, "minutes": minutes, "time": shifted(start, -minutes), "label": t("Get up")}


def _book(state: World, title: str, day: datetime.date, start: datetime.time) -> None:
    CALENDAR.of(state).add(title, at(day, start), at(day, start) + MINUTE * 30)


def book_last_week(state: World, rng: Random, title: str, day: datetime.date, start: datetime.time) -> None:
    _book(state, title, day - DAY * 7, shifted(start, rng.choice((-35, -20, 25))))


def book_both_weeks(state: World, rng: Random, title: str, day: datetime.date, start: datetime.time) -> None:
    book_last_week(state, rng, title, day, start)
    _book(state, title, day, start)


def wake_before(
    screen: PhoneScreen, t: Locale, title: str, day: datetime.date, time: datetime.time, label: str
) -> Moves:
    yield from calendar.open_event(screen, t, title, day)
    yield from moves.set_alarm(screen, t, time, label)
    yield actions.done()


BEFORE_EVENT = TaskSpec(
    "android/clock/alarm-before-event",
    _(
        'Set a one-time alarm labeled "{label}" for {minutes} minutes before tomorrow\'s "{title}" '
        "in my calendar starts."
    ),
    params=an_early_event,
    setup=book_both_weeks,
    checkpoints=[Checkpoint(alarm_is_set)],
    allowed_side_effects=[unfinished_alarm],
    oracle=wake_before,
    max_steps=36,
    tags=["medium", "cross-app"],
    split="train",
)


def look_for_the_event(screen: PhoneScreen, t: Locale, title: str) -> Moves:
    yield from calendar.search(screen, t, title)


def saw_that_it_is_not_on_tomorrow(evidence: Evidence) -> bool:
    day, t = evidence.params["day"], evidence.start.t
    return (
        searched_the_calendar(evidence, evidence.params["title"])
        or saw_the_month(evidence, day)
        or listed(evidence, day, day)
        or visited(evidence, f"calendar:/day?day={day}")
        or (evidence.url.partition("?")[0] == "calendar:/" and shows(evidence, t.date(day, year=True)))
    )


BEFORE_NO_EVENT = impossible_twin(
    BEFORE_EVENT,
    "alarm-before-no-event",
    setup=book_last_week,
    look=look_for_the_event,
    reason=saw_that_it_is_not_on_tomorrow,
)


def a_recipe(rng: Random, t: Locale) -> dict[str, Any]:
    return {
        "title": t(*rng.choice(_RECIPES)),
        "seconds": rng.randint(32, 58) * 60,
        "label": t("Oven"),
    }


def write_the_recipes(state: World, rng: Random, t: Locale, title: str, seconds: int) -> None:
    others = rng.sample([each for each in range(32, 59) if each * 60 != seconds], len(_RECIPES))
    for titles, other in zip(_RECIPES, others, strict=True):
        rest, cool = rng.sample((10, 15, 20, 25, 30), 2)
        bake = seconds // 60 if t(*titles) == title else other
        body = t(
            "Mix everything, and let it rest for {rest} minutes. Bake at 350°F for {bake} minutes. Leave it to cool for {cool} minutes before you cut it.",
            rest=rest,
            bake=bake,
            cool=cool,
        )
        NOTES.of(state).add(t(*titles), body, state.now - datetime.timedelta(hours=rng.randint(2, 400)))


def time_the_oven(screen: PhoneScreen, t: Locale, title: str, seconds: int, label: str) -> Moves:
    yield from notes.open_note(screen, t, title)
    yield from moves.start_timer(screen, t, seconds, label)
    yield actions.done()


FROM_RECIPE = TaskSpec(
    "android/clock/timer-from-recipe",
    _('Start a new timer labeled "{label}" for the baking time in my note "{title}".'),
    params=a_recipe,
    setup=write_the_recipes,
    checkpoints=[Checkpoint(timer_is_running, 2), Checkpoint(timer_is_labelled, requires=[timer_is_running])],
    oracle=time_the_oven,
    max_steps=32,
    tags=["medium", "cross-app"],
    split="train",
)


def a_rota(rng: Random, t: Locale) -> dict[str, Any]:
    days, minutes = rng.sample(list(DAYS), 2 * _SHIFTS), rng.choice((45, 60, 90))
    starts = [a_time(rng, hours) for hours in ((6, 7), (9, 10), (14, 15))]
    return {
        "boss": rng.choice(people.colleagues(t)).name,
        "label": t("Shift"),
        "minutes": minutes,
        "starts": starts,
        "times": [shifted(start, -minutes) for start in starts],
        "rota": [in_order(days[index::_SHIFTS]) for index in range(_SHIFTS)],
    }


def text_the_rota(
    state: World, rng: Random, t: Locale, boss: str, starts: list[datetime.time], rota: list[list[Day]]
) -> None:
    """One start is wrong at first, and a second text puts it right."""
    wrong, first_told = rng.randrange(_SHIFTS), list(starts)
    first_told[wrong] = shifted(starts[wrong], rng.choice((-45, -30, 30, 45)))
    lines = [
        f"{named_days(days, t)}{t(': ')}{spoken(start, t)}"
        for days, start in zip(rota, first_told, strict=True)
    ]
    days, start = named_days(rota[wrong], t), spoken(starts[wrong], t)
    texts = (
        "\n".join([t("Your weekly shifts now start at these times."), *lines]),
        t("One correction: on {days} you start at {start}.", days=days, start=start),
    )
    for text, minutes_ago in zip(texts, (50, 15), strict=True):
        receive(state, people.mobile_number(boss, t), text, minutes_ago)


def _shift_has_its_alarm(index: int) -> Checkpoint:
    def check(evidence: Evidence) -> bool:
        params = evidence.params
        return has_new_alarm(
            evidence, params["times"][index], params["label"], params["rota"][index], _SHIFTS
        )

    return Checkpoint(check, name=f"shift_{index + 1}_has_its_alarm")


def unfinished_shift_alarms(evidence: Evidence) -> list[str]:
    return unfinished_alarms(evidence, evidence.params["times"])


def set_shift_alarms(
    screen: PhoneScreen, t: Locale, boss: str, label: str, times: list[datetime.time], rota: list[list[Day]]
) -> Moves:
    yield from messages.open_conversation(screen, t, boss)
    yield from moves.open_tab(screen, t)
    for time, days in zip(times, rota, strict=True):
        yield from moves.add_alarm(screen, t, time, label, days)
    yield actions.done()


SHIFT_ALARMS = TaskSpec(
    "android/clock/shift-alarms",
    _(
        "{boss} texted me my new weekly shifts. For each of the three start times, add one alarm "
        'labeled "{label}" that rings {minutes} minutes before it and repeats on that shift\'s days.'
    ),
    params=a_rota,
    setup=text_the_rota,
    checkpoints=[_shift_has_its_alarm(index) for index in range(_SHIFTS)],
    allowed_side_effects=[unfinished_shift_alarms],
    oracle=set_shift_alarms,
    max_steps=78,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [BEFORE_EVENT, BEFORE_NO_EVENT, FROM_RECIPE, SHIFT_ALARMS]
