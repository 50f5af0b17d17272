"""GUI/Desktop-v0 on a display that already runs, and its arguments."""

import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from typing import Any

from gui_gym.core.action import Action
from gui_gym.core.checks import check_choice, check_seconds
from gui_gym.core.env import GuiEnv
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import SetupError, SnapshotError, TaskError, UsageError
from gui_gym.core.free_play import free_play_spec, is_free_play
from gui_gym.core.registry import TaskChoice
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.envs.desktop.display.address import Address
from gui_gym.envs.desktop.display.backend import DisplayBackend
from gui_gym.envs.desktop.display.machine import Machine
from gui_gym.envs.desktop.screen import DesktopScreen

Shell = str | Sequence[str]

MAX_DISPLAYS = 1024

_OF_THE_SANDBOX = ("command", "mounts", "variables", "sandbox", "opengl")
_NO_SNAPSHOT = "A display that already runs cannot be copied, and a replay would do everything twice."
_SHELL_EXAMPLES = "such as 'docker exec box bash -c' or 'ssh vm'"


class DisplayEnv(GuiEnv):
    """What `gym.make("GUI/Desktop-v0", display=":1")` gives. It reaches no display before `reset`."""

    platform = "desktop"
    default_size = (1280, 720)
    is_sandboxed = False
    backend: DisplayBackend

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        display: str | Sequence[str],
        instruction: str | None = None,
        shell: Shell | Mapping[str, Shell] | None = None,
        channels: Sequence[str] = (),
        settle_time: float = 0.4,
        step_timeout: float = 10.0,
        cli_timeout: float = 30.0,
        **options: Any,
    ) -> None:
        if refused := [name for name in _OF_THE_SANDBOX if options.pop(name, None) is not None]:
            raise UsageError(f"{refused[0]} is for the sandboxed desktop, and does not go with display=.")
        if task is not None and instruction is not None:
            raise UsageError("instruction starts free play, and goes with no task. A task sets its own.")
        check_seconds("settle_time", settle_time)
        check_seconds("step_timeout", step_timeout)
        check_seconds("cli_timeout", cli_timeout)
        channels = [channels] if isinstance(channels, str) else channels
        for channel in channels:
            check_choice("each of channels", channel, ("screen", "cli"))
        if "cli" in channels and shell is None:
            raise UsageError(f"CLI on a display needs shell=, which says where it runs, {_SHELL_EXAMPLES}.")
        self._machines = {
            address: Machine(address.name, _shell_of(address, shell), cli_timeout)
            for address in _addresses(display)
        }
        self._times = settle_time, step_timeout
        free_play = free_play_spec(self.platform, instruction or "", channels=("screen", "cli"))
        super().__init__(task, free_play=free_play if task is None else None, **options)
        self.added_channels.update(channels)
        for spec in self.tasks:
            _check_task(spec)

    def screen(self) -> DesktopScreen:
        return DesktopScreen(self.episode.instruction, self.locate, self.locale)

    def make_backend(self) -> DisplayBackend:
        return DisplayBackend(self._machines, *self._times)

    def snapshot(self) -> Snapshot:
        raise SnapshotError(_NO_SNAPSHOT)

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        raise SnapshotError(_NO_SNAPSHOT)

    def _begin(self, task: TaskSpec, seed: int) -> None:
        _check_task(task)
        if is_free_play(task.id):  # as a start of `Rollouts`
            self._free_play = task
        super()._begin(task, seed)

    def _advance(self, action: Action) -> None:
        super()._advance(action)
        if self.episode.outcome or len(self.episode.actions) >= self.budget:
            self.backend.let_go()


def _check_task(task: TaskSpec) -> None:
    if task.stage or task.files or task.start:
        raise TaskError(
            f"{task.id!r} needs the sandbox's home or programs, so it does not go with display=. A display "
            "takes instruction=, or a task of your own with no `start` or `files`."
        )


def _addresses(display: object) -> list[Address]:
    listed = list(display) if isinstance(display, list | tuple) else [display]
    if not 1 <= len(listed) <= MAX_DISPLAYS:
        raise UsageError(f"display lists from 1 to {MAX_DISPLAYS} names, not {len(listed)}.")
    return list(map(Address.read, listed))


def _shell_of(address: Address, shell: Shell | Mapping[str, Shell] | None) -> tuple[str, ...]:
    if shell is None:
        return ()
    if isinstance(shell, Mapping) and address.name not in shell:
        raise UsageError(f"shell has no entry for display {address.name!r}.")
    given = shell[address.name] if isinstance(shell, Mapping) else shell
    try:
        words = shlex.split(given) if isinstance(given, str) else list(map(os.fspath, given))
    except (ValueError, TypeError):
        words = []
    if not words or any("\0" in word for word in words):
        raise UsageError(f"shell is what goes before a command, {_SHELL_EXAMPLES}, not {given!r:.100}.")
    if not shutil.which(words[0]):
        raise SetupError(f"shell begins with {words[0]!r}, and this machine has no such program.")
    return tuple(words)
