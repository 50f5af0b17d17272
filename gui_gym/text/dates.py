"""Dates as people type them, in English and Chinese."""

import datetime
import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator

from gui_gym.core.locale import MONTHS
from gui_gym.text.numerals import count

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH = "|".join([*MONTHS, "sept", *_MONTH_NUMBERS])
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4}))?"
_SPELLINGS = [
    re.compile(rf"(?<![0-9a-z]){spelling}(?![0-9:月])", re.IGNORECASE)
    for spelling in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d{1,2}|十?[一二三四五六七八九十]) ?月 ?"
        r"(?P<day>\d{1,2}|[一二三四五六七八九十]{1,3}(?=[日号]))(?: ?[日号])?",
        rf"(?P<month>{_MONTH})\.? (?:the )?{_DAY}{_YEAR}",
        rf"{_DAY} (?:of )?(?P<month>{_MONTH})\b{_YEAR}",
        r"(?P<month>\d{1,2})/(?P<day>\d{1,2})(?:/(?P<year>\d{4}))?",
    )
]


def sub_dates(text: str, default_year: int, replace: Callable[[datetime.date | None, str], str]) -> str:
    """Replace each date by what `replace` makes of it and its spelling. It gets None for February 30.

    As in a US date field, 3/4 is March 4.
    """

    def replaced(match: re.Match[str]) -> str:
        month = _MONTH_NUMBERS.get(match["month"][:3].lower()) or count(match["month"])
        try:
            day = datetime.date(int(match["year"] or default_year), month, count(match["day"]))
        except ValueError:
            day = None
        return replace(day, match[0])

    for spelling in _SPELLINGS:
        text = spelling.sub(replaced, text)
    return text


def find_dates(text: str, default_year: int) -> tuple[list[datetime.date], str]:
    """The dates in a text, and the text without them."""
    found: list[datetime.date] = []

    def note(day: datetime.date | None, written: str) -> str:
        found.extend([day] if day else [])
        return " "

    return found, sub_dates(" ".join(unicodedata.normalize("NFKC", text).split()), default_year, note)


def parse_date(text: str) -> datetime.date | None:
    """The date that a field holds, or None unless it is one whole date with its year."""
    found, rest = find_dates(text, default_year=0)
    return found[0] if len(found) == 1 and not rest.strip() else None


def _typed_date(value: Any) -> Any:
    return parse_date(value) or value if isinstance(value, str) else value


# An app function's date argument, which takes any of the spellings above.
Day = Annotated[datetime.date, BeforeValidator(_typed_date)]
