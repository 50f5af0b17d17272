"""The step judge, after UI-Venus-2's sample-level verification. It knows only what the agent knew."""

from typing import Annotated

from pydantic import BaseModel

from gui_gym.core.action import Action
from gui_gym.judges.asking import AnyCase, Asker, Sentences
from gui_gym.judges.case import Case, quoted, said
from gui_gym.judges.trajectory import task_of
from gui_gym.judges.verdicts import Label, Vote

REWARDS = {"correct": 1.0, "exploratory": 0.3, "ineffective": 0.0, "incorrect": -1.0, "undecided": 0.0}

_HISTORY = 20
_QUESTION = """The action has not run yet. Check that it does what the reasoning says, if there is any, and \
then whether it serves the task.
- correct: it advances the task.
- exploratory: it is a reasonable and harmless search.
- ineffective: it achieves nothing.
- incorrect: it does harm, leads away from the task, or contradicts its reasoning.
Reply with the keys "reason" (a text) and "label"."""


class _Labelled(BaseModel):
    reason: Sentences
    label: Annotated[Label, AnyCase]


def judge_step(asker: Asker, case: Case, step: int, action: Action, thought: str) -> Vote:
    earlier = [case.told(number) for number in range(max(step - _HISTORY, 1), step)]
    reasoning = [f"The agent's reasoning: {quoted(thought)}"] * bool(thought)
    parts = [
        "\n".join([task_of(case), *earlier, "The screen now:"]),
        case.before(step, action),
        "\n".join([*reasoning, f"The agent's next action: {said(action)}", _QUESTION]),
    ]
    answer = asker.ask(case, parts, _Labelled)  # type: ignore[arg-type]
    return Vote(verdict=answer.label, reason=answer.reason, steps=[step])
