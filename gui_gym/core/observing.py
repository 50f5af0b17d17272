"""What `observe=` adds to an observation, as text."""

import json
from collections.abc import Sequence
from itertools import accumulate

from gui_gym.core.backend import Element
from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import MAX_LISTING

PARTS = ("elements", "location")

_STATES = {True: " checked", False: " unchecked", None: ""}
_ROOM_FOR_NOTE = 100


def checked_parts(observe: object) -> tuple[str, ...]:
    given = list(observe) if isinstance(observe, list | tuple | set) else [observe]
    if unknown := [part for part in given if part not in PARTS]:
        raise UsageError(f"observe takes {' and '.join(map(repr, PARTS))}, not {unknown[0]!r:.80}.")
    return tuple(part for part in PARTS if part in given)


def listing(elements: Sequence[Element]) -> str:
    """A line for each element, which begins with its number. Quoting keeps a page's text on its line."""
    lines = [_line(number, element) for number, element in enumerate(elements)]
    fitting = sum(end <= MAX_LISTING - _ROOM_FOR_NOTE for end in accumulate(len(line) + 1 for line in lines))
    if left_out := len(lines) - fitting:
        lines[fitting:] = [f"({left_out} more are not listed.)"]
    return "\n".join(lines)


def _line(number: int, element: Element) -> str:
    value = f" value={_quoted(element.value)}" if element.value and element.value != element.name else ""
    x, y = element.center
    place = f"at ({x:.3f}, {y:.3f})"
    return f"{number}: {element.role} {_quoted(element.name)}{value}{_STATES[element.checked]} {place}"


def _quoted(text: str) -> str:
    # JSON leaves the rarer line breaks, such as U+2028, as they are.
    return " ".join(json.dumps(text, ensure_ascii=False).splitlines())
