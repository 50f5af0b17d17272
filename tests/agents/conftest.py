import json

import pytest

from gui_gym.trajectories import Run
from support.commands import cli


@pytest.fixture
def evaluate(tmp_path):
    """Run `gui-gym eval`. The result also has the run's `summary` and `episodes`."""

    def run(*arguments, out="run", command=cli, **options):
        result, folder = command("eval", *arguments, "--out", tmp_path / out, **options), tmp_path / out
        if (folder / "summary.json").exists():
            result.summary = json.loads((folder / "summary.json").read_text())
            result.episodes = list(Run(folder))
        return result

    return run
