"""A display's pixels: through mss's shared memory where that works, and else through our own connection."""

import logging
import queue
import threading
from concurrent.futures import Future, wait

import mss
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gui_gym.core.errors import BackendError
from gui_gym.core.spaces import Frame
from gui_gym.envs.desktop.display.address import Address
from gui_gym.envs.desktop.display.connection import DisplayConnection

logger = logging.getLogger("gui_gym")

Pixels = NDArray[np.uint32]  # rows of 0xRRGGBB

_MSS_SECONDS = 0.5


class Camera:
    """mss has a thread, since it waits for ever on a server that hangs or that a program has grabbed."""

    def __init__(self, address: Address, x: DisplayConnection) -> None:
        self._x, self.size = x, x.size()
        self._orders: queue.SimpleQueue[Future[bytearray] | None] = queue.SimpleQueue()
        self._latest: Future[bytearray] | None = None
        self.uses_mss = not address.host  # no memory is shared over a network
        if self.uses_mss:
            name = f"unix/:{address.number}.{address.screen}"  # which keeps it from trying TCP
            threading.Thread(target=self._serve, args=[name], name="gui-gym-camera", daemon=True).start()

    def check_size(self) -> None:
        if (now := self._x.size()) != self.size:
            raise BackendError("The display was resized from {}x{} to {}x{}.".format(*self.size, *now))

    def pixels(self) -> Pixels:
        """Without the pointer."""
        if not (data := self._through_mss() or self._x.image(self.size)):
            self.check_size()
            raise BackendError("The X server gives no picture of its screen.")
        return np.frombuffer(data, "<u4").reshape(self.size[1], self.size[0])

    def frame(self, pixels: Pixels) -> Frame:
        """With the pointer, as the sandboxed desktop shows it."""
        image = Image.frombytes("RGB", self.size, pixels.data, "raw", "BGRX")
        if (cursor := self._x.cursor()) and cursor["cursor_image"]:
            data = np.array(cursor["cursor_image"], "<u4").tobytes()
            arrow = Image.frombytes("RGBA", (cursor["width"], cursor["height"]), data, "raw", "BGRa")
            image.paste(arrow, (cursor["x"] - cursor["xhot"], cursor["y"] - cursor["yhot"]), arrow)
        return np.array(image)

    def close(self) -> None:
        self._orders.put(None)

    def _through_mss(self) -> bytearray | None:
        if not self.uses_mss or (self._latest and not self._latest.done()):
            return None
        self._latest = order = Future[bytearray]()
        self._orders.put(order)
        return order.result() if wait([order], _MSS_SECONDS).done else None

    def _serve(self, name: str) -> None:
        try:
            with mss.MSS(display=name) as grabber:
                while order := self._orders.get():
                    order.set_result(grabber.grab((0, 0, *self.size)).raw)
        except Exception as error:  # such as a machine without libxcb
            logger.debug("mss cannot read %s: %s", name, error)
            self.uses_mss = False
