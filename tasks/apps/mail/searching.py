"""Search with operators, such as `from:ben is:unread`. A hard world's mail has them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gui_gym.tasks.apps.mail.state import Mailbox, Message
from gui_gym.text.dates import parse_date

# An optional minus and operator, and then a word or a phrase in quotes.
_TERM = re.compile(
    r'(-?)(?:(from|to|cc|subject|label|in|is|has|before|after)[:：])?(?:["“]([^"”]*)["”]?|([^\s"“”]+))'
)


class Term(NamedTuple):
    is_negated: bool
    operator: str
    value: str


def terms_of(text: str) -> list[Term]:
    found = _TERM.findall(text.casefold())
    return [Term(bool(minus), operator, phrase or word) for minus, operator, phrase, word in found]


def names_a_folder(text: str) -> bool:
    return any(term.operator == "in" and not term.is_negated for term in terms_of(text))


def matcher(mailbox: Mailbox, text: str) -> Callable[[Message], bool]:
    """Whether a message meets every term of the text."""
    tests = [(_test(mailbox, term.operator, term.value), term.is_negated) for term in terms_of(text)]
    return lambda message: all(bool(holds(message)) != is_negated for holds, is_negated in tests)


def plain_text(message: Message) -> str:
    """Where a word with no operator is looked for."""
    return " ".join((*vars(message.sender).values(), *message.to, message.subject, message.body))


def _test(mailbox: Mailbox, operator: str, value: str) -> Callable[[Message], object]:
    match operator:
        case "from":
            sought = mailbox.owner.email if value == "me" else value
            return lambda message: sought in f"{message.sender.name} {message.sender.email}".casefold()
        case "to" | "cc":
            return _is_addressed(mailbox, operator, value)
        case "subject":
            return lambda message: value in message.subject.casefold()
        case "label":
            labels = {label.id for label in mailbox.labels.values() if label.name.casefold() == value}
            return lambda message: labels.intersection(message.labels)
        case "in":
            return lambda message: value in ("anywhere", message.folder)
        case "is":
            return lambda message: (
                value in ("read" if message.read else "unread", "starred" * message.starred)
            )
        case "has":
            return lambda message: (
                value
                in (
                    "attachment" * bool(mailbox.carried(message.id)),
                    "label" * bool(message.labels),
                )
            )
        case "before" | "after":
            day = parse_date(value[:40])
            return lambda message: day and (message.at.date() < day) == (operator == "before")
    return lambda message: value in plain_text(message).casefold()


def _is_addressed(mailbox: Mailbox, field: str, value: str) -> Callable[[Message], object]:
    """By a part of an address, or of a contact's name."""
    sought = mailbox.owner.email if value == "me" else value
    named = {contact.email for contact in mailbox.contacts.values() if sought in contact.name.casefold()}
    return lambda message: any(each in named or sought in each for each in getattr(message, field))
