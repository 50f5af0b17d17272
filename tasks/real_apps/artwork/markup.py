"""The SVG that drawings are made of. One unit is one pixel."""

import itertools
import re
from dataclasses import dataclass
from random import Random

from markupsafe import escape

from gui_gym.envs.desktop.files.drawings import Drawing
from gui_gym.envs.desktop.files.home import parsed
from gui_gym.envs.shared.apps.views import icon

INK, GRAY, WHITE = "#1f2933", "#66727f", "#ffffff"
COLORS = ("#d1403f", "#e07b12", "#2e8b57", "#0f8b9d", "#3559c7", "#7d45b5", "#c2387a")

_ICONS = {
    **{"bicycle": "bike", "umbrella": "umbrella", "anchor": "anchor", "camera": "camera", "leaf": "leaf"},
    **{"truck": "truck", "coffee cup": "coffee", "scissors": "scissors", "bell": "bell", "house": "house"},
}
# Each fills a square of 100.
_GROUNDS = (
    'circle cx="50" cy="50" r="50"',
    'rect width="100" height="100" rx="22"',
    'path d="M29 0H71L100 29V71L71 100H29L0 71V29z"',
)
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<!-- For Inkscape (http://www.inkscape.org/) -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" version="1.1" inkscape:version="1.2"
 width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<sodipodi:namedview pagecolor="#ffffff" inkscape:pageopacity="0" inkscape:document-units="px"
 inkscape:zoom="1" inkscape:cx="{x}" inkscape:cy="{y}" inkscape:current-layer="{current}"/>
{body}
</svg>
"""


@dataclass(frozen=True)
class Badge:
    """A logo: a white sign, such as a bicycle, on a colored ground."""

    sign: str
    color: str
    ground: int

    @property
    def id(self) -> str:
        return self.sign.replace(" ", "-")

    def at(self, left: float, top: float, size: float) -> str:
        strokes = re.sub(r"</?svg[^>]*>", "", str(icon(_ICONS[self.sign])))
        pen = f'fill="none" stroke="{WHITE}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
        return (
            f'<g id="{self.id}" transform="translate({left} {top}) scale({size / 100})">'
            f'<{_GROUNDS[self.ground]} id="{self.id}-ground" fill="{self.color}"/>'
            f'<g transform="translate(20 20) scale(2.5)" {pen}>{strokes}</g></g>'
        )


def badges(rng: Random, count: int) -> list[Badge]:
    pairs = zip(rng.sample(list(_ICONS), count), rng.sample(COLORS, count), strict=True)
    return [Badge(sign, color, rng.randrange(len(_GROUNDS))) for sign, color in pairs]


def document(size: tuple[int, int], *layers: str) -> bytes:
    """It opens at 100%, with its middle in the window's and its last layer current."""
    numbers, body = itertools.count(1), "\n".join(layers)
    current = ["", *re.findall(r'<g id="(layer-[^"]*)"', body)][-1]
    # Inkscape would give an id to each element that has none, and shapes are known by theirs.
    body = re.sub(r"<(\w+)(?![^>]* id=)", lambda tag: f'{tag[0]} id="{tag[1]}{next(numbers)}"', body)
    width, height = size
    values = {"x": width / 2, "y": height / 2, "current": current, "body": body}
    return _DOCUMENT.format(width=width, height=height, **values).encode()


def drawing(size: tuple[int, int], body: str) -> Drawing:
    content: Drawing = parsed("drawing.svg", document(size, body)).content
    return content


def layer(name: str, *parts: str, is_locked: bool = False) -> str:
    own = f'inkscape:groupmode="layer" inkscape:label="{name}"' + ' sodipodi:insensitive="true"' * is_locked
    return "\n".join([f'<g id="layer-{name.lower()}" {own}>', *parts, "</g>"])


def block(key: str, color: str, left: float, top: float, width: float, height: float) -> str:
    return f'<rect id="{key}" style="fill:{color}" x="{left}" y="{top}" width="{width}" height="{height}"/>'


def label(
    key: str,
    text: str,
    x: float,
    y: float,
    size: int,
    color: str = INK,
    *,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    style = f"font-family:'DejaVu Sans';font-size:{size}px;fill:{color};text-anchor:{anchor}"
    line = f'<tspan sodipodi:role="line" x="{x}" y="{y}">{escape(text)}</tspan>'
    weight = ";font-weight:bold" * bold
    return f'<text id="{key}" xml:space="preserve" style="{style}{weight}" x="{x}" y="{y}">{line}</text>'
