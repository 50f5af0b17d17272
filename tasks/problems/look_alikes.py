"""Find the few things that were photographed twice, each time lying another way."""

import cmath
import math
from abc import abstractmethod
from random import Random
from typing import ClassVar

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.problems.problem import Plan, Polygon, Problem, Specimen

Look = list[list[complex]]  # polygons, as in a `Specimen`


class _LookAlikes(Problem):
    """The first `KNOWN` pictures are a catalogue, and are no items."""

    KNOWN: ClassVar[int]

    @abstractmethod
    def look(self, rng: Random) -> Look: ...

    @abstractmethod
    def pairs(self, rng: Random, count: int) -> list[tuple[int, int]]:
        """Of pictures that show one thing. The second of each is to be chosen."""

    def draw(self, rng: Random) -> None:
        self.looks = [self.look(rng) for _picture in range(self.KNOWN + self.COUNT)]
        self.turns = [rng.uniform(0, math.tau) for _picture in self.looks]
        self.twins = self.pairs(rng, rng.randint(12, 18))
        for first, second in self.twins:
            self.looks[second] = self.looks[first]
            self.turns[second] = self.turns[first] + rng.uniform(1, math.tau - 1)
        self.solution = [int(self.KNOWN + item in dict(self.twins).values()) for item in range(self.COUNT)]

    def specimens(self) -> list[Specimen]:
        def turned(corners: list[complex], angle: float) -> Polygon:
            return [(each.real, each.imag) for each in (corner * cmath.rect(1, angle) for corner in corners)]

        labels = [*(f"#{number + 1}" for number in range(self.KNOWN)), *map(self.code, range(self.COUNT))]
        return [
            (label, [turned(corners, angle) for corners in look])
            for label, look, angle in zip(labels, self.looks, self.turns, strict=True)
        ]

    def faults(self, plan: Plan) -> int | None:
        return sum(own != right for own, right in zip(plan, self.solution, strict=True))


class Shards(_LookAlikes):
    NAME, LETTER, COUNT, KNOWN = "shards-entered-twice", "S", 288, 0
    GOAL = _("Find the pottery shards that were entered twice.")
    TOPIC, ITEM = _("Dig finds"), _("Shard {code}")
    CORNERS = 10

    def look(self, rng: Random) -> Look:
        angles = (math.tau * (n + rng.uniform(-0.3, 0.3)) / self.CORNERS for n in range(self.CORNERS))
        return [[cmath.rect(rng.uniform(0.3, 1), angle) for angle in angles]]

    def pairs(self, rng: Random, count: int) -> list[tuple[int, int]]:
        items = rng.sample(range(self.COUNT), 2 * count)
        return [(min(pair), max(pair)) for pair in zip(items[:count], items[count:], strict=True)]

    def brief(self, t: Locale) -> str:
        return t(
            "Some shards were photographed twice, and got two numbers. They lay turned another way, but "
            "always face up and at one scale. Please choose the higher number of each such pair, and no "
            "other."
        )


class Eggs(_LookAlikes):
    NAME, LETTER, COUNT, KNOWN = "eggs-seen-before", "N", 108, 180
    GOAL = _("Find the eggs in the new survey that are in the catalogue.")
    TOPIC, ITEM = _("Nest survey"), _("Egg {code}")
    SPOTS = 8

    def look(self, rng: Random) -> Look:
        def disc(middle: complex, radius: float, corners: int) -> list[complex]:
            return [middle + cmath.rect(radius, math.tau * n / corners) for n in range(corners)]

        spots: list[complex] = []
        while len(spots) < self.SPOTS:
            spot = complex(rng.uniform(-1, 1), rng.uniform(-1, 1))
            spots += [spot] * (abs(spot) < 0.8 and all(abs(spot - other) > 0.27 for other in spots))
        return [disc(0, 1, 24), *(disc(spot, 0.1, 8) for spot in spots)]

    def pairs(self, rng: Random, count: int) -> list[tuple[int, int]]:
        new = rng.sample(range(self.KNOWN, self.KNOWN + self.COUNT), count)
        return list(zip(rng.sample(range(self.KNOWN), count), new, strict=True))

    def brief(self, t: Locale) -> str:
        return t(
            "No two eggs have the same spots. Those numbered with # are the catalogue, and those with N are "
            "from the new survey. All were photographed from above at one scale, turned any way. Please "
            "choose each new one that is in the catalogue, and no other."
        )
