"""Which target is, beyond doubt, the next one in some direction from a caption."""

from collections.abc import Iterator, Sequence

import numpy as np

from gui_gym.envs.grounding.labels import Item

# The axis, and the way along it.
DIRECTIONS = {"right": (0, 1), "left": (0, -1), "below": (1, 1), "above": (1, -1)}
# The longest gap along each axis, in heights of the caption.
_REACH = (20, 2.5)
_SLACK = 2  # pixels by which boxes that only touch may overlap


def neighbours(anchors: Sequence[Item], items: Sequence[Item]) -> Iterator[tuple[Item, str, Item]]:
    """Each anchor, a direction, and the target that lies there."""
    if not anchors:
        return
    boxes = np.array([item.box for item in items])
    captions = np.array([anchor.caption_box for anchor in anchors])
    places = {id(item): index for index, item in enumerate(items)}
    for direction, (axis, way) in DIRECTIONS.items():
        gaps, ends, shares = _measured(captions, boxes, axis, way)
        ahead = (shares > 0) & (ends > _SLACK)
        for anchor, row, gap, end, share in zip(anchors, ahead, gaps, ends, shares, strict=True):
            row[places[id(anchor)]] = False
            if not len(in_line := np.flatnonzero(row)):
                continue
            first = in_line[gap[in_line].argmin()]
            height = anchor.caption_box[3] - anchor.caption_box[1]
            if (
                not items[first].rejection
                and share[first] >= 0.6
                and -_SLACK <= gap[first] <= _REACH[axis] * height
                and np.count_nonzero(gap[in_line] < end[first] - _SLACK) == 1
                and not _has_part_ahead(anchor, axis, way)
            ):
                yield anchor, direction, items[first]


def _measured(
    origins: np.ndarray, boxes: np.ndarray, axis: int, way: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From each origin to each box: the way to its near and far edge, and how much they are in line."""
    near, far = (axis, axis + 2)[::way]
    edge = origins[:, far, None]
    (low, high), (lows, highs) = origins.T[1 - axis :: 2, :, None], boxes.T[1 - axis :: 2]
    shared = np.minimum(high, highs) - np.maximum(low, lows)
    narrower = np.maximum(np.minimum(high - low, highs - lows), 1)
    return way * (boxes[:, near] - edge), way * (boxes[:, far] - edge), shared / narrower


def _has_part_ahead(anchor: Item, axis: int, way: int) -> bool:
    """Its own icon or second line would be taken for the neighbour."""
    if len(anchor.parts) < 2:
        return False
    _, ends, shares = _measured(np.array([anchor.caption_box]), np.array(anchor.parts), axis, way)
    return bool(((shares > 0) & (ends > _SLACK)).any())
