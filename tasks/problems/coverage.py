"""Choose items that, between them, have every one of some numbers."""

from collections import Counter
from random import Random
from typing import ClassVar

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.problems.problem import Plan, Problem, Row, chosen_in, dealt, hand


class _Coverage(Problem):
    """Each item has `SIZE` of the `NUMBERS`, and `NEEDED` of the items have them all."""

    NUMBERS: ClassVar[int]
    SIZE: ClassVar[int]
    NEEDED: ClassVar[int]

    def draw(self, rng: Random) -> None:
        deck = dealt(rng, range(1, self.NUMBERS + 1))
        items = [hand(deck, self.SIZE) for _each in range(self.NEEDED)]
        # The others come in rounds too short to be a solution, which keep the numbers about equally common.
        while len(items) < self.COUNT:
            deck = dealt(rng, range(1, self.NUMBERS + 1))
            items += [hand(deck, self.SIZE) for _each in range((self.NUMBERS - 1) // self.SIZE // 2)]
        order = rng.sample(range(self.COUNT), self.COUNT)
        self.items, self.solution = [items[n] for n in order], [int(n < self.NEEDED) for n in order]

    def rows(self, t: Locale) -> list[Row]:
        return [(self.code(item), " ".join(map(str, numbers))) for item, numbers in enumerate(self.items)]

    def _held(self, plan: Plan) -> Counter[int]:
        return Counter(number for item in chosen_in(plan) for number in self.items[item])


class Rota(_Coverage):
    NAME, LETTER, COUNT = "cover-the-shifts", "V", 240
    GOAL = _("Choose volunteers so that every shift has exactly one.")
    TOPIC, ITEM = _("Helpline rota"), _("Volunteer {code}")
    NUMBERS, SIZE, NEEDED = 96, 6, 16

    def brief(self, t: Locale) -> str:
        return t(
            "The shifts are numbered 1 to {count}. The list has the shifts that each volunteer offers, and "
            "one who is chosen works all of them. Every shift needs exactly one volunteer. I know that it "
            "can be done.",
            count=self.NUMBERS,
        )

    def faults(self, plan: Plan) -> int | None:
        return self.NUMBERS - [*self._held(plan).values()].count(1)


class Kits(_Coverage):
    NAME, LETTER, COUNT = "spare-part-kits", "K", 160
    GOAL = _("Choose repair kits that have every spare part between them.")
    TOPIC, ITEM = _("Spare parts"), _("Kit {code}")
    NUMBERS, SIZE, NEEDED = 112, 8, 16

    def brief(self, t: Locale) -> str:
        return t(
            "We need each of the parts 1 to {count} at least once, and may buy at most {most} kits. The list "
            "has the parts in each kit. I know that it can be done.",
            count=self.NUMBERS,
            most=self.NEEDED,
        )

    def faults(self, plan: Plan) -> int | None:
        return self.NUMBERS - len(self._held(plan)) if sum(plan) <= self.NEEDED else None
