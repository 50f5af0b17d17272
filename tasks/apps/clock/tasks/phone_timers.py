"""Tasks about timers, the stopwatch and the world clock."""

import datetime
from itertools import accumulate
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.clock import CLOCK, moves
from gui_gym.tasks.apps.clock.evidence import city_is_added, timer_is_labelled, timer_is_running
from gui_gym.tasks.apps.clock.picks import another_city
from gui_gym.tasks.apps.clock.state import Stopwatch

_DISHES = (("Eggs", "煮鸡蛋"), ("Pasta", "煮意面"), ("Rice", "焖米饭"), ("Dumplings", "蒸饺子"))


def a_timer(state: World, rng: Random) -> dict[str, Any]:
    timer = rng.choice(list(CLOCK.of(state).timers.values()))
    return {"id": timer.id, "label": timer.label}


def run_the_timers(state: World, rng: Random) -> None:
    for timer in CLOCK.of(state).timers.values():
        timer.started_at = state.now - datetime.timedelta(seconds=rng.randint(30, 60))


def timer_is_paused(evidence: Evidence) -> bool:
    """And not reset, which would have put time back on it."""
    before, timer = (
        CLOCK.of(world).timers[evidence.params["id"]] for world in (evidence.start, evidence.state)
    )
    return timer.started_at is None and timer.left <= before.left_at(evidence.start.now)


def pause(screen: PhoneScreen, t: Locale, label: str) -> Moves:
    yield from moves.open_tab(screen, t, "timers")
    yield from screen.click(t("Pause {label}", label=label))
    yield actions.done()


PAUSE_TIMER = TaskSpec(
    "android/clock/pause-timer",
    _('Pause the "{label}" timer.'),
    params=a_timer,
    setup=run_the_timers,
    checkpoints=[Checkpoint(timer_is_paused)],
    oracle=pause,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_dish(rng: Random, t: Locale) -> dict[str, Any]:
    minutes, rest = rng.randint(6, 18), rng.choice((15, 20, 30, 45))
    return {
        "label": t(*rng.choice(_DISHES)),
        "minutes": minutes,
        "rest": rest,
        "seconds": minutes * 60 + rest,
    }


def start_timer(screen: PhoneScreen, t: Locale, seconds: int, label: str) -> Moves:
    yield from moves.start_timer(screen, t, seconds, label)
    yield actions.done()


START_TIMER = TaskSpec(
    "android/clock/start-timer",
    _('Start a new timer for {minutes} minutes {rest} seconds, labeled "{label}".'),
    params=a_dish,
    checkpoints=[Checkpoint(timer_is_running, 2), Checkpoint(timer_is_labelled, requires=[timer_is_running])],
    oracle=start_timer,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def leave_old_laps(state: World, rng: Random) -> None:
    *laps, counted = accumulate(float(rng.randint(70, 110)) for _ in range(rng.randint(4, 6)))
    CLOCK.of(state).stopwatch = Stopwatch(counted, None, laps)


def stopwatch_is_cleared(evidence: Evidence) -> bool:
    watch, now = CLOCK.of(evidence.state).stopwatch, evidence.state.now
    return not watch.laps and watch.reading(now) <= (now - evidence.start.now).total_seconds()


def stopwatch_is_running(evidence: Evidence) -> bool:
    return CLOCK.of(evidence.state).stopwatch.started_at is not None


def restart(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_tab(screen, t, "stopwatch")
    yield from screen.click(t("Reset"))
    yield from screen.click(t("Start"))
    yield actions.done()


RESTART_STOPWATCH = TaskSpec(
    "android/clock/restart-stopwatch",
    _("Start the stopwatch again from zero."),
    setup=leave_old_laps,
    checkpoints=[
        Checkpoint(stopwatch_is_cleared),
        Checkpoint(stopwatch_is_running, requires=[stopwatch_is_cleared]),
    ],
    oracle=restart,
    max_steps=16,
    tags=["medium"],
    split="train",
)


def two_cities(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    old = rng.choice(list(CLOCK.of(state).cities.values()))
    return {"old_id": old.id, "old": old.name, **another_city(state, rng, t)}


def city_is_removed(evidence: Evidence) -> bool:
    return evidence.params["old_id"] not in CLOCK.of(evidence.state).cities


def replace_city(screen: PhoneScreen, t: Locale, old: str, city: str) -> Moves:
    yield from moves.open_tab(screen, t, "world")
    yield from screen.swipe(old, "left", role="button")
    yield from moves.add_city(screen, t, city)
    yield actions.done()


REPLACE_CITY = TaskSpec(
    "android/clock/replace-city",
    _("In my world clock, replace {old} with {city}."),
    params=two_cities,
    checkpoints=[Checkpoint(city_is_removed), Checkpoint(city_is_added)],
    oracle=replace_city,
    max_steps=20,
    tags=["medium"],
    split="test",
)

TASKS = [PAUSE_TIMER, START_TIMER, RESTART_STOPWATCH, REPLACE_CITY]
