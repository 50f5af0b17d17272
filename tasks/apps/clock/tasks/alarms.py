"""Tasks about alarms."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import SYSTEM, Params, Step, World, _, answer, ask, do, look, step, task
from gui_gym.apps.values import quote
from gui_gym.asking import WHEN, Consent, Detail, Fact, how_many
from gui_gym.tasks.apps.calendar.picks import GUESSED_TIME
from gui_gym.tasks.apps.clock import CLOCK, functions, skills
from gui_gym.tasks.apps.clock.evidence import new_alarms, same_alarm, unfinished_alarm
from gui_gym.tasks.apps.clock.picks import a_time, named_days, shifted, spoken
from gui_gym.tasks.apps.clock.state import DAYS, Alarm, Day, in_order

_HABITS = (
    (_("Morning run"), (5, 6, 7)),
    (_("Bins out"), (6, 7, 8)),
    (_("School pickup"), (14, 15, 16)),
    (_("Piano practice"), (16, 17)),
)
_ERRANDS = _("Call the bank"), _("Move the car"), _("Pick up parcel")
# One swipe brings any of these into view, even in the largest look.
_NEAR_THE_TOP = 6


def _labelled(state: World) -> list[Alarm]:
    return [alarm for alarm in CLOCK.of(state).by_time() if alarm.label]


def an_alarm_to_switch(state: World, rng: Random, t: Locale) -> Params:
    alarms = CLOCK.of(state).by_time()[: None if t.is_hard else _NEAR_THE_TOP]
    alarm = rng.choice([alarm for alarm in alarms if alarm.label])
    return {"id": alarm.id, "label": alarm.label, "way": t("off") if alarm.on else t("on")}


SWITCH = task(
    "android/clock/switch-alarm",
    _('Turn {way} my "{label}" alarm.'),
    params=an_alarm_to_switch,
    steps=[do(functions.switch_alarm, alarm_id="{id}", on=lambda way, t: way == t("on"))],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_habit(rng: Random, t: Locale) -> Params:
    label, hours = rng.choice(_HABITS)
    time, days = a_time(rng, hours), in_order(rng.sample(list(DAYS), rng.randint(2, 3)))
    return {"label": label, "time": time, "days": days, "at": spoken(time, t), "on": named_days(days, t)}


REPEATING = task(
    "android/clock/repeating-alarm",
    _('Set an alarm labeled "{label}" for {at} every {on}.'),
    params=a_habit,
    steps=[skills.ADD_ALARM(days="{days}")],
    allowed_side_effects=[unfinished_alarm],
    max_steps=34,
    tags=["medium"],
    split="train",
)


def a_shift_in_time(state: World, rng: Random, t: Locale) -> Params:
    alarm, minutes = rng.choice(_labelled(state)), rng.choice((15, 20, 25, 40, 45))
    sign, way = rng.choice(((-1, t("earlier")), (1, t("later"))))
    time = shifted(alarm.time, sign * minutes)
    return {"id": alarm.id, "label": alarm.label, "minutes": minutes, "way": way, "time": time}


def turn_it_on(state: World, id: str) -> None:
    CLOCK.of(state).alarms[id].on = True


def _alarm_became(evidence: Evidence, **changes: Any) -> bool:
    """Whether the alarm `id` was edited so, or deleted and set anew."""
    wanted = replace(CLOCK.of(evidence.start).alarms[evidence.params["id"]], **changes)
    kept = CLOCK.of(evidence.state).alarms.get(wanted.id)
    alarms = [*new_alarms(evidence), *filter(None, [kept])]
    return len(alarms) == 1 and same_alarm(alarms[0], wanted)


def alarm_is_moved(evidence: Evidence) -> bool:
    return _alarm_became(evidence, time=evidence.params["time"])


MOVE = task(
    "android/clock/move-alarm",
    _('Make my "{label}" alarm ring {minutes} minutes {way}.'),
    params=a_shift_in_time,
    setup=turn_it_on,
    steps=[step(skills.RETIME_ALARM(alarm="{id}"), check=alarm_is_moved)],
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_change_of_day(state: World, rng: Random) -> Params:
    alarm = rng.choice([alarm for alarm in _labelled(state) if 0 < len(alarm.days) < len(DAYS)])
    old, new = rng.choice(alarm.days), rng.choice([day for day in DAYS if day not in alarm.days])
    return {"id": alarm.id, "label": alarm.label, "toggled": [old, new], "old": DAYS[old], "new": DAYS[new]}


def _swapped(start: World, id: str, toggled: list[Day]) -> list[Day]:
    return in_order(set(CLOCK.of(start).alarms[id].days) ^ set(toggled))


def day_is_swapped(evidence: Evidence) -> bool:
    params = evidence.params
    return _alarm_became(evidence, days=_swapped(evidence.start, params["id"], params["toggled"]))


def swap_the_day(world: World, id: str, toggled: list[Day]) -> list[Step]:
    """Steps are listed at the start, so a half-made change does not alter the days."""
    return [do(functions.edit_alarm, alarm_id=id, days=_swapped(world, id, toggled))]


SWAP_DAY = task(
    "android/clock/swap-day",
    _('Make my "{label}" alarm ring on {new}s instead of {old}s. Keep its other days.'),
    params=a_change_of_day,
    setup=turn_it_on,
    steps=[step(swap_the_day, check=day_is_swapped)],
    allowed_side_effects=["clock.alarms[{id}].days"],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_day_with_alarms(state: World, rng: Random) -> Params:
    """Neither today nor tomorrow, when alarms that do not repeat would ring too."""
    alarms, days = CLOCK.of(state).by_time(), list(DAYS)
    ahead = [days[(state.now.weekday() + offset) % len(days)] for offset in range(2, len(days))]
    firsts = {day: alarm for alarm in reversed(alarms) if alarm.on for day in alarm.days if day in ahead}
    # Best is a day on which an earlier alarm is off.
    misleading = [day for day in firsts if any(day in a.days for a in alarms[: alarms.index(firsts[day])])]
    day = rng.choice(in_order(misleading or firsts))
    return {"day": DAYS[day], "label": firsts[day].label, "time": firsts[day].time}


FIRST_ALARM = task(
    "android/clock/first-alarm",
    _("As my alarms are set now, at what time will the first one go off on the coming {day}?"),
    params=a_day_with_alarms,
    steps=[look("clock:/", "{label}"), answer("{time}", _("the time"), says=spoken)],
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)

WHAT_TIME = Fact(
    _("At {at} today."),
    kind=rf"{WHEN}|how (?:much later|late|long|soon)|多久|多晚",
    topic=rf"alarm|\bring|go off|remind|\bset\b|later|today|闹钟|闹铃|响|提醒|[设定]|今天|晚些|{GUESSED_TIME}"
    r"|call the bank|给银行打电话|move the car|挪车|pick up parcel|取快递",
)


def an_errand(rng: Random, t: Locale) -> Params:
    first = max(13, t.start.hour + 2)
    time = a_time(rng, range(first, first + 5))
    return {"label": rng.choice(_ERRANDS), "time": time, "at": spoken(time, t)}


ALARM_FOR_WHEN = task(
    "android/clock/alarm-for-when",
    _('Set a one-time alarm for later today, labeled "{label}".'),
    params=an_errand,
    steps=[ask(WHAT_TIME, _("When should the alarm ring?")), skills.ADD_ALARM],
    allowed_side_effects=[unfinished_alarm],
    max_steps=30,
    tags=["medium", "ask-user"],
    split="test",
)

GO_AHEAD = Consent(
    _('Go ahead, but keep "{kept}". I still need that one.'),
    action=r"delet|remov|clear|删|清|移除",
    details=[
        Detail(
            _("which alarms are off"), value=lambda all_off: (how_many(len(all_off), "alarm|闹钟"), all_off)
        )
    ],
)


def the_unused_alarms(state: World, rng: Random, t: Locale) -> Params:
    off = [alarm for alarm in CLOCK.of(state).by_time() if not alarm.on]
    all_off = [(alarm.label, alarm.time) for alarm in off]  # either names an alarm
    off.remove(kept := rng.choice([alarm for alarm in off if alarm.label]))
    names = [alarm.label or SYSTEM.of(state).time(alarm.time, t) for alarm in off]
    return {"kept": kept.label, "ids": [alarm.id for alarm in off], "names": names, "all_off": all_off}


def _may_i_delete(kept: str, names: list[str], t: Locale) -> str:
    off = t(", ").join(quote(name, t) for name in sorted([kept, *names]))
    return t("These are off: {off}. Shall I delete them?", off=off)


def delete_the_rest(ids: list[str]) -> list[Step]:
    """The skill cannot name an alarm that has no label."""
    return [do(functions.delete_alarm, alarm_id=key) for key in ids]


DELETE_UNUSED = task(
    "android/clock/delete-unused",
    _("Delete the alarms that are turned off, but first tell me which ones they are and get my OK."),
    params=the_unused_alarms,
    steps=[
        look("clock:/", lambda world: _labelled(world)[-1].label),
        ask(GO_AHEAD, _may_i_delete, before=["clock_delete_alarm"]),
        delete_the_rest,
    ],
    max_steps=28,
    tags=["medium", "ask-user"],
    split="train",
)
