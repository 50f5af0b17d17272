"""Photos of places and things, each 400 by 300. The subject stays in the middle, which a thumbnail keeps."""

import math
from collections.abc import Callable
from random import Random

from gui_gym.tasks.apps.files.shapes import backdrop, box, dots, fill, group, oval, stroke

_SKIES = (("#4d9be6", "#cfeaff"), ("#6fb7e9", "#fdf0d2"), ("#6a6fc4", "#ffc28c"))
_WALLS = (("#dfe7ee", "#b7c6d3"), ("#e3edda", "#b5caa7"), ("#efe0e6", "#cdb2c0"), ("#d6ecec", "#9fc7c9"))
_BRIGHT = ("#e5484d", "#f5a524", "#8e4ec6", "#12a594", "#e93d82", "#3e63dd", "#f76b15")


def count_in(variant: int) -> int:
    """How many candles a cake has, or balloons a sky."""
    return 3 + variant % 5


def _sky(rng: Random) -> str:
    x, y = rng.randint(20, 260), rng.randint(35, 70)
    cloud = stroke("#ffffffd0", 20, f"M{x} {y}h64M{x + 18} {y - 12}h24")
    return (
        backdrop(*rng.choice(_SKIES)) + oval("#fff3b8", rng.randint(70, 330), rng.randint(40, 80), 22) + cloud
    )


def _room(rng: Random) -> str:
    return backdrop(*rng.choice(_WALLS)) + box(rng.choice(("#a9794f", "#7c5a44", "#c9a77c")), 0, 235, 400, 65)


def _pines(rng: Random, colour: str, ground: int, height: int, gap: int) -> str:
    third, trees = height // 3, []
    for x in range(rng.randrange(gap // 2), 420, gap):
        for tier in range(3):
            half, y = third - tier * third // 5, ground - tier * third * 3 // 4 + x * 7 % 13
            trees.append(f"M{x - half} {y}l{half} -{third * 3 // 2}l{half} {third * 3 // 2}z")
    return fill(colour, "".join(trees))


def _beach(rng: Random, variant: int) -> str:
    shore = f"M0 205Q110 {rng.randint(180, 200)} 220 205T400 198"
    parasol = group(
        f"translate({rng.randint(130, 200)} 265) rotate({rng.randint(-12, 12)})",
        stroke("#6b4a2f", 4, "M0 0V-105"),
        fill(rng.choice(_BRIGHT), "M-62 -72Q0 -150 62 -72z"),
        fill("#fff", "M-20 -72Q-14 -100 0 -111Q14 -100 20 -72z"),
    )
    leaves = "M318 118q-40 -22 -68 12M318 118q-22 -44 -56 -34M318 118q18 -44 50 -30M318 118q40 -12 56 24"
    palm = stroke("#8a5a33", 10, "M300 275Q322 200 318 120") + stroke("#2c8a47", 11, leaves)
    sea = box("#1d9bc4", 0, 140, 400, 90) + stroke("#fff", 9, shore) + fill("#f1d9a2", f"{shore}V300H0z")
    return _sky(rng) + sea + box(rng.choice(_BRIGHT), 90, 266, 80, 14, 4) + parasol + palm


def _mountains(rng: Random, variant: int) -> str:
    parts = [_sky(rng)]
    for x, colour in ((90, "#8b99b5"), (310, "#7c8bab"), (200, "#5d6c8c")):
        x, y = x + rng.randint(-25, 25), rng.randint(55, 105)
        parts.append(fill(colour, f"M{x} {y}l200 220h-400z"))
        parts.append(fill("#fff", f"M{x} {y}l40 44l-22 -8l-16 16l-18 -17l-24 9z"))
    return (
        "".join(parts)
        + fill("#5c9a52", "M0 250Q200 215 400 255V300H0z")
        + _pines(rng, "#28603b", 285, 36, 70)
    )


def _city(rng: Random, variant: int) -> str:
    towers, windows, x = [], [], -10
    while x < 400:
        width, top = rng.choice((40, 52, 64)), rng.randint(85, 185)
        towers.append(f"M{x} 260V{top}h{width}V260z")
        spots = ((left, y) for left in range(x + 6, x + width - 8, 12) for y in range(top + 9, 248, 17))
        windows += [f"M{left} {y}h6v8h-6z" for left, y in spots if rng.random() < 0.5]
        x += width + 4
    stars = dots("#fff", 2, [(rng.randrange(400), rng.randrange(110)) for _ in range(16)])
    night = backdrop("#0b1238", rng.choice(("#59397f", "#27518c"))) + oval(
        "#f8f2d4", rng.randint(80, 320), 45, 17
    )
    river = box("#101c45", 0, 260, 400, 40) + stroke("#f7d56a80", 3, "M60 272h50M170 284h70M280 274h44")
    return night + stars + fill("#161a30", "".join(towers)) + fill("#f7d56a", "".join(windows)) + river


def _forest(rng: Random, variant: int) -> str:
    ground = box("#4f8a45", 0, 215, 400, 85) + fill("#cdb183", "M190 215h20l60 85H130z")
    far = _pines(rng, "#6aa583", 170, 100, 48) + _pines(rng, "#3b7d55", 215, 120, 62)
    return _sky(rng) + far + ground + _pines(rng, "#1d5236", 280, 150, 290)


def _lighthouse(rng: Random, variant: int) -> str:
    tower = group(
        f"translate({rng.randint(170, 230)} 0)",
        fill("#fff6b080", "M0 68L190 30V110z"),
        fill("#55504d", "M-130 300l40 -62l60 -16h70l50 22l40 56z"),
        fill("#fff", "M-28 228L-17 84h34L28 228z"),
        fill("#d93636", "M-25 196l2 -30h46l2 30zM-21 138l2 -28h38l2 28zM-20 56L0 36L20 56z"),
        box("#ffe45c", -13, 56, 26, 24),
        box("#333", -23, 79, 46, 6),
    )
    return _sky(rng) + box("#2476a8", 0, 190, 400, 110) + tower


def _balloons(rng: Random, variant: int) -> str:
    spots = ((85, 75), (160, 60), (240, 70), (315, 80), (120, 170), (200, 160), (280, 175))
    parts = [backdrop(*rng.choice(_SKIES)), fill("#79a85a", "M0 262Q120 225 230 260T400 250V300H0z")]
    for (x, y), colour in zip(rng.sample(spots, count_in(variant)), rng.sample(_BRIGHT, 7), strict=False):
        envelope = fill(colour, "M-8 32C-58 -14 -22 -34 0 -34S58 -14 8 32z") + oval("#ffffff90", 0, -2, 8, 32)
        basket = stroke("#5b4026", 1.5, "M-7 32l2 10M7 32l-2 10") + box("#7a5230", -7, 41, 14, 10, 2)
        parts.append(group(f"translate({x} {y})", envelope, basket))
    return "".join(parts)


def _cat(rng: Random, variant: int) -> str:
    fur = rng.choice(("#e8933a", "#80858f", "#45424a", "#c9a27a"))
    cat = group(
        f"translate({rng.randint(175, 215)} 0)",
        stroke(fur, 16, "M40 262q70 4 62 -72"),
        oval(fur, 0, 218, 56, 58),
        fill(fur, "M-56 112L-52 40L-10 78zM56 112L52 40L10 78z"),
        fill("#f3b6b6", "M-47 88L-46 55L-26 74zM47 88L46 55L26 74z"),
        oval(fur, 0, 120, 60, 50),
        dots("#bfe35c", 22, [(-23, 112), (23, 112)]),
        stroke("#111", 4, "M-23 105v14M23 105v14"),
        fill("#f08c9a", "M-7 130h14l-7 8z"),
        stroke(
            "#fff", 2, "M-20 136l-58 -8M-20 142l-56 8M20 136l58 -8M20 142l56 8M-12 146q8 5 12 -7q4 12 12 7"
        ),
        dots("#f6efe6", 26, [(-22, 268), (22, 268)]),
    )
    return _room(rng) + cat


def _dog(rng: Random, variant: int) -> str:
    fur, ears = rng.choice((("#d9a35c", "#8f5a26"), ("#f4eee4", "#5a4130"), ("#a9713f", "#54331a")))
    dog = group(
        f"translate({rng.randint(175, 215)} 0)",
        stroke(fur, 14, "M48 245q36 -8 42 -44"),
        oval(fur, 0, 222, 56, 56),
        stroke("#d93636", 10, "M-36 172q36 20 72 0"),
        oval(fur, 0, 112, 50, 56),
        stroke(ears, 32, "M-46 78q-20 26 -16 66M46 78q20 26 16 66"),
        oval("#fffaf0", 0, 138, 30, 26),
        stroke("#ef6f86", 18, "M0 156v16"),
        oval("#1d1a19", 0, 126, 13, 9),
        stroke("#1d1a19", 3, "M-20 146q12 10 20 -8q8 18 20 8"),
        dots("#1d1a19", 12, [(-19, 100), (19, 100)]),
        stroke("#fff", 9, "M-110 280h40")
        + dots("#fff", 12, [(x, y) for x in (-112, -68) for y in (275, 285)]),
    )
    return _sky(rng) + box("#69ad53", 0, 200, 400, 100) + dog


def _pizza(rng: Random, variant: int) -> str:
    def ring(radius: int, count: int) -> list[tuple[int, int]]:
        start = rng.random()
        angles = [(start + step) * math.tau / count for step in range(count)]
        return [(200 + round(radius * math.cos(a)), 150 + round(radius * math.sin(a))) for a in angles]

    table = box(rng.choice(("#8a5c3b", "#39505e", "#5d7052")), 0, 0, 400, 300) + oval(
        "#f7f7f4", 200, 150, 138
    )
    base = oval("#d99a4e", 200, 150, 122) + oval("#cf4326", 200, 150, 108) + oval("#f8d470", 200, 150, 101)
    toppings = dots("#b92d22", 28, ring(74, 8) + ring(30, 3)) + dots("#3d8b37", 11, ring(52, 7) + ring(90, 5))
    return table + base + toppings + stroke("#a8672c", 2, "M80 150h240M140 46l120 208M260 46L140 254")


def _cake(rng: Random, variant: int) -> str:
    count, icing = count_in(variant), rng.choice(("#f7a8c4", "#7a4a2d", "#f7d774"))
    places = [200 + 24 * step - 12 * (count - 1) for step in range(count)]
    candles = stroke(rng.choice(_BRIGHT), 8, "".join(f"M{x} 146V104" for x in places))
    flames = fill("#ff9d14", "".join(f"M{x} 76q13 20 0 22q-13 -2 0 -22z" for x in places))
    cake = (
        oval("#fff", 200, 250, 130, 18)
        + box("#fbe9c8", 100, 150, 200, 100, 10)
        + box(icing, 100, 210, 200, 12)
    )
    drips = dots(icing, 25, [(x, 172) for x in range(112, 300, 25)])
    return _room(rng) + candles + flames + cake + box(icing, 98, 144, 204, 30, 10) + drips


def _flowers(rng: Random, variant: int) -> str:
    heads = [
        (x + rng.randint(-8, 8), y + rng.randint(-10, 10)) for x, y in ((120, 115), (165, 65), (200, 125))
    ]
    heads += [(240, rng.randint(55, 80)), (282, rng.randint(105, 130))]
    parts = [_room(rng), stroke("#3d8b47", 5, "".join(f"M200 215Q200 160 {x} {y}" for x, y in heads))]
    for x, y in heads:
        petals = [(x + dx, y + dy) for dx, dy in ((0, -17), (16, -5), (10, 14), (-10, 14), (-16, -5))]
        parts.append(dots(rng.choice(_BRIGHT), 22, petals))
    return (
        "".join(parts)
        + dots("#ffe45c", 17, heads)
        + fill("#3f7fb8", "M178 190h44q34 60 4 86h-52q-30 -26 4 -86z")
    )


_OUTINGS = (_beach, _mountains, _city, _forest, _lighthouse, _balloons)
_AT_HOME = (_cat, _dog, _pizza, _cake, _flowers)
SCENES: dict[str, Callable[[Random, int], str]] = {draw.__name__[1:]: draw for draw in _OUTINGS + _AT_HOME}
