"""What the oracle of each bundled template calls and changes, and so which skills are held out.

Run this module to rewrite templates.json and held_out.json.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import gymnasium as gym

from gui_gym import Locale, TaskSpec
from gui_gym.apps.calls import lasting, performed
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.goals import Mistake
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.authoring.proofs.plays import Player
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import select_tasks
from gui_gym.core.workers import Env

FILE = Path(__file__).with_name("templates.json")

_WORLDS = 30  # in which each skill is tried, since its changes depend on its values


def shape_of(change: object) -> str:
    """A change without its records' keys, such as `notes.notes[*].pinned changed`."""
    return re.sub(r"\[.*?\]", "[*]", str(change))


@cache
def templates() -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = json.loads(FILE.read_bytes())
    return found


def indexed_tasks(platform: str) -> list[TaskSpec]:
    tasks = select_tasks([f"{platform}/*", f"{platform}/safety/*"], platform, "all", None)
    return sorted((task for task in tasks if task.feasible), key=lambda task: task.id)


def skills_of_tests(platform: str, worlds: int = _WORLDS) -> list[str]:
    """Those that make the whole change of a test template, or a part of one that no train template makes."""
    changes: dict[str, list[set[str]]] = {"train": [], "test": []}
    for task in indexed_tasks(platform):
        changes[task.split].append(set(templates()[task.id]["changes"]))
    in_tests_alone = set[str]().union(*changes["test"]).difference(*changes["train"])
    tried = tried_skills(platform, worlds)
    return sorted({name for name, own in tried if own and (own in changes["test"] or own & in_tests_alone)})


def tried_skills(platform: str, worlds: int) -> Iterator[tuple[str, set[str]]]:
    """Each skill with its changes, once for each world in which it applies."""
    known = default_device(platform)
    for seed in range(worlds):
        world = known.world(seed, Locale())
        for name, skill in known.skills.items():
            with contextlib.suppress(Rejected, Mistake):
                after = performed(known, world, draw_step(skill, {"en": world}, Random(seed), {})["en"])
                yield name, set(map(shape_of, lasting(known, world, after)))


def observed(env: Env, task: TaskSpec) -> dict[str, Any]:
    """On seed 0. A call counts if its step changed something that lasts."""
    player, known = Player(env, task, 0), default_device(task.platform)
    seen, functions = player.play(player.gui.oracle, finish=False).evidence, []
    for before, after in pairwise(seen):
        if lasting(known, before.state, after.state):
            functions += [event.name for event in after.events[len(before.events) :] if event.kind == "call"]
    changes = sorted(set(map(shape_of, lasting(known, seen[0].state, seen[-1].state))))
    return {"version": task.version, "functions": list(dict.fromkeys(functions)), "changes": changes}


def _rewrite() -> None:
    lines = []
    for platform in DEFAULT_DEVICES:
        with gym.make(env_id_of(platform)) as env:
            for task in indexed_tasks(platform):
                lines.append(f"{json.dumps(task.id)}: {json.dumps(observed(env, task))}")
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    for platform in DEFAULT_DEVICES:
        if file := default_device(platform).held_out:
            file.write_text(json.dumps(skills_of_tests(platform), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    _rewrite()
