"""Tasks in Calendar."""

from gui_gym.tasks.apps.calendar.tasks import (
    phone_changing,
    phone_long,
    phone_meetings,
    phone_planning,
    phone_with_chat,
)

TASKS = [
    *phone_planning.TASKS,
    *phone_changing.TASKS,
    *phone_meetings.TASKS,
    *phone_with_chat.TASKS,
    *phone_long.TASKS,
]
