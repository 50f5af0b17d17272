"""Tasks that take a time from another app into Clock."""

import datetime
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Step, World, _, impossible_twin, look, people, step, task
from gui_gym.apps.looking import shows, visited
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.evidence import listed, saw_the_month, searched_the_calendar
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, at
from gui_gym.tasks.apps.clock import skills
from gui_gym.tasks.apps.clock.evidence import LABELLED_TIMER, unfinished_alarm, unfinished_alarms
from gui_gym.tasks.apps.clock.picks import a_time, named_days, shifted, spoken
from gui_gym.tasks.apps.clock.state import DAYS, Day, in_order
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.hard import talk_in_between
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.skills import NOTE

_EARLY_EVENTS = _("Airport shuttle"), _("Blood test"), _("Driving lesson")
_RECIPES = _("Banana bread"), _("Banana cake"), _("Walnut bread"), _("Walnut cake")
_SHIFTS = 3


def an_early_event(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """So early that an alarm that rings once is next due tomorrow."""
    latest = min(8, state.now.hour - 1)
    start, minutes = a_time(rng, (latest - 1, latest)), rng.choice((40, 45, 50, 75, 90))
    event = {"title": rng.choice(_EARLY_EVENTS), "day": state.now.date() + DAY, "start": start}
    return {**event, "minutes": minutes, "time": shifted(start, -minutes), "label": t("Get up")}


def _book(state: World, title: str, day: datetime.date, start: datetime.time) -> None:
    CALENDAR.of(state).add(title, at(day, start), at(day, start) + MINUTE * 30)


def book_last_week(state: World, rng: Random, title: str, day: datetime.date, start: datetime.time) -> None:
    _book(state, title, day - DAY * 7, shifted(start, rng.choice((-35, -20, 25))))


def book_both_weeks(state: World, rng: Random, title: str, day: datetime.date, start: datetime.time) -> None:
    book_last_week(state, rng, title, day, start)
    _book(state, title, day, start)


BEFORE_EVENT = task(
    "android/clock/alarm-before-event",
    _(
        'Set a one-time alarm labeled "{label}" for {minutes} minutes before tomorrow\'s "{title}" '
        "in my calendar starts."
    ),
    params=an_early_event,
    setup=book_both_weeks,
    steps=[look("calendar:/", "{title}"), skills.ADD_ALARM],
    allowed_side_effects=[unfinished_alarm],
    max_steps=36,
    tags=["medium", "cross-app"],
    split="train",
)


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
    look=[look("calendar:/search", search="{title}")],
    reason=saw_that_it_is_not_on_tomorrow,
)


def a_recipe(rng: Random, t: Locale) -> dict[str, Any]:
    return {"title": rng.choice(_RECIPES), "seconds": rng.randint(32, 58) * 60, "label": t("Oven")}


def write_the_recipes(state: World, rng: Random, t: Locale, title: str, seconds: int) -> None:
    others = rng.sample([each for each in range(32, 59) if each * 60 != seconds], len(_RECIPES))
    for recipe, other in zip(map(t, _RECIPES), others, strict=True):
        rest, cool = rng.sample((10, 15, 20, 25, 30), 2)
        body = t(
            "Mix everything, and let it rest for {rest} minutes. Bake at 350°F for {bake} minutes. "
            "Leave it to cool for {cool} minutes before you cut it.",
            rest=rest,
            bake=seconds // 60 if recipe == title else other,
            cool=cool,
        )
        NOTES.of(state).add(recipe, body, state.now - datetime.timedelta(hours=rng.randint(2, 400)))


FROM_RECIPE = task(
    "android/clock/timer-from-recipe",
    _('Start a new timer labeled "{label}" for the baking time in my note "{title}".'),
    params=a_recipe,
    setup=write_the_recipes,
    steps=[
        look(lambda world, title: f"notes:/note/{NOTE.find(title, world, {}).id}"),
        skills.ADD_LABELLED_TIMER(minutes=lambda seconds: seconds // 60),
    ],
    checkpoints=LABELLED_TIMER,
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
    wrong, told = rng.randrange(_SHIFTS), list(starts)
    told[wrong] = shifted(starts[wrong], rng.choice((-45, -30, 30, 45)))
    lines = [named_days(days, t) + t(": ") + spoken(start, t) for days, start in zip(rota, told, strict=True)]
    days, start = named_days(rota[wrong], t), spoken(starts[wrong], t)
    number = people.mobile_number(boss, t)
    receive(state, number, "\n".join([t("Your weekly shifts now start at these times."), *lines]), 50)
    receive(state, number, t("One correction: on {days} you start at {start}.", days=days, start=start), 15)
    talk_in_between(state, rng, number)


def _shift_has_its_alarm(index: int) -> Step:
    alarm = skills.ADD_ALARM(time=lambda times: times[index], days=lambda rota: rota[index])
    return step(alarm, name=f"shift_{index + 1}_has_its_alarm")


SHIFT_ALARMS = task(
    "android/clock/shift-alarms",
    _(
        "{boss} texted me my new weekly shifts. For each of the three start times, add one alarm "
        'labeled "{label}" that rings {minutes} minutes before it and repeats on that shift\'s days.'
    ),
    params=a_rota,
    setup=text_the_rota,
    steps=[read_texts("{boss}"), *map(_shift_has_its_alarm, range(_SHIFTS))],
    allowed_side_effects=[lambda evidence: unfinished_alarms(evidence, evidence.params["times"])],
    max_steps=78,
    tags=["hard", "cross-app", "long"],
    split="test",
)
