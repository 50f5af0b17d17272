"""What a vector drawing shows, without how it stores it. Lengths are pixels, from the page's top left."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from gui_gym.core.action import Point
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.looks import Length

_MAX_PAIRS = 50_000


@dataclass(frozen=True)
class Shape:
    """`place` has its left, top, width and height without the stroke, or for a text its anchor's x and y.

    `form` stays the same when it is moved, stretched or made a path, but not when it is turned or reshaped.
    `look` has what it inherits too. `groups` has the ids of those around it.
    """

    place: Mapping[str, Length] = field(default_factory=dict)
    form: tuple[Length, ...] = ()
    look: Mapping[str, object] = field(default_factory=dict)
    text: str = ""
    label: str = ""
    layer: str = ""
    is_hidden: bool = False
    box: Box = field(default=(0, 0, 0, 0), compare=False)  # a text's is a guess
    groups: tuple[str, ...] = field(default=(), compare=False)
    outlines: Sequence[Sequence[Point]] = field(default=(), compare=False, repr=False)

    def overlaps(self, other: "Shape") -> bool:
        mine, theirs = self.box, other.box
        return all(mine[side] < theirs[side + 2] and theirs[side] < mine[side + 2] for side in (0, 1))


@dataclass(frozen=True)
class Drawing:
    """`shapes` are by id, and `order` has those from the bottom up. `styles` is CSS, which is not applied."""

    shapes: Mapping[str, Shape] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    page: Mapping[str, Length] = field(default_factory=dict)
    styles: str = ""

    def __getitem__(self, key: str) -> Shape:
        return self.shapes.get(key, Shape())

    def group(self, name: str) -> dict[str, Shape]:
        return {key: shape for key, shape in self.shapes.items() if name in shape.groups}

    def since(self, before: "Drawing") -> "Drawing":
        """A shape that is made anew keeps the old one's id. The order counts only where shapes overlap."""
        origins = self._origins(before)
        shapes = {
            origins.get(key, key): replace(shape, label=before[origins[key]].label)
            if key in origins
            else shape
            for key, shape in self.shapes.items()
        }
        heights = {key: height for height, key in enumerate(before.order)}
        kept = [key for key in shapes if key in heights]
        is_restacked = kept != sorted(kept, key=heights.__getitem__) and any(
            heights[lower] > heights[upper] and shapes[lower].overlaps(shapes[upper])
            for lower, upper in itertools.combinations(kept, 2)
        )
        return replace(self, shapes=shapes, order=tuple(shapes) if is_restacked else before.order)

    def _origins(self, before: "Drawing") -> dict[str, str]:
        """For each new shape that looks like one that is gone, or stands in its place, that one's id."""
        new = {key: shape for key, shape in self.shapes.items() if key not in before.shapes}
        gone = {key: shape for key, shape in before.shapes.items() if key not in self.shapes}
        pairs = sorted(
            (not is_alike, sum(abs(a - b) for a, b in zip(old.box, shape.box, strict=True)), old_key, key)
            for old_key, old in (gone.items() if len(new) * len(gone) <= _MAX_PAIRS else ())
            for key, shape in new.items()
            if (is_alike := (old.form, old.look, old.text) == (shape.form, shape.look, shape.text))
            or (old.overlaps(shape) and bool(old.text) == bool(shape.text))
        )
        origins: dict[str, str] = {}
        for *_, old_key, key in pairs:
            if key not in origins and old_key in gone:
                origins[key] = old_key
                del gone[old_key]
        return origins
