"""`make quick`: choose tests and tasks by a folder or an app, and run them."""

import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import gui_gym
from gui_gym.core.errors import suggest
from gui_gym.registration import REAL_ANDROID
from support.processes import CLI, ROOT
from support.sweeps import TURN

CONTRACT = ["core", "apps", "authoring/proofs", "test_answers.py", "test_asking.py", "released/test_runs.py"]
# The files of tests/tasks that play on screens, or draw hundreds of seeds. The others test rewards on state.
SLOW = (
    "android bundled captcha desktop grounding miniwob multi phone_apps safety sites web *_routes *_premises"
)
# Sources whose tests go by another name.
TESTED_IN = {
    "envs/shared/apps": ["apps", "envs/android"],
    "envs/shared/browser": ["envs/web"],
    "envs/shared/drawing": ["envs/captcha"],
    "envs/shared/servers": ["envs/shared/servers", "examples"],
    "gui_gym/authoring/translating": ["translations"],
    "gui_gym/benchmarks.py": ["envs/outside"],
    "gui_gym/cli/machine": ["cli/test_machine.py", "cli/test_setup_apps.py"],
    "gui_gym/core/translations.py": ["translations"],
    "gui_gym/evaluation": ["cli/test_eval.py", "evaluation"],
    "gui_gym/models": [
        f"agents/test_{name}.py"
        for name in ("endpoint", "vendors", "whose_failure", "identity", "local_model")
    ],
    "gui_gym/text": ["test_answers.py", "test_asking.py"],
    "tasks/adb": ["envs/adb"],
    "tasks/benchmarks/miniwob": ["tasks/test_miniwob.py"],
    "tasks/cross_app/stories": ["authoring/generation"],
}


@dataclass
class Choice:
    """`paths` are within tests/, `keyword` narrows them, and `tasks` are proved."""

    paths: list[str]
    keyword: str = ""
    tasks: list[str] = field(default_factory=list)


def choose(name):
    if not name:
        return _what_matters_most()
    ids = [each for each in gui_gym.list_tasks() if not each.startswith(f"{REAL_ANDROID}/")]
    apps, platforms = ({each.split("/")[part] for each in ids} for part in (1, 0))
    path = (ROOT / name).resolve()
    is_path = path.exists() and ROOT in path.parents
    app = _app_with(path) if is_path else name
    if app in apps | platforms:
        return Choice(["tasks"], app, [each for each in ids if each.split("/")[1] == app])
    if is_path and (paths := _tests_of(path.relative_to(ROOT))):
        return Choice(paths)
    raise LookupError(
        f"ONLY is a folder of tests or of sources, such as tests/core, or an app, such as notes, "
        f"not {name!r}.{suggest(name, apps)}"
    )


def _app_with(path):
    """The app or the platform whose folder this is, or is in: "notes" for tasks/apps/notes/phone."""
    match path.relative_to(ROOT).parts:
        case ("tasks", "apps", name, *_) | ("tasks", name):
            return name
    return None


def _what_matters_most():
    folder = ROOT / "tests/tasks"
    slow = {path for pattern in SLOW.split() for path in folder.glob(f"test_{pattern}.py")}
    rewards = [f"tasks/{path.name}" for path in sorted(set(folder.glob("test_*.py")) - slow)]
    tasks = []
    for pattern, count in (("android/*", 4), ("web/*", 2)):
        ids = [each for each in gui_gym.list_tasks(pattern) if not each.startswith("web/miniwob/")]
        tasks += [ids[(TURN + n * len(ids) // count) % len(ids)] for n in range(count)]
    return Choice([*CONTRACT, *rewards], tasks=tasks)


def _tests_of(path):
    """The tests' folders mirror the sources'. What has none of its own takes its parent's."""
    if path.parts[0] == "tests":
        return [str(path.relative_to("tests"))]
    for source in (path, *path.parents[:-1]):
        if source.as_posix() in TESTED_IN:
            return TESTED_IN[source.as_posix()]
        mirror = Path(*source.parts[source.parts[0] == "gui_gym" :])
        for tests in (mirror, mirror.parent / f"test_{mirror.stem}.py"):
            if (ROOT / "tests" / tests).exists():
                return [str(tests)]
    return []


def main(name, *options):
    try:
        choice = choose(name)
    except LookupError as error:
        return f"Error: {error}"
    paths = [f"tests/{path}" for path in choice.paths]
    status = subprocess.call(
        [sys.executable, "-m", "pytest", *options, "-k", choice.keyword, *paths], cwd=ROOT
    )
    if not choice.tasks:
        return status
    locale = ("en", "zh")[TURN % 2]
    failed = subprocess.call([*CLI, "tasks", "check", *choice.tasks, "--seeds", "1", "--locale", locale])
    # An app may have no test that names it.
    return failed or (0 if status == pytest.ExitCode.NO_TESTS_COLLECTED else status)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
