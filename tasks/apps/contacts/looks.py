"""A step that reads a contact, for tasks in any app."""

from typing import Any

from gui_gym.apps import Step, World, look
from gui_gym.apps.binding import bound_text
from gui_gym.tasks.apps.contacts import CONTACTS


def look_up(name: str, *texts: Any) -> Step:
    """Open the contact of this `name`, which may be "{parameter}", and bring the `texts` into view."""

    def place(world: World, **params: Any) -> str:
        return f"contacts:/contact/{CONTACTS.of(world).named(bound_text(name, world, params)).id}"

    return look(place, *texts)
