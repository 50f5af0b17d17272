"""Tasks in Messages."""

from gui_gym.tasks.apps.messages.tasks import phone_reading, phone_relaying, phone_sending, phone_tidying

TASKS = [*phone_sending.TASKS, *phone_relaying.TASKS, *phone_reading.TASKS, *phone_tidying.TASKS]
