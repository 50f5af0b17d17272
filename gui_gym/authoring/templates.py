"""What each task on apps calls and changes, as rehearsing its steps shows, and so which skills are held out.

Run this module to rewrite the lists of held-out skills of the bundled devices.
"""

import contextlib
import copy
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from gui_gym import Locale, TaskSpec, get_task, list_tasks
from gui_gym.apps import Device, World, get_device
from gui_gym.apps.calls import lasting, performed
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.goals import Mistake
from gui_gym.apps.tasks import Script
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.core.task import call_with

_WORLDS = 30  # in which each skill is tried, since its changes depend on its values


@dataclass(frozen=True)
class Solution:
    """The functions that a task's steps call, and the shapes of the changes that last."""

    functions: tuple[str, ...]
    changes: frozenset[str]


def shape_of(change: object) -> str:
    """A change without its records' keys, such as `notes.notes[*].pinned changed`."""
    return re.sub(r"\[.*?\]", "[*]", str(change))


@cache
def solution_of(task: TaskSpec) -> Solution | None:
    """On seed 0. None for a task that is infeasible, not made of steps, or a hard template."""
    if not (task.feasible and "medium" in task.difficulties and isinstance(script := task.oracle, Script)):
        return None
    start, rng = copy.deepcopy(_world(task.device, task.world_for(0))), Random(f"{task.id}:0")
    params = task.draw_params(start, rng, start.t)
    if task.setup:
        call_with(task.setup, start, **{"rng": rng, "t": start.t, **params})
    plan, worlds = script.rehearsed(start, params, with_goals=False)
    changing = (call.step.function for call, own in zip(plan.calls, plan.changes, strict=True) if own)
    changes = lasting(get_device(task.device), start, worlds[-1])
    return Solution(tuple(dict.fromkeys(changing)), frozenset(map(shape_of, changes)))


@cache
def _world(device: str, seed: int) -> World:
    return get_device(device).world(seed, Locale())


def solutions(device: Device) -> dict[TaskSpec, Solution]:
    """Of the installed tasks whose apps are all on this device."""
    tasks = (task for task in map(get_task, list_tasks()) if task.device and task.platform == device.platform)
    own = (task for task in tasks if set(get_device(task.device).apps) <= set(device.apps))
    return {task: solution for task in own if (solution := solution_of(task))}


def skills_of_tests(device: Device, worlds: int = _WORLDS) -> list[str]:
    """Those that make the whole change of a test template, or a part of one that no train template makes."""
    changes: dict[str, list[frozenset[str]]] = {"train": [], "test": []}
    for task, solution in solutions(device).items():
        changes[task.split].append(solution.changes)
    in_tests_alone = set[str]().union(*changes["test"]).difference(*changes["train"])
    tried = tried_skills(device, worlds)
    return sorted({name for name, own in tried if own and (own in changes["test"] or own & in_tests_alone)})


def tried_skills(device: Device, worlds: int) -> Iterator[tuple[str, set[str]]]:
    """Each skill with its changes, once for each world in which it applies."""
    for seed in range(worlds):
        world = device.world(seed, Locale())
        for name, skill in device.skills.items():
            with contextlib.suppress(Rejected, Mistake):
                after = performed(device, world, draw_step(skill, {"en": world}, Random(seed), {})["en"])
                yield name, set(map(shape_of, lasting(device, world, after)))


if __name__ == "__main__":
    for bundled in map(default_device, DEFAULT_DEVICES):
        assert bundled.held_out
        bundled.held_out.write_text(json.dumps(skills_of_tests(bundled), indent=1) + "\n", encoding="utf-8")
