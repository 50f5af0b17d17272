"""Phone numbers, however they are written."""

import re
import unicodedata
from functools import lru_cache
from random import Random

from gui_gym import Locale


def is_number(text: str) -> bool:
    """Whether it can be dialled: 3 to 20 digits, with the usual punctuation."""
    plain = unicodedata.normalize("NFKC", text)
    return bool(re.fullmatch(r"\(?\+?[0-9 ().*#\-‐‑–—]{3,40}", plain)) and 3 <= len(digits(plain)) <= 20


def digits(text: str) -> str:
    return re.sub(r"[^0-9]", "", unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=1024)
def canonical(number: str) -> str:
    """The same for every way to write a number: no punctuation, country code or trunk prefix."""
    keys = re.sub(r"[^0-9*#]", "", unicodedata.normalize("NFKC", number))
    national = re.fullmatch(r"(?:00|011)?(?:86)?[01]?(\d{10})", keys)
    return national[1] if national else keys


def same_number(typed: str, wanted: str) -> bool:
    return is_number(typed) and canonical(typed) == canonical(wanted)


def fictional_numbers(rng: Random, t: Locale, areas: tuple[int, ...], count: int) -> list[str]:
    """Different numbers, from the ranges kept for fiction. Other `areas` never give the same ones."""
    drawn = (divmod(number, 100) for number in rng.sample(range(100 * len(areas)), count))
    # A translation picks the parts that its own format needs.
    parts = ((areas[index], *divmod(areas[index], 100), line) for index, line in drawn)
    return [
        t("{area}-555-01{line:02}", area=area, first=first, rest=rest, line=line)
        for area, first, rest, line in parts
    ]


def dialled(text: str) -> str:
    """A skill's fold for a phone number. Words beside the digits make it another value."""
    return canonical(text) if is_number(text) else text


def respelled(rng: Random, number: str) -> str:
    """One of `fictional_numbers`, as someone else might type it."""
    area, middle, last = number.split("-")
    abroad = f"+86 {area[1:]}" if area.startswith("0") else f"+1 {area}"
    return rng.choice(
        (
            f"({area}) {middle}-{last}",
            f"{area}.{middle}.{last}",
            area + middle + last,
            f"{abroad} {middle} {last}",
        )
    )
