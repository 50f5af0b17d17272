"""Run a task's steps on a copy of its world. What each of them changes is its checkpoint."""

import contextlib
import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gui_gym.apps import World
from gui_gym.core.apps import BadArguments, Refused
from gui_gym.core.changes import Change, diff
from gui_gym.tasks.authoring import folded
from gui_gym.tasks.generated.forms import Forms, stamps_in
from gui_gym.tasks.generated.goals import Goals, Mistake, goals_of
from gui_gym.tasks.generated.repertoire import Repertoire, repertoire
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Words, given

Step = Mapping[str, Any]  # "do" names a skill, and the other keys are its values, in one language

_MOST_REORDERED = 5  # steps; a longer task gives progress for a shared part in its written order only


@dataclass(frozen=True)
class Plan:
    """For each step: its skill, its values as they were before it, its goals, and the apps it changes."""

    platform: str
    skills: tuple[str, ...]
    values: tuple[Mapping[str, Any], ...]
    apps: tuple[frozenset[str], ...]
    typed: frozenset[str]
    messages: tuple[tuple[str, str, str], ...]
    stamps: frozenset[tuple[str, str]]
    goals: Goals = ()

    def forms(self, start: World, state: World) -> Forms:
        known = repertoire(self.platform)
        folds = {
            (app, field): fold
            for name, apps in zip(self.skills, self.apps, strict=True)
            for app in apps
            for field, fold in known.skills[name].folds.items()
        }
        apps = frozenset[str]().union(*self.apps)
        return Forms(start, state, apps, self.typed, self.messages, self.stamps, folds, known.harmless)

    def is_done(self, step: int, start: World, state: World) -> bool:
        forms = self.forms(start, state)
        return all(goal.is_met(forms) for goal in self.goals[step])


class LazyCopy(World):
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
    skill, after = known.skills[step["do"]], LazyCopy(original=world)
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
    texts = [
        (skill.app, value.message_field, own[name])
        for skill, own in zip(skills, values, strict=True)
        for name, value in skill.values.items()
        if isinstance(value, Words)
    ]
    plan = Plan(
        known.platform,
        tuple(skill.name for skill in skills),
        tuple(values),
        tuple(frozenset(change.path[0] for change in own) for own in changes),
        frozenset(folded(text) for _, _, text in texts),
        tuple((app, field, text) for app, field, text in texts if field),
        frozenset(
            s for own in changes for change in own for s in stamps_in(change.after, change.path, start.now)
        ),
    )

    def out_of_order() -> dict[frozenset[int], Forms]:
        reached = {frozenset[int](): start}
        for index, step in enumerate(steps if len(steps) <= _MOST_REORDERED else ()):
            for done, world in list(reached.items()):
                with contextlib.suppress(Mistake):
                    reached[done | {index}] = performed(known, world, step, index)
        return {done: plan.forms(start, world) for done, world in reached.items()}

    goals = goals_of(changes, [plan.forms(start, world) for world in worlds], out_of_order)
    return replace(plan, goals=goals), worlds
