"""A call as a model wrote it, and the screen that gives its numbers a meaning."""

import math
import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gui_gym.core.action import FIELDS, Action, ActionType, Point
from gui_gym.core.backend import Element
from gui_gym.core.errors import ParseError
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import MAX_DURATION, MAX_SCROLL

T = TypeVar("T")

CENTER = (0.5, 0.5)
PIXELS_PER_NOTCH = 100

_NUMBER = r"[-+]?\d{1,12}(?:\.\d*)?"
_POINT_MARKUP = re.compile(r"</?(?:point|bbox)>|<\|box_(?:start|end)\|>|[\[\](),]")


class NeedsElements(ParseError):
    """The reply names an element by its index, among all or among those of one `role`."""

    def __init__(self, message: str, role: str | None = None) -> None:
        super().__init__(message)
        self.role = role


class Spot(tuple[float, float]):
    """A point in a dialect's own numbers, which each syntax spells in its way."""


@dataclass
class Call:
    """One call as it was written: its `arguments` by name, and the `positional` ones."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    positional: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class View:
    """Converts points between a dialect's numbers and fractions of the screenshot.

    Args:
        size: The screenshot's width and height.
        extent: What the dialect calls its bottom right corner.
        cursor: Where the pointer was left, if that is known.
        elements: Those in view, if they are known.
    """

    size: Size
    extent: tuple[float, float]
    cursor: Point | None = None
    elements: Sequence[Element] | None = None

    def read(self, x: float, y: float) -> Point:
        # Models that count to 999 do say 1000.
        width, height = (1000 if side == 999 else side for side in self.extent)
        if not (0 <= x <= width and 0 <= y <= height):
            limits = f"x goes from 0 to {self.extent[0]:g}, and y to {self.extent[1]:g}"
            raise ParseError(f"The point ({x:g}, {y:g}) is off screen: {limits}.")
        return min(x / self.extent[0], 1), min(y / self.extent[1], 1)

    def write(self, point: Point) -> Spot:
        if self.extent == (1, 1):
            return Spot(round(share, len(str(max(self.size)))) for share in point)
        in_pixels = self.extent not in ((999, 999), (1000, 1000))
        pairs = zip(point, self.extent, strict=True)
        return Spot(min(round(share * side), int(side) - in_pixels) for share, side in pairs)


def cursor_after(actions: Sequence[Action], cursor: Point | None = None) -> Point | None:
    for action in reversed(actions):
        if "point" in FIELDS[action.type] and action.type is not ActionType.ZOOM:
            return action.end if "end" in FIELDS[action.type] else action.point
    return cursor


@dataclass(frozen=True)
class Arguments:
    """Reads the values of one call. Where a method takes several keys, they are spellings of one."""

    verb: str
    values: Mapping[str, Any]
    view: View
    asked: set[str] = field(default_factory=set)

    def has(self, *keys: str) -> bool:
        self.asked.update(keys)
        return any(self.values.get(key) is not None for key in keys)

    def get(self, *keys: str, default: Any = None) -> Any:
        given = [self.values[key] for key in keys if self.has(key)]
        if any(value != given[0] for value in given[1:]):
            raise ParseError(f"{self.verb} has different values for {' and '.join(keys)}.")
        if not given and default is None:
            raise ParseError(f"{self.verb} needs {keys[0]}.")
        return given[0] if given else default

    def wrong(self, key: str, value: object, wanted: str) -> ParseError:
        return ParseError(f"{self.verb}'s {key} is {wanted}, not {reprlib.repr(value)}.")

    def text(self, *keys: str, default: str | None = None) -> str:
        value = self.get(*keys, default=default)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self.wrong(keys[0], value, "text")
        return str(value)

    def number(self, *keys: str, default: float | None = None) -> float:
        return self._number(keys[0], self.get(*keys, default=default))

    def flag(self, key: str, default: bool) -> bool:
        return str(self.get(key, default=default)).strip().lower() in ("true", "1")

    def count(self, key: str, most: int) -> int:
        if (count := self.number(key, default=1)) not in range(1, most + 1):
            raise self.wrong(key, self.get(key), f"a whole number from 1 to {most}")
        return int(count)

    def seconds(self, *keys: str, default: float = 0) -> float:
        if self.get(*keys, default="") == "":
            return min(default, MAX_DURATION)
        if (seconds := self.number(*keys)) < 0:
            raise self.wrong(keys[0], seconds, "at least 0")
        return min(seconds, MAX_DURATION)

    def choice(self, key: str, options: Mapping[str, T], default: str | None = None) -> T:
        value = self.text(key, default=default).strip().lower()
        for name, option in options.items():
            if name.lower() == value:
                return option
        raise self.wrong(key, value, f"one of {', '.join(options)}")

    def numbers(self, *keys: str) -> list[float]:
        """The numbers in a list, a list of pairs, an object with x and y, or text such as "(1, 2)"."""
        value = listed = self.get(*keys)
        if isinstance(value, str):
            listed = _POINT_MARKUP.sub(" ", value).split()
        elif isinstance(value, Mapping):
            listed = [value.get("x"), value.get("y")]
        if not isinstance(listed, list | tuple) or len(listed) > 4:
            raise self.wrong(keys[0], value, "a point")
        pairs = [item if isinstance(item, list | tuple) else [item] for item in listed]
        return [self._number(keys[0], number) for pair in pairs for number in pair]

    def point(self, *keys: str, default: Point | None = None) -> Point:
        """A point, for which a box stands by its centre. The keys "x y" are two numbers of their own."""
        if default and not self.has(*" ".join(keys).split()):
            return default
        if " " in keys[0]:
            return self.view.read(*map(self.number, keys[0].split()))
        match self.numbers(*keys):
            case [x, y]:
                return self.view.read(x, y)
            case [left, top, right, bottom]:
                return self.view.read((left + right) / 2, (top + bottom) / 2)
        raise self.wrong(keys[0], self.get(*keys), "a point")

    def cursor(self) -> Point:
        if self.view.cursor is None:
            raise ParseError(f"{self.verb} acts at the pointer, which has no place yet: give it a point.")
        return self.view.cursor

    def element(self, key: str, role: str | None = None) -> Element:
        if self.view.elements is None:
            raise NeedsElements(
                f"{self.verb} names an element by its {key}, and no elements were given.", role
            )
        elements = [element for element in self.view.elements if role in (None, element.role)]
        if (index := self.number(key)) not in range(len(elements)):
            raise ParseError(f"There is no {role or 'element'} {index:g}: {len(elements)} are in view.")
        return elements[int(index)]

    def _number(self, key: str, value: Any) -> float:
        if isinstance(value, str) and re.fullmatch(_NUMBER, value.strip()):
            return float(value)
        if type(value) in (int, float) and abs(value) < 1e12 and math.isfinite(value):
            return float(value)
        raise self.wrong(key, value, "made of numbers")


def scroll(point: Point, dx: float, dy: float) -> Action:
    dx, dy = (min(max(notches, -MAX_SCROLL), MAX_SCROLL) + 0.0 for notches in (dx, dy))
    return Action(ActionType.SCROLL, point, scroll=(dx, dy))
