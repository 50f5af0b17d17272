"""Make a task of steps. Its checkpoints come from rehearsing them, and its oracle from the planner."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gui_gym import actions, answers
from gui_gym.apps.authoring import Moves, question
from gui_gym.apps.binding import Params, bound
from gui_gym.apps.devices import device_for, get_device
from gui_gym.apps.forms import Forms
from gui_gym.apps.goals import Mistake
from gui_gym.apps.oracle import Playthrough, Simple
from gui_gym.apps.rehearsal import Plan, rehearse
from gui_gym.apps.skills import Do, Skill, ignored
from gui_gym.apps.steps import Answer, Ask, ByHand, Group, Look, Meanwhile, Step
from gui_gym.apps.values import given
from gui_gym.apps.world import World
from gui_gym.asking import User
from gui_gym.core.difficulty import WORLDS
from gui_gym.core.errors import TaskError
from gui_gym.core.screen import Screen
from gui_gym.core.task import Checkpoint, Evidence, SideEffects, TaskSpec, call_with, name_of

# The parameter under which a task with no set-up, such as one from a file, may bring its rehearsal along.
PLAN = "plan"

# By the id of an episode's start, for as long as that start is in use.
_rehearsals: dict[int, tuple["Script", Params, Plan]] = {}


@dataclass(frozen=True, eq=False)
class Script:
    """A task's steps on a device. `left_out` has patterns for what the rehearsal does not compare."""

    device: str
    steps: Sequence[Step]
    left_out: Sequence[str] = ()
    is_feasible: bool = True
    gives_checkpoints: bool = False  # or else the task has its own

    def __call__(self, screen: Any, state: World, **params: Any) -> Moves:
        """The oracle."""
        params.pop("t", None)
        unfolded = [list(_unfolded(each, state, params)) for each in self.steps]
        held = [holds for _name, holds in screen.verdict().checkpoints]
        checked = [own for each, own in zip(self.steps, unfolded, strict=True) if _has_checkpoint(each)]
        if self.gives_checkpoints and len(held) == len(checked):
            met = [simple for own, holds in zip(checked, held, strict=True) if holds for simple in own]
        else:
            met = [simple for own in unfolded for simple in own] if held and all(held) else []
        steps = [simple for own in unfolded for simple in own]
        play = Playthrough(get_device(self.device), screen, state, params, self.left_out)
        yield from play.moves(steps, [step for step in met if isinstance(step, Do)], self.is_feasible)

    @property
    def groups(self) -> list[Group]:
        """The steps that change something and have a checkpoint."""
        return [group for each in self.steps if (group := _as_group(each)) and group.weight is not None]

    @property
    def skill_names(self) -> set[str]:
        """Of the skills that it lists. Those that a function gives are not known before an episode."""

        def within(step: Step) -> Iterator[str]:
            if skill := step if isinstance(step, Skill) else step.skill if isinstance(step, Do) else None:
                yield skill.name
            for inner in step.steps if isinstance(step, Group) else ():
                yield from within(inner)

        return {name for step in self.steps for name in within(step)}

    def rehearsed(self, start: World, params: Params, with_goals: bool = True) -> tuple[Plan, list[World]]:
        """As `rehearse` gives them. Raises `Mistake`."""
        calls, ends = list[Do](), []
        for each in self.steps:
            calls += [s for s in _unfolded(each, start, params) if isinstance(s, Do) and not s.is_refused]
            ends += [len(calls)] * bool(
                with_goals and (group := _as_group(each)) and group.weight is not None
            )
        unchecked = [number for number, group in enumerate(self.groups) if group.check]
        device = get_device(self.device)
        return rehearse(device, start, calls, params, ends=ends, unchecked=unchecked, left_out=self.left_out)

    def forms(self, evidence: Evidence) -> Forms:
        """Each checkpoint of a verdict needs them, so they are kept with its evidence."""
        if self not in evidence.kept:
            evidence.kept[self] = self.plan(evidence).forms(evidence.start, evidence.state, evidence)
        forms: Forms = evidence.kept[self]
        return forms

    def plan(self, evidence: Evidence) -> Plan:
        """The rehearsal of an episode, which is made once."""
        start, params = evidence.start, evidence.params
        if isinstance(plan := params.get(PLAN), Plan):
            return plan
        if (known := _rehearsals.get(id(start))) and known[0] is self and known[1] is params:
            return known[2]
        try:
            plan, _ = self.rehearsed(start, params)
        except Mistake as mistake:
            raise TaskError(f"The task's {mistake}") from None
        if not known:
            weakref.finalize(start, _rehearsals.pop, id(start), None)
        _rehearsals[id(start)] = self, params, plan
        return plan


def _as_group(step: Step) -> Group | None:
    if isinstance(step, Look | Ask | Answer | ByHand) or (isinstance(step, Do) and step.is_refused):
        return None
    return step if isinstance(step, Group) else Group([step], 1)


def _has_checkpoint(step: Step) -> bool:
    return isinstance(step, Ask | Answer) or bool((group := _as_group(step)) and group.weight is not None)


def _unfolded(step: Step, world: World, params: Params) -> Iterator[Simple]:
    if isinstance(step, Skill):
        yield step()
    elif isinstance(step, Do):
        yield from _for_each_record(step, world, params)
    elif isinstance(step, Look | Ask | Answer | ByHand):
        yield step
    else:
        for inner in step.steps if isinstance(step, Group) else given(step, world, params):
            yield from _unfolded(inner, world, params)


def _for_each_record(step: Do, world: World, params: Params) -> Iterator[Do]:
    """A skill whose subject is a parameter that lists several records is done on each."""
    subject = step.skill.subject if step.skill and not step.is_from_file else ""
    named = step.values.get(subject)
    if isinstance(named, str | list) and isinstance(records := bound(named, world, params), list):
        yield from (replace(step, values={**step.values, subject: record}) for record in records)
    else:
        yield replace(step)


def _name(step: Step) -> str:
    if isinstance(step, Group):
        inner = (each for each in step.steps if _as_group(each))
        return step.name or (name_of(step.check) if step.check else _name(next(inner, step.steps[0])))
    return step.name if isinstance(step, Skill | Do) else name_of(step)


@dataclass(frozen=True)
class _IsDone:
    script: Script
    number: int

    reads_only_the_state = True

    def __call__(self, evidence: Evidence) -> bool:
        forms = self.script.forms(evidence)
        return all(goal.is_met(forms) for goal in self.script.plan(evidence).goals[self.number])


@dataclass(frozen=True)
class _WasTold:
    step: Ask

    def __call__(self, evidence: Evidence) -> bool:
        return self.step.reply.was_given(evidence, self.step.before)


@dataclass(frozen=True)
class _IsAnswered:
    step: Answer

    def __call__(self, evidence: Evidence) -> bool:
        if not evidence.answer:
            return False
        own = self.step.value, self.step.rivals, self.step.ignore
        return answers.value(evidence.answer, *bound(own, evidence.start, evidence.params))


@dataclass(frozen=True)
class _PartOfTheWay:
    """Where one checkpoint takes several calls, those that are done so far are no side effects."""

    script: Script
    number: int
    gates: Sequence[Checkpoint]

    def __call__(self, evidence: Evidence) -> Iterator[str]:
        plan = self.script.plan(evidence)
        # The verifier would clear single calls too, but by asking every checkpoint again for each change.
        is_needed = len(plan.calls) > len(plan.goals) or evidence.start.t.is_hard
        if is_needed and all(gate.check(evidence) for gate in self.gates):
            forms = self.script.forms(evidence)
            for path in filter(None, (goal.met_at(forms) for goal in plan.goals[self.number])):
                yield "".join(f"[{key}]" for key in path).replace("{", "{{").replace("}", "}}")


def task(
    id: str,
    instruction: str | Mapping[str, str],
    /,
    *,
    steps: Sequence[Step],
    incidental: Sequence[str] = (),
    **fields: Any,
) -> TaskSpec:
    """A task on apps, made of steps.

    Args:
        id: `android/APP/NAME` or `web/APP/NAME`.
        instruction: With `{parameter}` blanks. A question's gains the form that its `answer` asks for.
        steps: In the order in which the oracle takes them. Each skill, `do`, `step`, `ask` and `answer` is a
            checkpoint, and so is a function that gives steps.
        incidental: Patterns for what the steps change though the task does not ask for it, such as a
            notice that an app sends. No checkpoint needs it, so allow it in `allowed_side_effects`.
        fields: Any other field of a `TaskSpec`. `checkpoints` take the place of all that the steps would
            give, and `device` is by default the platform's own, with the task's app added to it. On the web,
            `start` is by default the first page of that app.
    """
    platform, _, rest = id.partition("/")
    app = rest.partition("/")[0]
    device = fields.pop("device", "") or device_for(platform, app)
    fields.setdefault("difficulties", WORLDS)
    if platform == "web" and app in get_device(device).apps:
        fields.setdefault("start", f"{app}:/")
    if arriving := [each for each in steps if isinstance(each, Meanwhile)]:
        if arriving[1:] or "meanwhile" in fields:
            raise TaskError(f"Task {id!r}: only one thing can happen meanwhile.")
        fields["meanwhile"], steps = arriving[0], [each for each in steps if each is not arriving[0]]
    if not steps or any(isinstance(step, Answer) for step in steps[:-1]):
        raise TaskError(f"Task {id!r}: it needs steps, and only the last of them can be an answer.")
    if wrong := [each for each in steps if not isinstance(each, Do | Simple | Group) and not callable(each)]:
        raise TaskError(f"Task {id!r}: {wrong[0]!r:.80} is no step.")
    script = Script(
        device,
        steps,
        (*fields.get("free_fields", ()), *incidental),
        gives_checkpoints="checkpoints" not in fields,
    )
    if isinstance(last := steps[-1], Answer):
        if not isinstance(instruction, str):
            raise TaskError(
                f"Task {id!r}: a question's instruction is one text, marked with _() to be translated."
            )
        instruction = question(instruction, last.form)
    if replies := [each.reply for each in steps if isinstance(each, Ask)]:
        fields.setdefault("user", User(*replies))
    if script.gives_checkpoints:
        fields["checkpoints"], partial = _checkpoints(script)
        fields["allowed_side_effects"] = [*fields.get("allowed_side_effects", ()), *partial]
        fields["free_fields"] = [*fields.get("free_fields", ()), *_free_fields(script)]
    return TaskSpec(id, instruction, oracle=script, device=device, **fields)


def _checkpoints(script: Script) -> tuple[list[Checkpoint], SideEffects]:
    checkpoints, gates, partial, number = list[Checkpoint](), list[Checkpoint](), [], 0
    for each in script.steps:
        if isinstance(each, Ask):
            name = f"user_was_asked_{len(checkpoints) + 1}" if checkpoints else "user_was_asked"
            checkpoints.append(Checkpoint(_WasTold(each), 0, name=name))
            gates = [*gates, *checkpoints[-1:] * each.gates]
        elif isinstance(each, Answer):
            checkpoints.append(
                Checkpoint(each.check or _IsAnswered(each), each.weight, gates, "answer_is_right")
            )
        elif (group := _as_group(each)) and group.weight is not None:
            checkpoints.append(
                Checkpoint(group.check or _IsDone(script, number), group.weight, gates, _name(group))
            )
            is_one_call = isinstance(each, Do) and each.is_from_file
            partial += [_PartOfTheWay(script, number, gates)] * (not group.check and not is_one_call)
            number += 1
    return checkpoints, partial


def _free_fields(script: Script) -> list[str]:
    """What the forms of a new record leave out. The time of its making is checked against the clock."""
    steps = [
        inner() if isinstance(inner, Skill) else inner for group in script.groups for inner in group.steps
    ]
    left_open = [
        f"{step.skill.app if step.skill else step.function.partition('_')[0]}.*[*].{field}"
        for step in steps
        if isinstance(step, Do)
        for field, fold in {**(step.skill.folds if step.skill else {}), **step.folds}.items()
        if fold is ignored
    ]
    return [*left_open, *get_device(script.device).harmless] if script.groups else []


def impossible_twin(
    task: TaskSpec,
    name: str,
    *,
    look: Sequence[Step] | Callable[..., Iterable[Any]],
    reason: Callable[[Evidence], object],
    setup: Callable[..., object],
    allowed_side_effects: SideEffects = (),
) -> TaskSpec:
    """The same request in a world where it cannot be met, so that wording alone never justifies FAIL.

    Args:
        task: The feasible twin, whose parameters, budget, split and start this one keeps.
        name: The last part of its id.
        look: The steps to a screen that shows why. On a platform with no apps, moves as an oracle's.
        reason: Whether the episode is at such a screen.
        setup: Changes the start so that the request cannot be met.
        allowed_side_effects: As a task's.
    """

    def give_up(screen: Screen, **params: Any) -> Moves:
        assert callable(look)
        yield from call_with(look, screen, **params)
        yield actions.fail()

    device = task.device or (not callable(look) and device_for(*task.id.split("/")[:2]))
    return replace(
        task,
        id=f"{task.id.rpartition('/')[0]}/{name}",
        setup=setup,
        checkpoints=(),
        allowed_side_effects=allowed_side_effects,
        oracle=give_up if callable(look) else Script(str(device), look, is_feasible=False),
        shortcut=None,
        meanwhile=None,
        feasible=False,
        reason=reason,
        # Making sure that a thing cannot be done takes a search, however short the task is.
        tags=(*("medium" if tag == "easy" else tag for tag in task.tags), "infeasible"),
    )
