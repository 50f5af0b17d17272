"""A grid of streets with a river through it, and the quickest ways across it."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal

Corner = tuple[int, int]  # the index of an avenue from the west, and of a street from the north
Mode = Literal["drive", "transit", "cycle", "walk"]

COLUMNS, ROWS = 8, 10
MARGIN = 62  # around the outermost streets, in the map's units
METRES = 6  # in one of those units

_METRES_A_MINUTE = {"drive": 520, "jam": 190, "metro": 750, "cycle": 250, "walk": 80}
_WAIT_FOR_THE_METRO = 4


@dataclass(frozen=True)
class City:
    """Avenues run from north to south at `xs`, and streets from west to east at `ys`."""

    xs: tuple[int, ...]
    ys: tuple[int, ...]
    avenues: tuple[str, ...]
    streets: tuple[str, ...]
    river: int  # the avenue on its west bank
    bridges: tuple[int, ...]  # the streets that cross it, of which the first has a toll
    parks: tuple[Corner, ...]  # each block by its north-west corner
    jams: tuple[tuple[Corner, Corner], ...]
    metro: tuple[tuple[Corner, ...], ...]  # each line's stations

    @property
    def size(self) -> tuple[int, int]:
        return self.xs[-1] + MARGIN, self.ys[-1] + MARGIN

    def point(self, corner: Corner) -> tuple[int, int]:
        return self.xs[corner[0]], self.ys[corner[1]]

    def metres(self, path: tuple[Corner, ...]) -> int:
        return round(sum(math.dist(self.point(a), self.point(b)) for a, b in pairwise(path)) * METRES)

    def crossing(self, path: tuple[Corner, ...]) -> tuple[int, bool] | None:
        """The street on which a path crosses the river, and whether it does so eastwards."""
        over = ((a[1], a < b) for a, b in pairwise(path) if min(a[0], b[0]) <= self.river < max(a[0], b[0]))
        return next(over, None)


@dataclass(frozen=True)
class Route:
    path: tuple[Corner, ...]
    minutes: int
    by_metro: tuple[bool, ...]  # for each part of the path

    def stretches(self, city: City) -> Iterator[tuple[str, bool, int]]:
        """Each road's name, whether the metro is taken under it, and the metres along it."""

        def road(index: int) -> tuple[str, bool]:
            a, b = self.path[index : index + 2]
            return city.avenues[a[0]] if a[0] == b[0] else city.streets[a[1]], self.by_metro[index]

        for (name, by_metro), indexes in groupby(range(len(self.by_metro)), road):
            yield name, by_metro, sum(city.metres(self.path[index : index + 2]) for index in indexes)


def _moves(city: City, corner: Corner, mode: Mode, bridges: tuple[int, ...]) -> Iterator[tuple[Corner, str]]:
    column, row = corner
    for other in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
        is_open = row in bridges or not city.crossing((corner, other))
        if 0 <= other[0] < COLUMNS and 0 <= other[1] < ROWS and is_open:
            is_jammed = mode == "drive" and (min(corner, other), max(corner, other)) in city.jams
            yield other, "jam" if is_jammed else "walk" if mode == "transit" else mode
    for line in city.metro if mode == "transit" else ():
        yield from ((b if a == corner else a, "metro") for a, b in pairwise(line) if corner in (a, b))


@lru_cache(maxsize=1024)
def route(city: City, start: Corner, end: Corner, mode: Mode, bridges: tuple[int, ...] = ()) -> Route:
    """The quickest one, over any bridge or over one of `bridges`."""
    waiting: list[tuple[float, tuple[Corner, ...], tuple[bool, ...]]] = [(0, (start,), ())]
    reached = set[Corner]()
    while True:
        minutes, path, by_metro = heapq.heappop(waiting)
        if (corner := path[-1]) == end:
            return Route(path, max(round(minutes), 1), by_metro)
        if corner in reached:
            continue
        reached.add(corner)
        for other, way in _moves(city, corner, mode, bridges or city.bridges):
            if other not in reached:
                boards = way == "metro" and by_metro[-1:] != (True,)
                taken = city.metres((corner, other)) / _METRES_A_MINUTE[way] + _WAIT_FOR_THE_METRO * boards
                heapq.heappush(waiting, (minutes + taken, (*path, other), (*by_metro, way == "metro")))
