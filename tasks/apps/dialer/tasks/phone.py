"""Tasks in the Phone app."""

from gui_gym.tasks.apps.dialer.tasks import phone_calling, phone_voicemail

TASKS = [*phone_calling.TASKS, *phone_voicemail.TASKS]
