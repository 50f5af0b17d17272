"""Run a task's steps on a copy of its world. What each of them changes is its checkpoint."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym.apps import World
from gui_gym.core.apps import BadArguments, Refused
from gui_gym.core.changes import ABSENT, Change, Path, diff
from gui_gym.tasks.authoring import folded
from gui_gym.tasks.generated.forms import Forms, at
from gui_gym.tasks.generated.repertoire import Repertoire, repertoire
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Words, given

Step = Mapping[str, Any]  # "do" names a skill, and the other keys are its values, in one language


class Mistake(Exception):
    """A step cannot be done, or checked."""

    def __init__(self, step: int, field: str, cause: object) -> None:
        super().__init__(f"steps[{step}]{f'.{field}' * bool(field)}: {str(cause).rstrip('.。')}.")
        self.step = step


@dataclass(frozen=True)
class Goal:
    """The part at `path` has one of `forms` or, if `is_new`, one of its added entries has.

    They are its forms after this step and each later one, so that all goals together mean the last state.
    """

    path: Path
    is_new: bool
    forms: frozenset[str]

    def is_met(self, forms: Forms) -> bool:
        found = forms.of_new(self.path).values() if self.is_new else [forms.of_part(self.path)]
        return not self.forms.isdisjoint(found)


@dataclass(frozen=True)
class Plan:
    """For each step: its skill, its values as they were before it, its goals, and the apps it changes."""

    platform: str
    skills: tuple[str, ...]
    values: tuple[Mapping[str, Any], ...]
    goals: tuple[tuple[Goal, ...], ...]
    apps: tuple[frozenset[str], ...]
    typed: frozenset[str]

    def forms(self, start: World, state: World) -> Forms:
        known = repertoire(self.platform)
        folds = {
            (app, field): fold
            for name, apps in zip(self.skills, self.apps, strict=True)
            for app in apps
            for field, fold in known.skills[name].folds.items()
        }
        return Forms(start, state, frozenset().union(*self.apps), self.typed, folds, known.harmless)

    def is_done(self, step: int, start: World, state: World) -> bool:
        forms = self.forms(start, state)
        return all(goal.is_met(forms) for goal in self.goals[step])


class _Draft(World):
    """It copies an app's state when that is first asked for: a step touches one or two of the fifteen."""

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, copy.deepcopy(World(part=getattr(self.original, name))).part)
        return getattr(self, name)


def read_values(skill: Skill, step: Step, world: World, index: int = 0) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for name, value in skill.values.items():
        try:
            known[name] = value.read(step[name], world, known)
        except ValueError as error:
            raise Mistake(index, name, error) from None
    if not given(skill.when, world, known):
        raise Mistake(index, "", f"{skill.name} does not apply to these values in this world")
    return known


def performed(known: Repertoire, world: World, step: Step, index: int = 0) -> World:
    """A copy of the world, after the step."""
    skill, after = known.skills[step["do"]], _Draft(original=world)
    function, values = known.functions[skill.function], read_values(skill, step, world, index)
    try:
        known.call(after, function, skill.arguments_for(function, world, values))
    except Refused as refusal:
        cause = refusal.detail if isinstance(refusal, BadArguments) else refusal
        raise Mistake(index, "", f"the app refuses it: {cause}") from None
    # What is unchanged is shared, so that later comparisons of it take no time.
    touched = {name: new for name, new in vars(after).items() if name != "original"}
    return World(
        **{**vars(world), **{name: new for name, new in touched.items() if new != getattr(world, name)}}
    )


def lasting(known: Repertoire, before: World, after: World) -> list[Change]:
    changes = diff(before, after)
    return [change for change in changes if not any(change.matches(each, {}) for each in known.harmless)]


def rehearse(known: Repertoire, start: World, steps: Sequence[Step]) -> tuple[Plan, list[World]]:
    """The plan, and the world before each step and after the last."""
    worlds, values, skills = [start], [], [known.skills[step["do"]] for step in steps]
    for index, (skill, step) in enumerate(zip(skills, steps, strict=True)):
        values.append(copy.deepcopy(read_values(skill, step, worlds[-1], index)))
        worlds.append(performed(known, worlds[-1], step, index))
    changes = [lasting(known, *worlds[index : index + 2]) for index in range(len(steps))]
    texts = (own[name] for s, own in zip(skills, values, strict=True) for name in own if _is_typed(s, name))
    fields = known.platform, tuple(skill.name for skill in skills), tuple(values)
    scope = (
        tuple(frozenset(change.path[0] for change in own) for own in changes),
        frozenset(map(folded, texts)),
    )
    forms = [Plan(*fields, (), *scope).forms(start, world) for world in worlds]
    goals = tuple(
        tuple(dict.fromkeys(_goal(c, index, forms) for c in own)) for index, own in enumerate(changes)
    )
    for index, own in enumerate(goals):
        if all(goal.is_met(forms[index]) for goal in own) or all(goal.is_met(forms[0]) for goal in own):
            raise Mistake(index, "", "it changes nothing that can be checked")
    return Plan(*fields, goals, *scope), worlds


def _is_typed(skill: Skill, name: str) -> bool:
    return isinstance(skill.values[name], Words)


def _goal(change: Change, index: int, forms: list[Forms]) -> Goal:
    start, later, path = forms[0].start, forms[index + 1 :], change.path
    last = at(later[-1].state, path)
    is_overwritten = last != change.after and (last is ABSENT or isinstance(last, str | bool))
    root = next((path[:n] for n in range(1, len(path) + 1) if at(start, path[:n]) is ABSENT), None)
    if is_overwritten or (change.after is ABSENT and root and at(later[-1].state, root) is ABSENT):
        raise Mistake(index, "", f"a later step undoes or replaces what it does to {change.label}")
    if root:
        return Goal(root[:-1], True, frozenset(each.of_new(root[:-1]).get(root[-1], "") for each in later))
    return Goal(path, False, frozenset(each.of_part(path) for each in later))
