"""Events, invitations and birthdays."""

from gui_gym.apps import App
from gui_gym.tasks.apps.calendar.content import populate

CALENDAR = App(
    "calendar",
    version=1,
    populate=populate,
    parts=["functions", "phone", "site", "skills", "tasks", "hard"],
    requires=["contacts"],
)
