"""The programs and fonts that the envs use."""

import contextlib
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import gymnasium as gym

from gui_gym import actions
from gui_gym.core.env import gui_env
from gui_gym.core.errors import BackendError, SetupError
from gui_gym.envs.desktop.program import all_programs
from gui_gym.envs.desktop.requirements import BASE, missing
from gui_gym.envs.desktop.versions import versions_of
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import CHINESE_FONTS, ICON_FONT, fonts_matching
from gui_gym.envs.shared.servers.clock import find_library
from gui_gym.tasks.real_apps import web_apps


@dataclass(frozen=True)
class Need:
    """Something that the machine must have.

    `find` says what meets the need, or raises `SetupError`. `packages` are Debian's and Ubuntu's.
    """

    name: str
    find: Callable[[], str]
    packages: tuple[str, ...]
    required: bool = True

    def is_met(self) -> bool:
        try:
            self.find()
        except SetupError:
            return False
        return True


def _font(name: str, pattern: str, package: str, without_it: str, required: bool = False) -> Need:
    def find() -> str:
        if families := fonts_matching(pattern):
            return families[0]
        raise SetupError(f"{without_it} Run `gui-gym setup`, or install fontconfig and {package}.")

    return Need(name, find, ("fontconfig", package), required)


BROWSER = Need("browser", find_browser, ("chromium-headless-shell",))
_FONTS = (
    _font("Chinese font", CHINESE_FONTS, "fonts-noto-cjk", "Chinese would show as empty boxes.", True),
    _font("interface font", "Inter", "fonts-inter", "The bundled sites will look different."),
    _font("phone font", "Roboto", "fonts-roboto-unhinted", "The phone will look different."),
    _font("web fonts", "Liberation Sans", "fonts-liberation", "Pages in Arial or Times will look different."),
    _font("emoji font", ":color=true:charset=1f600", "fonts-noto-color-emoji", "Emoji will be missing."),
    _font("icon font", ICON_FONT, "fonts-material-design-icons-iconfont", "WebArena-Infinity needs it."),
)


def _parts(name: str, parts: Mapping[str, str], program: str, advice: str) -> Need:
    """The other envs run without it, so its absence only warns. `advice` takes the packages that it lacks."""

    def find() -> str:
        if lacking := missing(parts):
            raise SetupError(advice.format(", ".join(lacking)))
        return " ".join(*versions_of([program]).items())

    return Need(name, find, tuple(parts.values()), required=False)


_FOR_DESKTOP = "The desktop lacks {}. Run `gui-gym setup`."
DESKTOP = (
    _parts("desktop", {**BASE, "bwrap": "bubblewrap"}, "Xvfb", _FOR_DESKTOP),
    *(_parts(p.title, p.parts, p.command[0], _FOR_DESKTOP) for p in all_programs() if not p.is_on_request),
)


def on_request() -> dict[str, Need]:
    """The real apps, by the names that `gui-gym setup --apps` takes."""
    apps = [(app.name, app.title, app.parts, app.program) for app in web_apps()]
    apps += [(p.name, p.title, p.parts, p.command[0]) for p in all_programs() if p.is_on_request]
    return {
        name: _parts(title, parts, program, f"Run `gui-gym setup --apps {name}` for its tasks.")
        for name, title, parts, program in apps
    }


def _find_adb() -> str:
    if path := shutil.which("adb"):
        return path
    raise SetupError("A real phone needs it, with its USB rules. Run `gui-gym setup`, or install adb.")


ADB = Need("adb", _find_adb, ("adb",), required=False)
_CLOCK = Need("clock for servers", find_library, ("libfaketime",), required=False)
NEEDS = (BROWSER, *((*_FONTS, _CLOCK, *DESKTOP, ADB) if sys.platform == "linux" else ()))
OFFICE = tuple(need for need in DESKTOP if need.name.startswith("LibreOffice"))


def try_desktop() -> str:
    """Start a desktop, and run a command in its sandbox."""
    with contextlib.closing(gym.make("GUI/Desktop-v0", instruction="")) as env:
        env.reset(seed=0)
        observation, *_ = env.step(actions.cli("true"))
        if observation["output"] != "[exit status 0]":
            raise BackendError(observation["output"])
        return " ".join(*versions_of(["bwrap"]).items())


def try_browser() -> str:
    """Start an episode, and return the browser's version."""
    with contextlib.closing(gym.make("GUI/Web-v0")) as env:
        _, info = env.reset(seed=0)
        if info["env_error"]:
            raise BackendError(info["env_error"])
        return gui_env(env).backend.versions(gui_env(env).task)["browser"]
