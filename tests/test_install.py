"""The package as users get it: outside the checkout, from a wheel and from a git URL."""

import shutil
import sys
import zipfile

import pytest

from support.processes import ROOT, run

EPISODES = """
import gymnasium as gym, gui_gym
assert "site-packages" in gui_gym.__file__
for task in ("web/shop/*", "web/helpdesk/close-ticket", "desktop/editor/setting"):
    env = gym.make(f"GUI/{task.split('/')[0].title()}-v0", task=task)
    env.reset(seed=0)
    print([env.step(action)[1] for action in env.unwrapped.oracle()][-1])
    env.close()
"""


def succeed(*command, **options):
    result = run(command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("clone") / "gui-gym"
    unwanted = shutil.ignore_patterns(".*", "build", "dist", "runs", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, folder, ignore=unwanted)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        succeed("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "build", "--outdir", folder, clone)  # from the sdist, as a release is
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_under_one_name(wheel, clone):
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    tracked = succeed("git", "ls-files", "gui_gym", "envs", "wrappers", "tasks", "agents", cwd=clone).split()
    assert shipped == {f"gui_gym/{name.removeprefix('gui_gym/')}" for name in tracked}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("way", ["wheel", pytest.param("git", marks=pytest.mark.sweep)])
@pytest.mark.slow
def test_a_base_install_runs_our_tasks_a_plugins_and_an_evaluation(clone, wheel, way, tmp_path):
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    programs, source = tmp_path / "venv/bin", wheel if way == "wheel" else f"git+{clone.as_uri()}"
    install = [programs / "pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    succeed(*install, source, clone / "examples/plugin")
    assert succeed(programs / "python", "-c", EPISODES, cwd=tmp_path) == "1.0\n" * 3
    evaluation = ["eval", "--agent", "oracle", "--task", "web/helpdesk/*", "--seeds", 1]
    assert "100.0% (1 of 1)" in succeed(programs / "gui-gym", *evaluation, cwd=tmp_path)
    assert "miniwob` extra" in run([programs / "gui-gym", "tasks", "list", "web/miniwob/*"]).stderr
