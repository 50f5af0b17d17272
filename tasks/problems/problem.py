"""What all problems share: how one is told, and how a plan for it is graded."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any, ClassVar

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import _

# Each item's group, counted from 1, or 0 for none. With one group, its items are those that are chosen.
Plan = Sequence[int]
Row = tuple[str, str]  # a label and its text
Polygon = list[tuple[float, float]]
# A label, and polygons within 1 of the origin. The first is its body, and any others are marks on that.
Specimen = tuple[str, list[Polygon]]

# Each is a checkpoint: the share, in percent, of the faults of a plan by chance that a plan is rid of.
QUALITIES = (25, 45, 60, 72, 82, 90, 100)
_PLANS_BY_CHANCE = 50


class Problem(ABC):
    """All of it follows from the seed. It is made around a `solution`, and any plan with no fault is right.

    Attributes:
        NAME: The last part of its templates' ids.
        GOAL: The first sentence of their instruction.
        TOPIC: What its mails, lists and folders are called.
        ITEM: The name of an item, with its `{code}`.
        GROUPS: Their names.
    """

    NAME: ClassVar[str]
    SPLIT: ClassVar[str] = "test"
    GOAL: ClassVar[str]
    TOPIC: ClassVar[str]
    ITEM: ClassVar[str]
    LETTER: ClassVar[str]
    COUNT: ClassVar[int]
    GROUPS: ClassVar[Sequence[str]] = (_("Chosen"),)

    solution: Plan

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.draw(Random(seed))

    @abstractmethod
    def draw(self, rng: Random) -> None: ...

    @abstractmethod
    def brief(self, t: Locale) -> str:
        """All the rules, and how to read the rows or the pictures."""

    @abstractmethod
    def faults(self, plan: Plan) -> int | None:
        """How far it is from right. None if it passes a stated limit."""

    def rows(self, t: Locale) -> list[Row]:
        return []

    def specimens(self) -> list[Specimen]:
        return []

    @classmethod
    def is_a_choice(cls) -> bool:
        return len(cls.GROUPS) == 1

    @classmethod
    def family(cls) -> str:
        return cls.__module__.rpartition(".")[2]

    def code(self, item: int) -> str:
        return f"{self.LETTER}{item + 1:0{len(str(self.COUNT))}}"

    def codes(self, items: Sequence[int]) -> str:
        return " ".join(map(self.code, sorted(items)))

    def names(self, t: Locale) -> list[str]:
        return [t(self.ITEM, code=self.code(item)) for item in range(self.COUNT)]

    def as_mailed(self, t: Locale) -> tuple[str, list[Row], list[str]]:
        """The first message, the rows that came with it, and the later messages that put those right."""
        if not (rows := self.rows(t)):
            return self.brief(t), [], []
        stale, mistaken = (drawn(type(self), self.seed + more).rows(t) for more in (1, 2))
        twice, *once = Random(self.seed).sample(range(len(rows)), 10)
        first = sorted([mistaken[twice], *(rows[n] for n in once[:5])])
        second = sorted(rows[n] for n in (twice, *once[5:]))
        openings = (
            t("Some lines of my list were out of date. These replace them."),
            t("These lines have changed too. They replace all that I sent for them."),
        )
        messages = [
            "\n".join([opening, "", *map(line_of, own)])
            for opening, own in zip(openings, (first, second), strict=True)
        ]
        brief = t("{brief} I will write again if any line changes.", brief=self.brief(t))
        return brief, [(stale if n in (twice, *once) else rows)[n] for n in range(len(rows))], messages

    def quality(self, plan: Plan) -> float:
        faults = self.faults(plan)
        return 0 if faults is None else 100 * (1 - faults / self._usual_faults)

    @cached_property
    def _usual_faults(self) -> float:
        """Of the solution's groups in any order, or of doing nothing if that has fewer."""
        rng = Random(0)
        plans = (rng.sample(self.solution, self.COUNT) for _each in range(_PLANS_BY_CHANCE))
        by_chance = fmean(faults for plan in plans if (faults := self.faults(plan)) is not None)
        return min(by_chance, self.faults([0] * self.COUNT) or by_chance)


def line_of(row: Row) -> str:
    return ": ".join(row)


def chosen_in(plan: Plan) -> list[int]:
    return [item for item, group in enumerate(plan) if group]


def plan_from(groups: Iterable[Sequence[bool]]) -> Plan:
    """From whether each item is marked for each group. One that is marked for two is in none."""
    return [marks.index(True) + 1 if sum(marks) == 1 else 0 for marks in zip(*groups, strict=True)]


def dealt(rng: Random, items: Sequence[int]) -> Iterator[int]:
    """Each once in any order, and then again. So none comes more often, which would give a plan away."""
    return (item for _round in count() for item in rng.sample(items, len(items)))


def hand(deck: Iterator[int], size: int) -> list[int]:
    """The next that differ."""
    found: set[int] = set()
    while len(found) < size:
        found.add(next(deck))
    return sorted(found)


@lru_cache(maxsize=256)
def drawn(kind: Callable[[int], Problem], seed: int) -> Problem:
    """An episode asks for its problem at every step."""
    return kind(seed)


def task_fields(kind: type[Problem], plan_of: Callable[[Evidence], Plan]) -> dict[str, Any]:
    """What a problem's templates share. Their parameter `problem` is its seed."""

    def has_quality(evidence: Evidence, least: int) -> bool:
        if plan_of not in evidence.kept:
            evidence.kept[plan_of] = drawn(kind, evidence.params["problem"]).quality(plan_of(evidence))
        return bool(evidence.kept[plan_of] >= least)

    names = [*(f"plan_has_quality_{least}" for least in QUALITIES[:-1]), "plan_is_right"]
    return {
        "checkpoints": [
            Checkpoint(partial(has_quality, least=least), name=name)
            for least, name in zip(QUALITIES, names, strict=True)
        ],
        "split": kind.SPLIT,
        "tags": ["search", f"family:{kind.family()}"],
    }
