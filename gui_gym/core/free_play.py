"""Episodes that only have an instruction, in which nothing is judged."""

from typing import Any

from gui_gym.core.task import TaskSpec

FREE_PLAY_STEPS = 1000


def free_play_spec(platform: str, instruction: str, difficulty: str = "medium", **fields: Any) -> TaskSpec:
    """The spec of such an episode. `fields` are those of a `TaskSpec`, such as where it starts."""
    text = instruction.replace("{", "{{").replace("}", "}}")
    fields |= {"feasible": False, "max_steps": FREE_PLAY_STEPS}
    return TaskSpec(f"{platform}/free/play", text, difficulties=[difficulty], **fields)


def is_free_play(task_id: str) -> bool:
    return task_id.endswith("/free/play")
