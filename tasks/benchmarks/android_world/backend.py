"""Our side of an AndroidWorld episode: the lease of an emulator, and actions as `input` commands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ActionError, UsageError
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.task import TaskSpec
from gui_gym.envs.adb.keyboard import pieces_of
from gui_gym.envs.outside.bridge import Bridged
from gui_gym.tasks.benchmarks.devices.bridged import LeasedBackend
from gui_gym.tasks.benchmarks.devices.lease import BenchmarkDevice, Lease
from gui_gym.tasks.benchmarks.devices.options import names_in
from gui_gym.tasks.benchmarks.devices.touches import character_of, input_commands

MAX_TYPED = 2000  # characters. Each word is a command of its own.

_EXAMPLE = "emulator-5554:8554"
_KEYS = {"\n": "KEYCODE_ENTER", "\t": "KEYCODE_TAB"}
_CLEARING = (["Control", "a"], ["Backspace"])


def read_emulators(value: str | Sequence[str] | None) -> tuple[BenchmarkDevice, ...]:
    """Each is a serial and the port that the emulator was given as `-grpc`."""
    devices, ports = [], list[int]()
    for name in names_in("devices", value, _EXAMPLE):
        found = re.fullmatch(r"(?:emulator-)?([0-9]{1,5}):([0-9]{1,5})", name, re.I)
        pair = [int(port) for port in found.groups()] if found else [0]
        if not all(0 < port < 2**16 for port in pair):
            raise UsageError(
                f"A device is an emulator's serial and its gRPC port, such as {_EXAMPLE}, not {name!r:.80}."
            )
        ports += pair
        devices.append(BenchmarkDevice(f"emulator-{pair[0]}:{pair[1]}", f"emulator-{pair[0]}", is_adb=True))
    if twice := [port for port in ports if ports.count(port) > 1]:
        raise UsageError(f"devices names the port {twice[0]} twice. Each emulator has two of its own.")
    return tuple(devices)


@dataclass(frozen=True, kw_only=True)
class Emulators(Bridged):
    devices: tuple[BenchmarkDevice, ...]
    joined_typing: bool

    def __call__(self, size: Size) -> "EmulatorBackend":
        return EmulatorBackend(self, size)


class EmulatorBackend(LeasedBackend):
    def __init__(self, settings: Emulators, size: Size) -> None:
        super().__init__(settings, size, Lease(settings.devices, "AndroidWorld"))
        self._joins_typing = settings.joined_typing
        self._actions: list[Action] = []
        self._steps_owed = 0

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        self._actions, self._steps_owed = [], 0
        super().prepare(task, seed, t)

    def act(self, action: Action) -> None:
        super().act(action)
        if self._joins_typing and action.type is ActionType.TYPE:
            self._steps_owed += _leading_steps(self._actions)
        self._actions.append(action)

    def steps_owed(self) -> int:
        return self._steps_owed

    def in_pixels(self, action: Action) -> dict[str, Any]:
        if action.type in (ActionType.WAIT, ActionType.OPEN):
            return super().in_pixels(action)
        if action.type is not ActionType.TYPE and not character_of(action):
            return {"type": "input", "commands": input_commands(action, self._frame_size), "output": ""}
        commands, lost = typing_commands(character_of(action) or action.text)
        note = f"This phone types only ASCII, so it left out {lost[:40]!r}." if lost else ""
        return {"type": "input", "commands": commands, "output": note}


def typing_commands(text: str) -> tuple[list[list[str]], str]:
    """Also what cannot be typed. As in AndroidWorld, accents are dropped and the text goes word by word."""
    if len(text) > MAX_TYPED:
        raise ActionError(f"This phone types at most {MAX_TYPED:,} characters at once.")
    text = unicodedata.normalize("NFKD", re.sub(r"\r\n?", "\n", text))
    lost = "".join(re.findall(r"[^ -~\n\t]", text))
    words = re.split(r"(?<= )", re.sub(r"[^ -~\n\t]", "", text))
    pieces = [piece for word in words for piece in pieces_of(word)]
    return [["keyevent", _KEYS[piece]] if piece in _KEYS else ["text", piece] for piece in pieces], lost


def _leading_steps(earlier: Sequence[Action]) -> int:
    """How many of the last actions AndroidWorld's `input_text` does in the same step: a tap, and clearing."""
    keys = tuple(parse_chord(each.text) for each in earlier[-2:] if each.type is ActionType.KEY)
    clearing = 2 * (keys == _CLEARING)
    before = earlier[: len(earlier) - clearing]
    return clearing + bool(before and before[-1].type is ActionType.CLICK)
