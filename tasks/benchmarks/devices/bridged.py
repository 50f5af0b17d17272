"""A driver that works on a leased device."""

from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.bridge import Bridged, BridgedBackend
from gui_gym.tasks.benchmarks.devices.lease import Lease


class LeasedBackend(BridgedBackend):
    """Before each episode it calls the driver's `connect(device)`, which raises if that does not work."""

    def __init__(self, settings: Bridged, size: Size, lease: Lease) -> None:
        super().__init__(settings, size)
        self._lease, self._is_preparing = lease, False

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        def connect(device: str) -> None:
            BridgedBackend.prepare(self, task, seed, t)
            try:
                self._call_within(self.settings.start_seconds, "connect", device=device)
            except BaseException:
                self.close()  # the child lets go of the device before the lease does
                raise

        self._is_preparing = True
        try:
            self._lease.hold(connect)
        finally:
            self._is_preparing = False

    def close(self) -> None:
        try:
            super().close()
        finally:
            if not self._is_preparing:  # which closes a child only to replace it
                self._lease.release()
