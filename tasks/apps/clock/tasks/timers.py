"""Tasks about timers, the stopwatch and the world clock."""

import datetime
from itertools import accumulate
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, World, _, do, step, task
from gui_gym.tasks.apps.clock import CLOCK, functions, skills
from gui_gym.tasks.apps.clock.evidence import LABELLED_TIMER
from gui_gym.tasks.apps.clock.picks import another_city
from gui_gym.tasks.apps.clock.state import Stopwatch

_DISHES = _("Eggs"), _("Pasta"), _("Rice"), _("Dumplings")


def a_timer(state: World, rng: Random) -> Params:
    timer = rng.choice(list(CLOCK.of(state).timers.values()))
    return {"id": timer.id, "label": timer.label}


def run_the_timers(state: World, rng: Random) -> None:
    for timer in CLOCK.of(state).timers.values():
        timer.started_at = state.now - datetime.timedelta(seconds=rng.randint(30, 60))


def timer_is_paused(evidence: Evidence) -> bool:
    """And not reset, which would have put time back on it."""
    before, timer = (CLOCK.of(w).timers[evidence.params["id"]] for w in (evidence.start, evidence.state))
    return timer.started_at is None and timer.left <= before.left_at(evidence.start.now)


PAUSE_TIMER = task(
    "android/clock/pause-timer",
    _('Pause the "{label}" timer.'),
    params=a_timer,
    setup=run_the_timers,
    steps=[step(do(functions.run_timer, timer_id="{id}", running=False), check=timer_is_paused)],
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_dish(rng: Random) -> Params:
    minutes, rest = rng.randint(6, 18), rng.choice((15, 20, 30, 45))
    return {"label": rng.choice(_DISHES), "minutes": minutes, "rest": rest, "seconds": minutes * 60 + rest}


START_TIMER = task(
    "android/clock/start-timer",
    _('Start a new timer for {minutes} minutes {rest} seconds, labeled "{label}".'),
    params=a_dish,
    steps=[skills.ADD_LABELLED_TIMER(minutes=lambda seconds: seconds / 60)],
    checkpoints=LABELLED_TIMER,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def leave_old_laps(state: World, rng: Random) -> None:
    *laps, counted = accumulate(float(rng.randint(70, 110)) for _lap in range(rng.randint(4, 6)))
    CLOCK.of(state).stopwatch = Stopwatch(counted, None, laps)


def stopwatch_is_cleared(evidence: Evidence) -> bool:
    watch, now = CLOCK.of(evidence.state).stopwatch, evidence.state.now
    return not watch.laps and watch.reading(now) <= (now - evidence.start.now).total_seconds()


def stopwatch_is_running(evidence: Evidence) -> bool:
    return CLOCK.of(evidence.state).stopwatch.started_at is not None


RESTART_STOPWATCH = task(
    "android/clock/restart-stopwatch",
    _("Start the stopwatch again from zero."),
    setup=leave_old_laps,
    steps=[do(functions.reset_stopwatch), skills.START_STOPWATCH],
    checkpoints=[
        Checkpoint(stopwatch_is_cleared),
        Checkpoint(stopwatch_is_running, requires=[stopwatch_is_cleared]),
    ],
    max_steps=16,
    tags=["medium"],
    split="train",
)


def two_cities(state: World, rng: Random, t: Locale) -> Params:
    old = rng.choice(list(CLOCK.of(state).cities.values()))
    return {"old_id": old.id, "old": old.name, **another_city(state, rng, t)}


REPLACE_CITY = task(
    "android/clock/replace-city",
    _("In my world clock, replace {old} with {city}."),
    params=two_cities,
    steps=[skills.REMOVE_CITY(city="{old}"), skills.ADD_CITY],
    max_steps=20,
    tags=["medium"],
    split="test",
)
