"""Habits on the web."""

from gui_gym.apps import SiteFace, View, World
from habits import HABITS
from habits.functions import list_habits

SITE = SiteFace(HABITS, "Habits", "sprout", host="habits.example", colour="#2f855a")


@SITE.page("/")
def list_page(world: World) -> View:
    return View("list.html", habits=list_habits(world))
