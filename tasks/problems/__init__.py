"""Chores that take a long search, and whose result is quick to check. Each platform poses all of them."""

from gui_gym.tasks.problems.capacities import Grants, Vans
from gui_gym.tasks.problems.conflicts import Jury, Timetable
from gui_gym.tasks.problems.coverage import Kits, Rota
from gui_gym.tasks.problems.look_alikes import Eggs, Shards
from gui_gym.tasks.problems.problem import Problem
from gui_gym.tasks.problems.wishes import Options, Talks

PROBLEMS: tuple[type[Problem], ...] = (
    Timetable,
    Jury,
    Rota,
    Kits,
    Options,
    Talks,
    Shards,
    Eggs,
    Grants,
    Vans,
)
