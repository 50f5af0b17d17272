"""What generated tasks may ask of Messages."""

from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts.android_skills import CONTACT, NUMBER
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.dialer.android_skills import is_reachable
from gui_gym.tasks.generated.skill import Skill, dialled
from gui_gym.tasks.generated.values import Group, Kind, Pair, Words
from gui_gym.tasks.messages import moves
from gui_gym.tasks.messages.app import MESSAGES, conversations
from gui_gym.tasks.messages.content import CODE_SENDERS
from gui_gym.tasks.messages.state import Message

TEXTS = (
    ("Running ten minutes late", "我晚到十分钟"),
    ("Call me when you get a chance", "有空给我回个电话"),
    ("Are you free on Saturday?", "周六有空吗？"),
    ("Thanks for your help yesterday", "谢谢你昨天帮忙"),
    ("I am on my way", "我在路上了"),
    ("Can we move lunch to Friday?", "午饭能改到周五吗？"),
    ("I am away until Monday", "我出门了，周一回来"),
)
REPLIES = (
    ("Sorry, only just saw this", "抱歉，刚看到"),
    ("Let's talk about it tomorrow", "明天再细聊"),
    ("I will call you later", "我晚点给你打电话"),
)
_NUMBERS = {"number": dialled}


@dataclass(frozen=True)
class Thread:
    name: str  # the contact's, or else the number
    number: str
    messages: list[Message]
    is_archived: bool

    @property
    def is_with_contact(self) -> bool:
        return self.name != self.number

    @property
    def has_codes(self) -> bool:
        return any(self.number in sender for sender in CODE_SENDERS)


def _threads(world: World) -> list[Thread]:
    messages = {thread[0].thread: thread for thread in MESSAGES.of(world).threads()}
    return [
        Thread(each.name, each.number, messages[each.last.thread], archived)
        for archived in (False, True)
        for each in conversations(world, archived)
    ]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    threads = _threads(world)
    yield (
        t("every text conversation with a verification code in it", "每个含有验证码的短信对话"),
        [thread for thread in threads if thread.has_codes],
    )
    yield (
        t("every archived text conversation", "每个已归档的短信对话"),
        [thread for thread in threads if thread.is_archived],
    )
    yield (
        t("every unread text conversation", "每个未读的短信对话"),
        [thread for thread in threads if not all(message.read for message in thread.messages)],
    )


def _open(screen: PhoneScreen, t: Locale, conversation: Thread) -> Moves:
    yield from moves.open_inbox(screen, t)
    if conversation.is_archived:
        yield from screen.click(t("Archived", "已归档"))
    yield from screen.click(conversation.name)


CONVERSATION = Kind(
    "text conversation",
    _threads,
    lambda conversation: conversation.name,
    ("the text conversation with {}", "与{}的短信对话"),
    again=("the conversation", "这个对话"),
    open=_open,
    groups=_groups,
)
TEXT = Kind(
    "text message",
    lambda conversation: conversation.messages,
    lambda message: message.body,
    ('the message "{}"', "短信“{}”"),
    again=("that message", "那条短信"),
)


def _from_menu(screen: PhoneScreen, t: Locale, *choices: Pair) -> Moves:
    for choice in (("More options", "更多选项"), *choices):
        yield from screen.click(t(*choice))


def _delete_message(screen: PhoneScreen, t: Locale, message: Message) -> Moves:
    yield from screen.hold(message.body)
    yield from screen.click(t("Delete", "删除"))
    yield from screen.click(t("Delete", "删除"))


def _forward(screen: PhoneScreen, t: Locale, message: Message, contact: Contact) -> Moves:
    yield from screen.hold(message.body)
    yield from screen.click(t("Forward", "转发"))
    yield from moves.choose_recipient(contact.mobile)
    yield from screen.click(t("Send", "发送"))


def _its_number(conversation: Thread) -> dict[str, str]:
    return {"number": conversation.number}


SKILLS = [
    Skill(
        "messages.text",
        "messages_send",
        {"contact": CONTACT, "body": Words(TEXTS, message_field="body")},
        [
            ("text {contact} {body}", "给{contact}发短信说{body}"),
            ("send {contact} an SMS that says {body}", "给{contact}发一条短信，内容是{body}"),
        ],
        lambda screen, t, contact, body: moves.send(screen, t, contact.mobile, body),
        arguments=lambda contact: {"number": contact.mobile},
        when=is_reachable,
        effect="uses",
        opens=False,
        folds=_NUMBERS,
    ),
    Skill(
        "messages.text-number",
        "messages_send",
        {"number": NUMBER, "body": Words(TEXTS, message_field="body")},
        [("text {body} to {number}", "给 {number} 发短信，内容是{body}")],
        lambda screen, t, number, body: moves.send(screen, t, number, body),
        folds=_NUMBERS,
    ),
    Skill(
        "messages.reply",
        "messages_send",
        {"conversation": CONVERSATION, "body": Words(REPLIES, message_field="body")},
        [("reply {body} in {conversation}", "在{conversation}里回复{body}")],
        lambda screen, t, body: moves.reply(screen, t, body),
        arguments=_its_number,
        when=lambda conversation: conversation.is_with_contact and not conversation.messages[-1].sent,
        effect="uses",
        stays=True,
        folds=_NUMBERS,
    ),
    Skill(
        "messages.forward",
        "messages_send",
        {"conversation": CONVERSATION, "message": TEXT, "contact": CONTACT},
        [
            (
                "forward {message} from {conversation} to {contact} by SMS",
                "把{conversation}里的{message}用短信转发给{contact}",
            )
        ],
        _forward,
        arguments=lambda message, contact: {"number": contact.mobile, "body": message.body},
        # Notices are worth passing on, unlike small talk and secret codes.
        when=lambda world, conversation, contact: (
            not (conversation.is_with_contact or conversation.has_codes) and is_reachable(world, contact)
        ),
        effect="ends",  # after it, "the conversation" could be either of two
        folds=_NUMBERS,
        budget=24,
    ),
    Skill(
        "messages.archive",
        "messages_archive",
        {"conversation": CONVERSATION},
        [("archive {conversation}", "归档{conversation}")],
        lambda screen, t: _from_menu(screen, t, ("Archive", "归档")),
        arguments=_its_number,
        when=lambda conversation: not conversation.is_archived,
        effect="ends",
    ),
    Skill(
        "messages.unarchive",
        "messages_archive",
        {"conversation": CONVERSATION},
        [("unarchive {conversation}", "把{conversation}移出归档")],
        lambda screen, t: _from_menu(screen, t, ("Unarchive", "取消归档")),
        arguments=lambda conversation: {"number": conversation.number, "archived": False},
        when=lambda conversation: conversation.is_archived,
    ),
    Skill(
        "messages.delete-message",
        "messages_delete_message",
        {"conversation": CONVERSATION, "message": TEXT},
        [("delete {message} from {conversation}", "删除{conversation}里的{message}")],
        _delete_message,
        when=lambda world, conversation, message: (
            len(conversation.messages) > 1 and message.at.date() < world.now.date()
        ),
        stays=True,
    ),
    Skill(
        "messages.delete-conversation",
        "messages_delete_conversation",
        {"conversation": CONVERSATION},
        [("delete {conversation}", "删除{conversation}")],
        lambda screen, t: _from_menu(screen, t, ("Delete", "删除"), ("Delete", "删除")),
        arguments=_its_number,
        effect="removes",
    ),
]
