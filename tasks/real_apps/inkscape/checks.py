"""What checkpoints on drawings share."""

from collections.abc import Mapping
from dataclasses import replace

from gui_gym import Evidence
from gui_gym.core.action import Point
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.drawings import Drawing, Shape
from gui_gym.envs.desktop.files.looks import Length


def before(e: Evidence) -> Drawing:
    start: Drawing = e.start.drawing(e.params["path"])
    return start


def now(e: Evidence) -> Drawing:
    state: Drawing = e.state.drawing(e.params["path"])
    return state


def box_of(shapes: Mapping[str, Shape]) -> Box:
    lefts, tops, rights, bottoms = zip(*(shape.box for shape in shapes.values()), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def corner(e: Evidence, group: str) -> Point:
    """Where a logo's top left corner is now."""
    place = now(e)[f"{group}-ground"].place
    return place.get("left", 0), place.get("top", 0)


def is_placed(e: Evidence, group: str, at: Point, scale: float = 1) -> bool:
    """Whether all parts of a group were scaled together, and moved so that its top left corner is `at`."""
    parts = before(e).group(group)
    left, top, _, _ = box_of(parts)

    def placed(shape: Shape) -> Shape:
        place = {side: length * scale for side, length in shape.place.items()}
        place["left"] += at[0] - left * scale
        place["top"] += at[1] - top * scale
        look = {
            name: Length(setting * scale)
            if name == "stroke-width" and isinstance(setting, float)
            else setting
            for name, setting in shape.look.items()
        }
        return replace(shape, place={side: Length(length) for side, length in place.items()}, look=look)

    return all(now(e)[key] == placed(shape) for key, shape in parts.items())


def moved_parts(e: Evidence) -> list[str]:
    """The parameter `parts` may be on their way. With every checkpoint held, each is where it belongs."""
    return [f"files[{{path}}].content.shapes[{{parts}}].{part}" for part in ("place", "look[stroke-width]")]
