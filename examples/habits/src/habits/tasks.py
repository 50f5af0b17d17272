"""Tasks in Habits."""

from random import Random
from typing import Any

from gui_gym import Evidence
from gui_gym.apps import World, answer, impossible_twin, look, task
from habits import HABITS
from habits.functions import list_habits
from habits.skills import ADD, DELETE, TICK


def an_open_habit(state: World, rng: Random) -> dict[str, Any]:
    habit = rng.choice([habit for habit in list_habits(state) if not habit.is_done])
    return {"id": habit.id, "habit": habit.name, "streak": habit.streak}


def lose_the_habit(state: World, id: str) -> None:
    del HABITS.of(state).habits[id]


def saw_the_list(evidence: Evidence) -> bool:
    return evidence.url == "habits:/"


TICK_OFF = task(
    "android/habits/tick", 'Mark "{habit}" as done in Habits.', params=an_open_habit, steps=[TICK]
)
TICK_MISSING = impossible_twin(
    TICK_OFF, "tick-missing", setup=lose_the_habit, look=[look("habits:/")], reason=saw_the_list
)
STREAK = task(
    "android/habits/streak",
    'How many days long is my streak for "{habit}" in Habits?',
    params=an_open_habit,
    steps=[look("habits:/habit/{id}"), answer("{streak}", "the number")],
)
REPLACE = task(
    "web/habits/replace",
    'In Habits, delete "{habit}" and start a habit called "Swim".',
    params=an_open_habit,
    steps=[DELETE, ADD(name="Swim")],
)
