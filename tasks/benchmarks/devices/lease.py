"""One env's hold on one of the devices that the user named."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from filelock import BaseFileLock

from gui_gym.core.errors import BackendError, NoRoom
from gui_gym.envs.adb.faults import DEVICE
from gui_gym.envs.adb.ledger import Ledger, release


@dataclass(frozen=True)
class BenchmarkDevice:
    """`name` is how its benchmark reaches it. Envs that name the same `lock` take turns.

    With no `lock`, each env gets a copy of its own. `is_adb` says that `lock` is a serial, so that
    `gui-gym devices` shows the lease.
    """

    name: str
    lock: str
    is_adb: bool = False


class Lease:
    """It is a file lock, so it holds against all processes of this user, and ends with its own."""

    def __init__(self, devices: Sequence[BenchmarkDevice], benchmark: str) -> None:
        self._devices, self._benchmark = devices, benchmark
        self._held: BenchmarkDevice | None = None
        self._locks: list[BaseFileLock] = []

    def hold(self, connect: Callable[[str], object]) -> None:
        """Keep the device while `connect` works on it, or else take the first free one on which it does."""
        refusals = []
        for device in sorted(self._devices, key=lambda each: each != self._held):
            if device != self._held and not self._take(device):
                refusals.append(f"Another env is using {device.name}.")
                continue
            try:
                connect(device.name)
                return
            except BackendError as error:
                refusals.append(str(error))
                self.release()
        raise NoRoom(f"{self._benchmark} needs a working device for each env. {' '.join(refusals)}")

    def release(self) -> None:
        self._held = None
        release(self._locks)

    def _take(self, device: BenchmarkDevice) -> bool:
        if device.lock:
            ledger = Ledger(device.lock)
            with ledger.edit() as record:
                if record.holders or not (locks := ledger.take([DEVICE])):
                    return False
                self._locks = locks
                if device.is_adb:
                    record.holders[DEVICE] = f"process {os.getpid()} for {self._benchmark}"
        self._held = device
        return True
