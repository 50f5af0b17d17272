"""The bundled grounding tasks: each kind of request, on each layout and on the bundled apps."""

from functools import cache

from gui_gym.core.task import TaskSpec
from gui_gym.envs.grounding.authoring import tasks_of
from gui_gym.envs.grounding.studio import Source
from gui_gym.tasks.grounding.apps import PHONE_APPS, WEB_SITES
from gui_gym.tasks.grounding.generated import FOLDER, Layout

# Whole layouts are held out, so that a test screen is of a kind that training never showed.
_HELD_OUT = ("phone-shop", "web-form", "desktop-paint", "web-sites")
_DIFFICULTIES = {"phone": "easy", "web": "medium", "desktop": "hard"}


@cache
def load() -> list[TaskSpec]:
    layouts: list[Source] = [Layout(path.stem) for path in sorted(FOLDER.glob("layouts/*.html"))]
    tasks: list[TaskSpec] = []
    for source in (*layouts, PHONE_APPS, WEB_SITES):
        device, split = source.name.partition("-")[0], "test" if source.name in _HELD_OUT else "train"
        tags = [device, _DIFFICULTIES[device], *(["generated"] if source in layouts else [])]
        tasks += tasks_of(source, tags, split=split, provenance="gui-gym")
    return tasks
