import shutil
import tarfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gui_gym.cli import app


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    """Commands write into the folders that they read."""
    shutil.copytree(Path(__file__).parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def checkpoints(_in_a_copy):
    for path in Path().glob("*/*.tar.xz"):
        with tarfile.open(path) as archive:
            archive.extractall(filter="data")


@pytest.fixture
def command():
    """Run `gui-gym` in this process. Its errors are raised."""

    def run(line, status=0):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
