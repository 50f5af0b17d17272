"""UI-Mate's `trajectory_captioned*.json`. Only its words are read, and never its coordinates."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from gui_gym.demonstrations.workflows.captions import without_coordinates
from gui_gym.demonstrations.workflows.workflow import MAX_STEPS, MAX_SUBTASKS, Subtask, Workflow


class _Layer(BaseModel):
    action_description: str | None = None
    intent: str | None = None


class _Value(BaseModel):
    executor_layer: _Layer | None = None
    planner_layer: _Layer | None = None


class _Step(BaseModel):
    value: _Value | None = None

    def caption(self) -> str:
        value = self.value or _Value()
        done, meant = value.executor_layer or _Layer(), value.planner_layer or _Layer()
        return (done.action_description or "").strip() or (meant.intent or "").strip()


class _Subtask(BaseModel):
    sub_instruction: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    intent_summary: str | None = None
    subtask_complete_flag: str | None = None
    steps: Annotated[list[_Step] | None, Field(max_length=MAX_STEPS)] = None


class _Task(BaseModel):
    instruction: str | None = None


class _File(BaseModel):
    task_meta: _Task | None = None
    subtasks: Annotated[list[_Subtask], Field(min_length=1, max_length=MAX_SUBTASKS)]


def is_ui_mate(given: dict[str, Any]) -> bool:
    subtasks = given["subtasks"] if isinstance(given.get("subtasks"), list) else []
    has_its_keys = any(isinstance(each, dict) and "sub_instruction" in each for each in subtasks)
    return "format" not in given and ("task_meta" in given or has_its_keys)


def from_ui_mate(given: dict[str, Any]) -> Workflow:
    file = _File.model_validate(given)
    subtasks = [
        Subtask(
            title=each.intent_summary or "",
            goal=without_coordinates(each.sub_instruction),
            done_when=without_coordinates(each.subtask_complete_flag or ""),
            steps=[without_coordinates(said) for step in each.steps or () if (said := step.caption())],
        )
        for each in file.subtasks
    ]
    instruction = (file.task_meta or _Task()).instruction or ""
    return Workflow(made_by="UI-Mate", instruction=instruction, subtasks=subtasks)
