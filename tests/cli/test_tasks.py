import pytest

from support.plugins import plugin_env
from support.processes import cli_process, python

ENTRY_POINTS = """
[gui_gym.envs]
Test/Lamps-v0 = support.lamps:LampEnv
[gui_gym.tasks]
good = lamp_tasks
broken = no_such_module
thief = thief
"""
TASKS = """
from dataclasses import replace
from support.lamps import COUNT, ONE_ON
LAX = replace(ONE_ON, id="lamps/room/lax", allowed_side_effects=["*"])
EXTRA = replace(ONE_ON, id="web/extra/task")
"""
THIEF = "from gui_gym import TaskSpec\nT = TaskSpec('web/mail/star', 'Mine.', feasible=False)"


@pytest.fixture
def env(tmp_path):
    return plugin_env(tmp_path, ENTRY_POINTS, lamp_tasks=TASKS, thief=THIEF)


def test_check_names_the_proof_that_fails_and_those_that_cannot_apply(env):
    result = cli_process("tasks", "check", "lamps/*", env=env)
    assert result.returncode == 1
    assert "ok     lamps/room/one" in result.stdout and "FAILED lamps/room/lax" in result.stdout
    assert 'proof "unrelated damage fails" failed (seed 0, en)' in result.stdout
    assert 'cannot apply "oracle succeeds"' in result.stdout and "the task has no oracle" in result.stdout
    assert cli_process("tasks", "check", "lamps/room/one", env=env).returncode == 0


def test_a_broken_plugin_warns_and_the_rest_is_listed_whole(env):
    result = cli_process("tasks", "list", env=env)
    assert result.returncode == 0
    assert "Skipped the plugin 'broken'" in result.stderr and "already registered" in result.stderr
    assert "Turn on {lamp}." in result.stdout and "Mine." not in result.stdout


def test_plugins_never_change_the_default_tasks(env):
    script = "import gymnasium as g; print([task.id for task in g.make('gui_gym:GUI/Web-v0', split='all').unwrapped.tasks])"
    plain = python(script)
    assert python(script, env=env) == plain and "miniwob" not in plain
