"""Export one version of a poster from its layers."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.likeness import differences, exported
from gui_gym.tasks.real_apps.artwork.markup import COLORS
from gui_gym.tasks.real_apps.artwork.painting import photo, write
from gui_gym.tasks.real_apps.gimp import moves, xcf
from gui_gym.tasks.real_apps.gimp.xcf import Layer

_PATH, _STAMP = "Pictures/Poster.xcf", "Stamp"
_TITLES = {
    **{"beach": "A week by the sea", "mountains": "Hike the high trails", "city": "City breaks"},
    **{"lighthouse": "Tour the north coast", "balloons": "Fly at sunrise"},
}
_SPOTS = ((20, 20), (480, 20), (20, 230), (480, 230))


@dataclass(frozen=True)
class Poster:
    """`offers` are the percentages on its stickers, of which the one at `shown` is visible."""

    scene: str
    variant: int
    offers: tuple[int, ...]
    shown: int


@lru_cache(maxsize=4)
def layers_of(poster: Poster) -> list[Layer]:
    rng = Random(poster.variant)
    title, stamp = Image.new("RGBA", (640, 84), "#14213d"), Image.new("RGBA", (300, 110))
    write(title, (320, 42), _TITLES[poster.scene], 44, "white", "mm")
    write(stamp, (150, 55), "DRAFT", 84, "#d00000", "mm")
    layers = [Layer("Photo", photo(poster.scene, poster.variant, 640)), Layer("Title", title, (0, 396))]
    for index, (offer, spot, color) in enumerate(
        zip(poster.offers, _SPOTS, rng.sample(COLORS, 4), strict=True)
    ):
        ImageDraw.Draw(disc := Image.new("RGBA", (560, 560))).ellipse((0, 0, 559, 559), color)
        write(sticker := disc.reduce(4), (70, 56), f"{offer}%", 50, "white", "mm")
        write(sticker, (70, 100), "off", 30, "white", "mm")
        layers.append(Layer(_sticker(index), sticker, spot, index == poster.shown))
    return [*layers, Layer(_STAMP, stamp.rotate(18, Image.Resampling.BICUBIC, expand=True), (160, 110))]


def _sticker(index: int) -> str:
    return f"Sticker {'ABCD'[index]}"


def layered_poster(home: Home, rng: Random, t: Locale) -> None:
    offers = tuple(rng.sample((10, 15, 20, 25, 30, 35), len(_SPOTS)))
    home.facts["poster"] = Poster(rng.choice(list(_TITLES)), rng.randrange(1000), offers, rng.randrange(4))
    home.write(_PATH, xcf.write(layers_of(home.facts["poster"])))


def an_offer(state: Home, rng: Random) -> Params:
    poster = state.facts["poster"]
    offer = rng.choice([each for each in poster.offers if each != poster.offers[poster.shown]])
    return {"path": _PATH, "poster": poster, "offer": offer, "target": "Pictures/Poster final.png"}


def right_version_is_exported(e: Evidence) -> bool:
    poster = e.params["poster"]
    *layers, _ = layers_of(replace(poster, shown=poster.offers.index(e.params["offer"])))
    image, wanted = exported(e), xcf.flattened(layers)
    # A layer's soft edge is blended in one way or another, by the layer's mode.
    return image.size == wanted.size and not differences(image, wanted)[~xcf.soft_edges(layers)].any()


def toggle(screen: DesktopScreen, name: str) -> Moves:
    """The eye in a layer's row is under the first of the list's headers."""
    eyes = screen.find_all(role="columnheader")[0]
    yield actions.click(eyes.center[0], screen.center(name, role="cell")[1])


def export_version(screen: DesktopScreen, poster: Poster, offer: int, target: str) -> Moves:
    for name in (_STAMP, _sticker(poster.shown), _sticker(poster.offers.index(offer))):
        yield from toggle(screen, name)
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "gimp/poster-version",
        "This poster has a layer for each of our discounts. Export it to {target} with only the sticker for "
        "{offer}% off, and without the DRAFT stamp. Change nothing else, and leave {path} as it is.",
        files=[layered_poster],
        needs=[GIMP],
        start="gimp {path}",
        params=an_offer,
        checkpoints=[right_version_is_exported],
        oracle=export_version,
        max_steps=25,
        tags=["easy"],
    )
]
