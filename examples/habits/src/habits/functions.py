"""What a user can do. Controls call these functions, and so does the API."""

from gui_gym.apps import World, new_id, require, same_text
from habits import HABITS
from habits.state import Habit


@HABITS.function
def list_habits(world: World) -> list[Habit]:
    """All habits, by name."""
    return sorted(HABITS.of(world).habits.values(), key=lambda habit: habit.name)


@HABITS.function
def add(world: World, name: str) -> None:
    """Start a new habit."""
    habits = HABITS.of(world).habits
    require(name, "Give the habit a name.")
    require(not any(same_text(habit.name, name) for habit in habits.values()), "You have that habit already.")
    key = new_id(habits, name)
    habits[key] = Habit(key, name)


@HABITS.function
def tick(world: World, habit_id: str, is_done: bool = True) -> None:
    """Mark a habit as done today, or take that back."""
    HABITS.of(world).habits[habit_id].is_done = is_done


@HABITS.function
def delete(world: World, habit_id: str) -> None:
    """Give up a habit."""
    del HABITS.of(world).habits[habit_id]
