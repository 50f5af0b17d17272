"""Mail that tracker tasks start from."""

import datetime

from gui_gym.apps import World
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter


def deliver(state: World, sender: Person, subject: str, text: str, hours_ago: int) -> None:
    mailbox = MAIL.of(state)
    body = letter(state.t, mailbox.owner, text, sender)
    mailbox.receive(sender, subject, body, state.now - datetime.timedelta(hours=hours_ago))
