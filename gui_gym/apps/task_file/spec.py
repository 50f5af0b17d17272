"""A record as a `TaskSpec`."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

from gui_gym.apps.authoring import question
from gui_gym.apps.calls import as_step
from gui_gym.apps.goals import Mistake
from gui_gym.apps.rehearsal import rehearse
from gui_gym.apps.steps import Answer, Step
from gui_gym.apps.task_file.parts import LookAt, Read, part_of
from gui_gym.apps.task_file.playing import PLACES, DoneSoFar, Reason, plant, steps_of
from gui_gym.apps.task_file.record import GENERATED, Record
from gui_gym.apps.tasks import PLAN, Script, task
from gui_gym.apps.world import Draft, World
from gui_gym.core.errors import TaskError
from gui_gym.core.languages import english_name
from gui_gym.core.locale import Locale
from gui_gym.core.task import TaskSpec

_SPARE_STEPS, _STEPS_OF_A_LOOK = 4, 14
_CORRECTIONS = 1  # to the rules that only the tasks of files share
_EASY_UP_TO, _MEDIUM_UP_TO = 8, 20  # steps on the screen


@dataclass(frozen=True)
class _Rehearsal:
    """As the task's parameters, so that a mistake in the line is an error at `reset`."""

    record: Record
    where: str

    def __call__(self, state: World, t: Locale) -> dict[str, Any]:
        record, draft = self.record, Draft(original=state)
        language = "" if t.code == "en" else f" (in {english_name(t.code)})"
        try:
            places = {PLACES: plant(record.on, draft, record.planted)} if record.planted else {}
        except ValueError as error:
            raise TaskError(f"{self.where}{language}, {error}") from None
        try:
            return {PLAN: rehearse(record.on, draft.finished(), record.steps_in(t.code))[0], **places}
        except Mistake as mistake:
            # The rehearsal counts only the calls.
            index = [index for index, step in enumerate(record.steps) if "do" in step][mistake.step]
            cause = str(mistake).partition("]")[2]
            raise TaskError(f"{self.where}{language}, steps[{index}]{cause}") from None

    def set_up(self, state: World) -> None:
        plant(self.record.on, state, self.record.planted or ())


def spec_of(record: Record, where: str = "The task") -> TaskSpec:
    """`where` begins the message of a mistake."""
    device, rehearsal = record.on, _Rehearsal(record, where)
    steps = [
        each for step in (*record.steps, *filter(None, [record.reason])) for each in _steps(record, step)
    ]
    skills = [device.skills[step["do"]] for step in record.calls]
    # Whoever writes a task by hand has chosen what it asks for.
    drawn = [skill.name for skill in skills] if record.provenance.startswith(GENERATED) else []
    last, others = steps[-1], len(record.steps) - len(skills) + bool(record.reason)
    instruction = {
        code: question(text, last.form)[code] if isinstance(last, Answer) else text
        for code, text in record.instruction.items()
    }
    budget = _SPARE_STEPS + _STEPS_OF_A_LOOK * others + sum(skill.budget for skill in skills)
    spec = task(
        record.task_id(),
        "",
        steps=steps,
        params=rehearsal,
        setup=rehearsal.set_up if record.planted else None,
        max_steps=record.max_steps or (2 * budget + 10 if record.difficulty == "hard" else budget),
        device=device.name,
        start="",  # so that finding the site is part of the task
        world=record.world,
        difficulties=[record.difficulty or "medium"],
        tags=[_grade(record), *filter(None, [record.kind])],
        split="test" if record.split == "test" else device.split_of(drawn),
        # So that a run does not resume on a line that was edited.
        version=(zlib.crc32(record.model_dump_json(exclude_defaults=True).encode()) >> 1)
        + _CORRECTIONS
        + device.revision,
        provenance=record.provenance,
        **_if_infeasible(record),
    )
    assert isinstance(spec.oracle, Script)
    script = spec.oracle if spec.feasible else replace(spec.oracle, is_feasible=False)
    return replace(
        spec,
        instruction={code: text.replace("{", "{{").replace("}", "}}") for code, text in instruction.items()},
        oracle=script,
        allowed_side_effects=[DoneSoFar(script)] * (record.version >= 3),
    )


def _steps(record: Record, step: dict[str, Any]) -> list[Step]:
    part = part_of(step)
    return steps_of(part, record.planted or (), record.platform) if part else [as_step(record.on, step)]


def _if_infeasible(record: Record) -> dict[str, Any]:
    if not record.reason:
        return {}
    part = part_of(record.reason)
    assert isinstance(part, Read | LookAt)
    return {"feasible": False, "checkpoints": (), "reason": Reason(part)}


def _grade(record: Record) -> str:
    if record.length:
        return (
            "easy" if record.length <= _EASY_UP_TO else "medium" if record.length <= _MEDIUM_UP_TO else "hard"
        )
    return {1: "easy", 2: "medium"}.get(len(record.steps), "hard")
