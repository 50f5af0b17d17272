import json

import pytest

from gui_gym.trajectories import Run
from support.models import ModelServer
from support.processes import cli


@pytest.fixture
def model(monkeypatch):
    """A scripted server. The keys of whoever runs the tests stay out of it."""
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_API_KEY", "sk-made-up/for-this-test")
    monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
    server = ModelServer()
    yield server
    server.close()


@pytest.fixture
def evaluate(tmp_path):
    """Run `gui-gym eval`. The result also has the run's `summary` and `episodes`."""

    def run(*arguments, out="run", **options):
        result, folder = cli("eval", *arguments, "--out", tmp_path / out, **options), tmp_path / out
        if (folder / "summary.json").exists():
            result.summary = json.loads((folder / "summary.json").read_text())
            result.episodes = list(Run(folder))
        return result

    return run
