"""A device is a frozen list of apps, so that installing another app changes no episode."""

import datetime
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from gui_gym.apps import system
from gui_gym.apps.app import App, AppError, defining_module, held_by, modules_in
from gui_gym.apps.faces import Face, PhoneFace, SiteFace
from gui_gym.apps.functions import Function, call_function
from gui_gym.apps.skills import Skill, Story
from gui_gym.apps.world import World
from gui_gym.core import plugins
from gui_gym.core.errors import TaskError, suggest
from gui_gym.core.locale import Locale
from gui_gym.core.registry import register_source
from gui_gym.core.sources import TaskSource
from gui_gym.core.task import TaskSpec

GROUP = "gui_gym.apps"
# The platforms that show apps, each with the face that it shows.
FACES = {"android": "phone", "web": "site"}
# What a task or a task file that names no device means, for good.
DEFAULT_DEVICES = {"android": "phone-v0", "web": "sites-v0"}
MAX_APPS = 100

Named = TypeVar("Named", "App[Any]", "Device")


@dataclass(frozen=True, eq=False)
class Device:
    """A phone, or a browser's sites, with a list of apps that never changes.

    Args:
        name: With a version, such as "phone-v0". A longer list is a new device.
        platform: "android" or "web".
        apps: Their names, with all that they require. On the web this is the order of the bookmarks.
        corrections: How often the rules that all of its tasks share have been corrected.
        stories: A package whose modules each have a `story`, for generated scenarios.
        briefs: A package of the carriers and traits from which long tasks are generated.
        held_out: A JSON list of the skills that ask for what a test task does.
    """

    name: str
    platform: str
    apps: Sequence[str]
    _: KW_ONLY
    corrections: int = 0
    stories: str = ""
    briefs: str = ""
    held_out: Path | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "apps", tuple(self.apps))
        object.__setattr__(self, "file", defining_module()[1])
        if self.platform not in FACES:
            raise self._mistake(f"is for one of {', '.join(FACES)}, not {self.platform!r}.")
        if len(set(self.apps)) != len(self.apps) or len(self.apps) > MAX_APPS:
            raise self._mistake(f"lists each app once, and at most {MAX_APPS}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return get_device, (self.name,)

    @cached_property
    def manifests(self) -> dict[str, App[Any]]:
        """Its apps, and first on a phone the system's own."""
        built_in = [system.SYSTEM] if self.platform == "android" else []
        return {app.name: app for app in (*built_in, *map(get_app, self.apps))}

    @cached_property
    def faces(self) -> dict[str, Face]:
        """Of the apps that it shows. An app with no face here only lends its state to the others."""
        for name in self.apps:
            if lacking := [each for each in requirements(name, self.platform) if each not in self.apps]:
                raise self._mistake(f"has {name!r}, and lacks {lacking[0]!r}, which that requires.")
        faces = {name: face for name in self.apps if (face := get_app(name).face(FACES[self.platform]))}
        for face in faces.values():
            if not any(route.pattern.fullmatch("/") for route in face.routes):
                raise AppError.at(face.file, f"the app {face.name!r} needs a page at /.")
        if not faces:
            raise self._mistake(f"has no app with a {FACES[self.platform]} face.")
        return faces

    @property
    def revision(self) -> int:
        """What is added to the version of each of its tasks. It goes up with any of its apps' versions."""
        return self.corrections + sum(app.version - 1 for app in self.manifests.values())

    @cached_property
    def functions(self) -> dict[str, Function]:
        """By their names as API tools."""
        built_in = [system.SYSTEM.declared] if self.platform == "android" else []
        has_browser = any(isinstance(face, PhoneFace) and face.opens_sites for face in self.faces.values())
        sites = sites_among(tuple(self.apps)).values() if has_browser else ()
        owned = (*built_in, *(face.functions for face in (*sites, *self.faces.values())))
        return {function.name: function for functions in owned for function in functions.values()}

    @cached_property
    def harmless(self) -> tuple[str, ...]:
        """Patterns for what any of its tasks may change, such as whether a mail has been read."""
        return tuple(pattern for app in self.manifests.values() for pattern in app.harmless)

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """Those of its apps that can be done here, by name."""
        found: dict[str, Skill] = {}
        for name in self.faces:
            for skill in get_app(name).contents("skills", Skill):
                is_here = skill.app == name and skill.only_on in ("", self.platform)
                if is_here and found.setdefault(skill.name, skill) is not skill:
                    raise AppError.at(skill.file, f"two skills are named {skill.name!r}.")
        return {name: skill for name, skill in found.items() if skill.function in self.functions}

    @cached_property
    def scenarios(self) -> dict[str, Callable[..., Story]]:
        """The `story` of each module in `stories`, by the module's name."""
        modules = modules_in(self.stories)[1:] if self.stories else []
        return {module.__name__.rpartition(".")[2]: module.story for module in modules}

    def split_of(self, skills: Iterable[str]) -> str:
        """The split of a generated task that has these skills."""
        return "train" if self.held_out_skills.isdisjoint(skills) else "test"

    @cached_property
    def held_out_skills(self) -> frozenset[str]:
        """Those in its list, and of its further apps, those that only their test tasks take as steps.

        An app with nothing but test tasks is held out whole.
        """
        used: dict[str, set[str]] = {"train": set(), "test": set()}
        added = map(str.strip, self.name.split("+")[1:])
        for app in {*added, *(name for name in self.apps if get_app(name).device)}:
            tasks = get_app(app).contents("tasks", TaskSpec)
            for task in tasks:
                used[task.split] |= getattr(task.oracle, "skill_names", set())
            if {task.split for task in tasks} == {"test"}:
                used["test"] |= {name for name, skill in self.skills.items() if skill.app == app}
        return (
            frozenset(json.loads(self.held_out.read_bytes()) if self.held_out else ())
            | used["test"] - used["train"]
        )

    def world(self, seed: int, t: Locale, now: datetime.datetime | None = None) -> World:
        """The content that this seed gives, in the language `t`, before any screen is open."""
        now = now or t.start
        world = World(t=t, now=now, **{name: self.state_of(name, seed, t, now) for name in self.manifests})
        if phone_faces := [face for face in self.faces.values() if isinstance(face, PhoneFace)]:
            system.install(phone_faces, world)
        self.harden(world, seed, self.manifests)
        return world

    def harden(self, world: World, seed: int, apps: Iterable[str]) -> None:
        """Add what these apps have in a hard world, if it is one."""
        for name in apps if world.t.is_hard else ():
            self.manifests[name].harden(world, Random(f"hard:{name}:{seed}"))

    def state_of(self, app: str, seed: int, t: Locale, now: datetime.datetime) -> Any:
        """Each app has its own generator, so that adding one leaves the others' data as it was."""
        populate = (app in self.faces and self.faces[app].populate) or self.manifests[app].populate
        return populate(Random(f"{app}:{seed}"), t, now)

    def call(self, world: World, function: str, arguments: Mapping[str, Any]) -> None:
        """Run a function on a world, by its name as an API tool. Raises `Refused` as its app would."""
        if isinstance(face := self.faces.get(function.partition("_")[0]), PhoneFace) and face.online:
            system.require_network(system.SYSTEM.of(world).is_online, world.t)
        call_function(self.functions[function], world, arguments)

    def _mistake(self, problem: str) -> AppError:
        return AppError.at(vars(self)["file"], f"the device {self.name!r} {problem}")


# To add apps to, as in "phone+habits".
_EMPTY = {"phone": "android", "sites": "web"}
_registered: dict[str, App[Any] | Device] = {}


def register_app(app: Named) -> Named:
    """Make an app, with its tasks, or a device known in this process. It replaces one registered before."""
    if app.name in (*_EMPTY, *installed()):
        raise TaskError(f"{app.name!r} is already installed: choose another name.")
    _registered[app.name] = app
    get_device.cache_clear()
    sites_among.cache_clear()
    fullest_device.cache_clear()
    tasks = partial(_tasks_of, app)
    register_source(TaskSource(tasks, list(FACES), [app.name], plugin=repr(app.name)))
    return app


def _tasks_of(app: App[Any] | Device) -> list[TaskSpec]:
    return published_tasks(app.name, app.holders("tasks", TaskSpec)) if isinstance(app, App) else []


@cache
def installed() -> dict[str, Any]:
    """The entry points of apps and devices, by name. None is imported, and a plugin never takes our names."""
    return {entry.name: entry for entry in reversed(plugins.find(GROUP))}


def get_app(name: str) -> App[Any]:
    """The manifest of an installed or registered app."""
    if not isinstance(found := _named(name, "app"), App):
        raise TaskError(f"{name!r} is a device, and not an app.")
    return found


@cache
def get_device(name: str) -> Device:
    """A device by its name. "phone-v0+habits" is that device with a further app, and what the app requires.

    "phone" and "sites" have no apps, so "phone+habits" has only what that app needs.
    """
    first, *further = map(str.strip, name.split("+"))
    base = Device(first, _EMPTY[first], ()) if first in _EMPTY else _named(first, "device")
    if not isinstance(base, Device):
        raise TaskError(f"{first!r} is an app. A device with it is 'phone-v0+{first}' or 'sites-v0+{first}'.")
    if not further:
        return base
    apps = dict.fromkeys((*base.apps, *further))
    for app in further:
        if not get_app(app).face(FACES[base.platform]):
            raise TaskError(
                f"The app {app!r} has no {FACES[base.platform]} face, so {first!r} cannot show it."
            )
        apps |= dict.fromkeys(requirements(app, base.platform))
    return replace(base, name=name, apps=tuple(apps))


@cache
def sites_among(names: tuple[str, ...]) -> dict[str, SiteFace]:
    """The sites of those of these names that are apps, for a phone's browser."""
    faces = (get_app(name).face("site") for name in names if name in installed() or name in _registered)
    return {face.name: face for face in faces if isinstance(face, SiteFace)}


def default_device(platform: str) -> Device:
    """The device of a task that names none."""
    return get_device(device_for(platform))


@cache
def fullest_device(platform: str) -> Device:
    """A device with every app that has a face for it. A plugin that is broken only warns."""
    default, further = default_device(platform), list(_registered)
    for name, entry in installed().items():
        with plugins.skipped_if_broken(entry):
            if isinstance(app := get_installed(name), App) and (app.device or not plugins.is_bundled(entry)):
                further += [name] * bool(
                    app.face(FACES[platform]) and get_device(f"{default.name}+{name}").skills
                )
    apps = [
        name for name in further if isinstance(app := _named(name, "app"), App) and app.face(FACES[platform])
    ]
    return get_device(device_for(platform, *apps))


def device_for(platform: str, *apps: str) -> str:
    """The name of the device that these installed apps name, or the default one, with those that it lacks."""
    if platform not in DEFAULT_DEVICES:
        raise TaskError(f"Apps run on {' and '.join(DEFAULT_DEVICES)}, and not on {platform!r}.")
    base = get_device(DEFAULT_DEVICES[platform])
    further = sorted({app for app in apps if app in (*installed(), *_registered) and app not in base.apps})
    named = (
        get_device(app.device)
        for name in further
        if isinstance(app := _named(name, "app"), App) and app.device
    )
    base = next((device for device in named if device.platform == platform), base)
    return "+".join([base.name, *(app for app in further if app not in base.apps)])


def installed_form(task: TaskSpec, provenance: str = "") -> TaskSpec:
    """A task as an app publishes it: on a device, and with that device's revision added to its version."""
    device = task.device or device_for(*task.id.split("/")[:2])
    version = task.version + get_device(device).revision
    return replace(task, device=device, version=version, provenance=task.provenance or provenance)


def published_tasks(app: str, modules: Sequence[ModuleType], provenance: str = "") -> list[TaskSpec]:
    """The tasks that these modules hold, in their installed form. A task is found by the app in its id."""
    for module in modules:
        for task in held_by([module], TaskSpec):
            if task.platform not in FACES or task.id.split("/")[1] != app:
                ids = " or ".join(f"{platform}/{app}/" for platform in FACES)
                raise AppError.at(module.__file__, f"it holds {task.id!r}, and its tasks' ids begin {ids}.")
    return [installed_form(task, provenance) for task in held_by(modules, TaskSpec)]


def requirements(name: str, platform: str) -> list[str]:
    """An app, the apps that it requires on a platform, and those that they require."""
    found = [name]
    for each in found:
        app = get_app(each)
        face = app.face(FACES[platform])
        for needed in (*app.requires, *(face.requires if face else ())):
            if needed not in (*installed(), *_registered):
                raise AppError.at(app.file, f"the app {each!r} requires {needed!r}, which is not installed.")
            found += [needed] * (needed not in found)
    return found


def _named(name: str, noun: str) -> App[Any] | Device:
    if name in _registered:
        return _registered[name]
    if name not in installed():
        known = [*installed(), *_registered]
        raise TaskError(f"There is no {noun} {name[:80]!r}.{suggest(name, known) or ' Is it installed?'}")
    return get_installed(name)


@cache
def get_installed(name: str) -> App[Any] | Device:
    """What the entry point of this name gives."""
    entry = installed()[name]
    module = modules_in(entry.module, inner=False)[0]
    found = getattr(module, entry.attr or "", None)
    if not isinstance(found, App | Device) or found.name != name:
        raise AppError.at(
            module.__file__, f"the entry point {entry.value} is no App or Device named {name!r}."
        )
    return found
