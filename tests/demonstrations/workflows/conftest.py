import json

import pytest

from gui_gym.wrappers import RecordTrajectory
from support.lamps import make_lamps

SUBTASKS = [
    {"title": "First", "goal": "Light a.", "done_when": "a shines.", "steps": ['Click the switch "a".']},
    {"goal": "Light b.", "done_when": "b shines.", "steps": ['Click the switch "b".']},
    {"goal": "Look at them."},
]


@pytest.fixture
def save(tmp_path):
    """Write a workflow of three subtasks, with these fields changed."""

    def write(name="demo.json", **fields):
        content = {"format": "gui-gym-workflow", "version": 1, "subtasks": SUBTASKS, **fields}
        (tmp_path / name).write_text(json.dumps(content, indent=2, ensure_ascii=False), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def recorded(tmp_path):
    """A run with one episode of these actions, on lamps, whose tasks are not registered."""

    def record(*moves, task=None):
        with RecordTrajectory(make_lamps(task, max_steps=100), tmp_path / "run") as env:
            env.reset(seed=3)
            for move in moves:
                env.step(move)
        return env.run

    return record
