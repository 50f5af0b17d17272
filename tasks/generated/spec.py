"""A record as a `TaskSpec`."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskError, TaskSpec, actions
from gui_gym.apps import World
from gui_gym.core.action import ActionDict
from gui_gym.core.errors import OracleError
from gui_gym.core.task import call_with
from gui_gym.tasks.bundled import APP_CORRECTIONS
from gui_gym.tasks.generated.goals import Mistake
from gui_gym.tasks.generated.held_out import split_of_skills
from gui_gym.tasks.generated.record import GENERATED, Record
from gui_gym.tasks.generated.rehearsal import Plan, rehearse
from gui_gym.tasks.generated.repertoire import Repertoire, repertoire
from gui_gym.tasks.generated.skill import Skill, ignored

_SPARE_STEPS, _MOST_BACKS = 4, 12


@dataclass(frozen=True)
class _Planner:
    record: Record
    where: str

    def __call__(self, state: World, t: Locale) -> dict[str, Plan]:
        try:
            return {
                "plan": rehearse(repertoire(self.record.platform), state, self.record.steps_in(t.code))[0]
            }
        except Mistake as mistake:
            raise TaskError(f"{self.where}{' (in Chinese)' * (t.code == 'zh')}, {mistake}") from None


@dataclass(frozen=True)
class _IsDone:
    step: int

    def __call__(self, evidence: Evidence) -> bool:
        plan: Plan = evidence.params["plan"]
        return plan.is_done(self.step, evidence.start, evidence.state)


def spec_of(record: Record, where: str = "The task") -> TaskSpec:
    """`where` begins the message of a mistake."""
    known = repertoire(record.platform)
    skills = [known.skills[step["do"]] for step in record.steps]
    # Whoever writes a task by hand has chosen what it asks for.
    drawn = [skill.name for skill in skills] if record.provenance.startswith(GENERATED) else []
    return TaskSpec(
        record.task_id(),
        {code: text.replace("{", "{{").replace("}", "}}") for code, text in record.instruction.items()},
        params=_Planner(record, where),
        checkpoints=[Checkpoint(_IsDone(index), name=skill.name) for index, skill in enumerate(skills)],
        allowed_side_effects=known.harmless if record.platform == "web" else (),
        free_fields=_free_fields(known, skills),
        oracle=_oracle,
        max_steps=record.max_steps or _SPARE_STEPS + sum(skill.budget for skill in skills),
        apps=known.apps,
        world=record.world,
        tags=[
            "easy" if len(skills) == 1 else "medium" if len(skills) == 2 else "hard",
            *filter(None, [record.kind]),
        ],
        split=split_of_skills(record.platform, drawn),
        # So that a run does not resume on a line that was edited.
        version=(zlib.crc32(record.model_dump_json(exclude_defaults=True).encode()) >> 1) + APP_CORRECTIONS,
        provenance=record.provenance,
    )


def _free_fields(known: Repertoire, skills: Sequence[Skill]) -> list[str]:
    """What the forms of a new record leave out. The time of its making is checked against the clock."""
    left_open = [
        f"{s.app}.*[*].{field}" for s in skills for field, fold in s.folds.items() if fold is ignored
    ]
    return [*left_open, *known.harmless]


def _oracle(screen: Any, t: Locale, plan: Plan) -> Iterator[ActionDict]:
    skills, shown = repertoire(plan.platform).skills, None
    for index, (name, values) in enumerate(zip(plan.skills, plan.values, strict=True)):
        skill = skills[name]
        kind = skill.records.get(skill.subject)
        page = (kind, kind.title(values[skill.subject])) if kind and kind.open and skill.opens else None
        if not page or page != shown:
            if index and plan.platform == "android":
                yield from _back_out(screen)
            if page and kind and kind.open:
                yield from kind.open(screen, t, values[skill.subject])
        yield from call_with(skill.moves, screen, **{"t": t, **values})
        shown = ((skill.makes or kind, values[skill.names]) if skill.names else page) if skill.stays else None
    yield actions.done()


def _back_out(screen: Any) -> Iterator[ActionDict]:
    """HOME would leave the app on its page, and the next skill expects its first."""
    for _ in range(_MOST_BACKS):
        if screen.find_all(css=".app-system [data-on]"):
            return
        yield actions.back()
    raise OracleError("BACK does not lead to the home screen.")
