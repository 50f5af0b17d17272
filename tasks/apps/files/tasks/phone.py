"""Tasks in Files."""

from gui_gym.tasks.apps.files.tasks import phone_across, phone_deleting, phone_filing, phone_reading

TASKS = [*phone_deleting.TASKS, *phone_filing.TASKS, *phone_reading.TASKS, *phone_across.TASKS]
