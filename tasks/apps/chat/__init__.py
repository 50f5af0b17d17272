"""Pipit Chat, a messenger with groups and polls."""

from gui_gym.apps import App
from gui_gym.tasks.apps.chat.content import populate

CHAT = App(
    "chat",
    version=1,
    populate=populate,
    parts=["functions", "phone", "skills", "tasks", "hard"],
    requires=["contacts", "files"],
    harmless=["chat.chats[*].unread -> 0"],
)
