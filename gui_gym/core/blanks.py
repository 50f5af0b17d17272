"""Check the blanks of a translation, so that filling them can neither fail nor lose a fact."""

import re
from functools import cache
from itertools import count
from string import Formatter

_PERCENT = re.compile(r"%(?:\(\w+\))?\d*(?:\.\d+)?[sdf]")
# `{name!s:.0}` shows nothing, which is how a translation leaves a blank out on purpose.
_LEFT_OUT = "!s:.0}"
_PLAIN = re.compile(r"\{(\w+)(?::0\d)?\}")


@cache
def wrong_blanks(english: str, translation: str, offered: frozenset[str] = frozenset()) -> str:
    """What is wrong with the blanks of `translation`, or "" if nothing is.

    It has exactly those of the English, in any order, and so it can reach no attribute of a value.
    `offered` names the values that the text is filled with. If the English leaves some of them unused,
    each language picks those that it needs.
    """
    if (signs := _PERCENT.findall(english)) and signs != _PERCENT.findall(translation):
        return f"it needs {' '.join(signs)}, in that order"
    try:
        wanted = _blanks(english)
    except ValueError:  # such a text is never filled in
        return ""
    try:
        found = _blanks(translation)
    except ValueError as error:
        return f"its braces cannot be read ({error})"
    found = {blank.replace(_LEFT_OUT, "}") for blank in found}
    spare = offered - {re.split(r"\W", blank)[1] for blank in wanted}
    for blank in sorted(found - wanted):
        if not ((plain := _PLAIN.fullmatch(blank)) and plain[1] in spare):
            allowed = ", ".join(sorted(wanted | {f"{{{name}}}" for name in spare})) or "none"
            return f"it has the blank {blank}, and the text has {allowed}"
    if not spare and (lacking := wanted - found):
        return f"it lacks {', '.join(sorted(lacking))}. To leave a blank out, write {{name{_LEFT_OUT}"
    return ""


def _blanks(text: str) -> set[str]:
    """Each as it is written, but `{}` has its number, so that a translation can change their order."""
    fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    if any(name == "" for name, *_rest in fields) and any(str(name).isdigit() for name, *_rest in fields):
        raise ValueError("it mixes {} and {0}")
    numbers = map(str, count())
    return {
        "{" + (name or next(numbers)) + (f"!{kind}" if kind else "") + (f":{form}" if form else "") + "}"
        for name, form, kind in fields
    }
