"""Turn the browser's screenshots into frames."""

import base64
import io
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from PIL import Image

from gui_gym.core.spaces import Frame


def decode_screenshot(reply: dict[str, Any]) -> Frame:
    with Image.open(io.BytesIO(base64.b64decode(reply["data"]))) as image:
        return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


class Decoders:
    """A thread for each core, since the C heap keeps room for three frames in every thread that decodes."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="gui-gym-decoder")

    def decode(self, reply: dict[str, Any]) -> Frame:
        try:
            decoding = self._pool.submit(decode_screenshot, reply)
        except RuntimeError:  # pools stop with the main thread, and an env may be used after that
            return decode_screenshot(reply)
        return decoding.result()

    def close(self) -> None:
        self._pool.shutdown(wait=False)
