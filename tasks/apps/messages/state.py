"""Text messages, which their numbers group into conversations."""

import datetime
from dataclasses import dataclass, field

from gui_gym.apps import new_id
from gui_gym.tasks.apps.contacts.numbers import canonical


@dataclass
class Message:
    id: str
    number: str  # of the other party
    body: str
    at: datetime.datetime
    sent: bool = False
    read: bool = True
    # The record stays, since deleting a message does not unsend it.
    deleted: bool = False

    set_by_app = ("at", "sent", "read")  # only a received text can be marked unread

    @property
    def thread(self) -> str:
        return canonical(self.number)


@dataclass
class Inbox:
    messages: dict[str, Message] = field(default_factory=dict)
    archived: dict[str, bool] = field(default_factory=dict)  # a set of threads, as keys that diff one by one

    def add(
        self, number: str, body: str, at: datetime.datetime, sent: bool = False, read: bool = True
    ) -> Message:
        """Other apps and tasks put messages in this way. One that is not `read` shows as a notification."""
        message = Message(new_id(self.messages, number, body), number, body, at, sent, read)
        self.messages[message.id] = message
        return message

    def kept(self) -> list[Message]:
        """Oldest first."""
        kept = (message for message in self.messages.values() if not message.deleted)
        return sorted(kept, key=lambda message: message.at)

    def exchanged_with(self, number: str) -> list[Message]:
        return [message for message in self.kept() if message.thread == canonical(number)]

    def threads(self) -> list[list[Message]]:
        """The messages of each conversation. The most recent conversation comes first."""
        grouped: dict[str, list[Message]] = {}
        for message in reversed(self.kept()):
            grouped.setdefault(message.thread, []).insert(0, message)
        return list(grouped.values())
