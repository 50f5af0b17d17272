"""OSWorld's tasks in its own virtual machine. See docs/benchmarks-devices.md."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from gui_gym.benchmarks import literal, task_id
from gui_gym.core.action import Action
from gui_gym.core.errors import ActionError, SetupError, UsageError
from gui_gym.core.keys import KEYS
from gui_gym.core.letterbox import Size
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.bridge import Bridged, find_python
from gui_gym.tasks.benchmarks.devices.bridged import LeasedBackend
from gui_gym.tasks.benchmarks.devices.lease import BenchmarkDevice, Lease
from gui_gym.tasks.benchmarks.devices.options import checked_pause, names_in
from gui_gym.tasks.benchmarks.osworld.index import MAX_STEPS, tags_of
from gui_gym.tasks.benchmarks.osworld_format.task_files import SIZE, TaskFile

WAITS = (60, 3, 20)  # seconds after set-up, after each action and before the verdict, as in their runs

_EXAMPLE = "docker:docker_vm_data/Ubuntu.qcow2"
# Their providers would try for ever to run a program that is missing. Docker's speaks to its socket.
_PROGRAMS = {"docker": "", "vmware": "vmrun", "virtualbox": "VBoxManage"}


def load_in_vm(
    data: Path,
    tasks: Sequence[TaskFile],
    *,
    vm: str | Sequence[str],
    python: str | PathLike[str] | None,
    cache: str | PathLike[str] | None,
    waits: Sequence[float] | None,
) -> list[TaskSpec]:
    """It starts no machine."""
    waits = WAITS if waits is None else waits
    if not (isinstance(waits, list | tuple) and len(waits) == len(WAITS)):
        raise UsageError(f"vm_waits is three numbers of seconds, such as {list(WAITS)}, not {waits!r:.80}.")
    folder = data / "cache" if cache is None else Path(cache).expanduser().resolve()
    if cache is not None and not folder.is_dir():
        raise UsageError(f"The cache {folder} is not a folder.")
    machines = Machines(
        find_python(python),
        Path(__file__).with_name("vm_driver.py"),
        {"size": SIZE, "cache": folder, "waits": [checked_pause(each, "vm_waits") for each in waits]},
        cwd=data,  # tasks name their settings files from there
        paths=[data],
        seconds=900,
        start_seconds=1800,
        close_seconds=60,
        devices=tuple(map(_device, names_in("vm", vm, _EXAMPLE))),
    )
    return [
        TaskSpec(
            task_id("desktop", "osworld", task.domain, task.name),
            literal(task.instruction),
            params={"file": task.path.relative_to(data).as_posix()},
            outside=machines.outside(),
            feasible=task.is_feasible,
            size=SIZE,
            max_steps=MAX_STEPS,
            tags=tags_of(task),
            split="test",
            version=task.version,
            provenance="OSWorld",
        )
        for task in tasks
    ]


def _device(name: str) -> BenchmarkDevice:
    provider, _, file = name.partition(":")
    if (provider := provider.lower()) not in _PROGRAMS or not file:
        raise UsageError(
            f"A VM is one of {', '.join(_PROGRAMS)} and its file, such as {_EXAMPLE}, not {name!r:.80}."
        )
    if not (path := Path(file).expanduser().resolve()).is_file():
        raise UsageError(f"There is no VM's file at {path}.")
    if (program := _PROGRAMS[provider]) and not shutil.which(program):
        raise SetupError(f"A VM of {provider} needs the program {program} on the PATH.")
    # Docker only reads its image, and gives each env a machine of its own.
    return BenchmarkDevice(f"{provider}:{path}", "" if provider == "docker" else f"osworld {path}")


@dataclass(frozen=True, kw_only=True)
class Machines(Bridged):
    devices: tuple[BenchmarkDevice, ...]

    def __call__(self, size: Size) -> "MachineBackend":
        return MachineBackend(self, size, Lease(self.devices, "OSWorld"))


class MachineBackend(LeasedBackend):
    def in_pixels(self, action: Action) -> dict[str, Any]:
        plain = super().in_pixels(action)
        return {**plain, "keys": list(map(_pyautogui_name, plain["keys"]))}


def _pyautogui_name(key: str) -> str:
    if not (name := key if len(key) == 1 else KEYS[key].pyautogui if key in KEYS else ""):
        raise ActionError(f"The key {key} cannot be pressed on this desktop.")
    return name
