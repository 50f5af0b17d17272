"""Postbox, the mail app."""

from gui_gym.apps import App
from gui_gym.tasks.apps.mail.content import populate

MAIL = App(
    "mail",
    version=1,
    populate=populate,
    parts=["functions", "phone", "site", "skills", "tasks", "hard"],
    # Marking a read message as unread is not looking.
    harmless=["mail.messages[*].read -> True"],
)
