"""Tasks in Clock."""

from gui_gym.tasks.apps.clock.tasks import phone_across, phone_alarms, phone_timers

TASKS = [*phone_alarms.TASKS, *phone_timers.TASKS, *phone_across.TASKS]
