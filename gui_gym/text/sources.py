"""Judge what an answer says besides its value, such as where it was found, by the episode's start."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from types import SimpleNamespace
from typing import NamedTuple

from gui_gym.core.answer import Answer
from gui_gym.core.locale import MONTHS, WEEKDAYS
from gui_gym.text.facts import Fact, mark, members, plain, whole
from gui_gym.text.numerals import sub_numbers
from gui_gym.text.vocabulary import DOUBT

# A name after a preposition, or a title after what it is the title of.
_WORD = rf"(?!{'|'.join(name[:3] for name in (*MONTHS, *WEEKDAYS))})[A-Z][a-z']+ ?"
_SOURCES = re.compile(
    rf"\b(?:[Aa]t|[Ii]n|from|by|on|of|[Aa]ccording to|[Yy]our) (?:the )?((?:{_WORD})+)|((?:{_WORD}){{2,}})"
    rf"|({_WORD})(?:say|said|wrote|want|ask)"
    r'|(?:note|file|email|message|event|titled|called|named|笔记|文件|邮件|日程|的) ?"([^"\d]+)"'
)
_NO_SOURCE = r"(?!(?:latest |newest )?(?:e?mail|message|text|note|reply))"
_IDS = re.compile(r"\b[A-Z]{2,3}\d{2,5}\b", re.ASCII)  # such as a flight's number
_NAME = re.compile(r"[A-Z][\w']+(?: [\w']+){0,5}|[\u3400-\u9fff][\u3400-\u9fff ]{1,15}")
_LABEL_FIELDS = ("name", "title", "label", "subject", "company", "merchant", "model", "city", "place")
_DOLLARS = re.compile(r"\$ ?\d|\bdollar|\busd\b|美[元金]", re.IGNORECASE)
_YUAN = re.compile(r"¥|\d ?元|\byuan\b|人民币", re.IGNORECASE)


class _Label(NamedTuple):
    kind: type
    field: str
    text: str


def named_sources(said: str, answer: Answer, is_quantity: bool) -> list[str]:
    """The names that say where the answer was found. Capitals alone would let any words in."""
    names = [name for groups in _SOURCES.findall(said) for name in groups if name]
    # "Kim's note" is a source, and "Kim's code" is another code.
    names = [name for name in names if not re.search(rf"{re.escape(name)}(?<='s ){_NO_SOURCE}", said)]
    names = [re.sub(r"^(?:The|Your) |'s\b", "", name).strip() for name in names]
    names = [name for name in names if sub_numbers(name.lower(), lambda *_: "") == name.lower()]
    names += _IDS.findall(said) * is_quantity
    # A state may hold a name as a key in lower case.
    return [
        name.lower() for name in names if re.search(f"{whole(name)}|'{whole(name.lower())}'", answer.given)
    ]


def is_in_another_currency(said: str, answer: Answer) -> bool:
    """Whether it names the other language's currency, though the episode's start has only its own."""
    own, other = (_YUAN, _DOLLARS) if re.search(r"[\u3400-\u9fff]", answer.question) else (_DOLLARS, _YUAN)
    return bool(other.search(said) and own.search(answer.given) and not other.search(answer.given))


class Sources:
    """The records of the episode's start, as far as a sentence names them or they hold its value."""

    def __init__(self, said: str, answer: Answer, expected: Fact) -> None:
        self._question, self._records = answer.question, list(_records(answer.world))
        # A state keeps money in cents.
        amounts = (each for each in members(expected) if isinstance(each, float | Decimal))
        # A small count stands in many records by chance.
        telling = (each for each in members(expected) if not (isinstance(each, int) and each < 100))
        self._value = (*telling, *(round(amount * 100) for amount in amounts))
        self._labels = {label for record in self._records for label in _labels(record)}
        # A name that is part of the question or of the right answer names no other record.
        own = [self._question, *(each for each in members(expected) if isinstance(each, str))]
        self._named = [
            label
            for label in self._labels
            if label.text in said
            and _NAME.fullmatch(label.text)
            and not any(label.text in text for text in own)
        ]

    def names(self) -> list[str]:
        """Those that the sentence uses. A note's title may be a doubt too, and is then read as one."""
        return [label.text for label in self._named if not DOUBT.search(label.text.lower())]

    def words_beside(self, code: str) -> list[str]:
        """The texts in which a password or a code stands."""
        texts = (text for record in self._records for text in _fields(record).values())
        return [text.lower() for text in texts if isinstance(text, str) and code in text.lower()]

    def names_a_rival(self) -> bool:
        """Whether the sentence names a record, such as a mail, and the value belongs to another like it."""
        return any(map(self._is_rival, self._named))

    def _is_rival(self, label: _Label) -> bool:
        alike = (repr(each).replace(r"\n", " ") for each in self._records if type(each) is label.kind)
        if holders := [text for text in alike if all(mark(plain(text), [self._value])[1])]:
            return not any(label.text in text for text in holders)
        # A sum stands in no record, but the question says whose it is.
        return any(
            other[:2] == label[:2] and _NAME.fullmatch(other.text) and other.text in self._question
            for other in self._labels
        )


def _labels(record: object) -> Iterator[_Label]:
    """What it is called, and what a part such as a mail's sender is."""
    for part in (record, *filter(dataclasses.is_dataclass, _fields(record).values())):
        for field, text in _fields(part).items():
            if isinstance(text, str) and field in _LABEL_FIELDS:
                yield _Label(type(record), field, text)


def _records(value: object) -> Iterator[object]:
    if dataclasses.is_dataclass(value):
        yield value
    for part in value if isinstance(value, list | tuple) else _fields(value).values():
        yield from _records(part)


def _fields(value: object) -> Mapping[str, object]:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.repr}
    return vars(value) if isinstance(value, SimpleNamespace) else value if isinstance(value, Mapping) else {}
