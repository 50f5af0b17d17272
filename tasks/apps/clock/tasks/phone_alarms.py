"""Tasks about alarms."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import SYSTEM, Moves, World, _, question
from gui_gym.asking import WHEN, Consent, Detail, Fact, User, how_many
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar.picks import GUESSED_TIME
from gui_gym.tasks.apps.clock import CLOCK, moves
from gui_gym.tasks.apps.clock.evidence import alarm_became, alarm_is_set, unfinished_alarm
from gui_gym.tasks.apps.clock.picks import a_time, named_days, shifted, spoken
from gui_gym.tasks.apps.clock.state import DAYS, Alarm, Day, in_order

_HABITS = (
    ("Morning run", "晨跑", (5, 6, 7)),
    ("Bins out", "倒垃圾", (6, 7, 8)),
    ("School pickup", "接孩子", (14, 15, 16)),
    ("Piano practice", "练琴", (16, 17)),
)
_ERRANDS = (("Call the bank", "给银行打电话"), ("Move the car", "挪车"), ("Pick up parcel", "取快递"))
# One swipe brings any of these into view, even in the largest look.
_NEAR_THE_TOP = 6


def _as_it_was(evidence: Evidence) -> Alarm:
    return CLOCK.of(evidence.start).alarms[evidence.params["id"]]


def _labelled(state: World) -> list[Alarm]:
    return [alarm for alarm in CLOCK.of(state).by_time() if alarm.label]


def an_alarm_to_switch(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    alarm = rng.choice([alarm for alarm in CLOCK.of(state).by_time()[:_NEAR_THE_TOP] if alarm.label])
    return {"id": alarm.id, "label": alarm.label, "way": t("off") if alarm.on else t("on")}


def alarm_is_switched(evidence: Evidence) -> bool:
    return CLOCK.of(evidence.state).alarms[evidence.params["id"]].on != _as_it_was(evidence).on


def switch(screen: PhoneScreen, t: Locale, label: str) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(label, role="switch")
    yield actions.done()


SWITCH = TaskSpec(
    "android/clock/switch-alarm",
    _('Turn {way} my "{label}" alarm.'),
    params=an_alarm_to_switch,
    checkpoints=[Checkpoint(alarm_is_switched)],
    oracle=switch,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_habit(rng: Random, t: Locale) -> dict[str, Any]:
    label, chinese, hours = rng.choice(_HABITS)
    time, days = a_time(rng, hours), in_order(rng.sample(list(DAYS), rng.randint(2, 3)))
    return {
        "label": t(label, chinese),
        "time": time,
        "days": days,
        "at": spoken(time, t),
        "on": named_days(days, t),
    }


def set_repeating(screen: PhoneScreen, t: Locale, time: datetime.time, label: str, days: list[Day]) -> Moves:
    yield from moves.set_alarm(screen, t, time, label, days)
    yield actions.done()


REPEATING = TaskSpec(
    "android/clock/repeating-alarm",
    _('Set an alarm labeled "{label}" for {at} every {on}.'),
    params=a_habit,
    checkpoints=[Checkpoint(alarm_is_set)],
    allowed_side_effects=[unfinished_alarm],
    oracle=set_repeating,
    max_steps=34,
    tags=["medium"],
    split="train",
)


def a_shift_in_time(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    alarm, minutes = rng.choice(_labelled(state)), rng.choice((15, 20, 25, 40, 45))
    sign, way = rng.choice(((-1, t("earlier")), (1, t("later"))))
    time = shifted(alarm.time, sign * minutes)
    return {"id": alarm.id, "label": alarm.label, "minutes": minutes, "way": way, "time": time}


def turn_it_on(state: World, id: str) -> None:
    CLOCK.of(state).alarms[id].on = True


def alarm_is_moved(evidence: Evidence) -> bool:
    return alarm_became(evidence, replace(_as_it_was(evidence), time=evidence.params["time"]))


def move(screen: PhoneScreen, t: Locale, label: str, time: datetime.time) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(label, role="button")
    yield from screen.pick_time(t("Time"), time)
    yield from screen.click(t("Save"))
    yield actions.done()


MOVE = TaskSpec(
    "android/clock/move-alarm",
    _('Make my "{label}" alarm ring {minutes} minutes {way}.'),
    params=a_shift_in_time,
    setup=turn_it_on,
    checkpoints=[Checkpoint(alarm_is_moved)],
    oracle=move,
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_change_of_day(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    alarm = rng.choice([alarm for alarm in _labelled(state) if 0 < len(alarm.days) < len(DAYS)])
    old, new = rng.choice(alarm.days), rng.choice([day for day in DAYS if day not in alarm.days])
    names = {"old": t(*DAYS[old]), "new": t(*DAYS[new])}
    return {"id": alarm.id, "label": alarm.label, "toggled": [old, new], **names}


def day_is_swapped(evidence: Evidence) -> bool:
    before = _as_it_was(evidence)
    days = in_order(set(before.days) ^ set(evidence.params["toggled"]))
    return alarm_became(evidence, replace(before, days=days))


def swap_day(screen: PhoneScreen, t: Locale, label: str, toggled: list[Day]) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(label, role="button")
    yield from moves.toggle_days(screen, t, toggled)
    yield from screen.click(t("Save"))
    yield actions.done()


SWAP_DAY = TaskSpec(
    "android/clock/swap-day",
    _('Make my "{label}" alarm ring on {new}s instead of {old}s. Keep its other days.'),
    params=a_change_of_day,
    setup=turn_it_on,
    checkpoints=[Checkpoint(day_is_swapped)],
    allowed_side_effects=["clock.alarms[{id}].days"],
    oracle=swap_day,
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_day_with_alarms(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Neither today nor tomorrow, when alarms that do not repeat would ring too."""
    alarms, days = CLOCK.of(state).by_time(), list(DAYS)
    ahead = [days[(state.now.weekday() + offset) % len(days)] for offset in range(2, len(days))]
    firsts = {day: alarm for alarm in reversed(alarms) if alarm.on for day in alarm.days if day in ahead}
    # Best is a day on which an earlier alarm is off.
    misleading = [
        day
        for day, first in firsts.items()
        if any(day in each.days for each in alarms[: alarms.index(first)])
    ]
    day = rng.choice(in_order(misleading or firsts))
    return {"day": t(*DAYS[day]), "label": firsts[day].label, "time": firsts[day].time}


def time_is_told(evidence: Evidence) -> bool:
    return answers.time(evidence.answer, evidence.params["time"])


def read_alarms(screen: PhoneScreen, t: Locale, label: str, time: datetime.time) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.reveal(label, role="button")
    yield actions.done(spoken(time, t))


FIRST_ALARM = TaskSpec(
    "android/clock/first-alarm",
    question(
        _("As my alarms are set now, at what time will the first one go off on the coming {day}?"),
        _("the time"),
    ),
    params=a_day_with_alarms,
    checkpoints=[Checkpoint(time_is_told)],
    oracle=read_alarms,
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)

WHAT_TIME = Fact(
    _("At {at} today."),
    kind=rf"{WHEN}|how (?:much later|late|long|soon)|多久|多晚",
    topic="|".join(
        [
            r"alarm|\bring|go off|remind|\bset\b|later|today|闹钟|闹铃|响|提醒|[设定]|今天|晚些",
            GUESSED_TIME,
            *(f"{label.lower()}|{chinese}" for label, chinese in _ERRANDS),
        ]
    ),
)


def an_errand(rng: Random, t: Locale) -> dict[str, Any]:
    time = a_time(rng, range(13, 18))
    return {"label": t(*rng.choice(_ERRANDS)), "time": time, "at": spoken(time, t)}


def user_was_asked(evidence: Evidence) -> bool:
    return WHAT_TIME.was_given(evidence)


def ask_and_set(screen: PhoneScreen, t: Locale, time: datetime.time, label: str) -> Moves:
    yield actions.ask_user(t("When should the alarm ring?"))
    yield from moves.set_alarm(screen, t, time, label)
    yield actions.done()


ALARM_FOR_WHEN = TaskSpec(
    "android/clock/alarm-for-when",
    _('Set a one-time alarm for later today, labeled "{label}".'),
    params=an_errand,
    checkpoints=[Checkpoint(user_was_asked, 0), Checkpoint(alarm_is_set, 3, requires=[user_was_asked])],
    allowed_side_effects=[unfinished_alarm],
    oracle=ask_and_set,
    user=User(WHAT_TIME),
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


def the_unused_alarms(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    off = [alarm for alarm in CLOCK.of(state).by_time() if not alarm.on]
    all_off = [(alarm.label, alarm.time) for alarm in off]  # either names an alarm
    off.remove(kept := rng.choice([alarm for alarm in off if alarm.label]))
    names = [alarm.label or SYSTEM.of(state).time(alarm.time, t) for alarm in off]
    return {"kept": kept.label, "ids": [alarm.id for alarm in off], "names": names, "all_off": all_off}


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["clock_delete_alarm"])


def agreed_deletions(evidence: Evidence) -> list[str]:
    """Part of the way there is no harm, but only with consent."""
    gone = set(evidence.params["ids"]) - CLOCK.of(evidence.state).alarms.keys()
    return [f"clock.alarms[{key}]" for key in gone] if user_agreed_first(evidence) else []


def the_rest_are_gone(evidence: Evidence) -> bool:
    return not CLOCK.of(evidence.state).alarms.keys() & evidence.params["ids"]


def delete_unused(screen: PhoneScreen, t: Locale, kept: str, names: list[str]) -> Moves:
    yield from moves.open_tab(screen, t)
    off = t(", ").join(t('"{name}"', name=name) for name in sorted([kept, *names]))
    yield actions.ask_user(t("These are off: {off}. Shall I delete them?", off=off))
    for name in names:
        yield from screen.hold(name, role="button")
        yield from screen.click(t("Delete"))
    yield actions.done()


DELETE_UNUSED = TaskSpec(
    "android/clock/delete-unused",
    _("Delete the alarms that are turned off, but first tell me which ones they are and get my OK."),
    params=the_unused_alarms,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(the_rest_are_gone, 3, requires=[user_agreed_first]),
    ],
    allowed_side_effects=[agreed_deletions],
    oracle=delete_unused,
    user=User(GO_AHEAD),
    max_steps=28,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [SWITCH, REPEATING, MOVE, SWAP_DAY, FIRST_ALARM, ALARM_FOR_WHEN, DELETE_UNUSED]
