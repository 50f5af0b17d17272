"""A drawing with the logos of several brands, from which one is exported."""

from random import Random

from PIL import Image

from gui_gym import Evidence, Locale
from gui_gym.apps import Moves
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.checks import is_ordinary
from gui_gym.tasks.desktop.moves import open_file
from gui_gym.tasks.real_apps.artwork.authoring import Params
from gui_gym.tasks.real_apps.artwork.likeness import is_scaled
from gui_gym.tasks.real_apps.artwork.markup import GRAY, badges, document, label, layer
from gui_gym.tasks.real_apps.artwork.painting import logo
from gui_gym.tasks.real_apps.inkscape import moves
from gui_gym.tasks.real_apps.inkscape.checks import box_of

PATH, FINE = "Documents/Logos.svg", 320  # the size at which a logo is painted to compare with

_PAGE = (720, 420)
_FAMILIES = ("Alder", "Bluefin", "Heron", "Juniper", "Linden")
_TRADES = ("Works", "Media", "Labs", "Studio")


def logo_sheet(home: Home, rng: Random, t: Locale) -> None:
    brands = [f"{name} {trade}" for name in rng.sample(_FAMILIES, 3) for trade in rng.sample(_TRADES, 2)]
    home.facts["logos"] = dict(zip(rng.sample(brands, 6), badges(rng, 6), strict=True))
    parts = [label("title", "Our brands", 30, 42, 22, bold=True)]
    for index, (brand, badge) in enumerate(home.facts["logos"].items()):
        left, top = 90 + 220 * (index % 3), 75 + 170 * (index // 3)
        caption = label(f"brand{index}", brand, left + 50, top + 132, 16, GRAY, anchor="middle")
        parts += [badge.at(left, top, 100), caption]
    home.write(PATH, document(_PAGE, layer("Logos", *parts)))


def a_logo(state: Home, rng: Random, sizes: tuple[int, ...]) -> Params:
    brand = rng.choice(list(state.facts["logos"]))
    badge = state.facts["logos"][brand]
    return {
        **{"path": PATH, "brand": brand, "badge": badge, "box": box_of(state.drawing(PATH).group(badge.id))},
        **{"size": rng.choice(sizes), "logo": f"Pictures/{brand.lower().replace(' ', '-')}.png"},
    }


def shows_the_logo(e: Evidence, image: Image.Image) -> bool:
    return is_scaled(image, logo(e.params["badge"], FINE))


def logo_is_exported(e: Evidence) -> bool:
    picture, size = e.state.picture(path := e.params["logo"]), e.params["size"]
    is_as_asked = picture.format == "PNG" and picture.image.size == (size, size) and is_ordinary(e, path)
    return is_as_asked and shows_the_logo(e, picture.image)


def export_logo(screen: DesktopScreen, box: Box, size: int, path: str) -> Moves:
    yield from open_file(screen, PATH)
    yield from moves.click(screen, _PAGE, moves.middle(box))
    yield from moves.export_selection(screen, size, path)
