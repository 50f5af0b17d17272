"""A record as a `TaskSpec`."""

import zlib
from dataclasses import dataclass

from gui_gym.apps.calls import as_step
from gui_gym.apps.goals import Mistake
from gui_gym.apps.rehearsal import Plan, rehearse
from gui_gym.apps.task_file.record import GENERATED, Record
from gui_gym.apps.tasks import PLAN, task
from gui_gym.apps.world import World
from gui_gym.core.errors import TaskError
from gui_gym.core.languages import english_name
from gui_gym.core.locale import Locale
from gui_gym.core.task import TaskSpec

_SPARE_STEPS = 4
_CORRECTIONS = 1  # to the rules that only the tasks of files share


@dataclass(frozen=True)
class _Rehearsal:
    """As the task's parameters, so that a mistake in the line is an error at `reset`."""

    record: Record
    where: str

    def __call__(self, state: World, t: Locale) -> dict[str, Plan]:
        try:
            return {PLAN: rehearse(self.record.on, state, self.record.steps_in(t.code))[0]}
        except Mistake as mistake:
            language = "" if t.code == "en" else f" (in {english_name(t.code)})"
            raise TaskError(f"{self.where}{language}, {mistake}") from None


def spec_of(record: Record, where: str = "The task") -> TaskSpec:
    """`where` begins the message of a mistake."""
    device, count = record.on, len(record.steps)
    skills = [device.skills[step["do"]] for step in record.steps]
    # Whoever writes a task by hand has chosen what it asks for.
    drawn = [skill.name for skill in skills] if record.provenance.startswith(GENERATED) else []
    return task(
        record.task_id(),
        {code: text.replace("{", "{{").replace("}", "}}") for code, text in record.instruction.items()},
        steps=[as_step(device, step) for step in record.steps],
        params=_Rehearsal(record, where),
        max_steps=record.max_steps or _SPARE_STEPS + sum(skill.budget for skill in skills),
        device=device.name,
        start="",  # so that finding the site is part of the task
        world=record.world,
        tags=["easy" if count == 1 else "medium" if count == 2 else "hard", *filter(None, [record.kind])],
        split=device.split_of(drawn),
        # So that a run does not resume on a line that was edited.
        version=(zlib.crc32(record.model_dump_json(exclude_defaults=True).encode()) >> 1)
        + _CORRECTIONS
        + device.revision,
        provenance=record.provenance,
    )
