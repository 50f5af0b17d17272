"""What a guided agent reads ahead of its instruction. Tags and keys have the names that UI-Mate knows."""

import re

from gui_gym.demonstrations.workflows.workflow import Workflow
from gui_gym.dialects.prompts import inert
from gui_gym.dialects.scanning import to_json
from gui_gym.dialects.subtasks import PROGRESS_TAG

MAX_GUIDANCE = 50_000  # characters

_OUR_TAG = re.compile(r"<(?=/?(?:workflow_progress|current_subtask))", re.IGNORECASE)
_ADVICE = (
    "Work on the current subtask. Its steps are hints: the task below and the user decide names and "
    "values, and the screen decides where things are. When the screen meets subtask_complete_flag, {then}"
)
_ON = (
    "use the action subtask_complete. If you have no such action, end as if the task were done, with no "
    "answer: for now that only moves on to the next subtask."
)
_END = "end the task, with its answer if it asks for one. This is the last subtask."


def guidance(workflow: Workflow, index: int) -> str:
    subtask, count = workflow.subtasks[index], len(workflow.subtasks)
    marks = ["done"] * index + ["current"] + ["upcoming"] * (count - index - 1)
    progress = [f"[{marks[n]}] subtask {n}: {each.goal}" for n, each in enumerate(workflow.subtasks)]
    current = [f"index: {index}", f"sub_instruction: {subtask.goal}"]
    current += [f"subtask_complete_flag: {subtask.done_when or 'The goal is reached.'}"]
    current += [f"intent_summary: {subtask.title}"] * bool(subtask.title)
    steps = [f"{n}. {step}" for n, step in enumerate(filter(None, subtask.steps), 1)]
    of_task = f" of the task {_as_text(to_json(workflow.instruction))}" * bool(workflow.instruction)
    return "\n\n".join(
        [
            _block(PROGRESS_TAG, progress),
            _block("current_subtask", current),
            _block("current_subtask_action_list", steps or ["None"]),
            f"These come from a demonstration{of_task}. "
            + _ADVICE.format(then=_END if index == count - 1 else _ON),
            "Task: ",
        ]
    )


def _block(tag: str, lines: list[str]) -> str:
    return "\n".join([f"<{tag}>", *map(_as_text, lines), f"</{tag}>"])


def _as_text(line: str) -> str:
    """Captions quote pages, which must not close a block or a turn."""
    return _OUR_TAG.sub("< ", inert(line))
