"""What checkpoints ask of the text messages, also those of tasks that cross apps."""

import datetime

from gui_gym import Evidence
from gui_gym.apps import World, added
from gui_gym.tasks.apps.contacts.evidence import reaches
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.messages.state import Message


def receive(state: World, number: str, body: str, minutes_ago: int = 20, read: bool = False) -> Message:
    """For a task's `setup`: a text arrives, and its conversation is in the inbox.

    Seeded texts are all more than 12 hours old. An unread one shows as a notification.
    """
    inbox = MESSAGES.of(state)
    message = inbox.add(number, body, state.now - datetime.timedelta(minutes=minutes_ago), read=read)
    inbox.archived.pop(message.thread, None)
    return message


def new_messages(evidence: Evidence) -> list[Message]:
    """All that the episode sent, also what it then deleted."""
    return added(MESSAGES.of(evidence.start).messages, MESSAGES.of(evidence.state).messages)


def new_message(evidence: Evidence, to: str, among: int = 1) -> Message | None:
    """The one text that the episode sent to a number or to a contact's name, if it is still on the phone.

    `among` is how many texts the whole task asks for. More than that is wrong.
    """
    sent = new_messages(evidence)
    theirs = [message for message in sent if reaches(evidence.start, message.number, to)]
    return theirs[0] if len(theirs) == 1 and len(sent) <= among and not theirs[0].deleted else None
