"""Play an episode on a real device, and move it to another if that fails."""

import logging
import threading
from collections.abc import Mapping
from typing import Any

from gui_gym.core.errors import NoRoom
from gui_gym.core.registry import REAL_ANDROID
from gui_gym.envs.adb.env import ARGUMENTS, AdbEnv
from gui_gym.envs.adb.faults import DeviceFault, Outage, display_part
from gui_gym.envs.desktop.display import ARGUMENTS as DISPLAY_ARGUMENTS
from gui_gym.rollouts.results import Rollout

logger = logging.getLogger("gui_gym")

MOVES = 3  # of one episode. No more, in case it is what breaks the devices.
OUTAGE_PAUSES = (1, 2, 4, 8)  # seconds, while no device works


def arguments_for(platform: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Starts may mix platforms, and only a phone takes a device. With one, `display` is the phone's."""
    has_device, of_a_phone = arguments.get("device") is not None, ("device", *ARGUMENTS)
    own: tuple[str, ...] = ()
    if platform in ("android", REAL_ANDROID) and has_device:
        own = of_a_phone
    elif platform == "desktop" and not has_device:
        own = DISPLAY_ARGUMENTS
    special = (*of_a_phone, *(DISPLAY_ARGUMENTS if "display" in arguments else ()))
    return {k: v for k, v in arguments.items() if k not in special or (k in own and v is not None)}


class DeviceTries:
    """The tries of one episode. Each starts from the seed, since a device cannot be copied."""

    def __init__(self, gui: AdbEnv, stopping: threading.Event) -> None:
        self._backend, self._stopping = gui.backend, stopping
        self._backend.stopping = stopping
        self._moves_left, self._pauses = MOVES, iter(OUTAGE_PAUSES)

    def goes_again(self, rollout: Rollout) -> bool:
        """Ends the lease. Harm, or a link that the policy cut, leaves no `env_error` to move for."""
        backend, fault = self._backend, self._backend.fault
        if not fault and rollout.info.get("verdict") == "env_error":
            # It counts against the device. It earns no other try, since a policy can sway a judge.
            backend.fault = DeviceFault(
                rollout.info["verdict_reason"], display_part(backend.lease.screen.number)
            )
        backend.release()
        if not (fault and rollout.env_error):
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
