"""What generated tasks may ask of Messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gui_gym import Locale
from gui_gym.apps import Kind, Words, World, _, skill
from gui_gym.apps.values import Group
from gui_gym.core.translations import spellings
from gui_gym.tasks.apps.contacts.numbers import dialled
from gui_gym.tasks.apps.contacts.skills import CONTACT, NUMBER
from gui_gym.tasks.apps.dialer.skills import is_reachable
from gui_gym.tasks.apps.messages import MESSAGES, functions
from gui_gym.tasks.apps.messages.content import CODE_SENDERS
from gui_gym.tasks.apps.messages.functions import conversations
from gui_gym.tasks.apps.messages.state import Message

TEXTS = (
    _("Running ten minutes late"),
    _("Call me when you get a chance"),
    _("Are you free on Saturday?"),
    _("Thanks for your help yesterday"),
    _("I am on my way"),
    _("Can we move lunch to Friday?"),
    _("I am away until Monday"),
)
REPLIES = _("Sorry, only just saw this"), _("Let's talk about it tomorrow"), _("I will call you later")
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
        return any(self.number in spellings(number) for _name, number in CODE_SENDERS)


def _threads(world: World) -> list[Thread]:
    messages = {thread[0].thread: thread for thread in MESSAGES.of(world).threads()}
    return [
        Thread(each.name, each.number, messages[each.last.thread], archived)
        for archived in (False, True)
        for each in conversations(world, archived)
    ]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    threads = _threads(world)
    with_codes = [thread for thread in threads if thread.has_codes]
    unread = [thread for thread in threads if not all(message.read for message in thread.messages)]
    yield t("every text conversation with a verification code in it"), with_codes
    yield t("every archived text conversation"), [thread for thread in threads if thread.is_archived]
    yield t("every unread text conversation"), unread


CONVERSATION = Kind(
    "text conversation",
    _threads,
    lambda conversation: conversation.name,
    _("the text conversation with {}"),
    again=_("the conversation"),
    groups=_groups,
)
TEXT = Kind(
    "text message",
    lambda conversation: conversation.messages,
    lambda message: message.body,
    _('the message "{}"'),
    again=_("that message"),
)
conversation_skill = partial(skill, conversation=CONVERSATION)


def _its_number(conversation: Thread) -> dict[str, str]:
    return {"number": conversation.number}


TEXT_CONTACT = skill(
    "messages.text",
    functions.send,
    _("text {contact} {body}"),
    _("send {contact} an SMS that says {body}"),
    contact=CONTACT,
    body=Words(TEXTS, is_message=True),
    arguments=lambda contact: {"number": contact.mobile},
    when=is_reachable,
    effect="uses",
    folds=_NUMBERS,
)
TEXT_NUMBER = skill(
    "messages.text-number",
    functions.send,
    _("text {body} to {number}"),
    number=NUMBER,
    body=Words(TEXTS, is_message=True),
    folds=_NUMBERS,
)
REPLY = conversation_skill(
    "messages.reply",
    functions.send,
    _("reply {body} in {conversation}"),
    body=Words(REPLIES, is_message=True),
    arguments=_its_number,
    when=lambda conversation: conversation.is_with_contact and not conversation.messages[-1].sent,
    effect="uses",
    folds=_NUMBERS,
)
FORWARD = conversation_skill(
    "messages.forward",
    functions.send,
    _("forward {message} from {conversation} to {contact} by SMS"),
    message=TEXT,
    contact=CONTACT,
    arguments=lambda message, contact: {"number": contact.mobile, "body": message.body},
    # Notices are worth passing on, unlike small talk and secret codes.
    when=lambda world, conversation, contact: (
        not (conversation.is_with_contact or conversation.has_codes) and is_reachable(world, contact)
    ),
    effect="ends",
    folds=_NUMBERS,
    clues={"body": ""},  # the text is passed on, so nothing is typed
    budget=24,
)
ARCHIVE = conversation_skill(
    "messages.archive",
    functions.archive,
    _("archive {conversation}"),
    arguments=_its_number,
    when=lambda conversation: not conversation.is_archived,
    effect="ends",
)
UNARCHIVE = conversation_skill(
    "messages.unarchive",
    functions.archive,
    _("unarchive {conversation}"),
    arguments=lambda conversation: {"number": conversation.number, "archived": False},
    when=lambda conversation: conversation.is_archived,
)
DELETE_MESSAGE = conversation_skill(
    "messages.delete-message",
    functions.delete_message,
    _("delete {message} from {conversation}"),
    message=TEXT,
    when=lambda world, conversation, message: (
        len(conversation.messages) > 1 and message.at.date() < world.now.date()
    ),
)
DELETE_CONVERSATION = conversation_skill(
    "messages.delete-conversation",
    functions.delete_conversation,
    _("delete {conversation}"),
    arguments=_its_number,
    effect="removes",
)
