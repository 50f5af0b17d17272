"""Match an answer however a person would write it, and reject one that hedges.

>>> number("It comes to $1,234.50.", 1234.5), number("12 or 13", 12), number("123", 12)
(True, False, False)
"""

import datetime
import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Decimal

from gui_gym.core.dates import find_dates
from gui_gym.core.numerals import find_numbers
from gui_gym.core.times import find_times

__all__ = ["date", "number", "text", "time"]

_DENIAL = r"(?:\bnot|n't|不是|并非)\s*[$¥#\"“]?"


def number(answer: str, expected: float | Decimal, ignore: Collection[object] = ()) -> bool:
    """Whether `expected` is the only number in the answer.

    `ignore` lists what the answer may repeat from the question: names, ids, numbers and dates.
    """
    rest = _without(answer, ignore)
    wanted = Decimal(str(expected))
    found = set(find_numbers(rest))
    echoes = {Decimal(str(item)) for item in ignore if isinstance(item, int | float | Decimal)}
    return found - (echoes - {wanted}) == {wanted} and not re.search(_DENIAL + r"\d", rest)


def text(answer: str, expected: str, rivals: Iterable[str] = ()) -> bool:
    """Whether the answer names `expected` as a whole, and none of the other candidates."""
    wanted, rest = _fold(expected), _fold(answer)
    if re.search(_DENIAL + _whole(wanted), rest):
        return False
    named = set()
    # Longest first, so that "Desk Lamp Pro" is not also read as "Desk Lamp".
    for candidate in sorted({wanted, *map(_fold, rivals)} - {""}, key=len, reverse=True):
        rest, count = re.subn(_whole(candidate), "\0", rest)
        if count:
            named.add(candidate)
    return named == {wanted}


def date(answer: str, expected: datetime.date) -> bool:
    """Whether `expected` is the only date in the answer. The year may be left out."""
    found, rest = find_dates(answer, expected.year)
    hedges = re.search(r"(?:\bor|或者?|还是)\s*(?:the )?\d|^\s*[-–~,、]\s*\d{1,2}(?![\d:])", rest)
    return set(found) == {expected} and not hedges


def time(answer: str, expected: datetime.time, ignore: Collection[object] = ()) -> bool:
    """Whether `expected` is the only time of day in the answer. AM or PM may be left out.

    `ignore` lists texts and times that the answer may repeat, such as the end of a meeting.
    """
    rest = find_dates(_without(answer, ignore), datetime.MAXYEAR)[1]
    echoes = {item for item in ignore if isinstance(item, datetime.time)}
    found = [
        expected in meanings for meanings in find_times(rest) if expected in meanings or not meanings & echoes
    ]
    hedges = re.search(rf"{_DENIAL}\d|(?:\bor|或者?|还是)\s*\d|\d\s*(?:or\b|或|还是)", rest)
    return bool(found) and all(found) and not hedges


def _fold(words: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", words).casefold().replace("’", "'").split())


def _whole(words: str) -> str:
    """A pattern for the words that no longer word or number contains. Spaces may differ."""
    body = " ?".join(map(re.escape, words.split(" ")))
    return rf"(?<![0-9a-z])(?<!\d[.,]){body}(?![0-9a-z]|[.,]\d)"


def _without(answer: str, echoes: Iterable[object]) -> str:
    rest = _fold(answer)
    for echo in sorted(echoes, key=lambda echo: len(str(echo)), reverse=True):
        if isinstance(echo, datetime.date):
            rest = find_dates(rest, echo.year)[1]
        elif isinstance(echo, str) and echo:
            rest = re.sub(_whole(_fold(echo)), " ", rest)
    return rest
