"""Tasks are imported when one of their ids could be meant, with the results of importing them all."""

import pickle
import pkgutil
import subprocess
import sys
from dataclasses import replace
from fnmatch import fnmatchcase

import cloudpickle
import pytest

import gui_gym
from gui_gym import TaskError
from gui_gym.apps import devices, register_app
from gui_gym.core import registry
from gui_gym.core.sources import TaskSource
from support.lamps import ONE_ON
from support.plugins import plugin_env

MANIFEST = """
from gui_gym.apps import App
APP = App("{name}", version=1, populate=lambda rng, t, now: [], parts=["tasks"])
"""
TASKS = """
from gui_gym import TaskSpec
OWN = TaskSpec("{id}", "Do it.", checkpoints=[bool], device="phone-v0")
"""


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registry", registry.Registry())


def write_app(folder, name, tasks):
    (package := folder / name).mkdir(parents=True)
    (package / "__init__.py").write_text(MANIFEST.format(name=name))
    (package / "tasks.py").write_text(tasks)
    return package


def output_of(code, env=None):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env, timeout=120)
    assert done.returncode == 0, done.stderr
    return done


def test_one_apps_tasks_import_no_others():
    code = """
import sys, gymnasium as gym, gui_gym
from gui_gym.core.registry import alias_of
alias_of(gui_gym.get_task("android/notes/pin"))
gym.make("GUI/Android-v0", task="android/notes/*").close()
gym.make("GUI/Android-v0", task="android/notes/pin").close()
print(*sys.modules)
"""
    modules = [name.split(".")[2:] for name in output_of(code).stdout.split() if "gui_gym.tasks." in name]
    assert {parts[0] for parts in modules} <= {"apps", "bundled", "cross_app"}
    assert {parts[1] for parts in modules if parts[2:3] == ["tasks"]} == {"notes"}


@pytest.mark.parametrize(
    "glob",
    ["android/notes/*", "*/mail/*", "web/m*", "*safety*", "a*", "*/*/pin", "[aw]*/shop/*", "android/*pin"],
)
def test_a_glob_means_the_same_before_and_after_all_are_loaded(glob):
    first = gui_gym.list_tasks(glob)
    loaded = {name for name in registry._registry.tasks if fnmatchcase(name, glob)}
    assert loaded == {name for name in gui_gym.list_tasks() if fnmatchcase(name, glob)}
    assert first == gui_gym.list_tasks(glob) != []


def test_the_defaults_are_in_one_order_whatever_was_loaded_first(monkeypatch):
    usual = [task.id for task in registry.select_tasks(None, "web", "all", None)]
    monkeypatch.setattr(registry, "_registry", registry.Registry())
    gui_gym.get_task(usual[-1])
    assert [task.id for task in registry.select_tasks(None, "web", "all", None)] == usual


def test_a_plugin_cannot_take_an_id_that_is_not_loaded_yet():
    thief = replace(ONE_ON, id="captcha/text/distorted")
    registry.register_source(TaskSource(lambda: [thief], ["captcha"], plugin="'thief'"))
    with pytest.warns(UserWarning, match="Skipped the plugin 'thief'.*already registered"):
        assert gui_gym.get_task(thief.id) is not thief


def test_a_source_has_only_the_ids_that_it_declares():
    registry.register_source(TaskSource(lambda: [ONE_ON], ["torches"], plugin="'torches'"))
    with pytest.warns(UserWarning, match="is among tasks for torches"):
        assert gui_gym.list_tasks("torches/*") == []


def test_a_registered_app_brings_its_tasks_and_takes_them_along(tmp_path, monkeypatch):
    write_app(tmp_path, "kites", TASKS.format(id="android/kites/fly"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(devices, "_registered", {})
    app = register_app(pkgutil.resolve_name("kites:APP"))
    assert "kites.tasks" not in sys.modules
    assert gui_gym.list_tasks("android/kites/*") == ["android/kites/fly"]
    register_app(type(app)("kites", version=1, populate=app.populate))
    with pytest.raises(TaskError, match="Unknown task"):
        gui_gym.get_task("android/kites/fly")


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ("1 / 0", "tasks.py, line 1: ZeroDivisionError"),
        (TASKS.format(id="android/notes/fly"), "tasks.py: it holds 'android/notes/fly'"),
    ],
)
def test_another_packages_broken_app_warns_and_shows_its_error_when_asked_for(tmp_path, tasks, cause):
    package = write_app(tmp_path / "source", "kites", tasks)
    env = plugin_env(tmp_path, "[gui_gym.apps]\nkites = kites:APP", package.parent)
    code = """
import sys, gui_gym
gui_gym.get_task("android/notes/pin")
assert "kites" not in sys.modules
assert gui_gym.list_tasks("android/[kn]*")
try:
    gui_gym.get_task("android/kites/fly")
except gui_gym.TaskError as error:
    print(error)
"""
    done = output_of(code, env)
    assert f"{package / cause}" in done.stdout
    assert done.stderr.count("Skipped the plugin 'kites'") == 1


def test_a_bundled_task_is_pickled_as_its_id_and_any_other_whole():
    pin = gui_gym.get_task("android/notes/pin")
    assert pickle.loads(pickle.dumps(pin)) is pin
    assert cloudpickle.loads(cloudpickle.dumps(replace(pin, max_steps=99))).max_steps == 99
    own = gui_gym.register_task(gui_gym.TaskSpec("lamps/own/one", "Do it.", checkpoints=[bool]))
    assert (copy := pickle.loads(pickle.dumps(own))) is not own and copy.id == own.id
