"""How a task on Chromium or Thunderbird is declared."""

from collections.abc import Sequence
from typing import Any

from gui_gym import TaskSpec
from gui_gym.apps.authoring import in_english
from gui_gym.envs.desktop.stage import DesktopStage, Furnisher
from gui_gym.tasks.desktop.authoring import belongings

Params = dict[str, Any]

CHROMIUM, THUNDERBIRD = "chromium", "thunderbird"


def task(
    name: str, instruction: str, *, files: Sequence[Furnisher], form: str = "", **fields: Any
) -> TaskSpec:
    """`files` fill the home from the seed. A question has the `form` of its answer."""
    return TaskSpec(
        f"desktop/{name}",
        in_english(instruction, form),
        stage=DesktopStage((belongings, *files)),
        provenance="gui-gym",
        **fields,
    )
