"""Samples that turn with the commit. `make test` runs one share, and `make check-tasks` the others."""

import os
import shutil

import pytest

from support.processes import ROOT, run

SETTING = "TEST_TURN"


def turn_of(root):
    """The number of commits. Without their history, a number that changes with the sources."""
    if (root / ".git").exists() and shutil.which("git"):
        said = [
            run(["git", *words], cwd=root).stdout.strip()
            for words in (["rev-parse", "--is-shallow-repository"], ["rev-list", "--count", "HEAD"])
        ]
        if said[0] == "false" and said[1]:
            return int(said[1])
    folders = ("gui_gym", "envs", "wrappers", "tasks", "agents", "tests")
    return sum(path.stat().st_size for folder in folders for path in root.glob(f"{folder}/**/*.py"))


def _fixed_turn():
    """Workers inherit the variable, so a commit made meanwhile cannot set them apart."""
    given = os.environ[SETTING] = os.environ.get(SETTING) or str(turn_of(ROOT))
    if not given.isdecimal():
        raise pytest.UsageError(f"{SETTING} is the number in pytest's header, not {given!r}.")
    return int(given)


TURN = _fixed_turn()


def in_turn(values, shares):
    """Parameters, each of which `make test` runs once in `shares` commits."""
    values = list(values)
    shares = min(shares, len(values))
    return [pytest.param(value, marks=unless_due(index, shares)) for index, value in enumerate(values)]


def unless_due(index, shares):
    """The marks of a parameter that `make test` runs once in `shares` commits."""
    return [pytest.mark.sweep] if (index - TURN) % shares else []


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(config, items):
    """In a run of everything, the slow tests take turns. Naming their file or folder runs them all."""
    if config.args_source is not pytest.Config.ArgsSource.ARGS:
        marked = [item for item in items if item.get_closest_marker("slow")]
        for index, item in enumerate(item for item in marked if not item.get_closest_marker("sweep")):
            for mark in unless_due(index, 4):
                item.add_marker(mark)
