"""Find the calls in a reply. One that is quoted in a thought, or inside another's text, is none."""

import json
import re
from collections.abc import Callable
from typing import Any

from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Call

# Reads the calls that begin at a match, and says where they end.
ReadAt = Callable[[str, re.Match[str]], tuple[list[Call], int]]

_MAX_MARKS, _MAX_FAILURES = 500, 8
_TAG = r"(?:think|thinking|grounding_think)"
_THOUGHT = rf"(?P<opens><{_TAG}>)|(?P<closes></{_TAG}>)"
_PROSE = r"^(?:Thought|Reason|Reflection):"
_THOUGHT_END = re.compile(f"</{_TAG}>")
_ACTION_LINE = re.compile(r"^Action:", re.MULTILINE)
_LINE_OF_PROSE_END = re.compile(rf"Action:|</{_TAG}>|$", re.MULTILINE)


def scan(
    text: str, opener: str, read: ReadAt, *, has_prose: bool = True, first_only: bool = False
) -> list[Call]:
    """Read the calls that stand outside a reply's thought.

    A closing tag drops all before it, since the prompt may have opened the thought. With `has_prose`, a line
    such as "Thought:" also opens one, which ends at "Action:".
    """
    marks = re.compile(f"{_THOUGHT}|(?P<prose>{_PROSE if has_prose else '(?!)'})|{opener}", re.MULTILINE)
    calls: list[Call] = []
    failures = position = 0
    last_action = text.rfind("\nAction:")
    for _ in range(_MAX_MARKS):
        if not (mark := marks.search(text, position)):
            return calls[: 1 if first_only else None]
        position = mark.end()
        if mark["closes"]:
            calls = []
        elif mark["opens"]:
            if not (end := _THOUGHT_END.search(text, position)):
                raise ParseError("The reply was cut off inside its thought.")
            position = end.end()
        elif mark["prose"]:
            end = _ACTION_LINE.search(text, position) if position <= last_action and not calls else None
            position = (end or _LINE_OF_PROSE_END.search(text, position) or mark).start()
        else:
            try:
                found, position = read(text, mark)
                calls += found
            except ParseError:
                # It may have been quoted in a thought whose opening tag is missing.
                end, failures = _THOUGHT_END.search(text, position), failures + 1
                if first_only and calls and not end:
                    return calls[:1]
                if not end or failures > _MAX_FAILURES:
                    raise
                position = end.start()
    raise ParseError(f"The reply has more than {_MAX_MARKS} calls and tags.")


def thought_of(text: str) -> str:
    """A reply's reasoning, in any dialect, or nothing."""
    if end := _THOUGHT_END.search(text):
        return re.sub(rf"^\s*<{_TAG}>", "", text[: end.start()]).strip()
    prose = re.match(_PROSE, text := text.lstrip())
    return text[prose.end() : end.start()].strip() if prose and (end := _ACTION_LINE.search(text)) else ""


def without_thought(text: str) -> str:
    """The reply less the thought at its start, for a syntax that is not scanned."""
    if not re.match(rf"\s*<{_TAG}>", text):
        return text.strip()
    if not (end := _THOUGHT_END.search(text)):
        raise ParseError("The reply was cut off inside its thought.")
    return text[end.end() :].strip()


def after_thought(text: str) -> str:
    """What follows the thought, in a reply in which `scan` found no call."""
    return _THOUGHT_END.split(text)[-1].strip()


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if any(values[key] != value for key, value in pairs):
        raise ValueError("a key is given twice")
    return values


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, strict=False)


def json_at(text: str, start: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        cause = (
            "it is nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
        )
        raise ParseError(f"The call is cut off, or is not JSON: {str(cause)[:80]}.") from None


def json_object(value: Any, what: str) -> dict[str, Any]:
    """The value as a dict. Servers and models also give an object as text."""
    if isinstance(value, str):
        value = json_at(value.strip() or "{}", 0)[0]
    if not isinstance(value, dict):
        raise ParseError(f"{what} is not a JSON object.")
    return value


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
