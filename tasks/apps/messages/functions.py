"""What a user can do with their text messages."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from gui_gym.apps import World, require
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import canonical, is_number
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.messages.state import Message

MAX_LENGTH = 1600


@dataclass(frozen=True)
class Conversation:
    number: str
    name: str  # the contact's, or else the number
    last: Message
    unread: int


@MESSAGES.function
def conversations(world: World, archived: bool = False) -> list[Conversation]:
    """The conversations in the inbox or in the archive, most recent first, each with its last message."""
    inbox, known = MESSAGES.of(world), CONTACTS.of(world).by_number()
    return [
        Conversation(
            last.number,
            known[last.thread].name if last.thread in known else last.number,
            last,
            sum(not message.read for message in thread),
        )
        for thread in inbox.threads()
        if ((last := thread[-1]).thread in inbox.archived) == archived
    ]


@MESSAGES.function
def history(world: World, number: str) -> list[Message]:
    """The messages to and from a phone number, oldest first."""
    return MESSAGES.of(world).exchanged_with(number)


@MESSAGES.function
def search(world: World, text: str) -> list[Message]:
    """The messages that hold the text, archived ones too, newest first."""
    kept = reversed(MESSAGES.of(world).kept())
    return [message for message in kept if text.casefold() in message.body.casefold()]


@MESSAGES.sensitive("sending")
def send(world: World, number: Annotated[str, Field(max_length=40)], body: str) -> str:
    """Send a text of up to 1,600 characters to a phone number. This cannot be undone. Returns its id."""
    t = world.t
    require(is_number(number), t("That is not a phone number."))
    require(body, t("The message is empty."))
    require(len(body) <= MAX_LENGTH, t("The message is too long."))
    require(world.system.has_signal, t("Not sent: airplane mode is on."))
    return MESSAGES.of(world).add(number, body, world.now, sent=True).id


@MESSAGES.function
def mark_read(world: World, number: str, read: bool = True) -> None:
    """Mark a conversation as read, or the last message received in it as unread."""
    received = [message for message in _existing(world, number) if not message.sent]
    for message in received if read else received[-1:]:
        message.read = read


@MESSAGES.function
def archive(world: World, number: str, archived: bool = True) -> None:
    """Move a conversation to the archive, or back."""
    inbox, thread = MESSAGES.of(world), _existing(world, number)[0].thread
    if archived:
        inbox.archived[thread] = True
    else:
        inbox.archived.pop(thread, None)


@MESSAGES.function
def delete_message(world: World, message_id: str) -> None:
    """Delete one message from this phone for good."""
    {message.id: message for message in MESSAGES.of(world).kept()}[message_id].deleted = True


@MESSAGES.function
def delete_conversation(world: World, number: str) -> None:
    """Delete all messages to and from a phone number for good."""
    for message in _existing(world, number):
        message.deleted = True


def is_archived(world: World, number: str) -> bool:
    return canonical(number) in MESSAGES.of(world).archived


def _existing(world: World, number: str) -> list[Message]:
    messages = history(world, number)
    require(messages, world.t("There is no conversation with that number."))
    return messages
