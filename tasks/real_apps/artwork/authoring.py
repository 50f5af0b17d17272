"""How a task in GIMP or Inkscape is declared."""

from typing import Any

from gui_gym import TaskSpec
from gui_gym.apps.authoring import in_english
from gui_gym.tasks.desktop.authoring import desktop_task

GIMP, INKSCAPE = "gimp", "inkscape"

Params = dict[str, Any]


def graphics_task(name: str, words: str, *, form: str = "", **fields: Any) -> TaskSpec:
    """In English alone. A question has the `form` of its answer, such as "the number"."""
    return desktop_task(name, in_english(words, form), **fields)
