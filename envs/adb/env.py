"""GUI/Android-v0 on a real device, and its arguments."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.checks import check_choice
from gui_gym.core.env import GuiEnv
from gui_gym.core.episode import Episode, Snapshot
from gui_gym.core.errors import SnapshotError, UsageError
from gui_gym.core.free_play import free_play_spec, is_free_play
from gui_gym.core.registry import TaskChoice
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.envs.adb.backend import AdbBackend, Wishes
from gui_gym.envs.adb.outputs import Notification
from gui_gym.envs.adb.pool import VIRTUAL, Pool
from gui_gym.envs.adb.tries import DeviceTries
from gui_gym.registration import REAL_ANDROID

ARGUMENTS = ("display", "rotation", "account", "allow", "adb_timeout")  # that only a real device takes
MAX_DEVICES, MAX_SERIAL = 1024, 200
TIMEOUT = 30.0

_SIMULATORS = ("interruptions", "theme", "wallpaper", "font_scale", "density", "icon_order")
_NO_SNAPSHOT = "A real device cannot be copied, and a replay would send or pay twice."


class AdbEnv(GuiEnv):
    """What `gym.make("GUI/Android-v0", device=SERIAL)` gives. It reaches no device before `reset`."""

    platform = REAL_ANDROID
    default_size = (412, 915)
    backend: AdbBackend
    _pool: Pool
    _wishes: Wishes

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        device: str | Sequence[str],
        instruction: str | None = None,
        channels: Sequence[str] = (),
        display: int | str = 0,
        rotation: int | None = None,
        account: str = "",
        allow: Sequence[str] = (),
        adb_timeout: float = TIMEOUT,
        **options: Any,
    ) -> None:
        if simulated := [name for name in _SIMULATORS if name in options]:
            raise UsageError(f"{simulated[0]} is for the simulated phone, and does not go with device=.")
        if task is not None and instruction is not None:
            raise UsageError("instruction starts free play, and goes with no task. A task sets its own.")
        if display != VIRTUAL and not (isinstance(display, Integral) and int(display) >= 0):
            raise UsageError(f"display is a display's number, or {VIRTUAL!r}, not {display!r}.")
        if not (isinstance(adb_timeout, Real) and 0 < float(adb_timeout) <= 3600):
            raise UsageError(f"adb_timeout is above 0 and at most 3600 seconds, not {adb_timeout!r}.")
        if not isinstance(account, str):
            raise UsageError(f"account is an account's name or type, not {account!r}.")
        check_choice("rotation", rotation, (0, 1, 2, 3, None))
        if rotation is not None and display:
            raise UsageError("rotation turns the main display, so it does not go with display=.")
        self._pool = Pool(
            serials_of(device), display if display == VIRTUAL else int(display), float(adb_timeout)
        )
        turns = None if rotation is None else int(rotation)
        self._wishes = Wishes(account, turns, frozenset(_chosen("allow", allow, ("wipe", "install"))))
        free_play = None if instruction is None else free_play_spec(self.platform, instruction)
        super().__init__(task, free_play=free_play, **options)
        self.added_channels.update(_chosen("channels", channels, ("screen", "cli")))

    def make_backend(self) -> AdbBackend:
        return AdbBackend(self._pool, self._wishes)

    def context(self) -> AgentContext:
        return replace(super().context(), platform="android")

    @contextmanager
    def tries(self, stopping: threading.Event) -> Iterator[Callable[[Info], bool]]:
        try:
            yield DeviceTries(self.backend, stopping).goes_again
        finally:
            self.backend.release()  # an idle worker must not hold a device

    def notifications(self) -> list[Notification]:
        """Those in the shade now."""
        return self.backend.notifications()

    def snapshot(self) -> Snapshot:
        raise SnapshotError(_NO_SNAPSHOT)

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        raise SnapshotError(_NO_SNAPSHOT)

    def _begin(self, task: TaskSpec, seed: int) -> None:
        if is_free_play(task.id):  # as a start of `Rollouts`
            self._free_play = task
        super()._begin(task, seed)

    def _set_up(self, episode: Episode) -> None:
        with self.backend.watching():
            super()._set_up(episode)

    def _perform(self, action: Action) -> None:
        with self.backend.watching():
            super()._perform(action)

    def _conclude(self, kind: ActionType | None) -> None:
        with self.backend.watching():
            super()._conclude(kind)
        if kind is not None and kind in self.backend.action_types():  # no other is sure to reach the device
            self.backend.note_sound_step()


def serials_of(device: object) -> list[str]:
    listed = list(device) if isinstance(device, list | tuple) else [device]
    for serial in listed:
        is_text = isinstance(serial, str) and serial.isprintable() and 0 < len(serial.strip()) <= MAX_SERIAL
        if not is_text or serial == "sim":
            raise UsageError(f"device is 'sim', an adb serial or a list of serials, not {device!r:.100}.")
    if not 1 <= len(listed) <= MAX_DEVICES:
        raise UsageError(f"device lists from 1 to {MAX_DEVICES} serials, not {len(listed)}.")
    return list(dict.fromkeys(str(serial).strip() for serial in listed))


def _chosen(name: str, given: Sequence[str], choices: Sequence[str]) -> list[str]:
    listed = list(given) if isinstance(given, list | tuple | set) else [given]
    for each in listed:
        check_choice(f"each of {name}", each, choices)
    return list(map(str, listed))
