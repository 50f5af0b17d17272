"""What checkpoints ask of the clock, also those of tasks that cross apps."""

import datetime
from collections.abc import Collection
from dataclasses import replace

from gui_gym import Checkpoint, Evidence
from gui_gym.apps import added, same_text
from gui_gym.tasks.apps.clock import CLOCK
from gui_gym.tasks.apps.clock.state import Alarm, Timer


def same_alarm(alarm: Alarm, wanted: Alarm) -> bool:
    """In all but its id, and the spelling of its label."""
    return same_text(alarm.label, wanted.label) and replace(alarm, id=wanted.id, label=wanted.label) == wanted


def new_alarms(evidence: Evidence) -> list[Alarm]:
    return added(CLOCK.of(evidence.start).alarms, CLOCK.of(evidence.state).alarms)


def has_new_alarm(evidence: Evidence, time: datetime.time, label: str = "") -> bool:
    """Whether the episode set just one alarm, which is exactly this and rings once."""
    alarms = new_alarms(evidence)
    return len(alarms) == 1 and same_alarm(alarms[0], Alarm("", label, time))


def unfinished_alarms(evidence: Evidence, times: Collection[datetime.time]) -> list[str]:
    """Patterns for `allowed_side_effects`: an alarm may be saved at its time, and get the rest later."""
    alarms = new_alarms(evidence)
    is_on_the_way = len({alarm.time for alarm in alarms} & set(times)) == len(alarms)
    return [f"clock.alarms[{alarm.id}]" for alarm in alarms] if is_on_the_way else []


def unfinished_alarm(evidence: Evidence) -> list[str]:
    """The same, for the parameter `time`."""
    return unfinished_alarms(evidence, [evidence.params["time"]])


def _new_timer(evidence: Evidence) -> Timer | None:
    """The timer that the episode made, if it made just one, which is running and is `seconds` long."""
    timers = added(CLOCK.of(evidence.start).timers, CLOCK.of(evidence.state).timers)
    is_right = len(timers) == 1 and timers[0].seconds == evidence.params["seconds"] and timers[0].started_at
    return timers[0] if is_right else None


def timer_is_labelled(evidence: Evidence) -> bool:
    timer = _new_timer(evidence)
    return timer is not None and same_text(timer.label, evidence.params["label"])


LABELLED_TIMER = Checkpoint(_new_timer, 2, name="timer_is_running"), Checkpoint(timer_is_labelled)
