"""Play an episode on a real device, and move it to another if that fails."""

import logging
import threading

from gui_gym.core.errors import NoRoom
from gui_gym.core.spaces import Info
from gui_gym.envs.adb.backend import AdbBackend
from gui_gym.envs.adb.faults import DeviceFault, Outage, display_part

logger = logging.getLogger("gui_gym")

MOVES = 3  # of one episode. No more, in case it is what breaks the devices.
OUTAGE_PAUSES = (1, 2, 4, 8)  # seconds, while no device works


class DeviceTries:
    """The tries of one episode. Each starts from the seed, since a device cannot be copied."""

    def __init__(self, backend: AdbBackend, stopping: threading.Event) -> None:
        self._backend, self._stopping = backend, stopping
        self._backend.stopping = stopping
        self._moves_left, self._pauses = MOVES, iter(OUTAGE_PAUSES)

    def goes_again(self, info: Info) -> bool:
        """Whether to repeat the try whose last `info` this is. It gives the device back either way.

        A try that did harm, or whose policy cut the link, has no `env_error`, so it is never repeated.
        """
        backend, fault = self._backend, self._backend.fault
        if not fault and info.get("verdict") == "env_error":
            # It counts against the device. It earns no other try, since a policy can sway a judge.
            backend.fault = DeviceFault(info["verdict_reason"], display_part(backend.lease.screen.number))
        backend.release()
        if not (fault and info["env_error"]):
            return False
        if isinstance(fault, Outage):
            if (pause := next(self._pauses, None)) is None or self._stopping.wait(pause):
                raise NoRoom(f"{fault} `gui-gym devices` shows the repair queue.")
            return True
        if not self._moves_left:
            return False
        self._moves_left -= 1
        logger.warning("An episode starts again, on another device if there is one. %s", fault)
        return True
