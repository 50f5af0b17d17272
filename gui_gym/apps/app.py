"""An app's manifest, and its parts, which are imported when they are first needed."""

import datetime
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from gui_gym.apps.functions import HasFunctions
from gui_gym.apps.world import World
from gui_gym.core.errors import Breakage, GuiGymError, TaskError, describe, suggest
from gui_gym.core.locale import Locale

if TYPE_CHECKING:
    from gui_gym.apps.faces import Face

State = TypeVar("State")
Found = TypeVar("Found")

PARTS = ("functions", "phone", "site", "skills", "tasks", "hard")
Populate = Callable[[Random, Locale, datetime.datetime], State]


class AppError(TaskError):
    """A mistake in an app. The message begins with the file that has it."""

    @classmethod
    def at(cls, file: object, problem: str) -> "AppError":
        return cls(f"{file}: {problem}")


class AppBroke(AppError, Breakage):
    """An app's code has raised. At `reset` that is an error. In a step the episode fails, as by any crash."""


@dataclass(eq=False)
class App(HasFunctions, Generic[State]):
    """The manifest of an app. Write it in the `__init__.py` of the app's package.

    Args:
        name: Lower-case letters and digits. It is the app's key in the `World`, and begins the names of its
            API tools and its skills.
        version: Raise it when a seed would give other content, screens or results. That raises the version
            of every task on a device that has the app.
        populate: `populate(rng, t, now)` builds the seeded state. Its draws must not depend on the language.
        parts: The modules or packages beside the manifest that make up the app, among "functions", "phone",
            "site", "skills", "tasks" and "hard". That last one holds `harden(world, rng)`, which adds to
            a hard world once all apps are populated, or `MISHAPS`, or both.
        requires: The names of the apps whose state it reads or changes.
        harmless: Patterns for what merely looking at the app changes, which is never a side effect.
        device: The name of a device that has the app, for its tasks on that device's platform. By default
            they are on the platform's own, with the app added.
    """

    name: str
    _: KW_ONLY
    version: int
    populate: Populate[State]
    parts: Sequence[str] = ()
    requires: Sequence[str] = ()
    harmless: Sequence[str] = ()
    device: str = ""
    faces: dict[str, "Face"] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        HasFunctions.__init__(self, self.name)
        self.package, self.file = defining_module()
        self._on_one_face = {kind: HasFunctions(self.name) for kind in ("phone", "site")}
        if problem := self._problem():
            raise AppError.at(self.file, f"the app {self.name!r} {problem}")

    def _problem(self) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9]*", str(self.name)) or self.name in ("t", "now", "desktop"):
            return "needs a name of lower-case letters and digits, other than t, now and desktop."
        if type(self.version) is not int or self.version < 1:
            return f"needs a version that is a whole number from 1, not {self.version!r}."
        if not callable(self.populate):
            return "needs a function as populate."
        for name in ("parts", "requires", "harmless"):
            if isinstance(getattr(self, name), str):
                return f"needs a list as {name}, not one text."
        for part in self.parts:
            if part not in PARTS:
                return (
                    f"lists the part {part!r}, and there are only {', '.join(PARTS)}.{suggest(part, PARTS)}"
                )
        if self.file.name == "__init__.py":
            beside = {module.name for module in pkgutil.iter_modules([str(self.file.parent)])}
            if missing := [part for part in self.parts if part not in beside]:
                return f"lists the part {missing[0]!r}, and has no such module.{suggest(missing[0], beside)}"
            if self.parts and (unlisted := [p for p in PARTS if p in beside and p not in self.parts]):
                return f"has the module {unlisted[0]!r}, and does not list it in parts."
        elif self.parts:
            return "has parts, so its manifest belongs in the __init__.py of their package."
        return ""

    def of(self, world: World) -> State:
        """This app's state in a world."""
        try:
            state: State = getattr(world, self.name)
        except AttributeError:
            raise TaskError(
                f"This device has no app {self.name!r}. An app that uses it requires it."
            ) from None
        return state

    def on(self, face: Literal["phone", "site"]) -> HasFunctions:
        """For functions that one face adds, or has in place of the app's: `@MAIL.on("phone").function`."""
        return self._on_one_face[face]

    def load(self, part: str) -> list[ModuleType]:
        """Import a part, and the modules in it if it is a package. One that the app lacks has none."""
        if part not in self.parts:
            return []
        return modules_in(f"{self.package}.{part}")

    def face(self, kind: str) -> "Face | None":
        """Its "phone" or its "site"."""
        self.load("functions")
        if (modules := self.load(kind)) and kind not in self.faces:
            raise AppError.at(modules[0].__file__, f"it makes no {kind.title()}Face for {self.name!r}.")
        return self.faces.get(kind)

    def harden(self, world: World, rng: Random) -> None:
        for module in self.load("hard")[:1]:
            if hasattr(module, "harden"):
                module.harden(world, rng)
            elif not self.mishaps:
                raise AppError.at(module.__file__, "it is listed in parts, and has no harden or MISHAPS.")

    @property
    def mishaps(self) -> Mapping[str, str]:
        """By the name of a function, the message with which its first call may fail in a hard world."""
        return next((getattr(module, "MISHAPS", {}) for module in self.load("hard")), {})

    def holders(self, part: str, kind: type) -> list[ModuleType]:
        """The modules of the part "skills" or "tasks", which must hold some value of its type."""
        if (modules := self.load(part)) and not held_by(modules, kind):
            raise AppError.at(modules[0].__file__, f"it is listed in parts, and holds no {part}.")
        return modules

    def contents(self, part: str, kind: type[Found]) -> list[Found]:
        """The skills or the tasks that a part's modules hold, by name or in lists."""
        return held_by(self.holders(part, kind), kind)


def modules_in(name: str, inner: bool = True) -> list[ModuleType]:
    """A module, and with `inner` the modules in it if it is a package. Errors name their file."""
    try:
        module = import_module(name)
        found = pkgutil.iter_modules(getattr(module, "__path__", ()) if inner else (), f"{name}.")
        return [module, *(import_module(each.name) for each in found)]
    except AppError:
        raise
    except Exception as error:
        raise AppError.at(_place_of(error, name.partition(".")[0]), describe(error)) from error


def held_by(modules: Sequence[ModuleType], kind: type[Found]) -> list[Found]:
    """Each value of a type that these modules hold, by name or in a list, once and in their order."""

    def values() -> Iterator[Any]:
        for module in modules:
            for value in list(vars(module).values()):
                yield from value if isinstance(value, list) else [value]

    return list({id(value): value for value in values() if isinstance(value, kind)}.values())


def defining_module() -> tuple[str, Path]:
    """The name and the file of the nearest caller that is not part of this kit."""
    frame = sys._getframe(1)
    while frame.f_back and (_is_in_the_kit(frame.f_code.co_filename) or frame.f_code.co_name == "__init__"):
        if frame.f_code.co_name == "<module>":
            break
        frame = frame.f_back
    return frame.f_globals.get("__name__", ""), Path(frame.f_code.co_filename)


def _is_in_the_kit(file: str) -> bool:
    return Path(file).parent == Path(__file__).parent


def _place_of(error: BaseException, package: str) -> str:
    """The innermost line of a package's own module code that an error passed."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}"
    place, trace = package, error.__traceback__
    while trace:
        code, module = trace.tb_frame.f_code, trace.tb_frame.f_globals.get("__name__", "")
        is_own = module.partition(".")[0] == package and not _is_in_the_kit(code.co_filename)
        if is_own and (code.co_name == "<module>" or not isinstance(error, GuiGymError)):
            place = f"{code.co_filename}, line {trace.tb_lineno}"
        trace = trace.tb_next
    return place
