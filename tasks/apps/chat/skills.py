"""What generated tasks may ask of Pipit Chat."""

from gui_gym import Locale
from gui_gym.apps import Moves, Option, Skill, Words, World, _, ignored, same_text, skill
from gui_gym.apps.people import everyone
from gui_gym.apps.values import Pair
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.chat import CHAT, functions, moves
from gui_gym.tasks.apps.chat.kinds import MESSAGE, PIPIT_CHAT, POLL_OPTION, poll_in
from gui_gym.tasks.apps.chat.state import ME, Chat, Message
from gui_gym.tasks.apps.contacts.skills import CONTACT
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.messages.skills import REPLIES, TEXTS

ANNOUNCEMENTS = (
    ("I am away next week", "我下周不在"),
    ("Does Friday work for everyone?", "周五大家都方便吗？"),
    ("Start without me, I will be late", "你们先开始，我晚点到"),
    ("Thanks, everyone", "谢谢大家"),
    ("What time are we meeting?", "我们几点碰头？"),
)
GROUP_NAMES = (
    *(("Saturday lunch", "周六饭局"), ("Birthday planning", "生日筹备")),
    *(("Quiz team", "答题小队"), ("Badminton", "羽毛球搭子"), ("Spring trip", "春游小分队")),
)
_NEW_NAMES = (("The regulars", "老伙计们"), ("Dream team", "梦之队"), ("Our crew", "自己人"))
_REACTIONS = {"like": ("Thumbs up", "点赞"), "love": ("Heart", "爱心"), "laugh": ("Laugh", "大笑")}
_MUTE, _PIN = ("Mute", "消息免打扰"), ("Pin", "置顶")


def _is_on_pipit(contact: Contact, t: Locale) -> bool:
    return any(person.name == contact.name for person in everyone(t))


def _is_joined(chat: Chat) -> bool:
    return chat.is_group and not chat.left


def _is_unused(world: World, name: str) -> bool:
    return not any(same_text(chat.name, name) for chat in CHAT.of(world).chats.values())


def _is_answerable(chat: Chat, message: Message) -> bool:
    return not chat.left and message.sender != ME and not message.options


def _on_info(screen: PhoneScreen, t: Locale, inner: Moves) -> Moves:
    """From the chat's page, and back to it."""
    yield from screen.click(t("Chat info"))
    yield from inner
    yield from screen.click(t("Navigate up"))


def _click_each(screen: PhoneScreen, *names: str) -> Moves:
    for name in names:
        yield from screen.click(name)


def _from_sheet(screen: PhoneScreen, message: Message, choice: str) -> Moves:
    yield from screen.hold(message.preview)
    yield from screen.click(choice)


def _quote(screen: PhoneScreen, t: Locale, message: Message, text: str) -> Moves:
    yield from _from_sheet(screen, message, t("Reply"))
    yield from moves.say(screen, t, text)


def _forward(screen: PhoneScreen, t: Locale, message: Message, contact: Contact) -> Moves:
    yield from _from_sheet(screen, message, t("Forward"))
    yield from moves.send_to(screen, t, contact.name)


def _rename(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from screen.click(t("Rename group"))
    yield from screen.fill(t("Group name"), f"{name}\n")


def _switch(verb: str, flag: str, label: Pair, says: Pair) -> Skill:
    is_on = not verb.startswith("un")
    return skill(
        f"chat.{verb}",
        getattr(functions, verb.removeprefix("un")),
        says,
        chat=PIPIT_CHAT,
        arguments={flag: is_on},
        when=lambda chat: getattr(chat, flag) != is_on,
    )


MESSAGE_IT = skill(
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
POST = skill(
    "chat.post",
    functions.send,
    _("post {text} in {chat}[ on Pipit Chat]"),
    _("send {text} to {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    text=Words(ANNOUNCEMENTS, is_message=True),
    when=_is_joined,
    effect="uses",
)
QUOTE = skill(
    "chat.quote",
    functions.send,
    _("quote {message} in {chat}[ on Pipit Chat] with the reply {text}"),
    chat=PIPIT_CHAT,
    message=MESSAGE,
    text=Words(REPLIES, is_message=True),
    arguments=lambda message: {"reply_to": message.id},
    when=_is_answerable,
    effect="uses",
)
FORWARD = skill(
    "chat.forward",
    functions.forward,
    _("forward {message} from {chat} to {contact} on Pipit Chat"),
    chat=PIPIT_CHAT,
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
REACT = skill(
    "chat.react",
    functions.react,
    _("react with {reaction} to {message} in {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    message=MESSAGE,
    reaction=Option(
        {"like": ("a thumbs-up", "点赞"), "love": ("a heart", "爱心"), "laugh": ("a laugh", "大笑")}
    ),
    when=lambda chat, message: _is_answerable(chat, message) and message.my_reaction == "none",
)
VOTE = skill(
    "chat.vote",
    functions.vote,
    _("vote for {option} in the poll in {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    option=POLL_OPTION,
    arguments=lambda world, chat, option: {
        "message_id": (poll := poll_in(world, chat)) and poll.id,
        "option": option,
    },
    when=_is_joined,
)
SKILLS_6 = [_switch("pin", "pinned", _PIN, ("pin {chat}[ on Pipit Chat]", "[在啾啾聊天里]置顶{chat}"))]
SKILLS_7 = [
    _switch("unpin", "pinned", _PIN, ("unpin {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{chat}取消置顶"))
]
SKILLS_8 = [
    _switch("mute", "muted", _MUTE, ("mute {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{chat}设为消息免打扰"))
]
SKILLS_9 = [
    _switch(
        "unmute", "muted", _MUTE, ("unmute {chat}[ on Pipit Chat]", "[在啾啾聊天里]关闭{chat}的消息免打扰")
    )
]
CREATE_GROUP = skill(
    "chat.create-group",
    functions.create_group,
    _("start a Pipit Chat group called {name} with {first} and {second}"),
    name=Words(GROUP_NAMES),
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
RENAME_GROUP = skill(
    "chat.rename-group",
    functions.rename_group,
    _("rename {chat}[ on Pipit Chat] to {name}"),
    chat=PIPIT_CHAT,
    name=Words(_NEW_NAMES),
    when=lambda world, chat, name: _is_joined(chat) and _is_unused(world, name),
    names="name",
)
ADD_MEMBER = skill(
    "chat.add-member",
    functions.add_members,
    _("add {contact} to {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    contact=CONTACT,
    arguments=lambda contact: {"members": [contact.name]},
    when=lambda chat, contact, t: (
        _is_joined(chat) and _is_on_pipit(contact, t) and contact.name not in chat.members
    ),
)
REMOVE_MEMBER = skill(
    "chat.remove-member",
    functions.remove_member,
    _("remove {contact} from {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    contact=CONTACT,
    # Not from a group that was only just started.
    arguments=lambda contact: {"member": contact.name},
    when=lambda chat, contact: _is_joined(chat) and contact.name in chat.members and len(chat.members) > 3,
)
LEAVE_GROUP = skill(
    "chat.leave-group",
    functions.leave_group,
    _("leave {chat}[ on Pipit Chat]"),
    chat=PIPIT_CHAT,
    when=_is_joined,
    effect="removes",
)
