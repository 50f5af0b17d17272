"""Raw input, in terms that no longer depend on the system. Places are in the desktop's own units."""

from dataclasses import dataclass

Place = tuple[float, float]


@dataclass(frozen=True)
class ButtonEvent:
    time: float
    button: str
    is_down: bool
    place: Place


@dataclass(frozen=True)
class WheelEvent:
    """A turn of the wheel. Positive shows what is to the right, or below."""

    time: float
    notches: tuple[float, float]
    place: Place


@dataclass(frozen=True)
class KeyEvent:
    """`key` is the character that it types, a combining accent for a dead key, or a name such as "enter"."""

    time: float
    key: str
    is_down: bool


Event = ButtonEvent | WheelEvent | KeyEvent


@dataclass(frozen=True)
class Area:
    """The monitor that is recorded."""

    left: int
    top: int
    width: int
    height: int

    def share(self, place: Place) -> Place:
        return (place[0] - self.left) / self.width, (place[1] - self.top) / self.height

    def holds(self, place: Place) -> bool:
        return all(0 <= share < 1 for share in self.share(place))
