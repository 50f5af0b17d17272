"""Share one set of `gym.make` arguments out among episodes on several platforms."""

from collections.abc import Mapping
from typing import Any

from gui_gym.core.difficulty import world_of
from gui_gym.core.platforms import PLATFORMS, env_id_of, is_for_another_env
from gui_gym.envs.adb.env import ARGUMENTS as DEVICE_ARGUMENTS
from gui_gym.envs.desktop.display import ARGUMENTS as DISPLAY_ARGUMENTS
from gui_gym.registration import REAL_ANDROID


def arguments_for(platform: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are meant for this platform's env. A misspelt one is kept, so that the env refuses it."""
    env_id = env_id_of(platform)
    return {
        name: value
        for name, value in _without_others_hardware(platform, arguments).items()
        if not is_for_another_env(name, env_id) and (name != "difficulty" or _has_level(platform, value))
    }


def _has_level(platform: str, difficulty: object) -> bool:
    """A level that only CAPTCHAs have leaves the other platforms as they are. None was not given."""
    if platform in PLATFORMS and not PLATFORMS[platform].has_levels:
        return PLATFORMS[platform].has_hard_world and world_of(difficulty) == "hard"
    return difficulty is not None


def _without_others_hardware(platform: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Only a phone takes a device. With one, `display` is the phone's, and without, the desktop's."""
    has_device, of_a_phone = arguments.get("device") is not None, ("device", *DEVICE_ARGUMENTS)
    own: tuple[str, ...] = ()
    if platform in ("android", REAL_ANDROID) and has_device:
        own = of_a_phone
    elif platform == "desktop" and not has_device:
        own = DISPLAY_ARGUMENTS
    special = (*of_a_phone, *(DISPLAY_ARGUMENTS if "display" in arguments else ()))
    return {k: v for k, v in arguments.items() if k not in special or (k in own and v is not None)}
