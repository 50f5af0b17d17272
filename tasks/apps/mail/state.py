"""A mailbox."""

import copy
import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import new_id
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.files.state import File

Folder = Literal["inbox", "sent", "drafts", "archive", "spam", "trash"]


@dataclass
class Message:
    id: str
    sender: Person
    to: list[str]
    subject: str
    body: str
    at: datetime.datetime
    folder: Folder = "inbox"
    cc: list[str] = field(default_factory=list)
    read: bool = False
    starred: bool = False
    labels: list[str] = field(default_factory=list)
    reply_to: str = ""
    forward_of: str = ""
    home: Folder = "inbox"  # where it started: the inbox, sent or drafts

    @property
    def set_by_app(self) -> tuple[str, ...]:
        """Nobody chooses the words of a message that arrives, such as a shop's confirmation."""
        written = ("to", "cc", "subject", "body", "reply_to", "forward_of") if self.home == "inbox" else ()
        return ("sender", "at", "home", *written)


@dataclass
class Attachment:
    """Only the phone has them. `file` is a copy, which stays as it is whatever becomes of the original."""

    id: str
    message_id: str
    file: File


@dataclass
class Contact:
    id: str
    name: str
    email: str
    phone: str = ""


@dataclass
class Label:
    id: str
    name: str


@dataclass
class Settings:
    signature: str = ""
    away: bool = False
    away_until: datetime.date | None = None
    away_message: str = ""


@dataclass
class Mailbox:
    owner: Person
    messages: dict[str, Message] = field(default_factory=dict)
    contacts: dict[str, Contact] = field(default_factory=dict)
    labels: dict[str, Label] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    # Deleting the copy of a sent message does not take it back, so its id stays as a change to the state.
    sent_and_deleted: list[str] = field(default_factory=list)
    attachments: dict[str, Attachment] = field(default_factory=dict)

    def receive(self, sender: Person, subject: str, body: str, at: datetime.datetime) -> Message:
        """Put an unread message in the inbox. Other apps and tasks send mail this way."""
        message = Message(new_id(self.messages, subject, at), sender, [self.owner.email], subject, body, at)
        self.messages[message.id] = message
        return message

    def attach(self, message_id: str, file: File) -> Attachment:
        attachment = Attachment(
            new_id(self.attachments, message_id, file.name), message_id, copy.deepcopy(file)
        )
        self.attachments[attachment.id] = attachment
        return attachment

    def detach(self, message_id: str) -> None:
        for attachment in self.attached(message_id):
            del self.attachments[attachment.id]

    def attached(self, message_id: str) -> list[Attachment]:
        return [each for each in self.attachments.values() if each.message_id == message_id]

    def carried(self, message_id: str) -> list[Attachment]:
        """A message's own attachments, and those of what it forwards."""
        chain: list[str] = []
        while message_id in self.messages and message_id not in chain:
            chain.append(message_id)
            message_id = self.messages[message_id].forward_of
        return [attachment for key in chain for attachment in self.attached(key)]

    def newest_first(self, folder: str | None = None) -> list[Message]:
        chosen = [message for message in self.messages.values() if folder in (None, message.folder)]
        return sorted(chosen, key=lambda message: message.at)[::-1]
