"""Run a task's steps on a copy of its world. What each of them changes is its checkpoint."""

import contextlib
import copy
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gui_gym.apps.binding import Params, Wording
from gui_gym.apps.calls import Call, Line, as_step, call_of, lasting, world_after
from gui_gym.apps.devices import Device
from gui_gym.apps.forms import Forms, leaves, stamps_in
from gui_gym.apps.goals import Goals, Mistake, goals_of
from gui_gym.apps.skills import Do
from gui_gym.apps.values import NOTHING
from gui_gym.apps.world import World
from gui_gym.core.changes import Change
from gui_gym.core.task import Evidence

_MOST_REORDERED = 5  # checkpoints; a longer task gives progress for a shared part in its written order only


@dataclass(frozen=True)
class Plan:
    """A rehearsal's result: the calls, what each of them changes, and the goals of each checkpoint.

    `left_out` has patterns for the parts of the state that are not compared.
    """

    calls: tuple[Call, ...]
    changes: tuple[tuple[Change, ...], ...]
    wordings: tuple[tuple[str, str, Wording], ...]  # by app and field
    stamps: frozenset[tuple[str, str]]
    left_out: tuple[str, ...]
    goals: Goals = ()

    @property
    def apps(self) -> frozenset[str]:
        """Those that it changes."""
        return frozenset(change.path[0] for own in self.changes for change in own)

    def forms(self, start: World, state: World, evidence: Evidence | None = None) -> Forms:
        folds = {
            (app, field): fold
            for call, own in zip(self.calls, self.changes, strict=True)
            for app in {change.path[0] for change in own}
            for field, fold in call.folds.items()
        }
        typed = [wording.text for call in self.calls for wording in call.wordings.values()]
        return Forms(
            start, state, self.apps, typed, self.wordings, self.stamps, folds, self.left_out, evidence
        )

    def is_done(self, checkpoint: int, start: World, state: World, evidence: Evidence | None = None) -> bool:
        forms = self.forms(start, state, evidence)
        return all(goal.is_met(forms) for goal in self.goals[checkpoint])


def rehearse(
    device: Device,
    start: World,
    steps: Sequence[Do | Line],
    params: Params = NOTHING,
    *,
    ends: Sequence[int] | None = None,
    unchecked: Collection[int] = (),
    left_out: Sequence[str] = (),
    after: Callable[[Device, World, Call, int], World] = world_after,
) -> tuple[Plan, list[World]]:
    """The plan, and the world before each step and after the last. Raises `Mistake`.

    `ends` has, for each checkpoint, how many steps are done when it holds. By default each step has one.
    Those that are `unchecked` get no goals. `after` gives the world after a call.
    """
    listed, worlds, calls = [as_step(device, step) for step in steps], [start], []
    for index, step in enumerate(listed):
        call = call_of(device, worlds[-1], step, params, index)
        calls.append(replace(call, values=copy.deepcopy(call.values)))  # the env goes on to change `start`
        worlds.append(after(device, worlds[-1], call, index))

    def changed(earlier: World, later: World) -> tuple[Change, ...]:
        found = lasting(device, earlier, later)
        return tuple(change for change in found if not any(change.is_within(each, {}) for each in left_out))

    changes = tuple(changed(*pair) for pair in pairwise(worlds))
    stamps = (s for own in changes for change in own for s in stamps_in(change.after, change.path, start.now))
    wordings = tuple(_fields_of_wordings(calls, changes))
    made = [leaf for own in changes for change in own for leaf in leaves(change.after, change.path)]
    parts = [Change(path, "", None, value) for path, value in made]
    free = (pattern for pattern in device.harmless if not _is_settled(pattern, parts))
    plan = Plan(tuple(calls), changes, wordings, frozenset(stamps), (*free, *left_out))
    spans = list(pairwise([0, *(range(1, len(listed) + 1) if ends is None else ends)]))

    def out_of_order() -> dict[frozenset[int], Forms]:
        reached = {frozenset[int](): start}
        for number, (first, last) in enumerate(spans if len(spans) <= _MOST_REORDERED else ()):
            for done, world in list(reached.items()):
                with contextlib.suppress(Mistake):
                    for step in listed[first:last]:
                        world = after(device, world, call_of(device, world, step, params), 0)
                    reached[done | {number}] = world
        return {done: plan.forms(start, world) for done, world in reached.items()}

    net = [
        None
        if number in unchecked
        else changes[first]
        if last == first + 1
        else changed(worlds[first], worlds[last])
        for number, (first, last) in enumerate(spans)
    ]
    forms = [plan.forms(start, worlds[last]) for last in (0, *(last for _, last in spans))]
    return replace(plan, goals=goals_of(net, forms, out_of_order)), worlds


def _is_settled(harmless: str, made: Sequence[Change]) -> bool:
    """Whether the new records start as looking would leave them. A sent mail may not be marked as unread."""
    parts = [part for part in made if part.is_within(harmless, {})]
    return " -> " in harmless and bool(parts) and all(part.matches(harmless, {}) for part in parts)


def _fields_of_wordings(
    calls: Sequence[Call], changes: Sequence[Sequence[Change]]
) -> Iterator[tuple[str, Any, Wording]]:
    """Another wording counts only in the fields to which the call wrote its text."""
    for call, own in zip(calls, changes, strict=True):
        texts = [
            leaf for change in own for leaf in leaves(change.after, change.path) if isinstance(leaf[1], str)
        ]
        for name, wording in call.wordings.items():
            # A subject may be the same text as its message.
            others = call.arguments.keys() - {name} if name in call.arguments else ()
            fields = (path for path, text in texts if text == wording.text.strip() and path[-1] not in others)
            yield from ((path[0], path[-1], wording) for path in fields)
