"""The Android env and its arguments."""

from collections.abc import Iterator, Sequence
from numbers import Integral, Real
from typing import Any

from gui_gym.apps.devices import DEFAULT_DEVICES, get_device
from gui_gym.apps.system import DENSITIES, FONT_SCALES, WALLPAPER_HUES
from gui_gym.core.action import ActionDict
from gui_gym.core.backend import Backend
from gui_gym.core.checks import check_choice
from gui_gym.core.difficulty import checked_world
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import UsageError
from gui_gym.core.free_play import free_play_spec
from gui_gym.core.registry import TaskChoice
from gui_gym.envs.adb.env import ARGUMENTS, AdbEnv
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.android.screen import PhoneScreen
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import require_font

_CHANNELS = ("screen", "cli", "api")
_RANGES = {
    "interruptions": (Real, 0, 1),
    "wallpaper": (Integral, 0, len(WALLPAPER_HUES) - 1),
    "font_scale": (Real, FONT_SCALES[0], FONT_SCALES[-1]),
    "density": (Real, DENSITIES[0], DENSITIES[-1]),
    "icon_order": (Integral, 0, 2**31 - 1),
}


class AndroidEnv(GuiEnv):
    """See docs/android.md. `instruction` with no task is free play. The seed draws each look left out."""

    platform = "android"
    default_size = (412, 915)
    backend: PhoneBackend
    server_arguments = (*GuiEnv.server_arguments, "difficulty", "apps", "channels", "theme", *_RANGES)

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        """With a serial, the env of a real device."""
        if options.get("device", "sim") != "sim" and options.get("server") is None:
            return AdbEnv(*arguments, **options)
        return super().__new__(cls, *arguments, **options)

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        device: str = "sim",
        instruction: str | None = None,
        difficulty: str = "medium",
        apps: str = DEFAULT_DEVICES["android"],
        channels: Sequence[str] = (),
        interruptions: float | None = None,
        theme: str | None = None,
        wallpaper: int | None = None,
        font_scale: float | None = None,
        density: float | None = None,
        icon_order: int | None = None,
        **options: Any,
    ) -> None:
        self.difficulty = checked_world(difficulty)
        if real := [name for name in ARGUMENTS if name in options]:
            raise UsageError(f"{real[0]} is for a real device, so it goes with device=SERIAL.")
        check_choice("theme", theme, ("light", "dark", None))
        if task is not None and instruction is not None:
            raise UsageError("instruction starts free play, and goes with no task. A task sets its own.")
        look = {
            "wallpaper": wallpaper,
            "font_scale": font_scale,
            "density": density,
            "icon_order": icon_order,
        }
        self._look = {name: _checked(name, value) for name, value in look.items() if value is not None}
        if theme:
            self._look["dark_theme"] = theme == "dark"
        if not isinstance(apps, str) or get_device(apps).platform != self.platform:
            raise UsageError(f"apps is the name of a phone, such as 'phone-v0+habits', not {apps!r:.80}.")
        self._apps = apps
        self._interruptions = None if interruptions is None else _checked("interruptions", interruptions)
        free_play = None if instruction is None else free_play_spec("android", instruction, self.difficulty)
        super().__init__(task, free_play=free_play, **options)
        for channel in [channels] if isinstance(channels, str) else channels:
            check_choice("each of channels", channel, _CHANNELS)
            self.added_channels.add(channel)
        if free_play:
            self.added_channels.update(_CHANNELS)
        find_browser()
        require_font(self.locale)

    def make_backend(self) -> Backend:
        return PhoneBackend(self.size, self._apps, self._look, self._interruptions)

    def screen(self) -> PhoneScreen:
        return PhoneScreen(self, self.backend)

    def _settings(self) -> dict[str, Any]:
        return super()._settings() | (
            {"apps": self._apps} if self._apps != DEFAULT_DEVICES["android"] else {}
        )

    def _follow(self, solution: Iterator[ActionDict]) -> Iterator[ActionDict]:
        return super()._follow(self.screen().past_the_system(solution))


def _checked(name: str, value: Any) -> Any:
    kind, least, most = _RANGES[name]
    if not (isinstance(value, kind) and least <= float(value) <= most):
        noun = "whole number" if kind is Integral else "number"
        raise UsageError(f"{name} is a {noun} from {least} to {most}, not {value!r}.")
    return int(float(value)) if kind is Integral else float(value)
