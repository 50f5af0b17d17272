"""What `core` is told about each platform, and the env ids, since gymnasium loads no entry points itself."""

import inspect
import pkgutil
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any

import gymnasium as gym
from gymnasium.envs.registration import WrapperSpec, load_env_creator

from gui_gym.core import plugins
from gui_gym.core.errors import UsageError, suggest

# The fields of a task that only some platforms read.
OPTIONAL_FIELDS = ("service", "hosts", "device", "apps", "stage", "start")


@dataclass(frozen=True)
class Form:
    """What a text field may hold: a regular expression, and the same in words for an error."""

    pattern: str
    words: str


@dataclass(frozen=True)
class Platform:
    """The first part of a task's id, and what it stands for.

    Args:
        name: As in the ids of its tasks.
        env_id: The env that runs them. Two platforms may share one.
        fields: Those of `OPTIONAL_FIELDS` that its env reads. Each has the "module:Class" of its value,
            a `Form`, or None for any value.
        usual_stage: The "module:attribute" of the `stage` for free play, and for a task that has none.
        is_on_request: Whether a glob leaves its tasks out, unless it begins with the platform's name.
        has_hard_world: Whether its env takes `difficulty="hard"` to mean that world.
        has_levels: Whether its env takes any `difficulty` from 0 to 1.
        hint: What to tell someone who gave one of its tasks to the other platform of the same env.
    """

    name: str
    env_id: str
    _: KW_ONLY
    fields: Mapping[str, str | Form | None] = field(default_factory=dict)
    usual_stage: str = ""
    is_on_request: bool = False
    has_hard_world: bool = False
    has_levels: bool = False
    hint: str = ""

    def problem_with(self, name: str, value: object) -> str:
        """Why a task of this platform cannot have this value in one of `OPTIONAL_FIELDS`, or ""."""
        if name not in self.fields:
            readers = " or ".join(f"{each.name}/" for each in PLATFORMS.values() if name in each.fields)
            return f"{name} is for {readers} tasks, and the {self.name} env would ignore it."
        match self.fields[name]:
            case Form(pattern, words) if not re.fullmatch(pattern, str(value), re.DOTALL):
                return f"on {self.name}, {name} is {words}, not {value!r:.80}."
            case str(kind) if not isinstance(value, pkgutil.resolve_name(kind)):
                return f"on {self.name}, {name} is one {kind.replace(':', '.')}, not {value!r:.80}."
        return ""


# A plugin's platform is not among them, so its tasks may use any field as they like.
PLATFORMS: dict[str, Platform] = {}
_env_ids: dict[str, str] = {}  # by platform


def register_platform(platform: Platform) -> None:
    PLATFORMS[platform.name] = platform
    _env_ids[platform.name] = platform.env_id


def register_envs(classes: Mapping[str, str], wrappers: Sequence[WrapperSpec]) -> None:
    """Register these envs with gymnasium, and then those of the `gui_gym.envs` entry points.

    Args:
        classes: By env id, the "module:Class" of a `GuiEnv` subclass. An entry point gives the same two.
        wrappers: What `gym.make` puts around each of them.
    """
    for env_id, target in classes.items():
        _register(env_id, target, wrappers)
    for entry in plugins.find("gui_gym.envs"):
        with plugins.skipped_if_broken(entry):
            _register(entry.name, entry.value, wrappers)


def _register(env_id: str, target: str, wrappers: Sequence[WrapperSpec]) -> None:
    if env_id in gym.registry:
        raise UsageError(f"{env_id} is already registered.")
    # GuiEnv enforces the order itself, because `restore` may take the place of `reset`.
    gym.register(
        env_id, target, order_enforce=False, disable_env_checker=True, additional_wrappers=tuple(wrappers)
    )
    _env_ids.setdefault(gym.spec(env_id).name.lower(), env_id)


def env_id_of(platform: str) -> str:
    """The id of the env that runs a platform's tasks."""
    if platform not in _env_ids:
        raise UsageError(f"No env runs tasks of the platform {platform!r}.{suggest(platform, _env_ids)}")
    return _env_ids[platform]


def env_class_of(env_id: str) -> Any:
    return load_env_creator(str(gym.spec(env_id).entry_point))


@cache
def argument_names(env_id: str) -> frozenset[str]:
    return keywords_of(env_class_of(env_id))


def keywords_of(env_class: type) -> frozenset[str]:
    """Those that an env's constructor, or one that it inherits, takes by name."""
    constructors = (vars(kind).get("__init__") for kind in env_class.__mro__[:-1])
    return frozenset(
        name
        for constructor in filter(None, constructors)
        for name, parameter in list(inspect.signature(constructor).parameters.items())[1:]
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    )


def is_for_another_env(argument: str, env_id: str) -> bool:
    """Where episodes mix platforms, each env gets only its own arguments. A misspelt one reaches them all."""
    return argument not in argument_names(env_id) and any(
        argument in argument_names(other) for other in _env_ids.values()
    )
