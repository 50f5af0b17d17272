"""The installed tasks and suites. A source of tasks is imported only when one of its ids could be meant."""

import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from fnmatch import fnmatchcase
from types import ModuleType
from typing import Any

from gui_gym.core import plugins
from gui_gym.core.errors import TaskError, describe
from gui_gym.core.task import Suite, TaskSpec


@dataclass(frozen=True)
class NotInstalled:
    """What a source gives in place of tasks that cannot run here. `ids` is an id or a glob."""

    ids: str
    remedy: str


@dataclass(frozen=True, eq=False)
class TaskSource:
    """Tasks that are not imported yet, with what their ids can be.

    Args:
        load: Imports and returns them.
        platforms: The first part of each id is one of these.
        apps: The second part is one of these. With none, it may be anything.
        is_default: Whether they are among those that an env plays when it is given no `task=`.
        plugin: Names the source if another package gives it. Then it only warns if it is broken.
    """

    load: Callable[[], Iterable[TaskSpec | NotInstalled]]
    platforms: Sequence[str]
    apps: Sequence[str] = ()
    _: KW_ONLY
    is_default: bool = False
    plugin: str = ""

    def could_have(self, glob: str) -> bool:
        """Whether one of its ids could match an id or a glob."""
        platform, app = _first_parts(glob)
        return _any_matches(self.platforms, platform) and (not self.apps or _any_matches(self.apps, app))


def _any_matches(names: Sequence[str], glob: str) -> bool:
    return any(fnmatchcase(name, glob) for name in names)


def _first_parts(glob: str) -> list[str]:
    """Globs for the platform and the app of whatever matches this one."""
    if glob.count("/") != 2 or "[" in glob:
        # A wildcard may stand for a slash, so only what comes before the first one tells anything.
        glob = re.split(r"[*?[]", glob)[0] + "*/*"
    return glob.split("/")[:2]


class Registry:
    """The tasks and suites that this process knows. It reads the `gui_gym.tasks` entry points once."""

    def __init__(self) -> None:
        self.tasks: dict[str, TaskSpec] = {}
        self.suites: dict[str, Suite] = {}
        self.from_files: dict[str, TaskSpec] = {}  # a user's or a benchmark's: known by id, but to no glob
        self.not_installed: list[NotInstalled] = []
        self.sources: dict[TaskSource, list[TaskSpec] | None] = {}  # None until it is loaded
        self.broken: dict[TaskSource, str] = {}  # with why
        self._registered: set[str] = set()  # the tasks and suites that were not installed
        self._lock = threading.RLock()
        self._has_read_entry_points = False

    def loaded(self, glob: str = "*") -> "Registry":
        """Itself, once it has all suites, and every task that could match an id or a glob."""
        with self._lock:
            self._read_entry_points()
            for source in list(self.sources):
                if self.sources.get(source, ()) is None and source.could_have(glob):
                    self._load(source)
        return self

    def find(self, task_id: str) -> TaskSpec | None:
        return self.tasks.get(task_id) or self.loaded(task_id).tasks.get(task_id)

    def is_bundled(self, task: TaskSpec) -> bool:
        """Whether this very object is one of our own tasks, which any other process has too."""
        with self._lock:
            return any(task in (tasks or ()) for source, tasks in self.sources.items() if not source.plugin)

    def suite_names(self) -> list[str]:
        with self._lock:
            self._read_entry_points()
            return sorted(self.suites)

    def defaults(self, platform: str) -> list[TaskSpec]:
        """Those of a platform's default tasks that are loaded, in the order in which a seed picks them."""
        with self._lock:
            lists = [tasks or [] for source, tasks in self.sources.items() if source.is_default]
        return [task for tasks in lists for task in tasks if task.platform == platform]

    def default_sources(self, platform: str) -> list[TaskSource]:
        with self._lock:
            self._read_entry_points()
            return [source for source in self.sources if source.is_default and platform in source.platforms]

    def load_defaults(self, platform: str) -> list[TaskSpec]:
        """All of a platform's default tasks."""
        with self._lock:
            for source in self.default_sources(platform):
                if self.sources[source] is None:
                    self._load(source)
        return self.defaults(platform)

    def register(self, item: TaskSpec | Suite) -> None:
        """A notebook's cell may be run again. An installed task or suite is never replaced."""
        with self._lock:
            self._read_entry_points()
            if isinstance(item, TaskSpec) and item.id in self._registered:
                self.tasks.pop(item.id, None)
            elif isinstance(item, Suite) and item.name in self._registered:
                self.suites.pop(item.name, None)
            self._add([item], yields_to_sources=True)
            self._registered.add(item.id if isinstance(item, TaskSpec) else item.name)

    def register_source(self, source: TaskSource) -> None:
        """Add a plugin's source in place of any of the same name, whose tasks go with it."""
        with self._lock:
            for earlier in [each for each in self.sources if each.plugin == source.plugin]:
                self.broken.pop(earlier, None)
                for task in self.sources.pop(earlier) or ():
                    self.tasks.pop(task.id, None)
            self.sources[source] = None

    def _read_entry_points(self) -> None:
        if self._has_read_entry_points:
            return
        self._has_read_entry_points = True
        for entry in plugins.find("gui_gym.tasks"):
            with plugins.skipped_if_broken(entry):
                self._add(_contents(entry.load()), yields_to_sources=not plugins.is_bundled(entry))

    def _load(self, source: TaskSource) -> None:
        self.sources[source] = []  # so that a module which asks for a task does not load itself again
        try:
            items = list(source.load())
            tasks = [item for item in items if isinstance(item, TaskSpec)]
            if stray := next((task.id for task in tasks if not source.could_have(task.id)), None):
                apps = f" and the apps {', '.join(source.apps)}" * bool(source.apps)
                raise TaskError(f"{stray!r} is among tasks for {', '.join(source.platforms)}{apps}.")
            self._add(items, yields_to_sources=bool(source.plugin))
            self.sources[source] = tasks
        except BaseException as error:
            if not (source.plugin and isinstance(error, Exception | SystemExit)):
                self.sources[source] = None  # whoever asks next gets the error too
                raise
            self.broken[source] = f"Skipped the plugin {source.plugin}: {describe(error)}"
            warnings.warn(self.broken[source], stacklevel=2)

    def _add(self, items: Iterable[Any], yields_to_sources: bool) -> None:
        """Add all of them, or none. With `yields_to_sources`, ids that are not loaded yet count as taken."""
        items = list(items)
        tasks: dict[str, TaskSpec] = {}
        suites: dict[str, Suite] = {}
        for item in items:
            taken: object
            if isinstance(item, TaskSpec):
                if yields_to_sources:
                    self.loaded(item.id)
                name, taken = item.id, self.tasks.get(item.id, tasks.setdefault(item.id, item))
            elif isinstance(item, Suite):
                name, taken = item.name, self.suites.get(item.name, suites.setdefault(item.name, item))
            elif isinstance(item, NotInstalled | TaskSource):
                continue
            else:
                raise TaskError(f"Only a TaskSpec or a Suite can be registered, not {item!r}.")
            if taken is not item:
                raise TaskError(f"{name!r} is already registered: choose another name.")
        self.tasks.update(tasks)
        self.suites.update(suites)
        self.not_installed += [item for item in items if isinstance(item, NotInstalled)]
        self.sources |= {item: None for item in items if isinstance(item, TaskSource)}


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
