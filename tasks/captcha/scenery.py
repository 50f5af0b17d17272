"""Landscapes, for the puzzles that cut or turn a picture."""

import math

from PIL import Image, ImageChops, ImageStat

from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, hsl
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import anywhere, dark, gradient

_EMBLEMS = ("ferris-wheel", "anchor", "ship-wheel", "flower", "bike", "sailboat", "umbrella", "turtle")


def landscape(draw: Draw) -> Canvas:
    """Its horizon is level, and its house and trees stand upright."""
    rng = draw.rng
    sky, land, horizon = rng.uniform(185, 290), rng.uniform(40, 150), rng.randint(138, 158)
    low = [hsl(sky + rng.uniform(0, 140), 0.75, 0.88) for _ in range(2)]
    picture = gradient([hsl(sky, 0.65, 0.55), hsl(sky + 35, 0.6, 0.68), *low])
    picture.disc(anywhere(draw, Rect(30, 26, 290, 66)), rng.randint(12, 20), hsl(48, 1, 0.7))
    for _ in range(draw.count(2, 6)):
        x, y = anywhere(draw, Rect(10, 18, 310, 80))
        picture.box(Rect.around((x, y), 48, 14), WHITE, radius=7)
        picture.disc((x - 4, y - 7), 10, WHITE)
    peaks = [
        (x, horizon - rng.randint(*((45, 80) if n % 2 else (10, 35))))
        for n, x in enumerate(range(0, 321, 40))
    ]
    picture.polygon([(0, horizon), *peaks, (320, horizon)], hsl(sky + 20, 0.28, 0.45))
    field = [
        hsl(land + shift, 0.45, lightness)
        for shift, lightness in ((0, 0.6), (30, 0.55), (20, 0.34), (-15, 0.4))
    ]
    picture.paste(gradient(field, (320, 240 - horizon)).image, (0, horizon))
    spots = [anywhere(draw, Rect(10, horizon + 8, 310, 236)) for _ in range(draw.count(4, 10))]
    for x, y in sorted(spots, key=lambda spot: spot[1]):
        height = rng.randint(28, 48)
        picture.fill(Rect(x - 2, y - 9, x + 3, y), (96, 62, 36))
        picture.polygon(
            [(x - 12, y - 8), (x + 12, y - 8), (x, y - height)], hsl(rng.uniform(110, 170), 0.55, 0.24)
        )
    x, y = rng.randint(125, 195), horizon + rng.randint(16, 28)
    picture.fill(Rect(x - 22, y - 30, x + 22, y), hsl(rng.uniform(0, 60), 0.7, 0.9))
    picture.polygon([(x - 28, y - 30), (x + 28, y - 30), (x, y - 52)], dark(draw))
    picture.fill(Rect(x - 14, y - 19, x - 4, y), (96, 62, 36))
    picture.fill(Rect(x + 4, y - 22, x + 15, y - 11), hsl(sky, 0.6, 0.5))
    return picture


def with_emblem(draw: Draw, picture: Canvas) -> Canvas:
    """A large drawing, whose lines show where the parts of a cut picture meet."""
    center = moved((160, 120), draw.rng.randint(-30, 30), draw.rng.randint(-8, 8))
    picture.icon(center, draw.rng.choice(_EMBLEMS), 232, hsl(draw.rng.uniform(330, 380), 0.85, 0.45))
    return picture


def difference(one: Image.Image, other: Image.Image) -> float:
    """The mean over pixels and channels, from 0 to 255."""
    return math.fsum(ImageStat.Stat(ImageChops.difference(one, other).reduce(4)).mean) / 3
