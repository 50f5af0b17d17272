"""A step that reads a chat, for tasks in any app."""

from typing import Any

from gui_gym.apps import Step, World, look
from gui_gym.apps.binding import bound_text
from gui_gym.tasks.apps.chat import CHAT


def read_chat(name: str, *texts: Any) -> Step:
    """Open the chat of this `name`, which may be "{parameter}", and bring the `texts` into view."""

    def place(world: World, **params: Any) -> str:
        return f"chat:/chat/{CHAT.of(world).named(bound_text(name, world, params)).id}"

    return look(place, *texts)
