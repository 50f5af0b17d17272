"""Office workflows across programs, one in each file. Each subgoal has a checkpoint."""

from typing import Any

from gui_gym import TaskSpec
from gui_gym.tasks.desktop.authoring import desktop_task

Params = dict[str, Any]


def workflow(name: str, english: str, chinese: str, **fields: Any) -> TaskSpec:
    """It starts on an empty desktop."""
    return desktop_task(
        f"office/{name}", english, chinese, tags=["hard", "long", "cross-app"], max_steps=90, **fields
    )
