"""Black out a number on a scanned bill."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.apps.people import me
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import day
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.canvas import on_canvas
from gui_gym.tasks.real_apps.artwork.likeness import differences, exported, levels
from gui_gym.tasks.real_apps.artwork.markup import COLORS, GRAY, INK
from gui_gym.tasks.real_apps.artwork.painting import encoded, write
from gui_gym.tasks.real_apps.gimp import moves

Box = tuple[int, int, int, int]

_PATH, _SIZE, _PAPER = "Documents/Bill scan.png", (640, 480), "#fbfaf5"
_SUPPLIERS = ("Harbor Light & Power", "Clearbrook Water", "Northwind Broadband")
_FIELDS = ("customer number", "contract number", "meter number")
_REMARKS = (
    "When you call us, please quote",
    "With your payment, please give",
    "To sign in online, please use",
)
_ROOM = (60, 22)  # how far a box may reach past the number, sideways and up or down, over bare paper
_BLACK = 24


def scanned_bill(home: Home, rng: Random, t: Locale) -> None:
    image, stem = Image.new("RGB", _SIZE, _PAPER), rng.randint(1000, 9999)
    endings = rng.sample(range(1000, 9999), len(_FIELDS))
    numbers = {name: f"{stem} {ending}" for name, ending in zip(_FIELDS, endings, strict=True)}
    boxes: dict[str, list[Box]] = {name: [] for name in _FIELDS}
    ImageDraw.Draw(image).rectangle((0, 0, _SIZE[0], 60), rng.choice(COLORS))
    write(image, (40, 30), rng.choice(_SUPPLIERS), 26, "white")
    write(image, (40, 92), f"Bill for {me(t).name}, {day(-rng.randint(3, 20)):%B %d, %Y}", 18, INK)
    for row, name in enumerate(rng.sample(_FIELDS, len(_FIELDS))):
        write(image, (40, 142 + 44 * row), name.capitalize(), 18, GRAY)
        boxes[name].append(write(image, (250, 142 + 44 * row), numbers[name], 20, INK))
    write(image, (40, 282), f"Amount due: {t.money(rng.randint(3000, 19000))}", 22, INK)
    for row, (name, remark) in enumerate(zip(rng.sample(_FIELDS, len(_FIELDS)), _REMARKS, strict=True)):
        write(image, (40, 344 + 44 * row), remark, 18, GRAY)
        boxes[name].append(write(image, (350, 344 + 44 * row), numbers[name], 20, INK))
    home.write(_PATH, encoded(image, _PATH))
    home.facts["boxes"] = boxes


def a_number(state: Home, rng: Random) -> Params:
    field, name = rng.choice(_FIELDS), rng.choice(("Bill public", "Bill redacted", "Bill to share"))
    return {
        "path": _PATH,
        "field": field,
        "boxes": state.facts["boxes"][field],
        "target": f"Documents/{name}.png",
    }


def _covered(name: str, index: int) -> Callable[[Evidence], bool]:
    def check(e: Evidence) -> bool:
        image, original = exported(e), e.start.picture(_PATH).image
        if image.size != original.size:
            return False
        is_ink = differences(original, Image.new("RGB", _SIZE, _PAPER))
        may_change = np.zeros_like(is_ink)
        for box in e.params["boxes"]:
            may_change[_area(box, *_ROOM)] |= ~is_ink[_area(box, *_ROOM)]
            may_change[_area(box)] = True
        is_rest_kept = not differences(image, original)[~may_change].any()
        return is_rest_kept and _is_solid_black(levels(image), is_ink, e.params["boxes"][index])

    check.__name__ = name
    return check


def _is_solid_black(pixels: Any, is_ink: Any, box: Box) -> bool:
    """Over all of the number's ink, and between it. A box that is nearly opaque can be brightened away."""
    cover = np.vstack([pixels[_area(box)][is_ink[_area(box)]], *pixels[_area(box, -3, -2)]])
    return bool(
        cover[:, :3].max() <= _BLACK and cover[:, 3].min() == 255 and np.ptp(cover, axis=0).max() == 0
    )


def _area(box: Box, sideways: int = 0, upright: int = 0) -> tuple[slice, slice]:
    left, top, right, bottom = map(int, box)
    return slice(top - upright, bottom + upright), slice(left - sideways, right + sideways)


def black_out(screen: DesktopScreen, boxes: list[Box], target: str) -> Moves:
    yield actions.key("r")
    for left, top, right, bottom in boxes:
        corners = (on_canvas(screen, _SIZE, at) for at in ((left - 8, top - 8), (right + 8, bottom + 8)))
        yield actions.drag(*(each for corner in corners for each in corner))
        yield from screen.menu("Edit", "Fill with FG Color")
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "gimp/redact",
        "I want to share this bill without my {field}. Cover the number with a solid black box wherever it "
        "appears, hide nothing else, and export the result to {target}. Leave the original file as it is.",
        files=[scanned_bill],
        needs=[GIMP],
        start="gimp '{path}'",
        params=a_number,
        checkpoints=[_covered("number_is_covered_in_the_table", 0), _covered("number_is_covered_below", 1)],
        oracle=black_out,
        max_steps=30,
        tags=["medium"],
        split="test",
    )
]
