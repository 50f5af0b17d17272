"""Tasks in Clock."""

from gui_gym.tasks.clock import phone_across, phone_alarms, phone_timers

TASKS = [*phone_alarms.TASKS, *phone_timers.TASKS, *phone_across.TASKS]
