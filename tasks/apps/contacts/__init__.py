"""The address book."""

from gui_gym.apps import App
from gui_gym.tasks.apps.contacts.content import populate

CONTACTS = App(
    "contacts", version=1, populate=populate, parts=["functions", "phone", "skills", "tasks", "hard"]
)
