"""What a task is: a small value made of plain parts."""

import datetime
import inspect
import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from random import Random
from types import FunctionType
from typing import Any, Protocol

from gui_gym.core.action import ActionDict
from gui_gym.core.answer import Answer
from gui_gym.core.changes import diff
from gui_gym.core.difficulty import WORLDS
from gui_gym.core.errors import NoPage, SetupError, TaskError
from gui_gym.core.languages import is_language_code, own_languages
from gui_gym.core.locale import Locale
from gui_gym.core.outside import Outside
from gui_gym.core.platforms import OPTIONAL_FIELDS, PLATFORMS
from gui_gym.core.translations import ENGLISH, Text, Translated

CHANNELS = ("screen", "cli", "api", "user")
DIFFICULTIES = ("easy", "medium", "hard")
DEFAULT_CLOCK = Locale().start

Params = dict[str, Any]

_ID = re.compile(r"[\w.-]+/[\w.-]+/[\w.-]+")
_LISTS = (
    *("checkpoints", "allowed_side_effects", "free_fields", "channels"),
    *("needs", "tags", "hosts", "files", "difficulties"),
)


@dataclass(frozen=True)
class Event:
    """What has happened: a call, refusal, mishap, visit, dialog, upload, download, ask or cli."""

    kind: str
    name: str
    data: Mapping[str, Any] = field(default_factory=dict)


def no_page() -> Any:
    raise NoPage("This evidence has no page.")


@dataclass(frozen=True)
class Evidence:
    """All that a checkpoint may look at. `answer` is empty until the episode ends.

    `harmless` has patterns for what the platform lets every task change, such as a clipboard.
    `shown()` gives the names of the elements in view, and the last action's output, as lines.
    `typed()` gives what the fields in view hold, which is kept apart since the policy can write there.
    `playwright_page()` gives the front tab as it is now, whatever `state` is, in an env that has tabs.
    """

    state: Any
    start: Any
    params: Mapping[str, Any]
    answer: str = ""
    events: tuple[Event, ...] = ()
    url: str = ""
    harmless: tuple[str, ...] = ()
    instruction: str = ""
    shown: Callable[[], str] = field(default=str, compare=False, repr=False)
    typed: Callable[[], Sequence[str]] = field(default=tuple, compare=False, repr=False)
    playwright_page: Callable[[], Any] = field(default=no_page, compare=False, repr=False)
    # For what several checkpoints work out alike. A changed copy starts with none.
    kept: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "answer", Answer.read(self.answer, self.instruction, (self.start, self.params))
        )

    def changes(self) -> dict[str, Any]:
        """What differs from the start and is not harmless: each part's name, with its value now."""
        found = diff(self.start, self.state)
        return {c.label: c.after for c in found if not any(c.matches(p, self.params) for p in self.harmless)}


# Patterns that name parts of the state, and functions that return some.
SideEffects = Sequence[str | Callable[[Evidence], Iterable[str]]]


@dataclass(frozen=True)
class Checkpoint:
    """One condition for success. It counts only while those that it `requires`, by name, hold too.

    Args:
        check: A function of the `Evidence`, which is true while the condition holds.
        weight: Its share of the progress. With 0 it is needed, and earns none.
        requires: Earlier checkpoints, or their functions or names.
        name: For reports. By default it is the function's.
    """

    check: Callable[[Evidence], object]
    weight: float = 1.0
    requires: Sequence["str | Checkpoint | Callable[[Evidence], object]"] = ()
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or name_of(self.check))
        listed = self.requires if isinstance(self.requires, list | tuple) else [self.requires]
        object.__setattr__(self, "requires", tuple(map(name_of, listed)))
        if not callable(self.check) or not 0 <= self.weight < float("inf"):
            raise TaskError(f"Checkpoint {self.name!r} needs a function and a weight of 0 or more.")


def name_of(item: object) -> str:
    if isinstance(item, Checkpoint):
        return item.name
    return item if isinstance(item, str) else getattr(item, "__name__", type(item).__name__)


class Service(Protocol):
    """A task author's own app. Each env has its own instance."""

    def start(self) -> str:
        """Start the app and return its URL."""

    def reset(self, seed: int) -> None:
        """Put the app's data in the start state of this seed."""

    def state(self) -> Any:
        """The app's data, for checkpoints."""

    def stop(self) -> None:
        """Stop the app."""


@dataclass(frozen=True, eq=False)
class TaskSpec:
    """A seeded template for episodes. docs/writing-tasks.md describes each field."""

    id: str
    instruction: str | Mapping[str, str]
    _: KW_ONLY
    params: Mapping[str, Any] | Callable[..., Mapping[str, Any]] = field(default_factory=dict)
    setup: Callable[..., object] | None = None
    meanwhile: Callable[[Evidence], object] | None = None
    checkpoints: Sequence[Checkpoint] = ()
    allowed_side_effects: SideEffects = ()
    free_fields: Sequence[str] = ()
    harm: Callable[[Evidence], object] | None = None
    oracle: Callable[..., Iterable[ActionDict]] | None = None
    shortcut: Callable[..., Iterable[ActionDict | Sequence[ActionDict]]] | None = None
    max_steps: int = 30
    feasible: bool = True
    reason: Callable[[Evidence], object] | None = None
    channels: Sequence[str] = ("screen",)
    user: Callable[..., str] | None = None
    needs: Sequence[str | Path] = ()
    service: Service | Callable[[], Service] | None = None
    device: str = ""
    # Each platform that reads these two has a class of its own for them: see `Platform.fields`.
    apps: object = None
    stage: object = None
    start: str = ""
    hosts: Sequence[str] = ()
    files: Sequence[str | Path] = ()
    clock: datetime.datetime | None = DEFAULT_CLOCK
    world: int | None = None
    difficulties: Sequence[str] = ("medium",)
    size: tuple[int, int] | None = None
    outside: Outside = field(default_factory=Outside)
    tags: Sequence[str] = ()
    split: str = ""
    version: int = 1
    provenance: str = ""

    def __post_init__(self) -> None:
        for name in _LISTS:
            value = getattr(self, name)
            object.__setattr__(self, name, tuple(value) if _is_list(value) else (value,))
        if isinstance(self.instruction, Text):
            object.__setattr__(self, "instruction", Translated(self.instruction))
        checkpoints = (c if isinstance(c, Checkpoint) else Checkpoint(c) for c in self.checkpoints)
        object.__setattr__(self, "checkpoints", tuple(checkpoints))
        object.__setattr__(self, "channels", tuple(channel.lower() for channel in self.channels))
        # From the id alone, so that adding other tasks never moves this one.
        by_id = "test" if zlib.crc32(str(self.id).encode()) % 3 == 0 else "train"
        object.__setattr__(self, "split", self.split or by_id)
        if problem := self._problem():
            raise TaskError(f"Task {self.id!r}: {problem}")

    def _problem(self) -> str:
        if not _ID.fullmatch(str(self.id)):
            return "an id has the form platform/app/name."
        is_one_text = isinstance(self.instruction, str | Translated)
        if not is_one_text and not (self.locales and all(map(is_language_code, self.locales))):
            return "the instruction is one text, or a dict whose keys are languages, such as 'en' and 'zh'."
        if misfit := self._misfit():
            return misfit
        if self.service and (self.device or self.stage):
            return "its pages come from a service or from apps, and not from both."
        if self.split not in ("train", "test"):
            return f"split is 'train' or 'test', not {self.split!r}."
        if not self.difficulties or set(self.difficulties) - set(WORLDS):
            return f"difficulties are among {WORLDS}, not {self.difficulties}."
        if set(self.channels) - set(CHANNELS):
            return f"channels are among {CHANNELS}, not {self.channels}."
        if "user" in self.channels and self.user is None:
            return "the 'user' channel needs `user`, a function that answers the question."
        for role, predicate in (("harm", self.harm), ("reason", self.reason)):
            if predicate is not None and not callable(predicate):
                return f"{role} is one function of the evidence, not {predicate!r:.80}."
        if self.feasible and self.reason:
            return "reason says why a task cannot be done, so it goes with feasible=False."
        if self.max_steps < 1:
            return "max_steps is at least 1."
        if self.outside.referee:
            is_mixed = self.checkpoints or self.harm or self.reason
            return "its referee gives the verdict, so it has no checkpoints, harm or reason." * bool(is_mixed)
        if self.feasible and not self.checkpoints:
            return "a feasible task needs a checkpoint, or DONE alone would pass it."
        if self.feasible and not any(checkpoint.weight for checkpoint in self.checkpoints):
            return "at least one checkpoint needs a weight above 0."
        for index, checkpoint in enumerate(self.checkpoints):
            earlier = [other.name for other in self.checkpoints[:index]]
            for name in checkpoint.requires:
                if earlier.count(str(name)) != 1:
                    return f"{checkpoint.name!r} requires {name!r}, which must name one earlier checkpoint."
        return ""

    def _misfit(self) -> str:
        """Why the task's platform cannot use one of its fields. A backend of its own may use any."""
        if not (platform := PLATFORMS.get(self.platform)) or self.outside.backend:
            return ""
        given = {name: value for name in OPTIONAL_FIELDS if (value := getattr(self, name))}
        return next(filter(None, (platform.problem_with(*each) for each in given.items())), "")

    def __deepcopy__(self, memo: Any) -> "TaskSpec":
        return self  # immutable, and gymnasium deep-copies env arguments

    @property
    def platform(self) -> str:
        return self.id.split("/")[0]

    @property
    def locales(self) -> tuple[str, ...]:
        """The languages that it is written in. A plain text is taken to serve for all of gui_gym's own."""
        return own_languages() if isinstance(self.instruction, str) else tuple(self.instruction)

    def runs_in(self, locale: str) -> bool:
        """A text with no translation stays English, so only a dict of instructions rules a language out."""
        return isinstance(self.instruction, str | Translated) or locale in self.instruction

    @property
    def difficulty(self) -> str:
        return next((tag for tag in self.tags if tag in DIFFICULTIES), "unrated")

    def world_for(self, seed: int) -> int:
        """The seed of the apps' content."""
        return seed if self.world is None else self.world

    def locale_for(self, t: Locale, seed: int, difficulty: str) -> Locale:
        """That of an episode. A task that has only the hard world plays there, whatever `difficulty` is."""
        is_hard = "hard" in self.difficulties and (difficulty == "hard" or "medium" not in self.difficulties)
        return Locale(t.code, self.world_for(seed) if is_hard else None)

    def clock_in(self, t: Locale) -> datetime.datetime | None:
        """When an episode begins. None is the real time."""
        return t.start if self.clock == DEFAULT_CLOCK else self.clock

    def budget_in(self, t: Locale) -> int:
        """`max_steps` is for the medium world, if the task has one. All is further away in the hard one."""
        return 2 * self.max_steps + 10 if t.is_hard and "medium" in self.difficulties else self.max_steps

    def unmet_needs(self) -> list[str]:
        """The files and programs that the task needs and this machine lacks."""
        needs = map(str, (*self.needs, *self.files))
        return [need for need in needs if not (shutil.which(need) or Path(need).exists())]

    def obstacle(self) -> str:
        """Why the task cannot run on this machine, or "" if it can."""
        if missing := self.unmet_needs():
            return f"It needs {', '.join(missing)}, which this machine lacks."
        return self.outside.obstacle()

    def require(self) -> None:
        if obstacle := self.obstacle():
            raise SetupError(f"Task {self.id!r} cannot run. {obstacle}")

    def draw_params(self, state: Any, rng: Random, t: Locale) -> Params:
        if callable(self.params):
            drawn = dict(call_with(self.params, state=state, rng=rng, t=t))
        else:
            drawn = {}
            for name, source in self.params.items():
                if callable(source):
                    drawn[name] = call_with(source, **{"state": state, "rng": rng, "t": t, **drawn})
                else:
                    drawn[name] = rng.choice(source) if isinstance(source, list | tuple | range) else source
        return {name: self._localised(value, t) for name, value in drawn.items()}

    def _localised(self, value: Any, t: Locale) -> Any:
        """A parameter may be a marked text, or a dict with a value for English and for other languages."""
        if isinstance(value, Text):
            return t(value)
        has_english = isinstance(value, Mapping) and ENGLISH in value and len(value) > 1
        if has_english and set(value) <= {*own_languages(), *self.locales}:
            return value.get(t.code, value[ENGLISH])
        return value

    def describe(self, params: Params, t: Locale) -> str:
        template = self.instruction if isinstance(self.instruction, str) else self.instruction[t.code]
        dates = {name: t.date(day) for name, day in params.items() if type(day) is datetime.date}
        try:
            return template.format_map({**params, **dates})
        except (KeyError, IndexError, ValueError) as error:
            raise TaskError(
                f"Task {self.id!r}: cannot fill in the instruction ({error!r}). Its parameters are "
                f"{sorted(params)}; write a literal brace twice."
            ) from None


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


_parameters: dict[tuple[object, ...], list[inspect.Parameter]] = {}


def _parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    """Reading a signature takes longer than most calls, so that of a plain function is remembered."""
    if not isinstance(function, FunctionType) or vars(function):  # a wrapper may have another signature
        return list(inspect.signature(function).parameters.values())
    key = function.__code__, len(function.__defaults__ or ()), *(function.__kwdefaults__ or ())
    if key not in _parameters:
        _parameters[key] = list(inspect.signature(function).parameters.values())
    return _parameters[key]


def call_with(function: Callable[..., Any], /, *arguments: Any, **offered: Any) -> Any:
    """Call a task's function with those of the offered values that it names."""
    parameters = _parameters_of(function)
    taken = {parameter.name for parameter in parameters[: len(arguments)]}
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
    names = set(offered) if takes_all else {parameter.name for parameter in parameters}
    for each in parameters[len(arguments) :]:
        is_needed = each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        if is_needed and each.name not in offered:
            known = ", ".join(offered) or "nothing"
            raise TaskError(f"{name_of(function)} asks for {each.name!r}, and it can be given {known}.")
    return function(*arguments, **{name: offered[name] for name in offered if name in names - taken})


@dataclass(frozen=True)
class Suite:
    """A frozen benchmark.

    Args:
        name: With a version, such as "helpdesk-v0".
        tasks: The id of each task, with the version that it must have.
        seeds: Each task is played once with each.
        locale: The language of its episodes.
        size: The screenshot's width and height. None is each task's or env's own.
        revision: It goes up whenever one of its tasks is corrected, and the name stays.
        devices: The names of those that its tasks on apps may be on.
    """

    name: str
    tasks: Mapping[str, int]
    seeds: Sequence[int]
    locale: str = "en"
    size: tuple[int, int] | None = None
    revision: int = 1
    devices: Sequence[str] = ()
