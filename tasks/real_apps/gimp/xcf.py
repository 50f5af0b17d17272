"""Write layers in the first version of GIMP's own format, without compression."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

_TILE = 64
_RGB, _RGBA = 0, 1
_END, _VISIBLE, _OFFSETS = 0, 8, 15


@dataclass(frozen=True)
class Layer:
    name: str
    image: Image.Image
    corner: tuple[int, int] = (0, 0)
    is_visible: bool = True


def write(layers: Sequence[Layer]) -> bytes:
    """From the bottom up. The first gives the size."""
    head = b"gimp xcf file\0" + _numbers(*layers[0].image.size, _RGB, _END, 0)
    places, body = [], b""
    for layer in reversed(layers):
        places.append(len(head) + 4 * (len(layers) + 2) + len(body))
        body += _layer(layer, places[-1])
    return head + _numbers(*places, 0, 0) + body  # a zero ends the layers, and another the channels


def flattened(layers: Sequence[Layer]) -> Image.Image:
    """What shows."""
    image = Image.new("RGBA", layers[0].image.size)
    for layer in layers:
        if layer.is_visible:
            image.alpha_composite(layer.image.convert("RGBA"), layer.corner)
    return image


def soft_edges(layers: Sequence[Layer]) -> Any:
    """For each pixel, whether a visible layer partly covers it."""
    edges = Image.new("L", layers[0].image.size)
    for layer in (layer for layer in layers if layer.is_visible):
        opacity = layer.image.convert("RGBA").getchannel("A")
        edges.paste(255, layer.corner, opacity.point(lambda level: 255 * (0 < level < 255)))
    return np.asarray(edges) > 0


def _layer(layer: Layer, place: int) -> bytes:
    """Its parts point at each other by their places in the file."""
    image, name = layer.image.convert("RGBA"), layer.name.encode() + b"\0"
    width, height = image.size
    tiles = [
        image.crop((x, y, min(x + _TILE, width), min(y + _TILE, height))).tobytes()
        for y in range(0, height, _TILE)
        for x in range(0, width, _TILE)
    ]
    data = _numbers(width, height, _RGBA, len(name)) + name
    data += _numbers(_VISIBLE, 4, layer.is_visible, _OFFSETS, 8, *layer.corner, _END, 0)
    data += _numbers(place + len(data) + 8, 0)  # its pixels, and no mask
    data += _numbers(width, height, 4, place + len(data) + 20, 0)  # four bytes each, at one level of detail
    starts = [place + len(data) + 4 * (len(tiles) + 3)]
    for tile in tiles[:-1]:
        starts.append(starts[-1] + len(tile))
    return data + _numbers(width, height, *starts, 0) + b"".join(tiles)


def _numbers(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)
