"""What the oracle of each bundled template calls and changes. Run this module to rewrite templates.json."""

import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym import TaskSpec
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import select_tasks
from gui_gym.core.workers import Env
from gui_gym.proofs.plays import Player
from gui_gym.tasks.generated.rehearsal import lasting
from gui_gym.tasks.generated.repertoire import PLATFORMS, repertoire

FILE = Path(__file__).with_name("templates.json")


def shape_of(change: object) -> str:
    """A change without its records' keys, such as `notes.notes[*].pinned changed`."""
    return re.sub(r"\[.*?\]", "[*]", str(change))


@cache
def templates() -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = json.loads(FILE.read_bytes())
    return found


@cache
def held_out(platform: str) -> set[frozenset[str]]:
    """A generated task with just the changes of a test template would train on the test."""
    tests = select_tasks(None, platform, "test", None)
    return {frozenset(templates()[task.id]["changes"]) for task in tests if task.id in templates()}


def observed(env: Env, task: TaskSpec) -> dict[str, Any]:
    """On seed 0. A call counts if its step changed something that lasts."""
    player, known = Player(env, task, 0), repertoire(task.platform)
    seen, functions = player.play(player.gui.oracle, finish=False).evidence, []
    for before, after in pairwise(seen):
        if lasting(known, before.state, after.state):
            functions += [event.name for event in after.events[len(before.events) :] if event.kind == "call"]
    changes = sorted(set(map(shape_of, lasting(known, seen[0].state, seen[-1].state))))
    return {"version": task.version, "functions": list(dict.fromkeys(functions)), "changes": changes}


def _rewrite() -> None:
    lines = []
    for platform in PLATFORMS:
        with gym.make(env_id_of(platform)) as env:
            for task in sorted(select_tasks(None, platform, "all", None), key=lambda task: task.id):
                lines += (
                    [f"{json.dumps(task.id)}: {json.dumps(observed(env, task))}"] if task.feasible else []
                )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    _rewrite()
