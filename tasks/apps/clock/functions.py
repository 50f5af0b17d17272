"""What a user can do with the clock."""

import datetime
from typing import Annotated

from pydantic import Field

from gui_gym.apps import World, require
from gui_gym.tasks.apps.clock import CLOCK
from gui_gym.tasks.apps.clock.cities import all_cities, home
from gui_gym.tasks.apps.clock.state import Alarm, City, Day, Sound, in_order

MAX_LABEL = 60
MAX_SECONDS = 99 * 3600 + 99 * 60 + 99  # the most that the keypad can enter


@CLOCK.function
def list_alarms(world: World) -> list[Alarm]:
    """All alarms, by time of day. One with no days rings once, when its time next comes."""
    return CLOCK.of(world).by_time()


@CLOCK.function
def add_alarm(
    world: World,
    time: datetime.time,
    label: str = "",
    days: tuple[Day, ...] = (),
    sound: Sound = "sunrise",
    vibrate: bool = True,
) -> str:
    """Set an alarm that repeats on these days, or with none rings once. Returns its id."""
    _check_label(world, label)
    alarm = CLOCK.of(world).add_alarm(label, datetime.time(time.hour, time.minute), days)
    alarm.sound, alarm.vibrate = sound, vibrate
    return alarm.id


@CLOCK.function
def edit_alarm(
    world: World,
    alarm_id: str,
    time: datetime.time | None = None,
    label: str | None = None,
    days: tuple[Day, ...] | None = None,
    sound: Sound | None = None,
    vibrate: bool | None = None,
) -> None:
    """Change an alarm. What is left out stays as it is, and so does whether the alarm is on."""
    alarm = CLOCK.of(world).alarms[alarm_id]
    _check_label(world, label or "")
    alarm.time = alarm.time if time is None else datetime.time(time.hour, time.minute)
    alarm.label = alarm.label if label is None else label
    alarm.days = alarm.days if days is None else in_order(days)
    alarm.sound = sound or alarm.sound
    alarm.vibrate = alarm.vibrate if vibrate is None else vibrate


@CLOCK.function
def switch_alarm(world: World, alarm_id: str, on: bool) -> None:
    """Turn an alarm on or off."""
    CLOCK.of(world).alarms[alarm_id].on = on


@CLOCK.function
def delete_alarm(world: World, alarm_id: str) -> None:
    """Delete an alarm for good."""
    del CLOCK.of(world).alarms[alarm_id]


@CLOCK.function
def world_clock(world: World) -> list[tuple[City, datetime.datetime]]:
    """The cities of the world clock from west to east, each with its local time."""
    cities = sorted(CLOCK.of(world).cities.values(), key=lambda city: (city.offset, city.id))
    utc = world.now.replace(tzinfo=None) - datetime.timedelta(minutes=home(world.t).offset)
    return [(city, utc + datetime.timedelta(minutes=city.offset)) for city in cities]


@CLOCK.function
def search_cities(world: World, text: str = "") -> list[City]:
    """The cities that the world clock knows, whose name holds the text."""
    cities = all_cities(world.t).values()
    return [city for city in cities if text.casefold() in f"{city.name}\n{city.id}".casefold()]


@CLOCK.function
def add_city(world: World, city_id: str) -> None:
    """Show a city in the world clock."""
    CLOCK.of(world).cities[city_id] = all_cities(world.t)[city_id]


@CLOCK.function
def remove_city(world: World, city_id: str) -> None:
    """Take a city out of the world clock."""
    del CLOCK.of(world).cities[city_id]


@CLOCK.function
def list_timers(world: World) -> list[dict[str, object]]:
    """All timers, with their length and what is left of it in seconds."""
    return [
        {
            "id": timer.id,
            "label": timer.label,
            "seconds": timer.seconds,
            "left": timer.left_at(world.now),
            "running": timer.started_at is not None,
        }
        for timer in CLOCK.of(world).timers.values()
    ]


@CLOCK.function
def add_timer(world: World, seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS)], label: str = "") -> str:
    """Make a timer and start it. Returns its id."""
    _check_label(world, label)
    timer = CLOCK.of(world).add_timer(label, seconds)
    timer.started_at = world.now
    return timer.id


@CLOCK.function
def run_timer(world: World, timer_id: str, running: bool = True) -> None:
    """Start or resume a timer, or pause it."""
    timer = CLOCK.of(world).timers[timer_id]
    if running != (timer.started_at is not None):
        timer.left, timer.started_at = timer.left_at(world.now), world.now if running else None


@CLOCK.function
def reset_timer(world: World, timer_id: str) -> None:
    """Stop a timer, and put it back to its full length."""
    timer = CLOCK.of(world).timers[timer_id]
    timer.left, timer.started_at = timer.seconds, None


@CLOCK.function
def label_timer(world: World, timer_id: str, label: str) -> None:
    """Name a timer."""
    _check_label(world, label)
    CLOCK.of(world).timers[timer_id].label = label


@CLOCK.function
def delete_timer(world: World, timer_id: str) -> None:
    """Delete a timer."""
    del CLOCK.of(world).timers[timer_id]


@CLOCK.function
def read_stopwatch(world: World) -> dict[str, object]:
    """The stopwatch's reading in seconds, now and at the end of each lap."""
    watch = CLOCK.of(world).stopwatch
    return {"seconds": watch.reading(world.now), "running": watch.started_at is not None, "laps": watch.laps}


@CLOCK.function
def run_stopwatch(world: World, running: bool = True) -> None:
    """Start or resume the stopwatch, or pause it."""
    watch = CLOCK.of(world).stopwatch
    if running != (watch.started_at is not None):
        watch.counted, watch.started_at = watch.reading(world.now), world.now if running else None


@CLOCK.function
def record_lap(world: World) -> None:
    """End a lap of the running stopwatch."""
    watch = CLOCK.of(world).stopwatch
    require(watch.started_at, world.t("The stopwatch is not running."))
    watch.laps.append(watch.reading(world.now))


@CLOCK.function
def reset_stopwatch(world: World) -> None:
    """Stop the stopwatch, and clear its reading and laps."""
    watch = CLOCK.of(world).stopwatch
    watch.counted, watch.started_at, watch.laps = 0, None, []


def _check_label(world: World, label: str) -> None:
    message = world.t("A label has at most {max_label} characters.", max_label=MAX_LABEL)
    require(len(label) <= MAX_LABEL, message)
