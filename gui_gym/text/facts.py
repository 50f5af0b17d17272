"""Find the facts that a text should give, in any spelling, and put a mark in their place.

What is left is the wording around them, which `wording` judges. So a wrong value needs no search: it
stays in the text, where nothing allows it.
"""

import datetime
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from gui_gym.text.dates import sub_dates
from gui_gym.text.numerals import count, sub_numbers
from gui_gym.text.times import sub_times

# Marks are private characters, which `plain` takes out of the text first.
VALUE, NAME, ECHO, RIVAL = "\ue000", "\ue001", "\ue002", "\ue003"
LEAP_YEAR = 2024

_TYPOGRAPHY = str.maketrans("’‘“”「」『』《》‑–—。、", '\'\'""""""""---.,')
_CENTS = re.compile(r"(?<![\d.])(\d+) ?dollars?,?(?: and)? (\d\d?) cents?")
_DIGIT = r"[\d零一二两三四五六七八九]"
_YUAN = re.compile(
    rf"(?<![\d.])((?:{_DIGIT}|[十百千万]){{1,12}})[元块]({_DIGIT})(?:[角毛](?:({_DIGIT})分?)?|(?!\w))"
)


@dataclass(frozen=True)
class Code:
    """A password or a code. It keeps its case, and digits may come in groups."""

    text: str


# A tuple is any one of its members. A pattern is searched for in the text as it was typed.
Fact: TypeAlias = (
    "int | float | Decimal | datetime.date | datetime.time | str | Code | re.Pattern[str] | tuple[Fact, ...]"
)


def plain(text: str) -> str:
    """The text with one kind of each punctuation mark and of space. It keeps its case and its lines."""
    # Chinese punctuation has its space built in. Without one, it would join two numbers.
    text = re.sub(r"[，、。]|(?<!\d)：|：(?!\d)", r"\g<0> ", text)
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    text = re.sub("[\ue000-\uf8ff]", "\ufffd", text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def members(fact: Fact) -> list[Fact]:
    return [member for each in fact for member in members(each)] if isinstance(fact, tuple) else [fact]


def whole(words: str) -> str:
    """A pattern for the words that no longer word or number contains. Its punctuation may differ a little."""
    pieces = re.findall(r"[0-9A-Za-z]+|[^\s,]", plain(words))
    body = r"[\s,]{0,2}".join("'?" if piece == "'" else re.escape(piece) for piece in pieces)
    # A word is cut short only by a letter or digit, and a number also by its decimals.
    before = r"(?<!\d[.,])" * body[:1].isdigit() + "(?<![0-9A-Za-z])" * body[:1].isascii()
    after = r"(?![.,]\d)" * body[-1:].isdigit() + "(?![0-9A-Za-z])" * body[-1:].isascii()
    return f"{before}{body}{after}"


def mark(text: str, facts: Sequence[Fact], others: Iterable[tuple[str, str]] = ()) -> tuple[str, list[bool]]:
    """The plain text in lower case with VALUE for each fact, and which of the facts were found.

    `others` are texts to replace too, each with its mark.
    """
    found = [False] * len(facts)
    wanted = [(member, index) for index, fact in enumerate(facts) for member in members(fact)]

    def hit(indexes: Collection[int], written: str) -> str:
        for index in indexes:
            found[index] = True
        return VALUE if indexes else written

    literals = [(_literal(fact), index, VALUE) for fact, index in wanted]
    literals += [(_literal(words), -1, sign) for words, sign in others]
    # Longest first, so that "Desk Lamp Pro" is not also read as "Desk Lamp".
    for literal, index, sign in sorted(literals, key=lambda each: -each[0][1] if each[0] else 0):
        if literal:
            text, times = literal[0].subn(sign, text)
            hit([index] if times and index >= 0 else [], "")
    text = text.lower()
    for fact, index in wanted:
        if isinstance(fact, datetime.date):
            day, own = datetime.date(fact.year, fact.month, fact.day), [index]
            text = sub_dates(text, day.year, lambda said, written: hit(own * (said == day), written))  # noqa: B023
    if times_wanted := [(fact, index) for fact, index in wanted if isinstance(fact, datetime.time)]:
        text = sub_times(
            text, lambda said, written: hit([i for at, i in times_wanted if at in said], written)
        )
    if numbers := [(Decimal(str(fact)), i) for fact, i in wanted if isinstance(fact, int | float | Decimal)]:
        text = _YUAN.sub(
            lambda amount: f"{count(amount[1])}.{count(amount[2])}{count(amount[3] or '0')}", text
        )
        text, moments = _without_moments(_CENTS.sub(lambda amount: f"{amount[1]}.{amount[2]:0>2}", text))
        text = sub_numbers(text, lambda said, written: hit([i for n, i in numbers if n == said], written))
        text = re.sub("\ue004", lambda _: moments.pop(0), text)
    return text, found


def without_moments(text: str, sign: str, dates: bool = True, times: bool = True) -> str:
    """The text with `sign` in place of each date, or each time of day."""
    text = sub_dates(text, LEAP_YEAR, lambda day, written: sign) if dates else text
    return sub_times(text, lambda _, written: sign if _is_clock(written) else written) if times else text


def _without_moments(text: str) -> tuple[str, list[str]]:
    """Put dates and times aside, so that the 3 of "March 3" is no number."""
    aside: list[str] = []

    def put_aside(written: str) -> str:
        aside.append(written)
        return chr(0xE100 + min(len(aside) - 1, 0x1000))

    text = sub_dates(text, LEAP_YEAR, lambda _, written: put_aside(written))
    text = sub_times(text, lambda _, written: put_aside(written) if _is_clock(written) else written)
    in_order = [aside[ord(sign) - 0xE100] for sign in re.findall("[\ue100-\uf100]", text)]
    return re.sub("[\ue100-\uf100]", "\ue004", text), in_order


def _is_clock(written: str) -> bool:
    """Whether this spelling surely is a time. 12.50, "five fifty", 8点 and 三点五 are more often amounts."""
    return not re.fullmatch(
        r"[\d.]+|[\d一二两三四五六七八九十]+ ?[点时] ?|[a-z]+[ -](?:twen|thir|for|fif|ten).*"
        r"|\D+点[^半刻分钟整]+",
        written,
    )


def _literal(fact: Fact) -> tuple[re.Pattern[str], int] | None:
    """The pattern of a fact that is a text, and its length."""
    if isinstance(fact, re.Pattern):
        return fact, len(fact.pattern)
    if isinstance(fact, Code):
        body = "[ -]?".join(fact.text) if fact.text.isdigit() else re.escape(plain(fact.text))
        return re.compile(rf"(?<![0-9A-Za-z])(?<!\d[.,:-]){body}(?![0-9A-Za-z]|[.,:-]\d)"), len(fact.text)
    if isinstance(fact, str) and fact.strip(" ,\n"):
        return re.compile(whole(fact), re.IGNORECASE), len(fact)
    return None
