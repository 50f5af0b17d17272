"""Judge the names by which an answer says where it was found, against the episode's start."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from types import SimpleNamespace

from gui_gym.core.answer import Answer
from gui_gym.core.locale import MONTHS, WEEKDAYS
from gui_gym.text.facts import Fact, mark, plain, whole
from gui_gym.text.numerals import sub_numbers

# A name after a preposition, or a title after what it is the title of.
_WORD = rf"(?!{'|'.join(name[:3] for name in (*MONTHS, *WEEKDAYS))})[A-Z][a-z']+ ?"
_SOURCES = re.compile(
    rf"\b(?:[Aa]t|[Ii]n|from|by|on|of|[Aa]ccording to|[Yy]our) (?:the )?((?:{_WORD})+)|((?:{_WORD}){{2,}})"
    rf"|({_WORD})(?:say|said|wrote|want|ask)"
    r'|(?:note|file|email|message|event|titled|called|named|笔记|文件|邮件|日程|的) ?"([^"\d]+)"'
)
_NO_SOURCE = r"(?!(?:latest |newest )?(?:e?mail|message|text|note|reply))"
_IDS = re.compile(r"\b[A-Z]{2,3}\d{2,5}\b", re.ASCII)  # such as a flight's number
# Shorter texts are ordinary words as often as names.
_NAME = re.compile(r"[A-Z][a-z']+(?: [A-Za-z']+){1,5}|[\u3400-\u9fff]{3,12}")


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


def names_another_record(said: str, answer: Answer, expected: Fact) -> bool:
    """Whether it ties the value to one record, such as a mail, while it stands in another of that class."""
    records = list(_records(answer.world))
    named = {
        (type(record), text)
        for record in records
        for text in _labels(record)
        if text in said and text not in answer.question and _NAME.fullmatch(text)
    }
    for kind, name in named:
        texts = (repr(record).replace(r"\n", " ") for record in records if type(record) is kind)
        holders = [text for text in texts if all(mark(plain(text), [expected])[1])]
        if holders and not any(name in text for text in holders):
            return True
    return False


def _labels(record: object) -> list[str]:
    """Its own texts, and those of a part such as a mail's sender."""
    parts = [record, *filter(dataclasses.is_dataclass, _fields(record))]
    return [text for part in parts for text in _fields(part) if isinstance(text, str)]


def _records(value: object) -> Iterator[object]:
    if dataclasses.is_dataclass(value):
        yield value
    for part in _fields(value):
        yield from _records(part)


def _fields(value: object) -> list[object]:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value) if field.repr]
    if isinstance(value, SimpleNamespace | Mapping):
        return list((value if isinstance(value, Mapping) else vars(value)).values())
    return list(value) if isinstance(value, list | tuple) else []
