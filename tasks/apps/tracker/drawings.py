"""What a hard world's timeline and whiteboards show. It follows from the seed, and is only ever drawn."""

import datetime
import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from gui_gym import Locale
from gui_gym.tasks.apps.tracker.state import Member, Workspace
from gui_gym.tasks.apps.tracker.texts import PROJECTS

# Every project of a hard world has issues with these numbers.
NUMBERS = range(200, 326)
TIMELINE_DAYS, BOARD = 56, (760, 560)
_BARS, _DOTS, _WIRES = 18, 40, 14
_LOOPS = ("green", "blue", "red", "orange")
_DOT_GAP, _EDGE_GAP = 24, 12  # pixels from a dot's centre to another's, and to a loop


class Loop(NamedTuple):
    x: int
    y: int
    radius: int

    def holds(self, point: tuple[int, int]) -> bool:
        return math.dist(point, self[:2]) < self.radius


@dataclass(frozen=True)
class Drawings:
    """All by the ids of issues.

    Args:
        bars: The first and the last day of the work on each, counted from the timeline's first Monday.
        dots: Where each idea is on its board.
        loops: By colour, what is drawn around some of those.
        wires: The rows through which a line runs from each, column by column, to a colleague's name.
    """

    bars: dict[str, tuple[int, int]]
    dots: dict[str, tuple[int, int]]
    loops: dict[str, Loop]
    wires: dict[str, tuple[int, ...]]


def first_monday(t: Locale) -> datetime.date:
    today = t.start.date()
    return today + datetime.timedelta(7 - today.weekday())


def drawn_issues(t: Locale) -> list[str]:
    drawn = Random(f"drawn:{t.hard_seed}").sample(range(len(PROJECTS) * len(NUMBERS)), _BARS + _DOTS + _WIRES)
    return [f"{list(PROJECTS)[n % len(PROJECTS)]}-{NUMBERS[n // len(PROJECTS)]}" for n in drawn]


def takers(workspace: Workspace) -> list[Member]:
    """Those at whose names the lines end, from the top. No two of them share a name."""
    return [member for member in workspace.members.values() if member.active][-_WIRES - 8 : -8]


@lru_cache(maxsize=16)
def drawings(t: Locale) -> Drawings:
    rng, ids = Random(f"drawings:{t.hard_seed}"), drawn_issues(t)
    workdays = [day for day in range(TIMELINE_DAYS) if day % 7 < 5]
    starts = [rng.randrange(len(workdays) - 10) for _each in range(_BARS)]
    bars = [(workdays[start], workdays[start + rng.randint(2, 10)]) for start in starts]
    loops = {
        colour: Loop(x + rng.randint(-25, 25), y + rng.randint(-15, 15), rng.randint(165, 190))
        for colour, (x, y) in zip(
            rng.sample(_LOOPS, 4), ((270, 210), (490, 210), (270, 350), (490, 350)), strict=True
        )
    }
    columns = [rng.sample(range(_WIRES), _WIRES) for _each in range(3)]
    return Drawings(
        dict(zip(ids[:_BARS], bars, strict=True)),
        dict(zip(ids[_BARS:-_WIRES], _scattered(rng, list(loops.values())), strict=True)),
        loops,
        dict(zip(ids[-_WIRES:], zip(count(), *columns), strict=True)),
    )


def _scattered(rng: Random, loops: list[Loop]) -> list[tuple[int, int]]:
    """No dot touches a loop or another dot."""
    points: list[tuple[int, int]] = []
    while len(points) < _DOTS:
        point = rng.randint(90, BOARD[0] - 90), rng.randint(20, BOARD[1] - 20)
        is_clear = all(abs(math.dist(point, loop[:2]) - loop.radius) >= _EDGE_GAP for loop in loops)
        if is_clear and all(math.dist(point, other) >= _DOT_GAP for other in points):
            points.append(point)
    return points
