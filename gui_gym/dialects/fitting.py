"""Notice, from a model's first replies, that it speaks another dialect than the one that was named."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from gui_gym.core.action import FIELDS, Action, ActionType, Point
from gui_gym.core.errors import ParseError, SetupError
from gui_gym.core.letterbox import Size
from gui_gym.dialects.calls import CENTER, NeedsElements
from gui_gym.dialects.dialect import Dialect
from gui_gym.dialects.reading import read_actions
from gui_gym.dialects.registry import all_dialects, get_dialect

WATCHED = 180  # replies

_LOOKS = (8, 12, 16, 24, 36, 54, 80, 120, WATCHED)  # after so many; each look reads them in every dialect
_FEWEST_POINTS, _FEWEST_EPISODES = 10, 3
_CORNER, _SPECK = 0.5, 0.05  # of the screen's area, and of its sides
_FEWEST_OFF_SCREEN, _OFF_SCREEN_SHARE = 3, 0.03
_ENDINGS = (ActionType.ANSWER, ActionType.DONE, ActionType.FAIL)


class WrongDialect(SetupError):
    """The model's replies fit another dialect, so a score would say nothing of the model."""


@dataclass(frozen=True)
class Sample:
    """A reply. `episode` is its task and seed."""

    text: str
    size: Size
    platform: str
    episode: tuple[str, int]


class DialectWatch:
    """Notices a model that speaks another dialect.

    All workers share one. A model that passes most of its episodes is not doubted.
    """

    def __init__(self) -> None:
        self._samples: list[Sample] = []
        self._lock, self._lead = threading.Lock(), 0  # of successes over failures

    def note_reply(self, dialect: str, sample: Sample) -> None:
        with self._lock:
            if len(self._samples) == WATCHED or not sample.text.strip():
                return
            self._samples.append(sample)
            if (
                len(self._samples) in _LOOKS
                and self._lead <= 0
                and (problem := misfit(dialect, self._samples))
            ):
                raise WrongDialect(f"{problem} To score it as it is, add --trust-dialect.")

    def note_ending(self, is_success: bool) -> None:
        with self._lock:
            self._lead += 1 if is_success else -1


def misfit(name: str, samples: Sequence[Sample]) -> str:
    """What shows that the dialect is wrong, and which fit. Empty if none fits better: a model may be weak."""
    chosen = get_dialect(name)
    ours, count = _readings(chosen, samples), len(samples)
    platforms = {sample.platform for sample in samples}
    others = {
        other.name: _readings(other, samples)
        for other in all_dialects().values()
        if other is not chosen and platforms.intersection(other.platforms)
    }
    read, most = len(ours), max(map(len, others.values()), default=0)
    best = {other: readings for other, readings in others.items() if len(readings) == most}
    if most > count / 2 and read < most / 2:
        example = next(sample.text for n, sample in enumerate(samples) if n not in ours)
        return (
            f"{chosen.name} finds an action in only {read} of the model's first {count} replies, such as "
            f"{example[-300:]!r}. {_named(list(best))}"
        )
    points = _points(list(ours.values()))
    if len(points) < _FEWEST_POINTS or len({samples[n].episode for n in ours}) < _FEWEST_EPISODES:
        return ""
    corner = right, bottom = _far_corner(points)
    if rescaled := [other for other, theirs in others.items() if _has_other_scale(ours, theirs, count)]:
        return (
            f"As {chosen.name} reads them, the model's first points lie within {right:.0%} of the screen's "
            f"width and {bottom:.0%} of its height, or off it. {_named(rescaled)}"
        )
    if max(corner) < _SPECK:
        return (
            f"As {chosen.name} reads them, the model's first {len(points)} points all lie in the top left "
            "corner. It may write fractions of the screen, as the dialect native does."
        )
    return ""


Readings = dict[int, list[Action]]


def _readings(dialect: Dialect, samples: Sequence[Sample]) -> Readings:
    """What a dialect makes of each reply, by its number.

    Endings do not count, since some dialects take any text for one.
    """
    found = {}
    for number, sample in enumerate(samples):
        try:
            actions = read_actions(dialect, sample.text, dialect.view(sample.size, cursor=CENTER))
        except NeedsElements:
            actions = [Action(ActionType.WAIT)]
        except ParseError:
            continue
        if any(action.type not in _ENDINGS for action in actions):
            found[number] = actions
    return found


def _has_other_scale(ours: Readings, theirs: Readings, count: int) -> bool:
    """Whether it spreads over the screen what crowds into a corner for us, or finds what is off it."""
    if not (ours.keys() <= theirs.keys() and (points := _points([theirs[number] for number in ours]))):
        return False
    own, other = _far_corner(_points(list(ours.values()))), _far_corner(points)
    across, down = (min(a / b, 1) if b else 1 for a, b in zip(own, other, strict=True))
    is_crowded = across * down <= _CORNER and min(other) > 0.5
    return is_crowded or (
        own != other and len(theirs) - len(ours) >= max(_FEWEST_OFF_SCREEN, _OFF_SCREEN_SHARE * count)
    )


def _points(replies: Sequence[Sequence[Action]]) -> set[Point]:
    aimed = (action for actions in replies for action in actions if "point" in FIELDS[action.type])
    return {action.point for action in aimed} - {CENTER}  # which stands in for a point that was left out


def _far_corner(points: set[Point]) -> Point:
    return max(x for x, _ in points), max(y for _, y in points)


def _named(names: list[str]) -> str:
    if len(names) == 1:
        return f"They fit --dialect {names[0]}."
    return f"They fit the dialects {', '.join(names)}: give --dialect your model's."
