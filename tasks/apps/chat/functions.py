"""What a user can do in the messenger. Nothing that is sent can be taken back."""

from gui_gym.apps import World, people, require
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.state import ME, Chat, Message, Reaction
from gui_gym.tasks.apps.files import FILES

MAX_TEXT, MAX_NAME = 4000, 60


@CHAT.function
def list_chats(world: World, text: str = "") -> list[Chat]:
    """The chats with the text in their name: those in use, as the screen orders them, then other people."""
    messenger = CHAT.of(world)
    chats = {chat.id: chat for chat in messenger.listed()} | messenger.chats
    return [chat for chat in chats.values() if text.casefold() in chat.name.casefold()]


@CHAT.function
def read(world: World, chat_id: str) -> list[Message]:
    """A chat's messages, oldest first, which marks them as read. The user's own have an empty sender."""
    messenger = CHAT.of(world)
    messenger.chats[chat_id].unread = 0
    return messenger.history(chat_id)


@CHAT.function
def search_messages(world: World, text: str) -> list[Message]:
    """The messages in any chat that hold the text, newest first."""
    messages = CHAT.of(world).messages.values()
    found = (each for each in messages if text.casefold() in f"{each.text}\n{each.file_name}".casefold())
    return sorted(found, key=lambda message: message.at, reverse=True)


@CHAT.sensitive("sending")
def send(world: World, chat_id: str, text: str = "", file: str = "", reply_to: str = "") -> str:
    """Send up to 4,000 characters, the file at a path under /sdcard, or both. Returns the message's id.

    `reply_to` is the id of a message in this chat to quote.
    """
    messenger, t = CHAT.of(world), world.t
    _joined(world, chat_id)
    require(text or file, t("Type a message first."))
    require(len(text) <= MAX_TEXT, t("The message is too long."))
    is_here = not reply_to or messenger.messages[reply_to].chat_id == chat_id
    require(is_here, t("That message is in another chat."))
    file = file and _attachable(world, file)
    return messenger.add(chat_id, ME, text, world.now, file=file, reply_to=reply_to).id


@CHAT.sensitive("sending")
def forward(world: World, message_id: str, chat_ids: list[str]) -> None:
    """Pass a message on to other chats."""
    messenger = CHAT.of(world)
    message, chats = messenger.messages[message_id], [_joined(world, key) for key in dict.fromkeys(chat_ids)]
    require(chats, world.t("Choose a chat."))
    require(not message.options, world.t("A poll cannot be forwarded."))
    for chat in chats:
        messenger.add(chat.id, ME, message.text, world.now, file=message.file, forwarded=True)


@CHAT.function
def react(world: World, message_id: str, reaction: Reaction) -> None:
    """Set the user's reaction to a message. "like" is a thumbs-up, "love" a heart, and "none" removes it."""
    message = CHAT.of(world).messages[message_id]
    _joined(world, message.chat_id)
    message.my_reaction = reaction


@CHAT.function
def vote(world: World, message_id: str, option: str) -> None:
    """Vote for one of a poll's options, in place of any earlier vote. An empty option withdraws the vote."""
    poll = CHAT.of(world).messages[message_id]
    _joined(world, poll.chat_id)
    require(poll.options and option in ("", *poll.options), world.t("There is no such option."))
    poll.my_vote = option


@CHAT.function
def pin(world: World, chat_id: str, pinned: bool = True) -> None:
    """Keep a chat at the top of the list, or stop that."""
    CHAT.of(world).chats[chat_id].pinned = pinned


@CHAT.function
def mute(world: World, chat_id: str, muted: bool = True) -> None:
    """Turn a chat's notifications off, or on again."""
    CHAT.of(world).chats[chat_id].muted = muted


@CHAT.function
def create_group(world: World, name: str, members: list[str]) -> str:
    """Start a group with people, given by their full names. Its name takes 60 characters. Returns its id."""
    _require_name(world, name)
    _require_people(world, members)
    group = CHAT.of(world).add_chat(name, [], world.now)
    add_members(world, group.id, members)
    return group.id


@CHAT.function
def rename_group(world: World, chat_id: str, name: str) -> None:
    """Give a group another name, of up to 60 characters."""
    _require_name(world, name)
    group = _group(world, chat_id)
    if name != group.name:
        CHAT.of(world).announce(group, f"no longer {group.name}", undoes=f"no longer {name}")
    group.name = name


@CHAT.function
def add_members(world: World, chat_id: str, members: list[str]) -> None:
    """Add people to a group, by their full names."""
    _require_people(world, members)
    group = _group(world, chat_id)
    for member in sorted({*members} - {*group.members}):
        CHAT.of(world).announce(group, f"{member} was added", undoes=f"{member} was removed")
    group.members = sorted({*group.members, *members})


@CHAT.function
def remove_member(world: World, chat_id: str, member: str) -> None:
    """Remove someone from a group."""
    group = _group(world, chat_id)
    require(member in group.members, world.t("They are not in the group."))
    CHAT.of(world).announce(group, f"{member} was removed", undoes=f"{member} was added")
    group.members.remove(member)


@CHAT.function
def leave_group(world: World, chat_id: str) -> None:
    """Leave a group for good. Its messages can still be read."""
    _group(world, chat_id).left = True


def _attachable(world: World, path: str) -> str:
    """The path as the storage spells it."""
    store = FILES.of(world)
    file = store.find(path)
    require(not file.is_folder, world.t("A folder cannot be sent."))
    return store.path(file)


def _joined(world: World, chat_id: str) -> Chat:
    chat = CHAT.of(world).chats[chat_id]
    require(not chat.left, world.t("You have left this group."))
    return chat


def _group(world: World, chat_id: str) -> Chat:
    chat = _joined(world, chat_id)
    require(chat.is_group, world.t("This chat is not a group."))
    return chat


def _require_name(world: World, name: str) -> None:
    require(name, world.t("Name the group."))
    require(len(name) <= MAX_NAME, world.t("The name is too long."))


def _require_people(world: World, names: list[str]) -> None:
    require(names, world.t("Choose at least one person."))
    known = {person.name for person in people.everyone(world.t)}
    if world.t.is_hard:
        known |= {chat.name for chat in CHAT.of(world).chats.values() if not chat.is_group}
    require(known.issuperset(names), world.t("There is no one of that name."))
