"""Office workflows across programs, one in each file. Each subgoal has a checkpoint."""

from typing import Any

from gui_gym import Evidence, TaskSpec
from gui_gym.tasks.desktop.authoring import desktop_task

Params = dict[str, Any]


def draft(e: Evidence) -> list[str]:
    """The letter may be saved under its name before it is filled in."""
    return ["files[{letter}]"] if "letter" in e.params else []


def workflow(name: str, instruction: str, **fields: Any) -> TaskSpec:
    """It starts on an empty desktop."""
    fields["allowed_side_effects"] = [draft, *fields.get("allowed_side_effects", ())]
    return desktop_task(
        f"office/{name}", instruction, tags=["hard", "long", "cross-app"], max_steps=90, **fields
    )
