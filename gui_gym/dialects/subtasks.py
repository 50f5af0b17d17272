"""`subtask_complete`, with which an agent that follows a workflow moves on. Every dialect reads it."""

from gui_gym.core.action import Action, ActionType
from gui_gym.dialects.verbs import Verb

PROGRESS_TAG = "workflow_progress"

# An env ignores the text of a WAIT, so with no workflow this only waits.
REPORT = Action(ActionType.WAIT, text="subtask_complete")
SUBTASK_COMPLETE = Verb(
    "subtask_complete subtask.complete",
    "current_subtask_idx? evidence?",
    (),
    lambda _: [REPORT],
    note="move on to the next subtask, because the screen shows that the current one is done",
)


def is_guided(instruction: str) -> bool:
    return instruction.startswith(f"<{PROGRESS_TAG}>")
