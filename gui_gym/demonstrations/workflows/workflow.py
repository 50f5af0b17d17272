"""The workflow format: one JSON object that a person may edit."""

import hashlib
import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gui_gym.core.errors import suggest

FORMAT, FORMAT_VERSION = "gui-gym-workflow", 1
MAX_SUBTASKS, MAX_STEPS = 100, 500


def _one_line(text: str) -> str:
    """JSON can hold half of a surrogate pair, which no request can."""
    return " ".join(text.strip().splitlines()).encode(errors="replace").decode()


def _said(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


def _no_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it is a whole number")
    return value


Line = Annotated[str, AfterValidator(_one_line)]


class _Edited(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        """Refuse a misspelt key, which would silently take its text out of the guidance."""
        if not isinstance(given, dict):
            return given
        if unknown := [key for key in given if key not in cls.model_fields]:
            hint = suggest(unknown[0][:40], cls.model_fields) or f" It has {', '.join(cls.model_fields)}."
            raise ValueError(f"there is no key {unknown[0][:40]!r}.{hint}")
        return {key: value for key, value in given.items() if value is not None}


class Subtask(_Edited):
    """`note` is for whoever edits it, and no agent sees it."""

    title: Line = ""
    goal: Annotated[Line, AfterValidator(_said)]
    done_when: Line = ""
    steps: Annotated[list[Line], Field(max_length=MAX_STEPS)] = []
    note: Line = ""


class Workflow(_Edited):
    """`task`, `seed` and `instruction` are those of the demonstration."""

    made_by: Line = ""
    task: Annotated[Line, AfterValidator(str.lower)] = ""
    seed: Annotated[int | None, BeforeValidator(_no_truth_value)] = None
    instruction: Line = ""
    subtasks: Annotated[list[Subtask], Field(min_length=1, max_length=MAX_SUBTASKS)]

    def is_of(self, task: str) -> bool:
        return self.task == task.lower()

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": FORMAT_VERSION, **self.model_dump()}


def workflow_for(workflows: Sequence[Workflow], task: str) -> Workflow | None:
    """The workflow that guides a task.

    A single one guides every task. Of several, each guides the task that it was made on.
    """
    return next((each for each in workflows if len(workflows) == 1 or each.is_of(task)), None)


def digest(workflows: Sequence[Workflow]) -> str:
    """A digest of what can change a score, so that saving a file anew, or adding a note, changes nothing."""
    unseen: Any = {"made_by": True, "subtasks": {"__all__": {"note"}}}
    contents = sorted(json.dumps(each.model_dump(exclude=unseen)) for each in workflows)
    return hashlib.sha256("\n".join(contents).encode()).hexdigest()[:16]
