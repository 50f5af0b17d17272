"""Which screen, and which request on it, a seed stands for.

Labelling a screen costs several screenshots, so each serves `SLOTS` seeds. Neighbouring seeds take turns
among `SCREENS` of them, which an env keeps, so that a batch is varied.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from gui_gym.core.task import TaskSpec

SLOTS, SCREENS = 40, 8
GROUP = SLOTS * SCREENS
# The slots of a screen that each kind of request gets.
SHARES = {"text": 12, "icon": 7, "function": 7, "position": 10, "absent": 4}

_STRIDE = 17  # no factor of SLOTS, so that it visits each of them


def screen_of(seed: int) -> int:
    return seed // GROUP * SCREENS + seed % SCREENS


def slot_of(seed: int) -> int:
    """Scrambled, so that the kinds alternate."""
    return (seed % GROUP // SCREENS * _STRIDE + screen_of(seed) * 11) % SLOTS


def task_of(seed: int, tasks: Sequence[TaskSpec]) -> TaskSpec:
    """The screen picks the layout, and the slot the kind. A kind's slots are a run, so none repeats."""
    by_layout = defaultdict(list)
    for task in tasks:
        by_layout[task.id.rpartition("/")[0]].append(task)
    layouts = sorted(by_layout)
    Random(f"layouts:{seed // GROUP}").shuffle(layouts)
    kinds = by_layout[layouts[seed % SCREENS % len(layouts)]]
    shares = (SHARES.get(task.id.rpartition("/")[2], SLOTS - SHARES["absent"]) for task in kinds)
    ends = list(accumulate(shares))
    return kinds[bisect(ends, (slot_of(seed) + 0.5) / SLOTS * ends[-1])]
