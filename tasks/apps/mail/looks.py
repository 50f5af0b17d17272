"""A step that reads a message, for tasks in any app."""

from typing import Any

from gui_gym.apps import Step, World, look
from gui_gym.apps.binding import bound_text
from gui_gym.tasks.apps.mail import MAIL


def read_mail(subject: Any, *texts: Any, sender: str = "") -> Step:
    """Open the newest message with this subject, from the `sender` if one is named, and show the `texts`."""

    def place(world: World, **params: Any) -> str:
        wanted, name = (bound_text(each, world, params) for each in (subject, sender))
        found = (each for each in MAIL.of(world).newest_first() if each.subject == wanted)
        return f"mail:/message/{next(each.id for each in found if name in ('', each.sender.name))}"

    return look(place, *texts)
