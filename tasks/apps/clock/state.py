"""What the clock stores. What runs holds a moment in time, so that time passing changes nothing here."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from gui_gym import Locale
from gui_gym.apps import _, new_id

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Sound = Literal["sunrise", "birdsong", "bells", "beeps", "silent"]

# In the order of `datetime.date.weekday`.
DAYS: dict[Day, str] = {
    "mon": _("Monday"),
    "tue": _("Tuesday"),
    "wed": _("Wednesday"),
    "thu": _("Thursday"),
    "fri": _("Friday"),
    "sat": _("Saturday"),
    "sun": _("Sunday"),
}
SOUNDS: dict[Sound, str] = {
    "sunrise": _("Sunrise"),
    "birdsong": _("Birdsong"),
    "bells": _("Bells"),
    "beeps": _("Beeps"),
    "silent": _("Silent"),
}


def in_order(days: Collection[Day]) -> list[Day]:
    return [day for day in DAYS if day in days]


@dataclass
class Alarm:
    id: str
    label: str
    time: datetime.time
    days: list[Day] = field(default_factory=list)  # with none, it rings once
    on: bool = True
    sound: Sound = "sunrise"
    vibrate: bool = True

    def schedule(self, now: datetime.datetime, t: Locale) -> str:
        """When it rings, in words."""
        if len(self.days) == len(DAYS):
            return t("Every day")
        if self.days == list(DAYS)[:5]:
            return t("Mon to Fri")
        if self.days:
            return t(", ").join(t(DAYS[day])[:3] for day in self.days)
        if not self.on:
            return t("Not scheduled")
        return t("Today") if self.time > now.time() else t("Tomorrow")


@dataclass
class City:
    id: str
    name: str
    offset: int  # minutes east of UTC

    set_by_app = ("name", "offset")


@dataclass
class Timer:
    id: str
    label: str
    seconds: int
    left: float  # at `started_at`, or now if it is not running
    started_at: datetime.datetime | None = None

    set_by_app = ("left", "started_at")  # readings of the clock

    def left_at(self, now: datetime.datetime) -> float:
        """Below zero once it has run out."""
        return self.left - _since(self.started_at, now)


@dataclass
class Stopwatch:
    counted: float = 0  # seconds before `started_at`
    started_at: datetime.datetime | None = None
    laps: list[float] = field(default_factory=list)  # the reading at the end of each

    def reading(self, now: datetime.datetime) -> float:
        return self.counted + _since(self.started_at, now)


@dataclass
class Clock:
    alarms: dict[str, Alarm] = field(default_factory=dict)
    cities: dict[str, City] = field(default_factory=dict)
    timers: dict[str, Timer] = field(default_factory=dict)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)

    def add_alarm(
        self, label: str, time: datetime.time, days: Collection[Day] = (), on: bool = True
    ) -> Alarm:
        """Tasks put alarms in this way."""
        alarm = Alarm(new_id(self.alarms, label or time), label, time, in_order(days), on)
        self.alarms[alarm.id] = alarm
        return alarm

    def add_timer(self, label: str, seconds: int) -> Timer:
        """One that has not been started."""
        timer = Timer(new_id(self.timers, label, seconds), label, seconds, seconds)
        self.timers[timer.id] = timer
        return timer

    def by_time(self) -> list[Alarm]:
        return sorted(self.alarms.values(), key=lambda alarm: (alarm.time, alarm.label))


def _since(start: datetime.datetime | None, now: datetime.datetime) -> float:
    return (now - start).total_seconds() if start else 0
