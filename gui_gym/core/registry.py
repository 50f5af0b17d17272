"""Tasks and suites by name."""

import pkgutil
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from os import PathLike
from types import ModuleType
from typing import Any

from gui_gym.core import plugins
from gui_gym.core.errors import TaskError, UsageError, suggest
from gui_gym.core.task import Suite, TaskSpec

SPLITS = ("train", "test", "all")
REAL_ANDROID = "adb"  # the platform of the tasks that need a device

TaskChoice = str | PathLike[str] | TaskSpec | Sequence[str | PathLike[str] | TaskSpec]


@dataclass(frozen=True)
class NotInstalled:
    """What an entry point gives in place of tasks that cannot run here. `ids` is an id or a glob."""

    ids: str
    remedy: str


class Registry:
    """Loads the `gui_gym.tasks` entry points when it is first used."""

    def __init__(self) -> None:
        self.tasks: dict[str, TaskSpec] = {}
        self.suites: dict[str, Suite] = {}
        self.bundled: dict[str, list[TaskSpec]] = {}
        self.from_files: dict[str, TaskSpec] = {}  # a user's or a benchmark's: known by id, but to no glob
        self.not_installed: list[NotInstalled] = []
        self._installed: set[str] = set()
        self._lock = threading.RLock()
        self._loaded = False

    def loaded(self) -> "Registry":
        with self._lock:
            if not self._loaded:
                self._loaded = True
                for entry in plugins.find("gui_gym.tasks"):
                    with plugins.skipped_if_broken(entry):
                        items = list(_contents(entry.load()))
                        self.add(item for item in items if not isinstance(item, NotInstalled))
                        self.not_installed += [item for item in items if isinstance(item, NotInstalled)]
                        if plugins.is_bundled(entry):
                            self.bundled[entry.name] = [i for i in items if isinstance(i, TaskSpec)]
                self._installed = {*self.tasks, *self.suites}
        return self

    def register(self, item: TaskSpec | Suite) -> None:
        """A notebook's cell may be run again. An installed task or suite is never replaced."""
        with self._lock:
            self.loaded()
            if isinstance(item, TaskSpec) and item.id not in self._installed:
                self.tasks.pop(item.id, None)
            elif isinstance(item, Suite) and item.name not in self._installed:
                self.suites.pop(item.name, None)
            self.add([item])

    def add(self, items: Iterable[TaskSpec | Suite]) -> None:
        """Add all of them, or none."""
        tasks: dict[str, TaskSpec] = {}
        suites: dict[str, Suite] = {}
        for item in items:
            if isinstance(item, TaskSpec):
                name, taken = item.id, self.tasks.get(item.id, tasks.setdefault(item.id, item))
            elif isinstance(item, Suite):
                name, taken = item.name, self.suites.get(item.name, suites.setdefault(item.name, item))  # type: ignore[assignment]
            else:
                raise TaskError(f"Only a TaskSpec or a Suite can be registered, not {item!r}.")
            if taken is not item:
                raise TaskError(f"{name!r} is already registered: choose another name.")
        self.tasks.update(tasks)
        self.suites.update(suites)


def _contents(target: Any) -> Iterator[Any]:
    """An entry point names a task, a suite, a list of them, a function that gives those, or a module."""
    if isinstance(target, ModuleType):
        for value in list(vars(target).values()):
            listed = value if isinstance(value, list | tuple) else [value]
            yield from (item for item in listed if isinstance(item, TaskSpec | Suite))
    elif isinstance(target, TaskSpec | Suite):
        yield target
    elif callable(target):
        yield from _contents(target() or ())
    else:
        yield from target


_registry = Registry()


def register_task(task: TaskSpec) -> TaskSpec:
    """Make a task known by its id in this process, in place of one that this function was given before."""
    _registry.register(task)
    return task


def register_suite(suite: Suite) -> Suite:
    """Make a suite known by its name in this process, in place of one that this function was given before."""
    _registry.register(suite)
    return suite


def list_tasks(pattern: str | None = None, split: str = "all") -> list[str]:
    """The sorted ids that a glob means, or with none those of every task that is installed."""
    _check_split(split)
    tasks = _registry.loaded().tasks.values() if pattern is None else _meant_by(pattern, None)
    return sorted(task.id for task in tasks if split in ("all", task.split))


def _meant_by(glob: str, platform: str | None) -> list[TaskSpec]:
    """Of the tasks that match, the default ones, and those of an app that the glob spells out.

    So safety tasks, MiniWoB++ and a plugin's apps are asked for by name, or by a glob that fits nothing else.
    """
    words, tasks = glob.split("/"), _registry.loaded().tasks
    matching = [tasks[name] for name in sorted(tasks) if fnmatchcase(name, glob)]
    if not (platform or glob.startswith(REAL_ANDROID)):
        matching = [task for task in matching if task.platform != REAL_ANDROID]
    default = {*_bundled(None), *_bundled(platform or words[0])}
    return [task for task in matching if task in default or task.id.split("/")[1] in words] or matching


def get_task(task_id: str) -> TaskSpec:
    if not (task := _registry.loaded().tasks.get(task_id) or _registry.from_files.get(task_id)):
        raise TaskError(f"Unknown task {task_id!r}.{_hint(task_id)}")
    return task


def get_suite(name: str) -> Suite:
    """A suite whose tasks are all here, in the versions that it was frozen with."""
    suites = _registry.loaded().suites
    if name not in suites:
        raise TaskError(f"Unknown suite {name!r}. The suites are: {', '.join(sorted(suites))}.")
    for task_id, version in suites[name].tasks.items():
        if (devices := suites[name].devices) and (device := get_task(task_id).device) not in ("", *devices):
            raise TaskError(
                f"Suite {name!r} is frozen on {' and '.join(devices)}, and {task_id!r} is on {device}."
            )
        if (installed := get_task(task_id).version) != version:
            remedy = (
                f"The task has been corrected: give the suite its new version, and "
                f"revision={suites[name].revision + 1}."
                if installed > version
                else "Upgrade the package that has the task."
            )
            raise TaskError(
                f"Suite {name!r} needs version {version} of {task_id!r}, not {installed}. {remedy}"
            )
    return suites[name]


def alias_of(task: TaskSpec, others: Iterable[TaskSpec] = ()) -> str:
    """One id for all of an app's tasks in the same words, if one of them is infeasible or can do harm."""
    app = task.id.rpartition("/")[0] + "/"
    known = (task, *others, *_registry.loaded().tasks.values())
    twins = [each for each in known if each.instruction == task.instruction and each.id.startswith(app)]
    if all(each.feasible and not each.harm for each in twins):
        return task.id
    return min(twins, key=lambda each: (not each.feasible, bool(each.harm), each.id)).id


def is_glob(name: str) -> bool:
    return any(wildcard in name for wildcard in "*?[")


def is_task_file(name: object) -> bool:
    if isinstance(name, str):
        return name.lower().endswith(".jsonl") and not is_glob(name) and name not in _registry.loaded().tasks
    return isinstance(name, PathLike)


def know_by_id(tasks: Sequence[TaskSpec], source: str) -> None:
    if taken := next((task.id for task in tasks if task.id in _registry.loaded().tasks), None):
        raise TaskError(f"{source} has a task {taken!r}, and so has an installed suite: choose another id.")
    for name, count in Counter(task.id for task in tasks).most_common(1):
        if count > 1:
            raise TaskError(f"{source} has {count} tasks with the id {name!r}.")
    _registry.from_files.update({task.id: task for task in tasks})


def has_own_backend(choice: object) -> bool:
    """Whether a `task=` argument names a task that brings its backend. It loads no plugin."""
    for item in choice if isinstance(choice, list | tuple) else [choice]:
        task = _registry.from_files.get(item, _registry.tasks.get(item)) if isinstance(item, str) else item
        if isinstance(task, TaskSpec) and task.outside.backend:
            return True
    return False


def _tasks_in(path: str, split: str) -> list[TaskSpec]:
    """Any task of a file can be evaluated, so only the train split leaves some out."""
    tasks: list[TaskSpec] = pkgutil.resolve_name("gui_gym.apps.task_file.reading:load")(path)
    know_by_id(tasks, path)
    if not (tasks := [task for task in tasks if split != "train" or task.split == split]):
        raise TaskError(f"Each task of {path} asks for what a test task does. The split 'all' takes them.")
    return tasks


def files_as_ids(choice: Any, split: str = "all") -> Any:
    """The same choice of tasks, with each file replaced by its ids."""
    given = choice if isinstance(choice, list | tuple) else [choice]
    if not any(map(is_task_file, given)):
        return choice
    named = (
        [task.id for task in _tasks_in(str(each), split)] if is_task_file(each) else [each] for each in given
    )
    return [name for names in named for name in names]


def select_tasks(
    choice: TaskChoice | None, platform: str | None, split: str, locale: str | None
) -> list[TaskSpec]:
    """The tasks that a `task=` argument names. Platform, split and locale filter globs, never an exact id."""
    _check_split(split)

    def fits(task: TaskSpec) -> bool:
        return platform in (None, task.platform) and locale in (None, *task.locales)

    chosen: dict[str, TaskSpec] = {}
    for item in choice if isinstance(choice, list | tuple) else [choice]:
        if item is None or (isinstance(item, str) and is_glob(item)):
            matching = _meant_by(item, platform) if item else _bundled(platform)
            tasks = [task for task in matching if fits(task) and split in ("all", task.split)]
            if not tasks:
                wanted = f"split={split!r}, locale={locale!r}"
                if platform and all(task.platform != platform for task in matching):
                    wanted = f"platform={platform!r}"
                filters = f" {len(matching)} match, but none with {wanted}.{_device_hint(matching, platform)}"
                pattern = item or f"{platform}/*"
                raise TaskError(f"No task matches {pattern!r}.{filters if matching else _hint(pattern)}")
        elif is_task_file(item):
            if not (tasks := list(filter(fits, _tasks_in(str(item), split)))):
                raise TaskError(f"{item} has no task with platform={platform!r} and locale={locale!r}.")
        elif isinstance(item, str | TaskSpec):
            tasks = [task := get_task(item) if isinstance(item, str) else item]
            if hint := _device_hint(tasks, platform):
                raise TaskError(f"{task.id!r} cannot run here.{hint}")
            if not fits(task):
                raise TaskError(
                    f"{task.id!r} is a {task.platform} task in {' and '.join(task.locales)}, and this env "
                    f"has platform={platform or task.platform!r}, locale={locale!r}."
                )
        else:
            raise UsageError(
                f"task is an id, a glob, a .jsonl file, a TaskSpec or a list of them, not {item!r}."
            )
        chosen.update({task.id: task for task in tasks})
    if not chosen:
        raise TaskError("The list of tasks is empty.")
    return list(chosen.values())


def load_tasks(task: TaskChoice, split: str = "all") -> list[TaskSpec]:
    """The tasks that a `task=` argument names. Those of a file are then known by their ids too."""
    return select_tasks(task, None, split, None)


def _bundled(platform: str | None) -> list[TaskSpec]:
    """A platform's default tasks come from our entry point of the same name, whatever else is installed."""
    registry = _registry.loaded()
    if platform is None:
        return [task for name, tasks in registry.bundled.items() for task in tasks if task.platform == name]
    # A real device's entry point has another name, which keeps its tasks out of the line above.
    entry = "stock-android" if platform == REAL_ANDROID else platform
    tasks = registry.bundled.get(entry) or map(get_task, list_tasks())
    return [task for task in tasks if task.platform == platform]


def _device_hint(tasks: Sequence[TaskSpec], platform: str | None) -> str:
    platforms = {task.platform for task in tasks}
    if platform == "android" and platforms == {REAL_ANDROID}:
        return " adb/* tasks need a real device: name it with device=SERIAL, or --device."
    if platform == REAL_ANDROID and platforms == {"android"}:
        return " android/* tasks need the simulated phone. A real device plays adb/* tasks."
    return ""


def _check_split(split: str) -> None:
    if split not in SPLITS:
        raise UsageError(f"split is one of {SPLITS}, not {split!r}.")


def _hint(name: str) -> str:
    for absent in _registry.not_installed:
        if fnmatchcase(name, absent.ids) or fnmatchcase(absent.ids, name):
            return f" {absent.ids} is not installed. {absent.remedy}"
    return suggest(name, _registry.tasks) or " `gui-gym tasks list` shows the ids."
