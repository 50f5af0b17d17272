"""Whether the policy can have cut the link. A lost device cannot be asked, so it goes by what came before."""

import math
import re
import time

# Android takes some seconds to drop a network, or to shut down.
_DELAY_SECONDS = 10

# The Settings app, the shade with its tiles, and the power menu.
_SWITCHBOARDS = re.compile(r"settings|systemui|NotificationShade|StatusBar|GlobalActions|ActionsDialog", re.I)
_CUTTING_COMMANDS = re.compile(
    r"\b(reboot|svc|settings\s+(put|delete|reset)|cmd|setprop|stop|p?kill(all)?|input|monkey|ip|ifconfig|sh|eval)\b"
)
_BACKGROUND = re.compile(r"(?<![&>])&(?![&>])|\b(nohup|setsid)\b")


class Blame:
    """The policy is a suspect from a risky action until the device has answered well after it."""

    def __init__(self) -> None:
        self._until: float | None = None

    @property
    def is_suspect(self) -> bool:
        return self._until is not None

    def note_input(self, focus: str) -> None:
        """`focus` names the window that is about to get a touch or a key."""
        if _SWITCHBOARDS.search(focus):
            self._suspect_for(_DELAY_SECONDS)

    def note_command(self, command: str) -> None:
        """Any command answers for its own step, and one that stays in the background for all later ones."""
        is_cutting = bool(_CUTTING_COMMANDS.search(command))
        self._suspect_for(math.inf if _BACKGROUND.search(command) else _DELAY_SECONDS * is_cutting)

    def note_answer(self) -> None:
        if self._until is not None and time.monotonic() >= self._until:
            self._until = None

    def _suspect_for(self, seconds: float) -> None:
        self._until = max(self._until or 0, time.monotonic() + seconds)
