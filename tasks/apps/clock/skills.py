"""What generated tasks may ask of Clock."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, Words, World, _, same_text, skill
from gui_gym.apps.values import Group, entry_for
from gui_gym.tasks.apps.clock import CLOCK, functions
from gui_gym.tasks.apps.clock.cities import cities_abroad
from gui_gym.tasks.apps.clock.picks import a_time
from gui_gym.tasks.apps.clock.state import DAYS, SOUNDS, Alarm, Day

# Each with the hours that suit it.
_OCCASIONS = {
    _("Early train"): (5, 6),
    _("Walk the dog"): (6, 7, 18, 19),
    _("Stretch"): (7, 10, 15),
    _("Eye drops"): (8, 13, 21),
    _("Start dinner"): (17, 18),
    _("Bedtime"): (21, 22, 23),
}
_RELABELLED = _("Don't skip"), _("Daily routine"), _("Important")
_TIMED = _("Oven"), _("Soup"), _("Reading"), _("Break"), _("Face mask")
_PATTERNS: dict[str, list[Day]] = {"weekdays": [*DAYS][:5], "weekends": [*DAYS][5:], "daily": [*DAYS]}


def _labelled(world: World) -> list[Alarm]:
    return [alarm for alarm in CLOCK.of(world).alarms.values() if alarm.label]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    alarms = list(CLOCK.of(world).alarms.values())
    late = [alarm for alarm in alarms if alarm.time.hour >= 12]
    groups = {
        t("every PM alarm"): late,
        t("every morning alarm that is on"): [alarm for alarm in alarms if alarm.on and alarm not in late],
        t("every PM alarm that is on"): [a for a in late if a.on],
        t("every PM alarm that is off"): [a for a in late if not a.on],
        t('every alarm with "Gym" in its label'): [alarm for alarm in alarms if t("Gym") in alarm.label],
    }
    for day, name in DAYS.items():
        phrase = t("every active alarm that repeats on {day}s", day=t(name))
        groups[phrase] = [alarm for alarm in alarms if alarm.on and day in alarm.days]
    # A step cannot name an alarm that has no label.
    return ((phrase, members) for phrase, members in groups.items() if all(a.label for a in members))


ALARM = Kind(
    "clock alarm",
    _labelled,
    lambda alarm: alarm.label,
    _('the "{}" alarm'),
    again=_("the alarm"),
    groups=_groups,
)
TIMER = Kind(
    "timer",
    lambda world: [timer for timer in CLOCK.of(world).timers.values() if timer.label],
    lambda timer: timer.label,
    _('the "{}" timer'),
    again=_("the timer"),
)
CITY = Kind("city", cities_abroad, lambda city: city.name, _("{}"), again=_("that city"))
SHOWN_CITY = Kind(
    "city of the world clock",
    lambda world: CLOCK.of(world).cities.values(),
    lambda city: city.name,
    _("{}"),
    again=_("that city"),
)
alarm_skill = partial(skill, alarm=ALARM)
_LABEL = Words(list(_OCCASIONS))
_TIME = Drawn(datetime.time, lambda label, rng, t: a_time(rng, entry_for(label, _OCCASIONS, t) or [7]))
_DAYS = Option(
    {"weekdays": _("Monday to Friday"), "weekends": _("Saturday and Sunday"), "daily": _("every day")}
)
_MINUTES = Drawn(int, lambda rng: rng.choice((2, 6, 7, 9, 10, 12, 15, 20, 25, 30, 40, 45)))


def _is_new_alarm(world: World, label: str, time: datetime.time) -> bool:
    """With one at that time or under that label, a person might change it instead."""
    return not any(a.time == time or same_text(a.label, label) for a in CLOCK.of(world).alarms.values())


def _is_new_timer(world: World, minutes: int, label: str = "") -> bool:
    timers = CLOCK.of(world).timers.values()
    return not any(each.seconds == minutes * 60 or same_text(each.label, label) for each in timers)


def _on_the_keypad(minutes: float) -> dict[str, str]:
    """The keypad holds the digits of hours, minutes and seconds."""
    seconds = round(minutes * 60)
    return {"typed": f"{seconds // 3600}{seconds // 60 % 60:02}{seconds % 60:02}".lstrip("0")}


def _a_time_nearby(alarm: Alarm, rng: Random) -> datetime.time:
    return a_time(rng, range(max(alarm.time.hour - 1, 0), min(alarm.time.hour + 2, 24)))


_adding_an_alarm = partial(skill, label=_LABEL, time=_TIME, when=_is_new_alarm, makes=ALARM, names="label")
_adding_a_timer = partial(
    skill,
    minutes=_MINUTES,
    arguments=lambda minutes: {"seconds": round(minutes * 60)},
    when=_is_new_timer,
    clues=_on_the_keypad,
)

ADD_ALARM = _adding_an_alarm(
    "clock.add-alarm",
    functions.add_alarm,
    _("set an alarm for {time} labelled {label}"),
    _("add an alarm called {label} for {time}"),
    budget=26,
)
ADD_REPEATING_ALARM = _adding_an_alarm(
    "clock.add-repeating-alarm",
    functions.add_alarm,
    _("set an alarm for {time} labelled {label} that repeats {days}"),
    days=_DAYS,
    arguments=lambda days: {"days": _PATTERNS[days]},
    budget=38,
)
RETIME_ALARM = alarm_skill(
    "clock.retime-alarm",
    functions.edit_alarm,
    _("change the time of {alarm} to {time}"),
    time=Drawn(datetime.time, _a_time_nearby),
    # If it is off, a careful person might turn it on as well.
    when=lambda alarm, time: alarm.on and alarm.time != time,
    budget=26,
)
SET_ALARM_DAYS = alarm_skill(
    "clock.set-alarm-days",
    functions.edit_alarm,
    _("change the repeat days of {alarm} to {days}"),
    days=_DAYS,
    arguments=lambda days: {"days": _PATTERNS[days]},
    when=lambda alarm, days: alarm.on and alarm.days != _PATTERNS[days],
    budget=26,
)
RELABEL_ALARM = alarm_skill(
    "clock.relabel-alarm",
    functions.edit_alarm,
    _("rename {alarm} to {label}"),
    label=Words(_RELABELLED),
    names="label",
)
SET_ALARM_SOUND = alarm_skill(
    "clock.set-alarm-sound",
    functions.edit_alarm,
    _("set the sound of {alarm} to {sound}"),
    sound=Option(SOUNDS),
    when=lambda alarm, sound: alarm.sound != sound,
)
STOP_VIBRATING = alarm_skill(
    "clock.stop-vibrating",
    functions.edit_alarm,
    _("turn off vibration for {alarm}"),
    arguments={"vibrate": False},
    when=lambda alarm: alarm.vibrate,
)
ALARM_ON = alarm_skill(
    "clock.alarm-on",
    functions.switch_alarm,
    _("activate {alarm}"),
    _("enable {alarm}"),
    arguments={"on": True},
    when=lambda alarm: not alarm.on,
    budget=14,
)
ALARM_OFF = alarm_skill(
    "clock.alarm-off",
    functions.switch_alarm,
    _("disable {alarm}"),
    _("deactivate {alarm}"),
    arguments={"on": False},
    when=lambda alarm: alarm.on,
    effect="ends",
    budget=14,
)
DELETE_ALARM = alarm_skill(
    "clock.delete-alarm", functions.delete_alarm, _("delete {alarm}"), effect="removes"
)
ADD_CITY = skill(
    "clock.add-city",
    functions.add_city,
    _("add {city} to my world clock"),
    city=CITY,
    when=lambda world, city: city.id not in CLOCK.of(world).cities,
    effect="ends",
)
REMOVE_CITY = skill(
    "clock.remove-city",
    functions.remove_city,
    _("remove {city} from my world clock"),
    city=SHOWN_CITY,
    effect="removes",
)
ADD_TIMER = _adding_a_timer("clock.add-timer", functions.add_timer, _("start a timer for {minutes} minutes"))
ADD_LABELLED_TIMER = _adding_a_timer(
    "clock.add-labelled-timer",
    functions.add_timer,
    _("start a timer for {minutes} minutes labelled {label}"),
    label=Words(_TIMED),
    budget=24,
)
START_TIMER = skill(
    "clock.start-timer",
    functions.run_timer,
    _("start {timer}"),
    timer=TIMER,
    when=lambda timer: not timer.started_at and timer.left == timer.seconds,
    effect="ends",
)
RELABEL_TIMER = skill(
    "clock.relabel-timer",
    functions.label_timer,
    _("rename {timer} to {label}"),
    timer=TIMER,
    label=Words(_TIMED),
    names="label",
)
DELETE_TIMER = skill(
    "clock.delete-timer", functions.delete_timer, _("delete {timer}"), timer=TIMER, effect="removes"
)
START_STOPWATCH = skill(
    "clock.start-stopwatch",
    functions.run_stopwatch,
    _("start the stopwatch"),
    _("get the stopwatch running"),
    when=lambda world: not CLOCK.of(world).stopwatch.started_at,
    budget=10,
)
