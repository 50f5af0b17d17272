"""Follow docs/writing-apps.md: write its files, install their wheel, and run its commands."""

import json
import os
import re
import shlex
import sys

import pytest

from support import fingerprints
from support.driver import Driver
from support.plugins import plugin_env
from support.processes import ROOT, cli_process, python, run
from support.remote import Served

TUTORIAL = (ROOT / "docs/writing-apps.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`([\w./]+)`\n\n```\w+\n(.*?)```", TUTORIAL, re.DOTALL | re.MULTILINE))
FIRST_FROZEN = """
import gymnasium as gym, json
from support import fingerprints
found = {}
for name in ("android-v0", "web-v0", "safety-v0"):
    for task in list(fingerprints.stored(name))[::9]:
        with gym.make(**fingerprints.env_arguments(name, task)) as env:
            found[task] = [env.unwrapped.task.version, fingerprints.fingerprint(env, task, 0)]
with gym.make("GUI/Android-v0") as env:
    print(json.dumps([found, [task.id for task in env.unwrapped.tasks]]))
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The options of a process that has the tutorial's wheel."""
    folder = tmp_path_factory.mktemp("tutorial")
    write(folder / "habits", FILES)
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
    built = run([*pip, "wheel", "--no-deps", "--wheel-dir", "dist", "./habits"], cwd=folder)
    assert built.returncode == 0, built.stderr
    run([*pip, "install", "--no-deps", "--target", "site", *(folder / "dist").glob("*.whl")], cwd=folder)
    (folder / "work").mkdir()
    paths = os.pathsep.join(map(str, (folder / "site", ROOT / "tests")))
    return {"cwd": folder / "work", "env": {**os.environ, "PYTHONPATH": paths}}


def test_the_tutorial_builds_the_example_in_under_300_lines():
    example = ROOT / "examples/habits"
    kept = [path for path in example.rglob("*") if path.suffix in (".py", ".html", ".toml")]
    kept = [path for path in kept if "build" not in path.relative_to(example).parts]
    assert {str(path.relative_to(example)): path.read_text(encoding="utf-8") for path in kept} == FILES
    assert sum(text.count("\n") for text in FILES.values()) < 300


def test_the_tutorials_commands_prove_list_and_generate_its_tasks(installed):
    (commands,) = re.findall(r"```sh\npip install \./habits\n(.*?)```", TUTORIAL, re.DOTALL)
    results = [cli_process(*shlex.split(line)[1:], **installed) for line in commands.splitlines()]
    assert [each.returncode for each in results] == [0] * 4, [each.stdout + each.stderr for each in results]
    checked, catalog, _generated, _scored = (each.stdout for each in results)
    assert "Tasks proved: 4." in checked
    assert "habits_tick(habit_id: str" in catalog and "templates: android/habits/tick" in catalog
    lines = list(map(json.loads, (installed["cwd"] / "habits.jsonl").read_text().splitlines()))
    assert [(line["device"], list(line["instruction"])) for line in lines] == [
        ("phone-v0+habits", ["en"])
    ] * 4
    episodes = (installed["cwd"] / "runs/habits/episodes.jsonl").read_text().splitlines()
    assert [json.loads(line)["outcome"] for line in episodes] == ["success"] * 4


def test_the_app_is_on_the_phone(installed):
    (code,) = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)
    assert python(code, **installed).strip() == "habits:/"


def test_a_server_that_has_the_app_runs_it_for_a_client_that_has_not(installed, make):
    with Served(**installed) as server:
        env = make("GUI/Android-v0", task="android/habits/tick", server=server.url)
        assert Driver(env).reset().solve().reward == 1


def test_installing_it_changes_no_fingerprint_and_no_default(installed, make):
    found, defaults = json.loads(python(FIRST_FROZEN, **installed))
    frozen = {
        task: entry for name in fingerprints.SUITES for task, entry in fingerprints.stored(name).items()
    }
    assert len(found) > 10 and found == {
        task: [frozen[task]["version"], frozen[task]["seeds"]["0"]] for task in found
    }
    assert defaults == [task.id for task in make("GUI/Android-v0").unwrapped.tasks]


MISTAKES = [
    ("__init__.py", '"skills"', '"skils"', r"__init__\.py: .*'skils'.*Did you mean 'skills'"),
    ("__init__.py", "version=1", "version=1, requires=['diary']", r"__init__\.py: .*requires 'diary'"),
    (
        "__init__.py",
        '"habits"',
        '"habit"',
        r"__init__\.py: the entry point .* no App or Device named 'habits'",
    ),
    (
        "functions.py",
        "name: str",
        "name",
        r"functions\.py, line \d+: The argument 'name' of add needs a type",
    ),
    ("phone/__init__.py", 'page("/")', 'page("/all")', r"phone/__init__\.py: .*needs a page at /"),
    ("phone/__init__.py", '"list.html"', '"lists.html"', r"phone/__init__\.py: there is no template 'lists"),
    ("phone/list.html", "habit.name, lead", "habit.nam, lead", r"list\.html, line 5: .*no attribute 'nam'"),
    ("phone/list.html", "{% endfor %}", "", r"list\.html, line \d+: TemplateSyntaxError"),
    (
        "phone/list.html",
        'call("tick"',
        'call("tik"',
        r"list\.html: a control calls 'tik'.*Did you mean 'tick'",
    ),
    ("skills.py", "mark {habit}", "mark {name}", r"skills\.py, line \d+: The skill 'habits\.tick' takes"),
    ("skills.py", "functions.tick", "print", r"skills\.py, line \d+: .*no function of an app"),
    ("tasks.py", "android/habits/streak", "android/notes/streak", r"tasks\.py: .*android/notes/streak"),
]
PLAY = """
import gymnasium as gym, gui_gym
env = gym.make("GUI/Android-v0", task="android/habits/tick")
env.reset(seed=0)
for action in env.unwrapped.oracle():
    env.step(action)
"""


@pytest.mark.parametrize(("file", "right", "wrong", "message"), MISTAKES)
def test_a_mistake_names_its_file(file, right, wrong, message, tmp_path):
    name = f"src/habits/{file}"
    assert right in FILES[name]
    write(tmp_path, FILES | {name: FILES[name].replace(right, wrong)})
    variables = plugin_env(tmp_path, "[gui_gym.apps]\nhabits = habits:HABITS", tmp_path / "src")
    result = run([sys.executable, "-c", PLAY], env=variables, cwd=tmp_path)
    assert re.search(message, result.stderr.splitlines()[-1]), result.stderr


def test_a_broken_app_only_warns_and_leaves_the_others(tmp_path):
    write(tmp_path, FILES | {"src/habits/state.py": "raise ImportError('no such thing')"})
    variables = plugin_env(tmp_path, "[gui_gym.apps]\nhabits = habits:HABITS", tmp_path / "src")
    result = cli_process("tasks", "list", env=variables)
    assert result.returncode == 0 and "android/notes/pin" in result.stdout
    assert re.search(r"state\.py, line 1: ImportError: no such thing", " ".join(result.stderr.split()))
