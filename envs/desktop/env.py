"""The desktop env and its arguments."""

import os
import pkgutil
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from gui_gym.core.action import ActionDict
from gui_gym.core.backend import Backend
from gui_gym.core.checks import check_choice, check_seconds
from gui_gym.core.difficulty import checked_world
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import UsageError
from gui_gym.core.free_play import free_play_spec
from gui_gym.core.letterbox import Size
from gui_gym.core.registry import TaskChoice
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.desktop.backend import DesktopBackend
from gui_gym.envs.desktop.desktop import Options
from gui_gym.envs.desktop.display import ARGUMENTS
from gui_gym.envs.desktop.interruptions import past_interruptions
from gui_gym.envs.desktop.requirements import require_desktop, require_programs
from gui_gym.envs.desktop.sandbox import HOME, HOME_SIGN, Access
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.envs.shared.browser.fonts import require_font

Place = str | os.PathLike[str]

_SMALLEST = (1280, 720)
_CHANNELS = ("screen", "cli")
_MAX_WORDS = 60_000  # bytes of the command and the variables together
_OWN_PLACES = ("/", "/home", HOME, "/tmp", "/tmp/.X11-unix", "/run", "/proc", "/dev", "/etc")


class DesktopEnv(GuiEnv):
    """See docs/desktop.md. `command` or `instruction` with no task is free play."""

    platform = "desktop"
    default_size = (1280, 720)
    server_arguments = (*GuiEnv.server_arguments, "difficulty", "channels", "step_timeout", "cli_timeout")

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        """With a display, the env that drives it. Only that one loads mss."""
        if options.get("display") is not None and options.get("server") is None:
            return pkgutil.resolve_name("gui_gym.envs.desktop.display.env:DisplayEnv")(*arguments, **options)
        return super().__new__(cls, *arguments, **options)

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        command: Place | Sequence[Place] | None = None,
        instruction: str | None = None,
        difficulty: str = "medium",
        mounts: Place | Sequence[Place] | Mapping[Place, Place] | None = None,
        variables: Mapping[str, str] | None = None,
        channels: Sequence[str] = (),
        sandbox: bool = True,
        opengl: bool = False,
        step_timeout: float = 10.0,
        cli_timeout: float = 30.0,
        **options: Any,
    ) -> None:
        self.difficulty = checked_world(difficulty)
        if refused := [name for name in ARGUMENTS if options.pop(name, None) is not None]:
            raise UsageError(f"{refused[0]} is for a display that already runs, so it goes with display=.")
        require_desktop()
        check_choice("sandbox", sandbox, (True, False))
        check_seconds("step_timeout", step_timeout)
        check_seconds("cli_timeout", cli_timeout)
        if task is not None and instruction is not None:
            raise UsageError("instruction starts free play, and goes with no task. A task sets its own.")
        self._access = Access(
            sandbox, _checked_mounts(mounts or (), sandbox), _checked_variables(variables or {})
        )
        self.is_sandboxed = sandbox
        self._command = [] if command is None else _checked_command(command)
        if (
            len("".join([*self._command, *map("=".join, self._access.variables.items())]).encode())
            > _MAX_WORDS
        ):
            raise UsageError(f"command and variables hold at most {_MAX_WORDS} bytes together.")
        self._opengl, self._step_timeout, self._cli_timeout = opengl, step_timeout, cli_timeout
        is_free = task is None and (command is not None or instruction is not None)
        free_play = free_play_spec("desktop", instruction or "", self.difficulty) if is_free else None
        super().__init__(task, free_play=free_play, **options)
        for channel in _CHANNELS if is_free else [channels] if isinstance(channels, str) else channels:
            check_choice("each of channels", channel, _CHANNELS)
            self.added_channels.add(channel)
        require_programs({need for spec in self.tasks for need in spec.needs}, self.locale)
        if sandbox:
            bubblewrap.require()
        require_font(self.locale)

    def screen(self) -> DesktopScreen:
        return DesktopScreen(self.episode.instruction, self.locate, self.locale)

    def make_backend(self) -> Backend:
        options = Options(screen_for(self.size), self._access, self._opengl, self._step_timeout)
        return DesktopBackend(options, self._command, self._cli_timeout)

    def _follow(self, solution: Iterator[ActionDict]) -> Iterator[ActionDict]:
        if isinstance(self.backend, DesktopBackend):
            solution = past_interruptions(solution, self.backend.way_past)
        return super()._follow(solution)

    def _settings(self) -> dict[str, Any]:
        return {**super()._settings(), "command": self._command}


def screen_for(size: Size) -> Size:
    """Real programs' dialogs need room, so a smaller screenshot is scaled down from a larger screen."""
    scale = max(_SMALLEST[0] / size[0], _SMALLEST[1] / size[1], 1)
    width, height = (min(round(side * scale), max(side, 2560)) for side in size)
    return width, height


def _checked_command(command: Place | Sequence[Place]) -> list[str]:
    try:
        words = shlex.split(command) if isinstance(command, str) else _listed(command)
    except (ValueError, TypeError) as error:
        raise UsageError(f"command is a command line or a list of words, not {command!r}: {error}.") from None
    if not words or not words[0] or any("\0" in word for word in words):
        raise UsageError(f"command names a program and holds no NUL, unlike {command!r}.")
    if "/" in words[0]:  # it starts in the sandbox's home, and not in this folder
        words[0] = str(Path(words[0]).expanduser().absolute())
    return words


def _checked_mounts(mounts: Place | Sequence[Place] | Mapping[Place, Place], sandbox: bool) -> dict[str, str]:
    pairs = mounts.items() if isinstance(mounts, Mapping) else ((place, None) for place in _listed(mounts))
    checked = {}
    for given, wanted in pairs:
        source = os.path.normpath(Path(given).expanduser().absolute())
        target = (
            source
            if wanted is None
            else os.path.normpath(PurePosixPath(HOME, re.sub(HOME_SIGN, HOME, str(wanted))))
        )
        if not Path(source).exists():
            raise UsageError(f"mounts names {given}, which does not exist.")
        if target in _OWN_PLACES:
            raise UsageError(
                f"The desktop has a {target} of its own. Mount something inside it, or name another place."
            )
        if target != source and not sandbox:
            raise UsageError(f"With sandbox=False nothing is mounted, so {given} cannot appear at {target}.")
        checked[source] = target
    return checked


def _checked_variables(variables: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(variables, Mapping):
        raise UsageError(f"variables maps names to values, such as {{'MODE': 'test'}}, unlike {variables!r}.")
    for name, value in variables.items():
        if not (isinstance(name, str) and name and "=" not in name and "\0" not in f"{name}{value}"):
            raise UsageError(f"{name!r} cannot be the name of a variable, or its value holds a NUL.")
    return {name: str(value) for name, value in variables.items()}


def _listed(places: Place | Sequence[Place]) -> list[str]:
    return [os.fspath(place) for place in ([places] if isinstance(places, str | os.PathLike) else places)]
