"""What the three devices of a task hold."""

from dataclasses import dataclass

from gui_gym.envs.desktop.stage import DesktopStage
from gui_gym.envs.multi.folder import SharedFolder


@dataclass(frozen=True)
class MultiStage:
    """The `stage` of a `multi/` task. Its phone is the task's `device`.

    Args:
        sites: The name of the device whose sites the browser has.
        folder: The class that keeps one folder the same on the phone and the desktop, if there is one.
        desktop: What fills the desktop's home.
    """

    sites: str
    folder: type[SharedFolder] | None
    desktop: DesktopStage
