"""Chats and their messages. People are known by name."""

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal

from gui_gym.apps import new_id

Reaction = Literal["none", "like", "love", "laugh", "sad", "celebrate"]

ME = ""


@dataclass
class Message:
    """One with `options` is a poll, and its text is the question."""

    id: str
    chat_id: str
    sender: str  # `ME` for the user
    text: str
    at: datetime.datetime
    file: str = ""  # the path that it was attached from
    reply_to: str = ""
    forwarded: bool = False
    reactions: dict[str, Reaction] = field(default_factory=dict)  # other people's
    my_reaction: Reaction = "none"
    options: list[str] = field(default_factory=list)
    votes: dict[str, str] = field(default_factory=dict)  # other people's
    my_vote: str = ""

    # The user cannot start a poll, so a message of theirs has no options and no votes.
    set_by_app = ("sender", "at", "forwarded", "reactions", "options", "votes", "my_vote")

    @property
    def file_name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def preview(self) -> str:
        return self.text or self.file_name

    def voters(self, option: str) -> list[str]:
        return [name for name, chosen in self.votes.items() if chosen == option]


@dataclass
class Chat:
    """There is one for each person from the start, which the screen lists once it has a message."""

    id: str
    name: str
    members: list[str]  # sorted, and without the user
    created_at: datetime.datetime | None = None  # of a group
    unread: int = 0
    pinned: bool = False
    muted: bool = False
    left: bool = False

    set_by_app = ("created_at", "unread")

    @property
    def is_group(self) -> bool:
        return self.created_at is not None


@dataclass
class Messenger:
    chats: dict[str, Chat] = field(default_factory=dict)
    messages: dict[str, Message] = field(default_factory=dict)
    # A group's members are told of each change, so one that is taken back has still been seen.
    announced: set[tuple[str, str]] = field(default_factory=set, compare=False)
    taken_back: list[str] = field(default_factory=list)

    def announce(self, group: Chat, news: str, undoes: str) -> None:
        """`undoes` is the news that this reverses. Until its first message, a group is only a draft."""
        if (group.id, undoes) in self.announced and self.history(group.id):
            self.taken_back.append(undoes)
        self.announced.add((group.id, news))

    def add_chat(self, name: str, members: list[str], created_at: datetime.datetime | None = None) -> Chat:
        chat = Chat(new_id(self.chats, name), name, sorted(set(members)), created_at)
        self.chats[chat.id] = chat
        return chat

    def add(self, chat_id: str, sender: str, text: str, at: datetime.datetime, **fields: Any) -> Message:
        """Other apps and tasks put messages in this way. `fields` are those of `Message`."""
        message = Message(new_id(self.messages, chat_id, text), chat_id, sender, text, at, **fields)
        self.messages[message.id] = message
        return message

    def receive(self, name: str, lines: list[tuple[str, str]], now: datetime.datetime) -> list[Message]:
        """Put (sender, text) at the end of the chat of that name, unread, over the last few minutes."""
        chat, since = self.named(name), now - datetime.timedelta(minutes=len(lines))
        chat.unread += len(lines)
        return [
            self.add(chat.id, sender, text, since + datetime.timedelta(minutes=index))
            for index, (sender, text) in enumerate(lines)
        ]

    def named(self, name: str) -> Chat:
        return {chat.name: chat for chat in reversed(self.chats.values())}[name]

    def groups(self) -> list[Chat]:
        return [chat for chat in self.chats.values() if chat.is_group]

    def history(self, chat_id: str) -> list[Message]:
        messages = (message for message in self.messages.values() if message.chat_id == chat_id)
        return sorted(messages, key=lambda message: message.at)

    def latest(self) -> dict[str, Message]:
        """Each chat's last message."""
        return {each.chat_id: each for each in sorted(self.messages.values(), key=lambda each: each.at)}

    def listed(self) -> list[Chat]:
        """In the order of the screen: pinned chats, then the most recent."""
        active = {chat.id: chat.created_at for chat in self.chats.values() if chat.created_at}
        active |= {key: message.at for key, message in self.latest().items()}
        chats = (chat for chat in self.chats.values() if chat.id in active)
        return sorted(chats, key=lambda chat: (chat.pinned, active[chat.id]), reverse=True)
