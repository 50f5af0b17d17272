"""Nothing but an evaluation adds episodes to its folder."""

import shutil
from pathlib import Path

import pytest

from gui_gym import UsageError
from gui_gym.rollouts import Rollouts
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.lamps import make_lamps

RUNS, TASK = Path(__file__).parents[1] / "released/trajectories", "captcha/spatial/single"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def evaluated(tmp_path):
    before = contents(folder := shutil.copytree(RUNS / "oracle", tmp_path / "run"))
    yield folder
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("play", "--task", TASK, "--no-open"), "holds an evaluation"),
        (("mcp", "--task", TASK), "holds an evaluation"),
        (("clean", RUNS / "recorded"), "holds an evaluation"),
        (("export", RUNS / "recorded"), "is not empty"),
        (("train", "sft", "--policy", "tiny", "--task", TASK), "holds other files"),
    ],
    ids=["play", "mcp", "clean", "export", "train"],
)
def test_a_command_refuses_it(evaluated, command, cause):
    result = cli(*command, "--out", evaluated)
    assert result.returncode and cause in " ".join(result.stderr.split())


def test_a_program_is_refused_it(evaluated):
    with make_lamps() as env, pytest.raises(UsageError, match="holds an evaluation"):
        RecordTrajectory(env, evaluated)
    with Rollouts(1, folder=evaluated) as rollouts, pytest.raises(UsageError, match="holds an evaluation"):
        rollouts.collect("oracle", [(TASK, 0)])
