"""A step as a call of a function in one world, and that world after it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gui_gym.apps.binding import Params, Wording, bound, dictated, typed
from gui_gym.apps.devices import Device
from gui_gym.apps.functions import BadArguments, Refused
from gui_gym.apps.goals import Mistake
from gui_gym.apps.skills import Do, Folds, Skill, derived
from gui_gym.apps.values import NOTHING, Kind, Words, given
from gui_gym.apps.world import Draft, World
from gui_gym.core.changes import Change, diff

# A step as a task file holds it, in one language: "do" names a skill, and the other keys are its values.
Line = Mapping[str, Any]


@dataclass(frozen=True)
class Call:
    """`values` are the skill's, with records in place of their names. `wordings` are its typed texts."""

    step: Do
    arguments: Mapping[str, Any]
    values: Mapping[str, Any]
    wordings: Mapping[str, Wording]
    clues: Mapping[str, Any]

    @property
    def folds(self) -> Folds:
        return {**(self.step.skill.folds if self.step.skill else {}), **self.step.folds}


def as_step(device: Device, step: Do | Line) -> Do:
    if isinstance(step, Do):
        return step
    skill = device.skills[step["do"]]
    return Do(skill.function, {name: step[name] for name in skill.values}, skill, is_from_file=True)


def in_one_language(line: Line, language: str) -> dict[str, Any]:
    """A task file may give a value for each language."""
    return {name: value[language] if isinstance(value, dict) else value for name, value in line.items()}


def read_values(skill: Skill, line: Line, world: World, index: int = 0) -> dict[str, Any]:
    """The values of a step in a task file. `index` is the step's number, for the message of a `Mistake`."""
    known: dict[str, Any] = {}
    for name, value in skill.values.items():
        try:
            known[name] = value.read(line[name], world, known)
        except ValueError as error:
            raise Mistake(index, name, error) from None
    if not given(skill.when, world, known):
        raise Mistake(index, "", f"{skill.name} does not apply to these values in this world")
    return known


def call_of(device: Device, world: World, step: Do, params: Params = NOTHING, index: int = 0) -> Call:
    """What a step means in this world, with an episode's parameters."""
    if step.function not in device.functions:
        raise Mistake(index, "", f"the device {device.name!r} has no function {step.function}")
    skill = step.skill
    own = (
        in_one_language(step.values, world.t.code)
        if step.is_from_file
        else bound(dict(step.values), world, params)
    )
    wordings = {name: value for name, value in own.items() if isinstance(value, Wording)}
    own |= {name: wording.text for name, wording in wordings.items()}
    clues = bound(dict(step.clues), world, params)
    if not skill:
        return Call(step, own, {}, wordings, clues)
    values = (
        read_values(skill, own, world, index)
        if step.is_from_file
        else _found(skill, own, world, params, index)
    )
    for name, value in skill.values.items():
        if isinstance(value, Words):
            wordings.setdefault(name, (dictated if value.is_message else typed)(values[name]))
    further = {name: value for name, value in own.items() if name not in values}
    arguments = skill.arguments_for(device.functions[step.function], world, values) | further
    return Call(step, arguments, values, wordings, derived(skill.clues, world, values) | clues)


def _found(skill: Skill, own: Mapping[str, Any], world: World, params: Params, index: int) -> dict[str, Any]:
    """A value that the step leaves out is the parameter of its name."""
    known: dict[str, Any] = {}
    for name, value in skill.values.items():
        if name not in own and name not in params:
            raise Mistake(index, name, f"{skill.name} needs this value, and no parameter has its name")
        raw = own[name] if name in own else params[name]
        try:
            known[name] = value.find(raw, world, known) if isinstance(value, Kind) else raw
        except ValueError as error:
            raise Mistake(index, name, error) from None
    return known


def world_after(device: Device, world: World, call: Call, index: int = 0) -> World:
    """A copy of the world, after the call."""
    carry_out(device, draft := Draft(original=world), call, index)
    return draft.finished()


def carry_out(device: Device, world: World, call: Call, index: int = 0) -> None:
    try:
        device.call(world, call.step.function, call.arguments)
    except Refused as refusal:
        cause = refusal.detail if isinstance(refusal, BadArguments) else refusal
        raise Mistake(index, "", f"the app refuses it: {cause}") from None


def performed(device: Device, world: World, step: Do | Line, index: int = 0) -> World:
    """A copy of the world, after a step that needs no parameters."""
    return world_after(device, world, call_of(device, world, as_step(device, step), index=index), index)


def lasting(device: Device, before: World, after: World) -> list[Change]:
    """The changes between two worlds that are more than the traces of looking."""
    changes = diff(before, after)
    return [change for change in changes if not any(change.matches(each, {}) for each in device.harmless)]
