"""Pictures for any app, drawn from a seed: a text or a number, such as a record's id.

Each fills the box that it is put in, cropped around its middle, so give that box a size. A picture is hidden
from the list of elements. A face hands them to its templates with `shared=`.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random

from markupsafe import Markup

from gui_gym.tasks.apps.files.scenes import SCENES as _PHOTOS
from gui_gym.tasks.apps.files.shapes import backdrop, box, dots, fill, group, oval, stroke

Seed = str | int

_VIVID = ("#e5484d", "#f5a524", "#8e4ec6", "#12a594", "#e93d82", "#3e63dd", "#f76b15", "#46a758")
_PALE = ("#ffe1d6", "#fff1c2", "#dcf5e0", "#d9ecff", "#ebdfff", "#ffdff0", "#d5f4f1", "#f1e8da")
_DEEP = ("#1b1f3b", "#3a1240", "#0f3b3a", "#40200f", "#14304f", "#26262b")
_SKIN = ("#fbd9bd", "#f1c19b", "#d99e6f", "#a9703f", "#7a4b2a")
_HAIR = ("#1f1a18", "#4a2e1c", "#8a5626", "#d9a441", "#9aa0a8", "#a8382a")
_HAIRCUTS = (
    "M28 44C24 12 76 12 72 44C66 30 44 34 36 28z",
    "M24 74C12 4 88 4 76 74H68V42C56 38 46 34 42 28C40 36 36 40 32 42V74z",
    "M29 40C28 16 72 16 71 40C60 28 40 28 29 40zM40 14a10 10 0 1 1 20 0a10 10 0 1 1 -20 0z",
    "M25 58C14 6 86 6 75 58L68 56V36H32V56z",
)
_BANNER_FADES = (
    ("#ff7a45", "#e5284b"),
    ("#8e5cf5", "#4b34c9"),
    ("#18b69a", "#0a7a78"),
    ("#3d9bff", "#2352d6"),
    ("#f5589f", "#b12a8e"),
    ("#f09a12", "#d9560b"),
)


def _scattered(rng: Random, count: int, radius: int, x: int = 0, y: int = 0) -> list[tuple[int, int]]:
    spots = [(radius * math.sqrt(rng.random()), rng.random() * math.tau) for _ in range(count)]
    return [(x + round(far * math.cos(angle)), y + round(far * math.sin(angle))) for far, angle in spots]


def _bowl(rng: Random, inside: str) -> str:
    return oval(rng.choice(("#f7f7f4", "#27313f", "#b23a30")), 0, 0, 112) + oval(inside, 0, 0, 96)


def _noodles(rng: Random) -> str:
    strands = "".join(f"M-62 {y}q16 -18 32 0t32 0t32 0t28 0" for y in range(-48, 56, 13))
    egg = oval("#fff", 44, -38, 28, 22) + oval("#f7a928", 44, -38, 13)
    toppings = dots("#8a4a2b", 34, [(-46, 30), (-20, 50)]) + dots("#3d9b45", 9, _scattered(rng, 12, 70))
    sticks = stroke("#5b3a20", 6, "M20 130L135 -60M40 134L146 -48")
    broth = _bowl(rng, rng.choice(("#d98a3a", "#c8452a")))
    return broth + stroke("#fbe3a1", 7, strands) + egg + toppings + sticks


def _rice(rng: Random) -> str:
    meat = dots(rng.choice(("#9c4a22", "#d9822b", "#b5321f")), 30, _scattered(rng, 9, 36, 34, -8))
    greens = dots("#3d9b45", 26, _scattered(rng, 6, 22, -10, 58))
    return _bowl(rng, "#fffaf0") + dots("#e6dcc8", 5, _scattered(rng, 24, 44, -42, -20)) + meat + greens


def _salad(rng: Random) -> str:
    layers = (("#58b04a", 44, 14), ("#a5d65c", 28, 10), ("#e5483a", 22, 6), ("#fff6dc", 14, 7))
    return _bowl(rng, "#2f7a38") + "".join(dots(c, size, _scattered(rng, n, 70)) for c, size, n in layers)


def _hotpot(rng: Random) -> str:
    pot = stroke("#55585f", 26, "M-124 0H124") + oval("#74787f", 0, 0, 110) + oval("#f6e7c6", 0, 0, 98)
    spicy = fill("#cf2f1c", "M0 -98A98 98 0 0 0 0 98C-50 40 50 -40 0 -98z")
    chillies = dots("#7c130c", 12, _scattered(rng, 10, 38, -52))
    return pot + spicy + chillies + dots("#8a6a42", 20, _scattered(rng, 5, 36, 52))


def _dumplings(rng: Random) -> str:
    one = fill("#fff8ea", "M-32 -46Q0 -112 32 -46Q0 -32 -32 -46z") + stroke(
        "#dcc9a3", 3, "M-12 -70v12M0 -76v14M12 -70v12"
    )
    ring = "".join(group(f"rotate({turn})", one) for turn in range(rng.randrange(60), 360, 60))
    return oval("#b9854a", 0, 0, 112) + oval("#e0b877", 0, 0, 99) + ring + oval("#4a2414", 0, 0, 20)


def _sushi(rng: Random) -> str:
    rolls = [(x, y) for x in (-66, 0, 66) for y in (-34, 34)]
    hearts = "".join(dots(rng.choice(("#f7814e", "#6fbf4a", "#d8344a")), 20, [roll]) for roll in rolls)
    board = box("#d9b382", -112, -80, 224, 160, 12)
    return board + dots("#1c2a20", 58, rolls) + dots("#fffdf5", 48, rolls) + hearts


def _burger(rng: Random) -> str:
    bun = fill("#e39b3b", "M-92 -14C-92 -104 92 -104 92 -14z") + box("#e39b3b", -90, 46, 180, 36, 16)
    filling = box("#5d3018", -94, 18, 188, 28, 14) + fill("#ffcf33", "M-88 14H88L44 38L10 20L-34 40z")
    leaves = box("#e0402e", -86, 2, 172, 13, 6) + stroke("#58b04a", 13, "M-92 -6" + "q11 12 23 0" * 8)
    return bun + filling + leaves + dots("#fff3d1", 6, _scattered(rng, 10, 26, 0, -50))


def _drink(rng: Random) -> str:
    tea = rng.choice(("#d9ab7a", "#9ccc65", "#f58fa8", "#ffb733"))
    cup = fill(tea, "M-56 -62H56L42 106H-42z") + box("#fffaf0", -62, -76, 124, 20, 8)
    straw = stroke(rng.choice(_VIVID), 12, "M8 -70L24 -122")
    return straw + cup + oval("#ffffffb0", 0, -2, 24) + dots("#3a2114", 14, _scattered(rng, 14, 26, 0, 72))


def _coffee(rng: Random) -> str:
    cup = oval(rng.choice(_VIVID), 0, 0, 106) + stroke("#fff", 24, "M60 30L102 50") + oval("#fff", 0, 0, 78)
    return (
        cup + oval("#a9672f", 0, 0, 66) + fill("#fff3df", "M0 38C-74 -12 -22 -56 0 -20C22 -56 74 -12 0 38z")
    )


_MEALS = (_noodles, _rice, _salad, _hotpot, _dumplings, _sushi, _burger, _drink, _coffee)
_DISHES = {draw.__name__[1:]: draw for draw in _MEALS}

DISHES = (*_DISHES, "pizza", "cake")
PLACES = ("beach", "mountains", "city", "forest", "lighthouse", "balloons")
SCENES = (*PLACES, "cat", "dog", "flowers", *DISHES)


def _rings(rng: Random, colours: list[str]) -> str:
    x, y = rng.randint(60, 240), rng.randint(60, 240)
    return "".join(oval(colours[step % 3], x, y, 170 - 28 * step) for step in range(6))


def _waves(rng: Random, colours: list[str]) -> str:
    sun = oval("#fff3d1", rng.randint(70, 230), 90, rng.randint(30, 52))
    swells = (f"M0 {y}q75 {rng.randint(-70, 70)} 150 0t150 0V300H0z" for y in (140, 190, 240))
    return sun + "".join(map(fill, colours, swells))


def _tiles(rng: Random, colours: list[str]) -> str:
    shapes = ("h100v100z", "h100a100 100 0 0 1 -100 100z", "m0 50a50 50 0 1 1 0 1z", "v100h100z")
    corners = ((x, y) for x in (0, 100, 200) for y in (0, 100, 200))
    return "".join(fill(rng.choice(colours), f"M{x} {y}{rng.choice(shapes)}") for x, y in corners)


def _bars(rng: Random, colours: list[str]) -> str:
    heights = ((x, rng.randint(12, 105)) for x in range(38, 280, 32))
    return "".join(stroke(rng.choice(colours), 20, f"M{x} {150 - half}v{2 * half}") for x, half in heights)


def _peaks(rng: Random, colours: list[str]) -> str:
    stars = dots("#fff", 3, _scattered(rng, 18, 150, 150, 80))
    tops = (f"M{rng.randint(50, 250)} {y}l170 260h-340z" for y in (60, 120, 180))
    return stars + "".join(map(fill, colours, tops))


_ART: tuple[Callable[[Random, list[str]], str], ...] = (_rings, _waves, _tiles, _bars, _peaks)


def _framed(width: int, height: int, body: str) -> Markup:
    return Markup(
        '<span inert aria-hidden="true" style="display: block; width: 100%; height: 100%">'
        f'<svg width="100%" height="100%" style="display: block" viewBox="0 0 {width} {height}" '
        f'preserveAspectRatio="xMidYMid slice">{body}</svg></span>'
    )


def _check(kind: str, known: tuple[str, ...]) -> None:
    if kind and kind not in known:
        raise ValueError(f"There is no picture of {kind!r}. Choose from {', '.join(known)}.")


@lru_cache(maxsize=1024)
def avatar(seed: Seed) -> Markup:
    """A face, square. Round it with the box's `border-radius`."""
    rng = Random(f"avatar {seed}")
    ground = box(rng.choice(_PALE), 0, 0, 100, 100) + oval(rng.choice(_VIVID), 50, 104, 36, 32)
    head = oval(rng.choice(_SKIN), 50, 46, 21, 24) + fill(rng.choice(_HAIR), rng.choice(_HAIRCUTS))
    features = dots("#241c1a", 4.5, [(42, 47), (58, 47)]) + stroke("#8c3b32", 2, "M44 58q6 5 12 0")
    glasses = stroke("#241c1a", 1.5, "M35 42h13v10h-13zM52 42h13v10h-13zM48 45h4")
    return _framed(100, 100, ground + head + features + (glasses if rng.random() < 0.25 else ""))


@lru_cache(maxsize=1024)
def cover(seed: Seed) -> Markup:
    """Abstract art, square: an album, a playlist or a logo."""
    rng = Random(f"cover {seed}")
    ground = box(rng.choice(_DEEP + _PALE[:4]), 0, 0, 300, 300)
    return _framed(300, 300, ground + rng.choice(_ART)(rng, rng.sample(_VIVID, 3)))


@lru_cache(maxsize=1024)
def dish(seed: Seed, kind: str = "") -> Markup:
    """Food or a drink, 4 by 3. `kind` is one of `DISHES`, by default any."""
    _check(kind, DISHES)
    rng = Random(f"dish {seed}")
    kind = kind or rng.choice(DISHES)
    if kind in _PHOTOS:
        return scene(seed, kind)
    table = box(rng.choice((*_PALE, "#8a5c3b", "#39505e")), 0, 0, 400, 300)
    cloth = stroke("#00000010", 26, "M0 50H400M0 150H400M0 250H400M100 0V300M200 0V300M300 0V300")
    return _framed(400, 300, table + cloth + group("translate(200 150)", _DISHES[kind](rng)))


@lru_cache(maxsize=1024)
def scene(seed: Seed, kind: str = "") -> Markup:
    """A photo, 4 by 3. `kind` is one of `SCENES`, by default any of `PLACES`."""
    _check(kind, SCENES)
    rng = Random(f"scene {seed}")
    kind = kind or rng.choice(PLACES)
    if kind in _DISHES:
        return dish(seed, kind)
    return _framed(400, 300, _PHOTOS[kind](rng, rng.randrange(100)))


@lru_cache(maxsize=256)
def banner(seed: Seed) -> Markup:
    """An advertisement's backdrop, 3 by 1. Its left two thirds are calm, and dark enough for white text."""
    rng = Random(f"banner {seed}")
    glow = oval("#ffffff22", 330, rng.randint(30, 100), 86) + oval("#ffffff14", rng.randint(20, 160), 140, 70)
    confetti = "".join(dots(colour, 7, _scattered(rng, 5, 66, 320, 66)) for colour in rng.sample(_PALE, 3))
    gift = box("#fff6e0", -30, -18, 60, 52, 4) + box("#ffd34d", -35, -30, 70, 16, 4)
    ribbon = stroke("#e5484d", 8, "M0 -28V30M0 -32q-26 -26 -20 0M0 -32q26 -26 20 0")
    star = fill("#ffd34d", "M0 -44L13 -14L44 -11L20 10L27 41L0 24L-27 41L-20 10L-44 -11L-13 -14z")
    coins = oval("#e8a317", -16, 10, 30) + oval("#ffd34d", 14, -8, 32) + oval("#ffe999", 14, -8, 21)
    prize = group(
        f"translate(325 68) rotate({rng.randint(-14, 14)})", rng.choice((gift + ribbon, star, coins))
    )
    return _framed(390, 130, backdrop(*rng.choice(_BANNER_FADES), 390, 130) + glow + confetti + prize)
