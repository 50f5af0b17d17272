"""The clock on the phone."""

import datetime
from collections.abc import Iterator

from gui_gym.apps import Notice, PhoneFace, View, World, _
from gui_gym.tasks.apps.clock import CLOCK
from gui_gym.tasks.apps.clock.cities import home
from gui_gym.tasks.apps.clock.functions import search_cities, world_clock
from gui_gym.tasks.apps.clock.state import DAYS, SOUNDS, Alarm

_INITIALS = _("Mo"), _("Tu"), _("We"), _("Th"), _("Fr"), _("Sa"), _("Su")


def digits(seconds: float) -> str:
    """A length of time, as a timer shows it."""
    minutes, second = divmod(abs(round(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    sign = "−" if round(seconds) < 0 else ""
    return f"{sign}{hour}:{minute:02}:{second:02}" if hour else f"{sign}{minute}:{second:02}"


def running_timers(world: World) -> Iterator[Notice]:
    for timer in CLOCK.of(world).timers.values():
        if timer.started_at:
            left = timer.left_at(world.now)
            text = digits(left) if left > 0 else world.t("Time's up")
            yield Notice(timer.id, timer.label or world.t("Timer"), text, timer.started_at, "/timers")


PHONE = PhoneFace(
    CLOCK,
    _("Clock"),
    "clock",
    hue=275,
    package="com.android.deskclock",
    notices=running_timers,
    handles={"android.intent.action.SHOW_ALARMS": "/", "android.intent.action.SHOW_TIMERS": "/timers"},
)
PHONE.show("/", "alarms.html")
PHONE.show("/world", "world.html", cities=world_clock, home=lambda world: home(world.t))
PHONE.show("/new-timer", "keypad.html")


@PHONE.page("/new")
@PHONE.page("/alarm/{alarm_id}")
def alarm_page(world: World, alarm_id: str = "") -> View:
    alarm = CLOCK.of(world).alarms[alarm_id] if alarm_id else Alarm("", "", datetime.time(10))
    sounds = {sound: world.t(name) for sound, name in SOUNDS.items()}
    return View("alarm.html", alarm=alarm, week=zip(DAYS.items(), _INITIALS, strict=True), sounds=sounds)


@PHONE.page("/cities")
def cities_page(world: World) -> View:
    return View("cities.html", matching=lambda text: search_cities(world, text.strip()))


@PHONE.page("/timers")
def timers_page(world: World) -> View:
    timers = sorted(CLOCK.of(world).timers.values(), key=lambda timer: (timer.seconds, timer.id))
    return View("timers.html", timers=timers, digits=digits)


@PHONE.page("/stopwatch")
def stopwatch_page(world: World) -> View:
    return View("stopwatch.html", watch=CLOCK.of(world).stopwatch, digits=digits)
