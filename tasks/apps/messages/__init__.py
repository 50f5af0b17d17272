"""Text messages."""

from gui_gym.apps import App
from gui_gym.tasks.apps.messages.content import populate

MESSAGES = App(
    "messages",
    version=1,
    populate=populate,
    parts=["functions", "phone", "skills", "tasks", "hard"],
    requires=["contacts", "dialer"],
    harmless=["messages.messages[*].read -> True"],
)
