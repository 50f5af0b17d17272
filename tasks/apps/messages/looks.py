"""A step that reads a conversation, for tasks in any app."""

from typing import Any

from gui_gym.apps import Step, World, look
from gui_gym.apps.binding import bound_text
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import is_number


def read_texts(sender: str, *texts: Any) -> Step:
    """Open a conversation and bring the `texts` into view. `sender` gives a contact's name or a number."""

    def place(world: World, **params: Any) -> str:
        who = bound_text(sender, world, params)
        return f"messages:/chat/{who if is_number(who) else CONTACTS.of(world).named(who).number}"

    return look(place, *texts)
