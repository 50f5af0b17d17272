"""Tasks in Contacts."""

from gui_gym.tasks.apps.contacts.tasks import phone_editing, phone_finding

TASKS = [*phone_editing.TASKS, *phone_finding.TASKS]
