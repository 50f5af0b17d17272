"""Whether a picture shows what it should. Colors count by their opacity, so what cannot be seen does not."""

from typing import Any

import numpy as np
from PIL import Image

from gui_gym import Evidence
from gui_gym.envs.desktop.files.pictures import Picture
from gui_gym.tasks.desktop.checks import is_ordinary

ROUNDING = 3  # levels out of 255, by which programs decode and blend differently

# From all five of GIMP's interpolations, saved as JPEG of quality 75 with its colors at half the size.
_BLOCK = 8  # pixels
_BLOCK_SLACK, _CAST = 22, 1.7  # levels: in the worst block, and in the mean
_SHARPNESS = 0.75
_REPEAT, _REPEATS = 0.2, 0.37  # a row with so little of its step repeats the last, and this share may
_GAMMA = 2.2
_LUMA = np.array([0.299, 0.587, 0.114, 0])


def exported(e: Evidence, kind: str = "PNG") -> Image.Image:
    """The picture at the parameter `target`. It is empty unless it has this format."""
    picture = e.state.picture(path := e.params["target"])
    return (picture if picture.format == kind and is_ordinary(e, path) else Picture()).image


def levels(image: Image.Image) -> Any:
    return np.asarray(image.convert("RGBA").convert("RGBa")).astype(np.int16)


def differences(image: Image.Image, wanted: Image.Image) -> Any:
    """For each pixel, whether it is another than it should be. The sizes must agree."""
    return np.abs(levels(image) - levels(wanted)).max(axis=2) > ROUNDING


def is_same(image: Image.Image, wanted: Image.Image) -> bool:
    return image.size == wanted.size and not differences(image, wanted).any()


def is_scaled(image: Image.Image, original: Image.Image) -> bool:
    """Whether it is the whole original at its own size, by any interpolation and perhaps as a good JPEG.

    One that is blurred or blocky, as from scaling it down and up again, is not.
    """
    if min(image.size) < _BLOCK:
        return False
    found, source = levels(image), np.asarray(original.convert("RGBA").convert("RGBa")) / np.float32(255)
    # Programs mix either the stored levels or the light that they stand for.
    plain, light = (_resized(source**gamma, image.size) ** (1 / gamma) * 255 for gamma in (1, _GAMMA))
    coarse = image.width // _BLOCK, image.height // _BLOCK
    below, above = np.minimum(plain, light) - found, found - np.maximum(plain, light)
    errors = np.maximum(*(_resized(each, coarse, Image.Resampling.BOX) for each in (below, above))).clip(0)
    is_alike = errors.max() <= _BLOCK_SLACK and errors.mean(axis=(0, 1)).max() <= _CAST
    return bool(is_alike and all(_is_sharp(found, plain, axis) for axis in (0, 1)))


def _resized(pixels: Any, size: tuple[int, int], way: Image.Resampling = Image.Resampling.BILINEAR) -> Any:
    planes = (Image.fromarray(pixels[..., band].astype(np.float32)) for band in range(4))
    return np.dstack([np.asarray(plane.resize(size, way)) for plane in planes])


def _is_sharp(found: Any, wanted: Any, axis: int) -> bool:
    """By the steps from each row or column to the next. Squared, a spread-out edge counts for less."""
    has, needs = (np.square(np.diff(each @ _LUMA, axis=axis)).sum(axis=1 - axis) for each in (found, wanted))
    repeats = (has < _REPEAT * needs)[needs >= np.median(needs)]
    return bool(has.sum() >= _SHARPNESS * needs.sum() and repeats.mean() <= _REPEATS)
