"""Export a logo from Inkscape, and put it on a slide."""

import io
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files import archives, pictures
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Slide
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import FILES, IMPRESS, shuffled
from gui_gym.tasks.real_apps.artwork.authoring import INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.graphics.logo_sheet import (
    a_logo,
    export_logo,
    logo_is_exported,
    logo_sheet,
    shows_the_logo,
)

_DECK = "Documents/Brand review.pptx"
_SQUARE, _SMALLEST = 0.03, 0.03  # of its own width, and of the slide's
# Mirrored, see-through, or in other colors.
_ALTERED = (
    ".//a:xfrm[@flipH='1' or @flipV='1'] | .//a:alphaModFix[@amt < 100000] | .//a:grayscl | .//a:biLevel"
    " | .//a:blip/a:lum[@bright != 0 or @contrast != 0]"
)


def brand_deck(home: Home, rng: Random, t: Locale) -> None:
    slides = (
        Slide.of(brand, f"{rng.randint(12, 90)} stores", f"Sales are up {rng.randint(2, 19)}%")
        for brand in shuffled(rng, list(home.facts["logos"]))
    )
    home.write(_DECK, Deck.of(Slide.of("Brand review", "Spring 2026"), *slides))


def a_slide(state: Home, rng: Random) -> Params:
    params = a_logo(state, rng, (160, 192, 240, 256))
    [key] = [key for key, slide in state.deck(_DECK).slides.items() if slide.title == params["brand"]]
    return {**params, "deck": _DECK, "slide": key}


def logo_is_on_its_slide(e: Evidence) -> bool:
    import pptx  # slow to import

    slides, key = e.state.deck(_DECK).slides, e.params["slide"]
    if key not in slides or slides[key].other_shapes != 1:
        return False
    deck: Any = pptx.Presentation(
        io.BytesIO(archives.zipped(archives.office_members(e.state.data(_DECK)), False))
    )
    shapes = deck.slides[list(slides).index(key)].shapes
    found = [shape for shape in shapes if shape.element.xpath("self::p:pic/p:blipFill/a:blip[@r:embed]")]
    return any(
        _is_whole(each, deck) and shows_the_logo(e, pictures.read(each.image.blob).image) for each in found
    )


def _is_whole(shape: Any, deck: Any) -> bool:
    """Whether all of a square picture is on the slide, large enough to see, and not altered in any way."""
    is_inside = (
        0 <= shape.left <= deck.slide_width - shape.width
        and 0 <= shape.top <= deck.slide_height - shape.height
    )
    is_square = abs(shape.width - shape.height) <= _SQUARE * shape.width
    is_cropped = any((shape.crop_left, shape.crop_top, shape.crop_right, shape.crop_bottom))
    is_altered = is_cropped or shape.rotation or shape.element.xpath(_ALTERED)
    return bool(is_inside and is_square and shape.width >= _SMALLEST * deck.slide_width and not is_altered)


def solve(screen: DesktopScreen, box: Box, size: int, logo: str, brand: str) -> Moves:
    yield from export_logo(screen, box, size, logo)
    yield from moves.open_file(screen, _DECK)
    yield from moves.find(brand)
    yield from (actions.key("escape"), actions.key("escape"))
    yield from screen.menu("Insert", "Image")
    yield actions.type(f"~/{logo}\n")
    yield from moves.save_and_finish()


TASKS = [
    graphics_task(
        "graphics/slide-logo",
        "From {path}, export the {brand} logo to {logo}: {size} pixels wide, without its caption, on a "
        "transparent background. Then insert that picture, whole and undistorted, on the brand's slide in "
        "{deck}, and save the presentation.",
        files=[logo_sheet, brand_deck],
        needs=[FILES, INKSCAPE, IMPRESS],
        params=a_slide,
        checkpoints=[logo_is_exported, logo_is_on_its_slide],
        oracle=solve,
        max_steps=60,
        tags=["hard", "cross-app"],
    )
]
