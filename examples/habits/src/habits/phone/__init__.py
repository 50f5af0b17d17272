"""Habits on the phone."""

from gui_gym.apps import PhoneFace, View, World
from habits import HABITS
from habits.functions import list_habits

PHONE = PhoneFace(HABITS, "Habits", "sprout", hue=140)


@PHONE.page("/")
def list_page(world: World) -> View:
    return View("list.html", habits=list_habits(world))


@PHONE.page("/habit/{habit_id}")
def habit_page(world: World, habit_id: str) -> View:
    return View("habit.html", habit=HABITS.of(world).habits[habit_id])
