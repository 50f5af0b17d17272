"""Register env ids with gymnasium, which loads no entry points itself."""

import inspect
from functools import cache
from typing import Any

import gymnasium as gym
from gymnasium.envs.registration import WrapperSpec, load_env_creator

from gui_gym.core import plugins
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.registry import REAL_ANDROID

_BUNDLED = {
    "GUI/Android-v0": "gui_gym.envs.android:AndroidEnv",
    "GUI/Captcha-v0": "gui_gym.envs.captcha.env:CaptchaEnv",
    "GUI/Desktop-v0": "gui_gym.envs.desktop.env:DesktopEnv",
    "GUI/Grounding-v0": "gui_gym.envs.grounding.env:GroundingEnv",
    "GUI/Multi-v0": "gui_gym.envs.multi.env:MultiEnv",
    "GUI/Web-v0": "gui_gym.envs.web:WebEnv",
}
_WRAPPERS = (
    WrapperSpec("StepBudget", "gui_gym.wrappers.step_budget:StepBudget", {}),
    WrapperSpec("VerifierReward", "gui_gym.wrappers.verifier_reward:VerifierReward", {}),
)

_env_ids: dict[str, str] = {}


def register_envs() -> None:
    """A `gui_gym.envs` entry point is named by its env id and points at a `GuiEnv` subclass."""
    for env_id, target in _BUNDLED.items():
        _register(env_id, target)
    for entry in plugins.find("gui_gym.envs"):
        with plugins.skipped_if_broken(entry):
            _register(entry.name, entry.value)


def _register(env_id: str, target: str) -> None:
    if env_id in gym.registry:
        raise UsageError(f"{env_id} is already registered.")
    # GuiEnv enforces the order itself, because `restore` may take the place of `reset`.
    gym.register(env_id, target, order_enforce=False, disable_env_checker=True, additional_wrappers=_WRAPPERS)
    _env_ids.setdefault(gym.spec(env_id).name.lower(), env_id)


def env_id_of(platform: str) -> str:
    """The env that runs a platform's tasks: "GUI/Web-v0" for "web"."""
    platform = "android" if platform == REAL_ANDROID else platform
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
