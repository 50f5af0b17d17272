"""Whether two screenshots show the same screen."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from skimage.metrics import structural_similarity

from gui_gym.agents.policies.interface import Prompt, Screenshot

THRESHOLD = 0.95 - 1e-4

_STATUS_BAR = 25 / 878  # of a phone's height. Its clock differs between episodes.
_LEAST_EQUAL_BITS = 0.8


def ssim(a: Prompt, b: Prompt) -> float:
    """UI-Voyager's similarity: 0 if a quick hash differs, and otherwise the SSIM of small grey copies."""
    (small, bits), (other, other_bits) = _view(a.screenshot, _is_phone(a)), _view(b.screenshot, _is_phone(b))
    if np.array_equal(small, other):
        return 1.0
    if (bits == other_bits).mean() < _LEAST_EQUAL_BITS:
        return 0.0
    return float(structural_similarity(small, other, data_range=255))  # type: ignore[no-untyped-call]


def equal_pixels(a: Prompt, b: Prompt) -> float:
    """The similarity for our own apps, which draw the same state in the same way."""
    if a.screenshot.key == b.screenshot.key:
        return 1.0
    return float(_is_phone(a) and _below_status_bar(a.screenshot) == _below_status_bar(b.screenshot))


def _is_phone(prompt: Prompt) -> bool:
    return prompt.context.platform == "android"


def _cropped(screenshot: Screenshot) -> NDArray[np.uint8]:
    return screenshot.pixels()[round(screenshot.size[1] * _STATUS_BAR) :]


@lru_cache(maxsize=1024)
def _below_status_bar(screenshot: Screenshot) -> object:
    return Screenshot(_cropped(screenshot)).key


@lru_cache(maxsize=256)
def _view(screenshot: Screenshot, is_phone: bool) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    grey = Image.fromarray(_cropped(screenshot) if is_phone else screenshot.pixels()).convert("L")
    small, tiny = (np.array(grey.resize(size, Image.Resampling.BOX)) for size in ((480, 270), (16, 16)))
    return small, tiny >= tiny.mean()
