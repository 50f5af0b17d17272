"""Tasks in Mail on the phone."""

from gui_gym.tasks.apps.mail.tasks import phone_attachments, phone_inbox, phone_writing

TASKS = [*phone_inbox.TASKS, *phone_writing.TASKS, *phone_attachments.TASKS]
