"""Why a device cannot play, and which part of it is to blame."""

from gui_gym.core.errors import BackendError, NoRoom, SetupError

DEVICE, APP = "device", "app"


class DeviceFault(BackendError):
    """`part` is the narrowest that failed: DEVICE, a display's, or APP for the task's app."""

    def __init__(self, message: str, part: str = DEVICE) -> None:
        super().__init__(message)
        self.part = part


class Unreachable(DeviceFault):
    """adb cannot reach the device until someone plugs it in or authorises it."""


class NoServer(Unreachable):
    """The adb server is gone, which no device can bring about."""


class Outage(BackendError):
    """No device of the pool works."""


class Unfit(SetupError):
    """The device works, but lacks what the task needs."""


class Busy(NoRoom):
    """Another episode holds the device."""


def display_part(number: int) -> str:
    """A phone is of no use without its own screen."""
    return f"display {number}" if number else DEVICE
