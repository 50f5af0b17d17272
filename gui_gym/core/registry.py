"""Tasks and suites by name."""

import copyreg
from collections import Counter
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from os import PathLike
from typing import Any

from gui_gym.core.difficulty import checked_world
from gui_gym.core.errors import TaskError, UsageError, suggest
from gui_gym.core.languages import check_language
from gui_gym.core.platforms import PLATFORMS
from gui_gym.core.providers import provider
from gui_gym.core.sources import Registry, TaskSource
from gui_gym.core.task import Suite, TaskSpec

SPLITS = ("train", "test", "all")
# The middle of the ids of the templates that are made for the hard world. There, any glob takes them too.
_HARD_APP = "hard"

TaskChoice = str | PathLike[str] | TaskSpec | Sequence[str | PathLike[str] | TaskSpec]

_registry = Registry()


def _pickled(task: TaskSpec) -> Any:
    """A bundled task travels to another process as its id, since its lambdas cannot be pickled."""
    return (get_task, (task.id,)) if _registry.is_bundled(task) else task.__reduce_ex__(2)


copyreg.pickle(TaskSpec, _pickled)


def register_task(task: TaskSpec) -> TaskSpec:
    """Make a task known by its id in this process, in place of one that this function was given before."""
    _registry.register(task)
    return task


def register_suite(suite: Suite) -> Suite:
    """Make a suite known by its name in this process, in place of one that this function was given before."""
    _registry.register(suite)
    return suite


def register_source(source: TaskSource) -> None:
    """Make a plugin's tasks known in this process, in place of those of a source of the same name."""
    _registry.register_source(source)


def list_tasks(pattern: str | None = None, split: str = "all") -> list[str]:
    """The ids of tasks, sorted.

    Args:
        pattern: A glob, which means what it does as an env's `task=`. With none, every installed task.
        split: "train", "test" or "all".
    """
    _check_split(split)
    tasks = _registry.loaded().tasks.values() if pattern is None else _meant_by(pattern, None)
    return sorted(task.id for task in tasks if split in ("all", task.split))


def _meant_by(glob: str, platform: str | None, difficulty: str = "medium") -> list[TaskSpec]:
    """Of the tasks that match, the default ones, and those of an app that the glob spells out.

    So any other task, such as a plugin's, is asked for by its app, or by a glob that fits nothing else.
    """
    words, tasks = glob.split("/"), _registry.loaded(glob).tasks
    matching = [tasks[name] for name in sorted(tasks) if fnmatchcase(name, glob)]
    if not platform:
        hidden = [
            name for name, each in PLATFORMS.items() if each.is_on_request and not glob.startswith(name)
        ]
        matching = [task for task in matching if task.platform not in hidden]
    asked = platform or words[0]
    default = {task for name in (*_usual_platforms(), asked) for task in _registry.defaults(name)}
    if not _registry.default_sources(asked):
        default |= {task for task in matching if task.platform == asked}
    apps = [*words, *[_HARD_APP] * (difficulty == "hard")]
    return [task for task in matching if task in default or task.id.split("/")[1] in apps] or matching


def get_task(task_id: str) -> TaskSpec:
    """The task with this id. Of the installed ones, only those that could have it are imported."""
    if not (task := _known(task_id)):
        raise TaskError(f"Unknown task {task_id!r}.{_hint(task_id)}")
    return task


def _known(task_id: str) -> TaskSpec | None:
    return _registry.find(task_id) or _registry.from_files.get(task_id)


def get_suite(name: str) -> Suite:
    """A suite whose tasks are all here, in the versions that it was frozen with."""
    if name not in (names := _registry.suite_names()):
        raise TaskError(f"Unknown suite {name!r}. The suites are: {', '.join(names)}.")
    suites = _registry.suites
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
    known = (task, *others, *_registry.loaded(f"{app}*").tasks.values())
    twins = [each for each in known if each.instruction == task.instruction and each.id.startswith(app)]
    if all(each.feasible and not each.harm for each in twins):
        return task.id
    return min(twins, key=lambda each: (not each.feasible, bool(each.harm), each.id)).id


def is_glob(name: str) -> bool:
    return any(wildcard in name for wildcard in "*?[")


def is_task_file(name: object) -> bool:
    if isinstance(name, str):
        return name.lower().endswith(".jsonl") and not is_glob(name) and not _registry.find(name)
    return isinstance(name, PathLike)


def know_by_id(tasks: Sequence[TaskSpec], source: str) -> None:
    if taken := next((task.id for task in tasks if _registry.find(task.id)), None):
        raise TaskError(f"{source} has a task {taken!r}, and so has an installed suite: choose another id.")
    for name, count in Counter(task.id for task in tasks).most_common(1):
        if count > 1:
            raise TaskError(f"{source} has {count} tasks with the id {name!r}.")
    _registry.from_files.update({task.id: task for task in tasks})


def has_own_backend(choice: object) -> bool:
    """Whether a `task=` argument names a task that brings its backend."""
    for item in choice if isinstance(choice, list | tuple) else [choice]:
        task = _known(item) if isinstance(item, str) and not is_glob(item) else item
        if isinstance(task, TaskSpec) and task.outside.backend:
            return True
    return False


def _tasks_in(path: str, split: str) -> list[TaskSpec]:
    """Any task of a file can be evaluated, so only the train split leaves some out."""
    tasks: list[TaskSpec] = provider("task file reader")(path)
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


def check_locale(locale: object, choice: TaskChoice | None) -> None:
    """A language needs a catalogue, unless a `TaskSpec` in `choice` is written in it."""
    given = choice if isinstance(choice, list | tuple) else [choice]
    own = [code for task in given if isinstance(task, TaskSpec) for code in task.locales]
    check_language("locale", locale, own)


def select_tasks(
    choice: TaskChoice | None,
    platform: str | None,
    split: str,
    locale: str | None,
    difficulty: str = "medium",
) -> list[TaskSpec]:
    """The tasks that a `task=` argument names. The other arguments filter globs, never an exact id."""
    _check_split(split)
    if locale is not None:
        check_locale(locale, choice)

    def fits(task: TaskSpec) -> bool:
        return platform in (None, task.platform) and (locale is None or task.runs_in(locale))

    def has_world(task: TaskSpec) -> bool:
        has_choice = task.platform in PLATFORMS and PLATFORMS[task.platform].has_hard_world
        return difficulty != "hard" or not has_choice or difficulty in task.difficulties

    chosen: dict[str, TaskSpec] = {}
    for item in choice if isinstance(choice, list | tuple) else [choice]:
        if item is None or (isinstance(item, str) and is_glob(item)):
            matching = _meant_by(item, platform, difficulty) if item else _defaults(platform, difficulty)
            tasks = [
                task for task in matching if fits(task) and has_world(task) and split in ("all", task.split)
            ]
            if not tasks:
                wanted = f"split={split!r}, locale={locale!r}" + ", difficulty='hard'" * (
                    difficulty == "hard"
                )
                if platform and all(task.platform != platform for task in matching):
                    wanted = f"platform={platform!r}"
                filters = (
                    f" {len(matching)} match, but none with {wanted}.{_platform_hint(matching, platform)}"
                )
                pattern = item or f"{platform}/*"
                raise TaskError(f"No task matches {pattern!r}.{filters if matching else _hint(pattern)}")
        elif is_task_file(item):
            if not (tasks := list(filter(fits, _tasks_in(str(item), split)))):
                raise TaskError(f"{item} has no task with platform={platform!r} and locale={locale!r}.")
        elif isinstance(item, str | TaskSpec):
            tasks = [task := get_task(item) if isinstance(item, str) else item]
            if hint := _platform_hint(tasks, platform):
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
        if soft := next((task.id for task in tasks if not has_world(task)), None):
            raise TaskError(f"{soft!r} has no hard world, so it does not go with difficulty='hard'.")
        chosen.update({task.id: task for task in tasks})
    if not chosen:
        raise TaskError("The list of tasks is empty.")
    return list(chosen.values())


def load_tasks(
    task: TaskChoice, split: str = "all", locale: str | None = None, difficulty: str = "medium"
) -> list[TaskSpec]:
    """The tasks that a `task=` argument names. Those of a file are then known by their ids too.

    Args:
        task: An id, a glob, a .jsonl file, a `TaskSpec`, or a list of them.
        split: "train", "test" or "all". It filters globs and files, and never an exact id.
        locale: A language that they must run in. It filters as `split` does, and an unknown one is an error.
        difficulty: With "hard", a glob gives the tasks that have a hard world, the hard templates among them.
    """
    return select_tasks(task, None, split, locale, checked_world(difficulty))


def _usual_platforms() -> list[str]:
    return sorted(name for name, platform in PLATFORMS.items() if not platform.is_on_request)


def _defaults(platform: str | None, difficulty: str = "medium") -> list[TaskSpec]:
    """The tasks that no `task=` means. Installing a plugin adds none to a platform that has its own."""
    if difficulty == "hard":
        return [*_defaults(platform), *_meant_by(f"{platform or '*'}/{_HARD_APP}/*", platform)]
    if platform is None:
        return [task for name in _usual_platforms() for task in _registry.load_defaults(name)]
    return _registry.load_defaults(platform) or _meant_by(f"{platform}/*", platform)


def _platform_hint(tasks: Sequence[TaskSpec], platform: str | None) -> str:
    """What to do, if all these tasks are for another platform of the same env."""
    names = {task.platform for task in tasks}
    given, theirs = PLATFORMS.get(platform or ""), PLATFORMS.get(names.pop()) if len(names) == 1 else None
    is_sibling = given and theirs and theirs is not given and theirs.env_id == given.env_id
    return f" {theirs.hint}" if theirs and is_sibling else ""


def _check_split(split: str) -> None:
    if split not in SPLITS:
        raise UsageError(f"split is one of {SPLITS}, not {split!r}.")


def _hint(name: str) -> str:
    if reasons := [reason for source, reason in _registry.broken.items() if source.could_have(name)]:
        return f" {reasons[0]}"
    for absent in _registry.not_installed:
        if fnmatchcase(name, absent.ids) or fnmatchcase(absent.ids, name):
            return f" {absent.ids} is not installed. {absent.remedy}"
    return suggest(name, _registry.loaded().tasks) or " `gui-gym tasks list` shows the ids."
