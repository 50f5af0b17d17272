"""What generated tasks may ask of Clock."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.clock import moves
from gui_gym.tasks.clock.app import CLOCK
from gui_gym.tasks.clock.cities import cities_abroad
from gui_gym.tasks.clock.picks import a_time
from gui_gym.tasks.clock.state import DAYS, SOUNDS, Alarm, City, Day, Sound, Timer, in_order
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Drawn, Group, Kind, Option, Words

# Each with the hours that suit it.
_OCCASIONS = {
    ("Early train", "赶早班车"): (5, 6),
    ("Walk the dog", "遛狗"): (6, 7, 18, 19),
    ("Stretch", "拉伸"): (7, 10, 15),
    ("Eye drops", "滴眼药水"): (8, 13, 21),
    ("Start dinner", "做晚饭"): (17, 18),
    ("Bedtime", "睡觉"): (21, 22, 23),
}
_RELABELLED = (("Don't skip", "别偷懒"), ("Daily routine", "日常安排"), ("Important", "重要"))
_TIMED = (("Oven", "烤箱"), ("Soup", "炖汤"), ("Reading", "看书"), ("Break", "休息"), ("Face mask", "敷面膜"))
_PATTERNS: dict[str, list[Day]] = {"weekdays": [*DAYS][:5], "weekends": [*DAYS][5:], "daily": [*DAYS]}


def _labelled(world: World) -> list[Alarm]:
    return [alarm for alarm in CLOCK.of(world).alarms.values() if alarm.label]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    alarms = list(CLOCK.of(world).alarms.values())
    late = [alarm for alarm in alarms if alarm.time.hour >= 12]
    groups = {
        t("every PM alarm", "下午和晚上的所有闹钟"): late,
        t("every morning alarm that is on", "上午所有已开启的闹钟"): [
            alarm for alarm in alarms if alarm.on and alarm not in late
        ],
        t("every PM alarm that is on", "下午和晚上所有已开启的闹钟"): [a for a in late if a.on],
        t("every PM alarm that is off", "下午和晚上所有未开启的闹钟"): [a for a in late if not a.on],
        t('every alarm with "Gym" in its label', "标签里带“健身”的每个闹钟"): [
            alarm for alarm in alarms if t("Gym", "健身") in alarm.label
        ],
    }
    for day, (english, chinese) in DAYS.items():
        phrase = t(f"every active alarm that repeats on {english}s", f"重复日包含{chinese}且已开启的每个闹钟")
        groups[phrase] = [alarm for alarm in alarms if alarm.on and day in alarm.days]
    # A step cannot name an alarm that has no label.
    return ((phrase, members) for phrase, members in groups.items() if all(a.label for a in members))


def _open_alarm(screen: PhoneScreen, t: Locale, alarm: Alarm) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(alarm.label, role="button")


ALARM = Kind(
    "clock alarm",
    _labelled,
    lambda alarm: alarm.label,
    ('the "{}" alarm', "闹钟“{}”"),
    again=("the alarm", "这个闹钟"),
    open=_open_alarm,
    groups=_groups,
)
TIMER = Kind(
    "timer",
    lambda world: [timer for timer in CLOCK.of(world).timers.values() if timer.label],
    lambda timer: timer.label,
    ('the "{}" timer', "计时器“{}”"),
    again=("the timer", "这个计时器"),
    open=lambda screen, t, timer: moves.open_tab(screen, t, "timers"),
)
CITY = Kind("city", cities_abroad, lambda city: city.name, ("{}", "{}"), again=("that city", "这个城市"))
SHOWN_CITY = Kind(
    "city of the world clock",
    lambda world: CLOCK.of(world).cities.values(),
    lambda city: city.name,
    ("{}", "{}"),
    again=("that city", "这个城市"),
    open=lambda screen, t, city: moves.open_tab(screen, t, "world"),
)
_LABEL = Words(list(_OCCASIONS))
_TIME = Drawn(
    datetime.time,
    lambda label, rng: a_time(rng, next((own for names, own in _OCCASIONS.items() if label in names), [7])),
)
_DAYS = Option(
    {
        "weekdays": ("Monday to Friday", "周一至周五"),
        "weekends": ("Saturday and Sunday", "周六和周日"),
        "daily": ("every day", "每天"),
    }
)
_MINUTES = Drawn(int, lambda rng: rng.choice((2, 6, 7, 9, 10, 12, 15, 20, 25, 30, 40, 45)))


def _is_new_alarm(world: World, label: str, time: datetime.time) -> bool:
    """With one at that time or under that label, a person might change it instead."""
    return not any(a.time == time or same_text(a.label, label) for a in CLOCK.of(world).alarms.values())


def _is_new_timer(world: World, minutes: int, label: str = "") -> bool:
    timers = CLOCK.of(world).timers.values()
    return not any(each.seconds == minutes * 60 or same_text(each.label, label) for each in timers)


def _saved(screen: PhoneScreen, t: Locale, *edits: Moves) -> Moves:
    for edit in edits:
        yield from edit
    yield from screen.click(t("Save", "保存"))


def _set_sound(screen: PhoneScreen, t: Locale, sound: Sound) -> Moves:
    yield from screen.click(t("Sound", "铃声"))
    yield from _saved(screen, t, screen.click(t(*SOUNDS[sound]), role="radio"))


def _set_days(screen: PhoneScreen, t: Locale, alarm: Alarm, days: str) -> Moves:
    return _saved(screen, t, moves.toggle_days(screen, t, in_order({*alarm.days} ^ {*_PATTERNS[days]})))


def _switch(screen: PhoneScreen, t: Locale, alarm: Alarm) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(alarm.label, role="switch")


def _add_city(screen: PhoneScreen, t: Locale, city: City) -> Moves:
    yield from moves.open_tab(screen, t, "world")
    yield from moves.add_city(screen, t, city.name)


def _relabel_timer(screen: PhoneScreen, t: Locale, timer: Timer, label: str) -> Moves:
    yield from screen.click(timer.label)
    yield from screen.fill(t("Label", "标签"), f"{label}\n")


def _start_stopwatch(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_tab(screen, t, "stopwatch")
    yield from screen.click(t("Start", "开始"))


def _a_time_nearby(alarm: Alarm, rng: Random) -> datetime.time:
    return a_time(rng, range(max(alarm.time.hour - 1, 0), min(alarm.time.hour + 2, 24)))


SKILLS = [
    Skill(
        "clock.add-alarm",
        "clock_add_alarm",
        {"label": _LABEL, "time": _TIME},
        [
            ("set an alarm for {time} labelled {label}", "设一个{time} 的闹钟，标签为{label}"),
            ("add an alarm called {label} for {time}", "添加一个名为{label}的闹钟，时间是{time}"),
        ],
        lambda screen, t, label, time: moves.set_alarm(screen, t, time, label),
        when=_is_new_alarm,
        makes=ALARM,
        names="label",
        budget=26,
    ),
    Skill(
        "clock.add-repeating-alarm",
        "clock_add_alarm",
        {"label": _LABEL, "time": _TIME, "days": _DAYS},
        [
            (
                "set an alarm for {time} labelled {label} that repeats {days}",
                "设一个{days}{time} 响的闹钟，标签为{label}",
            )
        ],
        lambda screen, t, label, time, days: moves.set_alarm(screen, t, time, label, _PATTERNS[days]),
        arguments=lambda days: {"days": _PATTERNS[days]},
        when=_is_new_alarm,
        makes=ALARM,
        names="label",
        budget=38,
    ),
    Skill(
        "clock.retime-alarm",
        "clock_edit_alarm",
        {"alarm": ALARM, "time": Drawn(datetime.time, _a_time_nearby)},
        [("change the time of {alarm} to {time}", "把{alarm}的时间改到{time}")],
        lambda screen, t, time: _saved(screen, t, screen.pick_time(t("Time", "时间"), time)),
        # If it is off, a careful person might turn it on as well.
        when=lambda alarm, time: alarm.on and alarm.time != time,
        budget=26,
    ),
    Skill(
        "clock.set-alarm-days",
        "clock_edit_alarm",
        {"alarm": ALARM, "days": _DAYS},
        [("change the repeat days of {alarm} to {days}", "把{alarm}的重复日改为{days}")],
        _set_days,
        arguments=lambda days: {"days": _PATTERNS[days]},
        when=lambda alarm, days: alarm.on and alarm.days != _PATTERNS[days],
        budget=26,
    ),
    Skill(
        "clock.relabel-alarm",
        "clock_edit_alarm",
        {"alarm": ALARM, "label": Words(_RELABELLED)},
        [("rename {alarm} to {label}", "把{alarm}的标签改为{label}")],
        lambda screen, t, label: _saved(screen, t, screen.fill(t("Label", "标签"), label)),
        names="label",
    ),
    Skill(
        "clock.set-alarm-sound",
        "clock_edit_alarm",
        {"alarm": ALARM, "sound": Option({key: (en, f"“{zh}”") for key, (en, zh) in SOUNDS.items()})},
        [("set the sound of {alarm} to {sound}", "把{alarm}的铃声设为{sound}")],
        _set_sound,
        when=lambda alarm, sound: alarm.sound != sound,
    ),
    Skill(
        "clock.stop-vibrating",
        "clock_edit_alarm",
        {"alarm": ALARM},
        [("turn off vibration for {alarm}", "关闭{alarm}的振动")],
        lambda screen, t: _saved(screen, t, screen.click(t("Vibrate", "振动"))),
        arguments={"vibrate": False},
        when=lambda alarm: alarm.vibrate,
    ),
    Skill(
        "clock.alarm-on",
        "clock_switch_alarm",
        {"alarm": ALARM},
        [("activate {alarm}", "开启{alarm}"), ("enable {alarm}", "把{alarm}打开")],
        _switch,
        arguments={"on": True},
        when=lambda alarm: not alarm.on,
        opens=False,
        budget=14,
    ),
    Skill(
        "clock.alarm-off",
        "clock_switch_alarm",
        {"alarm": ALARM},
        [("disable {alarm}", "关闭{alarm}"), ("deactivate {alarm}", "把{alarm}关掉")],
        _switch,
        arguments={"on": False},
        when=lambda alarm: alarm.on,
        effect="ends",
        opens=False,
        budget=14,
    ),
    Skill(
        "clock.delete-alarm",
        "clock_delete_alarm",
        {"alarm": ALARM},
        [("delete {alarm}", "删除{alarm}")],
        lambda screen, t: screen.click(t("Delete", "删除")),
        effect="removes",
    ),
    Skill(
        "clock.add-city",
        "clock_add_city",
        {"city": CITY},
        [("add {city} to my world clock", "把{city}添加到世界时钟")],
        _add_city,
        when=lambda world, city: city.id not in CLOCK.of(world).cities,
        effect="ends",
    ),
    Skill(
        "clock.remove-city",
        "clock_remove_city",
        {"city": SHOWN_CITY},
        [("remove {city} from my world clock", "把{city}从世界时钟里移除")],
        lambda screen, city: screen.swipe(city.name, "left", role="button"),
        effect="removes",
    ),
    Skill(
        "clock.add-timer",
        "clock_add_timer",
        {"minutes": _MINUTES},
        [("start a timer for {minutes} minutes", "启动一个 {minutes} 分钟的计时器")],
        lambda screen, t, minutes: moves.start_timer(screen, t, minutes * 60),
        arguments=lambda minutes: {"seconds": minutes * 60},
        when=_is_new_timer,
    ),
    Skill(
        "clock.add-labelled-timer",
        "clock_add_timer",
        {"minutes": _MINUTES, "label": Words(_TIMED)},
        [
            (
                "start a timer for {minutes} minutes labelled {label}",
                "启动一个 {minutes} 分钟的计时器，标签为{label}",
            )
        ],
        lambda screen, t, minutes, label: moves.start_timer(screen, t, minutes * 60, label),
        arguments=lambda minutes: {"seconds": minutes * 60},
        when=_is_new_timer,
        budget=24,
    ),
    Skill(
        "clock.start-timer",
        "clock_run_timer",
        {"timer": TIMER},
        [("start {timer}", "启动{timer}")],
        lambda screen, t, timer: screen.click(t("Start %s", "开始%s") % timer.label),
        when=lambda timer: not timer.started_at and timer.left == timer.seconds,
        effect="ends",
    ),
    Skill(
        "clock.relabel-timer",
        "clock_label_timer",
        {"timer": TIMER, "label": Words(_TIMED)},
        [("rename {timer} to {label}", "把{timer}改名为{label}")],
        _relabel_timer,
        names="label",
        stays=True,
    ),
    Skill(
        "clock.delete-timer",
        "clock_delete_timer",
        {"timer": TIMER},
        [("delete {timer}", "删除{timer}")],
        lambda screen, t, timer: screen.click(t("Delete %s", "删除%s") % timer.label),
        effect="removes",
    ),
    Skill(
        "clock.start-stopwatch",
        "clock_run_stopwatch",
        {},
        [("start the stopwatch", "启动秒表"), ("get the stopwatch running", "让秒表开始计时")],
        _start_stopwatch,
        when=lambda world: not CLOCK.of(world).stopwatch.started_at,
        budget=10,
    ),
]
