"""Export a logo from Inkscape, and lay it on a photo in GIMP."""

from random import Random

from PIL import Image

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import FILES
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.canvas import on_canvas
from gui_gym.tasks.real_apps.artwork.likeness import differences, exported
from gui_gym.tasks.real_apps.artwork.photos import add_photos
from gui_gym.tasks.real_apps.gimp import moves, xcf
from gui_gym.tasks.real_apps.gimp.xcf import Layer
from gui_gym.tasks.real_apps.graphics.logo_sheet import a_logo, export_logo, logo_is_exported, logo_sheet

_SIZE = (640, 480)
_SLACK = 4  # pixels, as when it is dragged into place


def press_photos(home: Home, rng: Random, t: Locale) -> None:
    add_photos(home, rng, "Pictures/Press", 3, _SIZE[0])


def a_photo(state: Home, rng: Random) -> Params:
    params, margin = a_logo(state, rng, (80, 96, 120)), rng.choice((20, 24, 30))
    upright, side = rng.choice(("top", "bottom")), rng.choice(("left", "right"))
    far = [length - params["size"] - margin for length in _SIZE]
    return {
        **params,
        **{"photo": rng.choice(list(state.facts["photos"])), "corner": f"{upright} {side}", "margin": margin},
        "at": (margin if side == "left" else far[0], margin if upright == "top" else far[1]),
        "target": "Pictures/Press/branded.png",
    }


def photo_bears_the_logo(e: Evidence) -> bool:
    image, size = exported(e), e.params["size"]
    if image.size != _SIZE:
        return False
    photo, logo = e.start.picture(e.params["photo"]).image, e.state.picture(e.params["logo"]).image
    is_changed = Image.fromarray(differences(image, photo))

    def is_at(x: int, y: int) -> bool:
        box = (x, y, x + size, y + size)
        layers = [Layer("Photo", photo.crop(box)), Layer("Logo", logo)]
        if differences(image.crop(box), xcf.flattened(layers))[~xcf.soft_edges(layers)].any():
            return False
        (around := is_changed.copy()).paste(0, box)
        return around.getbbox() is None

    (left, top), shifts = e.params["at"], range(-_SLACK, _SLACK + 1)
    return any(is_at(left + across, top + down) for across in shifts for down in shifts)


def solve(
    screen: DesktopScreen, box: Box, size: int, logo: str, photo: str, at: tuple[int, int], target: str
) -> Moves:
    yield from export_logo(screen, box, size, logo)
    yield actions.open("gimp")
    yield from moves.open_image(photo)
    yield from moves.open_image(logo, "ctrl+alt+o")  # as a layer, in the middle
    yield actions.key("m")
    middles = (_SIZE[0] / 2, _SIZE[1] / 2), (at[0] + size / 2, at[1] + size / 2)
    yield actions.drag(*(each for middle in middles for each in on_canvas(screen, _SIZE, middle)))
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "graphics/watermark",
        "From {path}, export the {brand} logo to {logo}: {size} pixels wide, without its caption, on a "
        "transparent background. In GIMP, lay it at that size and fully opaque over the {corner} corner of "
        "{photo}, {margin} pixels from both edges. Export the result to {target}, and leave the photo "
        "as it is.",
        files=[logo_sheet, press_photos],
        needs=[FILES, INKSCAPE, GIMP],
        params=a_photo,
        checkpoints=[logo_is_exported, Checkpoint(photo_bears_the_logo, requires=[logo_is_exported])],
        oracle=solve,
        max_steps=70,
        tags=["hard", "cross-app"],
        split="test",
    )
]
