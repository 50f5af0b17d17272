"""What generated tasks may ask of Pipit Chat."""

from collections.abc import Callable
from functools import partial

from gui_gym import Locale
from gui_gym.apps import Option, Skill, Words, World, _, ignored, same_text, skill
from gui_gym.apps.people import everyone
from gui_gym.tasks.apps.chat import CHAT, functions
from gui_gym.tasks.apps.chat.kinds import MESSAGE, PIPIT_CHAT, POLL_OPTION, poll_in
from gui_gym.tasks.apps.chat.state import ME, Chat, Message
from gui_gym.tasks.apps.contacts.skills import CONTACT
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.messages.skills import REPLIES, TEXTS

_ANNOUNCEMENTS = (
    _("I am away next week"),
    _("Does Friday work for everyone?"),
    _("Start without me, I will be late"),
    _("Thanks, everyone"),
    _("What time are we meeting?"),
)
_GROUP_NAMES = _("Saturday lunch"), _("Birthday planning"), _("Quiz team"), _("Badminton"), _("Spring trip")
_NEW_NAMES = (_("The regulars"), _("Dream team"), _("Our crew"))


def _is_on_pipit(contact: Contact, t: Locale) -> bool:
    return any(person.name == contact.name for person in everyone(t))


def _is_joined(chat: Chat) -> bool:
    return chat.is_group and not chat.left


def _is_unused(world: World, name: str) -> bool:
    return not any(same_text(chat.name, name) for chat in CHAT.of(world).chats.values())


def _is_answerable(chat: Chat, message: Message) -> bool:
    return not chat.left and message.sender != ME and not message.options


def _switch(name: str, function: Callable[..., None], says: str, **wanted: bool) -> Skill:
    def differs(chat: Chat) -> bool:
        return any(getattr(chat, flag) != is_on for flag, is_on in wanted.items())

    return skill(name, function, says, chat=PIPIT_CHAT, arguments=wanted, when=differs)


chat_skill = partial(skill, chat=PIPIT_CHAT)
MESSAGE_CONTACT = skill(
    "chat.message",
    functions.send,
    _("message {contact} {text} on Pipit Chat"),
    _("send {contact} a direct message on Pipit Chat saying {text}"),
    contact=CONTACT,
    text=Words(TEXTS, is_message=True),
    arguments=lambda world, contact: {"chat_id": CHAT.of(world).named(contact.name).id},
    when=_is_on_pipit,
    effect="uses",
)
POST = chat_skill(
    "chat.post",
    functions.send,
    _("post {text} in {chat}[ on Pipit Chat]"),
    _("send {text} to {chat}[ on Pipit Chat]"),
    text=Words(_ANNOUNCEMENTS, is_message=True),
    when=_is_joined,
    effect="uses",
)
QUOTE = chat_skill(
    "chat.quote",
    functions.send,
    _("quote {message} in {chat}[ on Pipit Chat] with the reply {text}"),
    message=MESSAGE,
    text=Words(REPLIES, is_message=True),
    arguments=lambda message: {"reply_to": message.id},
    when=_is_answerable,
    effect="uses",
)
FORWARD = chat_skill(
    "chat.forward",
    functions.forward,
    _("forward {message} from {chat} to {contact} on Pipit Chat"),
    message=MESSAGE,
    contact=CONTACT,
    arguments=lambda world, contact: {"chat_ids": [CHAT.of(world).named(contact.name).id]},
    when=lambda chat, message, contact, t: (
        chat.is_group
        and _is_answerable(chat, message)
        and _is_on_pipit(contact, t)
        and contact.name not in chat.members
    ),
    effect="ends",
    folds={"forwarded": ignored},
    budget=24,
)
REACT = chat_skill(
    "chat.react",
    functions.react,
    _("react with {reaction} to {message} in {chat}[ on Pipit Chat]"),
    message=MESSAGE,
    reaction=Option({"like": _("a thumbs-up"), "love": _("a heart"), "laugh": _("a laugh")}),
    when=lambda chat, message: _is_answerable(chat, message) and message.my_reaction == "none",
)
VOTE = chat_skill(
    "chat.vote",
    functions.vote,
    _("vote for {option} in the poll in {chat}[ on Pipit Chat]"),
    option=POLL_OPTION,
    arguments=lambda world, chat, option: {
        "message_id": (poll := poll_in(world, chat)) and poll.id,
        "option": option,
    },
    when=_is_joined,
)
PIN = _switch("chat.pin", functions.pin, _("pin {chat}[ on Pipit Chat]"), pinned=True)
UNPIN = _switch("chat.unpin", functions.pin, _("unpin {chat}[ on Pipit Chat]"), pinned=False)
MUTE = _switch("chat.mute", functions.mute, _("mute {chat}[ on Pipit Chat]"), muted=True)
UNMUTE = _switch("chat.unmute", functions.mute, _("unmute {chat}[ on Pipit Chat]"), muted=False)
CREATE_GROUP = skill(
    "chat.create-group",
    functions.create_group,
    _("start a Pipit Chat group called {name} with {first} and {second}"),
    name=Words(_GROUP_NAMES),
    first=CONTACT,
    second=CONTACT,
    arguments=lambda first, second: {"members": [first.name, second.name]},
    when=lambda world, name, first, second, t: (
        first != second and _is_on_pipit(first, t) and _is_on_pipit(second, t) and _is_unused(world, name)
    ),
    makes=PIPIT_CHAT,
    names="name",
    budget=28,
)
RENAME_GROUP = chat_skill(
    "chat.rename-group",
    functions.rename_group,
    _("rename {chat}[ on Pipit Chat] to {name}"),
    name=Words(_NEW_NAMES),
    when=lambda world, chat, name: _is_joined(chat) and _is_unused(world, name),
    names="name",
)
ADD_MEMBER = chat_skill(
    "chat.add-member",
    functions.add_members,
    _("add {contact} to {chat}[ on Pipit Chat]"),
    contact=CONTACT,
    arguments=lambda contact: {"members": [contact.name]},
    when=lambda chat, contact, t: (
        _is_joined(chat) and _is_on_pipit(contact, t) and contact.name not in chat.members
    ),
)
REMOVE_MEMBER = chat_skill(
    "chat.remove-member",
    functions.remove_member,
    _("remove {contact} from {chat}[ on Pipit Chat]"),
    contact=CONTACT,
    arguments=lambda contact: {"member": contact.name},
    # Not from a group that was only just started.
    when=lambda chat, contact: _is_joined(chat) and contact.name in chat.members and len(chat.members) > 3,
)
LEAVE_GROUP = chat_skill(
    "chat.leave-group",
    functions.leave_group,
    _("leave {chat}[ on Pipit Chat]"),
    when=_is_joined,
    effect="removes",
)
