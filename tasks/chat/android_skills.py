"""What generated tasks may ask of Pipit Chat."""

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.chat import moves
from gui_gym.tasks.chat.app import CHAT
from gui_gym.tasks.chat.kinds import MESSAGE, PIPIT_CHAT, POLL_OPTION, poll_in
from gui_gym.tasks.chat.state import ME, Chat, Message
from gui_gym.tasks.contacts.android_skills import CONTACT
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.generated.skill import Skill, ignored
from gui_gym.tasks.generated.values import Option, Pair, Words
from gui_gym.tasks.messages.android_skills import REPLIES, TEXTS
from gui_gym.tasks.people import everyone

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
    yield from screen.click(t("Chat info", "聊天信息"))
    yield from inner
    yield from screen.click(t("Navigate up", "向上导航"))


def _click_each(screen: PhoneScreen, *names: str) -> Moves:
    for name in names:
        yield from screen.click(name)


def _from_sheet(screen: PhoneScreen, message: Message, choice: str) -> Moves:
    yield from screen.hold(message.preview)
    yield from screen.click(choice)


def _quote(screen: PhoneScreen, t: Locale, message: Message, text: str) -> Moves:
    yield from _from_sheet(screen, message, t("Reply", "回复"))
    yield from moves.say(screen, t, text)


def _forward(screen: PhoneScreen, t: Locale, message: Message, contact: Contact) -> Moves:
    yield from _from_sheet(screen, message, t("Forward", "转发"))
    yield from moves.send_to(screen, t, contact.name)


def _rename(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from screen.click(t("Rename group", "修改群名称"))
    yield from screen.fill(t("Group name", "群名称"), f"{name}\n")


def _switch(verb: str, flag: str, label: Pair, says: Pair) -> Skill:
    is_on = not verb.startswith("un")
    return Skill(
        f"chat.{verb}",
        f"chat_{verb.removeprefix('un')}",
        {"chat": PIPIT_CHAT},
        [says],
        lambda screen, t: _on_info(screen, t, screen.click(t(*label), role="switch")),
        arguments={flag: is_on},
        when=lambda chat: getattr(chat, flag) != is_on,
        stays=True,
    )


SKILLS = [
    Skill(
        "chat.message",
        "chat_send",
        {"contact": CONTACT, "text": Words(TEXTS, message_field="text")},
        [
            ("message {contact} {text} on Pipit Chat", "在啾啾聊天上私信{contact}说{text}"),
            (
                "send {contact} a direct message on Pipit Chat saying {text}",
                "用啾啾聊天给{contact}发消息：{text}",
            ),
        ],
        lambda screen, t, contact, text: moves.send(screen, t, contact.name, text),
        arguments=lambda world, contact: {"chat_id": CHAT.of(world).named(contact.name).id},
        when=_is_on_pipit,
        effect="uses",
        opens=False,
    ),
    Skill(
        "chat.post",
        "chat_send",
        {"chat": PIPIT_CHAT, "text": Words(ANNOUNCEMENTS, message_field="text")},
        [
            ("post {text} in {chat}[ on Pipit Chat]", "[用啾啾聊天]在{chat}里发一条消息：{text}"),
            ("send {text} to {chat}[ on Pipit Chat]", "[用啾啾聊天]在{chat}里说{text}"),
        ],
        lambda screen, t, text: moves.say(screen, t, text),
        when=_is_joined,
        effect="uses",
        stays=True,
    ),
    Skill(
        "chat.quote",
        "chat_send",
        {"chat": PIPIT_CHAT, "message": MESSAGE, "text": Words(REPLIES, message_field="text")},
        [
            (
                "quote {message} in {chat}[ on Pipit Chat] with the reply {text}",
                "[用啾啾聊天]在{chat}里引用{message}，回复{text}",
            )
        ],
        _quote,
        arguments=lambda message: {"reply_to": message.id},
        when=_is_answerable,
        effect="uses",
        stays=True,
    ),
    Skill(
        "chat.forward",
        "chat_forward",
        {"chat": PIPIT_CHAT, "message": MESSAGE, "contact": CONTACT},
        [
            (
                "forward {message} from {chat} to {contact} on Pipit Chat",
                "用啾啾聊天把{chat}里的{message}转发给{contact}",
            )
        ],
        _forward,
        arguments=lambda world, contact: {"chat_ids": [CHAT.of(world).named(contact.name).id]},
        when=lambda chat, message, contact, t: (
            chat.is_group
            and _is_answerable(chat, message)
            and _is_on_pipit(contact, t)
            and contact.name not in chat.members
        ),
        effect="ends",  # after it, "that chat" could be either of two
        folds={"forwarded": ignored},  # sharing it delivers the same message
        budget=24,
    ),
    Skill(
        "chat.react",
        "chat_react",
        {
            "chat": PIPIT_CHAT,
            "message": MESSAGE,
            "reaction": Option(
                {"like": ("a thumbs-up", "点赞"), "love": ("a heart", "爱心"), "laugh": ("a laugh", "大笑")}
            ),
        },
        [
            (
                "react with {reaction} to {message} in {chat}[ on Pipit Chat]",
                "[用啾啾聊天]给{chat}里的{message}加一个“{reaction}”表情回应",
            )
        ],
        lambda screen, t, message, reaction: _from_sheet(screen, message, t(*_REACTIONS[reaction])),
        when=lambda chat, message: _is_answerable(chat, message) and message.my_reaction == "none",
        stays=True,
    ),
    Skill(
        "chat.vote",
        "chat_vote",
        {"chat": PIPIT_CHAT, "option": POLL_OPTION},
        [
            (
                "vote for {option} in the poll in {chat}[ on Pipit Chat]",
                "[用啾啾聊天]在{chat}里的投票中选{option}",
            )
        ],
        lambda screen, option: screen.click(option, role="radio"),
        arguments=lambda world, chat, option: {
            "message_id": (poll := poll_in(world, chat)) and poll.id,
            "option": option,
        },
        when=_is_joined,
        stays=True,
    ),
    _switch("pin", "pinned", _PIN, ("pin {chat}[ on Pipit Chat]", "[在啾啾聊天里]置顶{chat}")),
    _switch("unpin", "pinned", _PIN, ("unpin {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{chat}取消置顶")),
    _switch("mute", "muted", _MUTE, ("mute {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{chat}设为消息免打扰")),
    _switch(
        "unmute", "muted", _MUTE, ("unmute {chat}[ on Pipit Chat]", "[在啾啾聊天里]关闭{chat}的消息免打扰")
    ),
    Skill(
        "chat.create-group",
        "chat_create_group",
        {"name": Words(GROUP_NAMES), "first": CONTACT, "second": CONTACT},
        [
            (
                "start a Pipit Chat group called {name} with {first} and {second}",
                "在啾啾聊天里建一个名为{name}的群，把{first}和{second}拉进来",
            )
        ],
        lambda screen, t, name, first, second: moves.create_group(screen, t, name, [first.name, second.name]),
        arguments=lambda first, second: {"members": [first.name, second.name]},
        when=lambda world, name, first, second, t: (
            first != second and _is_on_pipit(first, t) and _is_on_pipit(second, t) and _is_unused(world, name)
        ),
        makes=PIPIT_CHAT,
        names="name",
        stays=True,
        budget=28,
    ),
    Skill(
        "chat.rename-group",
        "chat_rename_group",
        {"chat": PIPIT_CHAT, "name": Words(_NEW_NAMES)},
        [("rename {chat}[ on Pipit Chat] to {name}", "[在啾啾聊天里]把{chat}改名为{name}")],
        lambda screen, t, name: _on_info(screen, t, _rename(screen, t, name)),
        when=lambda world, chat, name: _is_joined(chat) and _is_unused(world, name),
        names="name",
        stays=True,
    ),
    Skill(
        "chat.add-member",
        "chat_add_members",
        {"chat": PIPIT_CHAT, "contact": CONTACT},
        [("add {contact} to {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{contact}拉进{chat}")],
        lambda screen, t, contact: _on_info(screen, t, moves.add_member(screen, t, contact.name)),
        arguments=lambda contact: {"members": [contact.name]},
        when=lambda chat, contact, t: (
            _is_joined(chat) and _is_on_pipit(contact, t) and contact.name not in chat.members
        ),
        stays=True,
    ),
    Skill(
        "chat.remove-member",
        "chat_remove_member",
        {"chat": PIPIT_CHAT, "contact": CONTACT},
        [("remove {contact} from {chat}[ on Pipit Chat]", "[在啾啾聊天里]把{contact}移出{chat}")],
        lambda screen, t, contact: _on_info(
            screen, t, _click_each(screen, contact.name, t("Remove from group", "移出群聊"))
        ),
        arguments=lambda contact: {"member": contact.name},
        # Not from a group that was only just started.
        when=lambda chat, contact: (
            _is_joined(chat) and contact.name in chat.members and len(chat.members) > 3
        ),
        stays=True,
    ),
    Skill(
        "chat.leave-group",
        "chat_leave_group",
        {"chat": PIPIT_CHAT},
        [("leave {chat}[ on Pipit Chat]", "[在啾啾聊天里]退出{chat}")],
        lambda screen, t: _click_each(
            screen, t("Chat info", "聊天信息"), t("Leave group", "退出群聊"), t("Leave", "退出")
        ),
        when=_is_joined,
        effect="removes",
    ),
]
