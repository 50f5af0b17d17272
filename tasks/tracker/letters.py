"""Mail that tracker tasks start from."""

import datetime

from gui_gym.apps import World
from gui_gym.tasks.mail.app import MAIL
from gui_gym.tasks.mail.content import letter
from gui_gym.tasks.people import Person


def deliver(state: World, sender: Person, subject: str, text: str, hours_ago: int) -> None:
    mailbox = MAIL.of(state)
    body = letter(state.t, mailbox.owner, text, sender)
    mailbox.receive(sender, subject, body, state.now - datetime.timedelta(hours=hours_ago))
