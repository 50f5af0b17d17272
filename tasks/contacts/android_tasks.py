"""Tasks in Contacts."""

from gui_gym.tasks.contacts import phone_editing, phone_finding

TASKS = [*phone_editing.TASKS, *phone_finding.TASKS]
