"""The habits, and how a seed fills them in."""

import datetime
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import new_id

NAMES = ("Read", "Read the news", "Stretch", "Walk", "Walk the dog", "Floss", "Meditate", "Write a diary")


@dataclass
class Habit:
    id: str
    name: str
    streak: int = 0  # days in a row, before today
    is_done: bool = False  # today


@dataclass
class Board:
    habits: dict[str, Habit]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Board:
    chosen = zip(rng.sample(NAMES, 6), rng.sample(range(2, 60), 6), strict=True)
    habits = [
        Habit(new_id((), name), name, streak, is_done=n == 2) for n, (name, streak) in enumerate(chosen)
    ]
    return Board({habit.id: habit for habit in habits})
