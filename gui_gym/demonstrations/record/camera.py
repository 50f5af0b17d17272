"""The screen, through mss. It is taken all the time, since an input's effect shows before we hear of it."""

import time
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.extras import import_extra
from gui_gym.core.spaces import Frame
from gui_gym.demonstrations.record.events import Area

INTERVAL = 0.1  # seconds

_LAG = 0.05  # seconds by which we may hear of an input later than its program does
_KEPT = 4


@dataclass(eq=False)
class Shot:
    """One screenshot. Once it is stored, `id` takes the place of its pixels."""

    time: float
    pixels: Any
    id: str = ""

    def frame(self) -> Frame:
        return np.ascontiguousarray(self.pixels[..., 2::-1])


class Camera:
    def __init__(self, monitor: int | None) -> None:
        self._mss = import_extra("mss", "record")
        try:
            self._screen = self._mss.MSS()
            monitors = self._screen.monitors
        except self._mss.ScreenShotError as error:
            raise SetupError(f"There is no screen to record: {error}") from None
        if monitor is not None and monitor >= len(monitors):
            self.close()
            raise UsageError(f"--monitor goes up to {len(monitors) - 1} here, and 0 is all of them.")
        self._monitor = self._screen.primary_monitor if monitor is None else monitors[monitor]
        self.area = Area(*(self._monitor[key] for key in ("left", "top", "width", "height")))
        self._recent: deque[Shot] = deque(maxlen=_KEPT)

    def latest(self) -> Shot:
        """The latest shot, which is taken anew if one is due."""
        if not self._recent or time.monotonic() - self._recent[-1].time >= INTERVAL:
            try:
                pixels = np.asarray(self._screen.grab(self._monitor))
            except self._mss.ScreenShotError as error:
                raise SetupError(f"The screen cannot be read: {error}") from None
            self._recent.append(Shot(time.monotonic(), pixels))
        return self._recent[-1]

    def before(self, moment: float) -> Shot:
        earlier = [shot for shot in self._recent if shot.time <= moment - _LAG]
        return earlier[-1] if earlier else self._recent[0] if self._recent else self.latest()

    def forget(self) -> None:
        self._recent.clear()

    def close(self) -> None:
        self._screen.close()
