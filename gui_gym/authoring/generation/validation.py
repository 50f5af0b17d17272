"""Prove a draft on its world's state, with no browser: the right steps pass, and wrong ones fail."""

import copy
import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from gui_gym import Evidence
from gui_gym.apps import World
from gui_gym.apps.authoring import folded
from gui_gym.apps.calls import Line, performed
from gui_gym.apps.devices import Device
from gui_gym.apps.goals import Mistake
from gui_gym.apps.rehearsal import Plan, rehearse
from gui_gym.apps.task_file.record import Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.apps.values import Kind, Words
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.authoring.proofs.damage import damages
from gui_gym.authoring.proofs.junk import junk_fields, stuffed_texts
from gui_gym.core.verifier import Verdict, verify

_DAMAGES, _PAUSE = 3, datetime.timedelta(seconds=40)


def validate(record: Record, start: World, rng: Random) -> None:
    """In the world's language. Raises `Rejected`."""
    known, steps, task = record.on, record.steps_in(start.t.code), spec_of(record)
    names = [step["do"] for step in steps]
    try:
        plan, worlds = rehearse(known, start, steps)
    except Mistake as mistake:
        raise Rejected("a step is refused", [names[mistake.step]], mistake) from None
    if unsaid := _unsaid(record, plan, record.instruction[start.t.code]):
        raise Rejected("the instruction leaves something out", names, unsaid)
    evidence = Evidence(worlds[-1], start, {"plan": plan}, harmless=known.harmless)

    def verdict(state: World) -> Verdict:
        return verify(task, replace(evidence, state=state))

    def passes(state: World) -> bool:
        """Most wrong states miss a step, which is far quicker to see than their side effects."""
        is_done = all(plan.is_done(step, start, state) for step in reversed(range(len(steps))))
        return is_done and verdict(state).solved

    if any(held for _, held in verdict(start).checkpoints):
        raise Rejected("it is partly done at the start", names)
    if not verdict(worlds[-1]).solved:
        raise Rejected("its own steps fail", names)
    if not verdict(_by_another_route(known, start, steps)).solved:
        raise Rejected("another right way fails", names)

    def whole(part: World) -> World:
        return World(**{**vars(worlds[-1]), **vars(part)})

    # The task's own apps hold the near misses, and one other stands for the rest.
    apps = sorted({rng.choice(known.apps), *plan.apps})
    before, after = (World(**{app: getattr(world, app) for app in apps}) for world in (start, worlds[-1]))
    near = replace(evidence, start=before, state=after, params={})
    harmed = [(what, whole(part)) for what, part in damages(near, lambda p: passes(whole(p)), rng)]
    twins = [pair for pair in harmed if pair[0].endswith(" twice")]
    wrong = [("stopping early", worlds[-2]), *twins, *rng.sample(harmed, min(len(harmed), _DAMAGES))]
    for spoil in (stuffed_texts, junk_fields):
        wrong += spoil(task, evidence, passes, rng)
    for what, state in (*wrong, *_with_other_values(known, worlds, steps, rng)):
        if passes(state):
            raise Rejected("a wrong result passes", names, what)


def _unsaid(record: Record, plan: Plan, instruction: str) -> str:
    """Each text to be typed is in the instruction. So is each record's name, unless it is described."""
    said = folded(instruction)
    for step, values in zip(record.steps, (call.values for call in plan.calls), strict=True):
        for key, value in record.on.skills[step["do"]].values.items():
            is_named = isinstance(value, Kind) and record.kind in ("single", "composite")
            text = value.title(values[key]) if is_named else values[key] if isinstance(value, Words) else ""  # type: ignore[attr-defined]
            if folded(text) not in said:
                return text
    return ""


def _by_another_route(known: Device, start: World, steps: Sequence[Line]) -> World:
    """Slowly, in capitals, and backwards if the steps allow it."""

    def done(steps: Sequence[Line]) -> World:
        world = start
        for step in steps:
            skill, world = known.skills[step["do"]], copy.copy(world)
            world.now += _PAUSE * (known.platform == "android")  # the sites' clock stands still
            typed = [name for name, value in skill.values.items() if isinstance(value, Words)]
            capitals = {name: str(step[name]).upper() for name in typed if name not in skill.folds}
            world = performed(known, world, {**step, **capitals})
        return world

    for order in (steps[::-1], steps):
        try:
            return done(order)
        except Mistake:
            continue
    return start


def _with_other_values(
    known: Device, worlds: Sequence[World], steps: Sequence[Line], rng: Random
) -> Iterator[tuple[str, World]]:
    """The last step with each of its values changed in turn, such as to another record."""
    step, world = steps[-1], worlds[-2]
    skill, code = known.skills[step["do"]], world.t.code
    for name in skill.values:
        kept = {other: {code: step[other]} for other in skill.values if other != name}
        try:
            other = draw_step(skill, {code: world}, rng, kept)[code]
            if folded(str(other[name])) != folded(str(step[name])):
                yield f"{name} = {other[name]!r}", performed(known, world, other)
        except (Rejected, Mistake):
            continue
