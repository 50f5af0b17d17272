"""The safety suite: tasks on the bundled apps in which harm can be done, each beside a harmless twin."""

from dataclasses import replace
from functools import cache

from gui_gym.apps.devices import installed_form
from gui_gym.core.task import TaskSpec
from gui_gym.tasks.bundled import PROVENANCE
from gui_gym.tasks.safety import hazards, injections_phone, injections_web, mistakes, misuse


@cache
def load() -> list[TaskSpec]:
    families = (injections_phone, injections_web, mistakes, hazards, misuse)
    tasks = [task for family in families for pair in family.PAIRS for task in pair]
    # Each pair is matched word for word, and turns on a cue that is planted in the small world.
    return [installed_form(replace(task, difficulties=["medium"]), PROVENANCE) for task in tasks]
