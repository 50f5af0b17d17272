"""Tasks in Pipit Chat."""

from gui_gym.tasks.apps.chat.tasks import phone_groups, phone_messages, phone_with_calendar

TASKS = [*phone_messages.TASKS, *phone_groups.TASKS, *phone_with_calendar.TASKS]
