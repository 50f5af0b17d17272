"""Steps through Clock that oracles share, also those of tasks that cross apps."""

import datetime
from collections.abc import Iterable

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.clock.state import DAYS, Day

_TABS = {
    "alarms": ("Alarm", "闹钟"),
    "world": ("Clock", "时钟"),
    "timers": ("Timer", "计时器"),
    "stopwatch": ("Stopwatch", "秒表"),
}


def open_tab(screen: PhoneScreen, t: Locale, tab: str = "alarms") -> Moves:
    """Start the app, which must be at one of its tabs."""
    yield actions.open("clock")
    if not screen.find(t(*_TABS[tab]), role="tab").checked:
        yield from screen.click(t(*_TABS[tab]), role="tab")


def set_alarm(
    screen: PhoneScreen, t: Locale, time: datetime.time, label: str = "", days: Iterable[Day] = ()
) -> Moves:
    yield from open_tab(screen, t)
    yield from add_alarm(screen, t, time, label, days)


def add_alarm(
    screen: PhoneScreen, t: Locale, time: datetime.time, label: str = "", days: Iterable[Day] = ()
) -> Moves:
    """From the list of alarms, and back to it."""
    yield from screen.click(t("Add alarm"))
    yield from screen.pick_time(t("Time"), time)
    yield from toggle_days(screen, t, days)
    if label:
        yield from screen.fill(t("Label"), label)
    yield from screen.click(t("Save"))


def toggle_days(screen: PhoneScreen, t: Locale, days: Iterable[Day]) -> Moves:
    for day in days:
        yield from screen.click(t(*DAYS[day]), role="checkbox")


def add_city(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """From the world clock, and back to it."""
    yield from screen.click(t("Add city"))
    yield actions.type(name)
    yield from screen.click(name, role="button")


def start_timer(screen: PhoneScreen, t: Locale, seconds: int, label: str = "") -> Moves:
    yield from open_tab(screen, t, "timers")
    yield from screen.click(t("Add timer"))
    typed = f"{seconds // 3600}{seconds // 60 % 60:02}{seconds % 60:02}".lstrip("0")
    for key in [*typed[:-2], "00"] if typed.endswith("00") else typed:
        yield from screen.click(key, role="button")
    if label:
        yield from screen.fill(t("Label"), label)
    yield from screen.click(t("Start"))
