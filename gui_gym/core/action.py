"""Action types, and the checked form of an action that backends receive."""

import operator
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np

from gui_gym.core.errors import ActionError, UsageError
from gui_gym.core.spaces import MAX_DURATION, MAX_SCROLL, MAX_TEXT

ActionDict = dict[str, Any]
Point = tuple[float, float]

MAX_BATCH = 32


class ActionType(IntEnum):
    WAIT = 0
    CLICK = 1
    DOUBLE_CLICK = 2
    TRIPLE_CLICK = 3
    RIGHT_CLICK = 4
    MIDDLE_CLICK = 5
    LONG_PRESS = 6
    MOVE = 7
    MOUSE_DOWN = 8
    MOUSE_UP = 9
    DRAG = 10
    SWIPE = 11
    PINCH = 12
    SCROLL = 13
    TYPE = 14
    KEY = 15
    KEY_DOWN = 16
    KEY_UP = 17
    BACK = 18
    FORWARD = 19
    HOME = 20
    RECENTS = 21
    OPEN = 22
    SELECT = 23
    ZOOM = 24
    SWITCH_DEVICE = 25
    CLI = 26
    API = 27
    ASK_USER = 28
    ANSWER = 29
    DONE = 30
    FAIL = 31


def _types(names: str) -> list[ActionType]:
    return [ActionType[name] for name in names.split()]


# The keys that each type reads. It ignores the others.
FIELDS: dict[ActionType, tuple[str, ...]] = {
    **dict.fromkeys(ActionType, ("text",)),
    **dict.fromkeys(_types("BACK FORWARD HOME RECENTS"), ()),
    **dict.fromkeys(_types("CLICK DOUBLE_CLICK TRIPLE_CLICK RIGHT_CLICK MIDDLE_CLICK"), ("point",)),
    **dict.fromkeys(_types("MOVE MOUSE_DOWN MOUSE_UP"), ("point",)),
    **dict.fromkeys(_types("DRAG SWIPE"), ("point", "end", "duration")),
    **dict.fromkeys(_types("PINCH SCROLL"), ("point", "scroll")),
    ActionType.WAIT: ("duration",),
    ActionType.LONG_PRESS: ("point", "duration"),
    ActionType.SELECT: ("point", "text"),
    ActionType.ZOOM: ("point", "end"),
}
_OPTIONAL = {(ActionType.DONE, "text"), (ActionType.FAIL, "text"), (ActionType.SELECT, "point")}


@dataclass(frozen=True)
class Action:
    """An action in plain Python values. `refusal` marks a policy's reply that could not be read."""

    type: ActionType
    point: Point = (0.0, 0.0)
    end: Point = (0.0, 0.0)
    scroll: Point = (0.0, 0.0)
    duration: float = 0.0
    text: str = ""
    refusal: str = ""
    # A replay must do all that was done, so a slower machine may not cut it short.
    is_replayed: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def read(cls, action: Any) -> "Action":
        """Read what was passed to `step`. Raises `UsageError` if it is not an action at all."""
        try:
            if not isinstance(action, Mapping):
                is_move = isinstance(action, Iterator)  # such as `screen.click(...)`
                raise TypeError("it needs `yield from`" if is_move else "it is not a dict")
            kind = _read_type(action["type"])
            wanted = [
                name
                for name in FIELDS[kind]
                if name in action or (name != "duration" and (kind, name) not in _OPTIONAL)
            ]
            fields = {name: _read_field(name, action[name]) for name in wanted}
        except (KeyError, TypeError, ValueError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise UsageError(
                f"{reprlib.repr(action)} is not an action: {cause}. Build one with gui_gym.actions, such as "
                "actions.click(0.5, 0.5). A list of actions needs the ActionBatch wrapper."
            ) from None
        return cls(kind, refusal=str(action.get("refusal", "")), **fields)

    def check(self) -> None:
        """Raise `ActionError` for values outside the action space. NaN is outside every range."""
        if self.refusal:
            raise ActionError(self.refusal)
        for x, y in (self.point, self.end):
            if not (0 <= x <= 1 and 0 <= y <= 1):
                raise ActionError(f"The point ({x:g}, {y:g}) is off screen: x and y go from 0 to 1.")
        if not all(abs(notches) <= MAX_SCROLL for notches in self.scroll):
            raise ActionError(f"A scroll is at most {MAX_SCROLL:g} notches.")
        if not 0 <= self.duration <= MAX_DURATION:
            raise ActionError(f"A duration goes from 0 to {MAX_DURATION:g} seconds, not {self.duration:g}.")
        if len(self.text) > MAX_TEXT:
            raise ActionError(f"Text is at most {MAX_TEXT} characters, not {len(self.text)}.")
        if any("\ud800" <= character <= "\udfff" for character in self.text):
            raise ActionError("The text holds half of a surrogate pair, which is not a character.")

    def described(self) -> str:
        """The action as a short text, for reports and logs."""
        values = [getattr(self, name) for name in FIELDS[self.type]]
        numbers = [f"{number:.3g}" for value in values if isinstance(value, tuple) for number in value]
        others = [f"{self.duration:g} s"] * bool(self.duration) + [repr(self.text)] * bool(self.text)
        return "no action" if self.refusal else f"{self.type.name.lower()}({', '.join([*numbers, *others])})"

    def to_dict(self) -> ActionDict:
        """The member of the action space that says this."""
        action = {
            "type": np.int64(self.type),
            "point": np.array(self.point, np.float32),
            "end": np.array(self.end, np.float32),
            "scroll": np.array(self.scroll, np.float32),
            "duration": np.array([self.duration], np.float32),
            "text": self.text,
        }
        return {**action, "refusal": self.refusal} if self.refusal else action


def _read_type(value: Any) -> ActionType:
    """Read an action type from its number, or from the name that a trajectory stores."""
    if not isinstance(value, str):
        return ActionType(operator.index(value))
    if (kind := ActionType.__members__.get(value.upper())) is None:
        raise ValueError("its type is no name such as 'click', and no number")
    return kind


def _read_field(name: str, value: Any) -> Any:
    if name == "text":
        if not isinstance(value, str):
            raise TypeError("its text is not a string")
        return str(value)
    with np.errstate(over="ignore"):
        numbers = np.asarray(value, np.float32).ravel().tolist()
    count = 1 if name == "duration" else 2
    if len(numbers) != count:
        raise ValueError(f"its {name} has {len(numbers)} numbers, not {count}")
    return numbers[0] if name == "duration" else tuple(numbers)


def to_pixel(point: Point, size: tuple[int, int]) -> tuple[int, int]:
    """The pixel that a point names. Flooring a float32 would miss 510 of 1,280 columns."""
    return min(round(point[0] * size[0]), size[0] - 1), min(round(point[1] * size[1]), size[1] - 1)
