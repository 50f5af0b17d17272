"""Drawings: the shapes of an SVG file, each with the place and look that it ends up with."""

import hashlib
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from lxml import etree
from PIL import ImageColor

from gui_gym.envs.desktop.files import svg_geometry
from gui_gym.envs.desktop.files.drawings import Drawing, Shape
from gui_gym.envs.desktop.files.looks import Color, Length
from gui_gym.envs.desktop.files.svg_geometry import length

MAX_ELEMENTS = 2000  # a clone counts as all that it shows
MAX_DEPTH = 40
MAX_CHARACTERS = 500_000  # of paths, styles and texts

_INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
_CONTAINERS = ("g", "a", "switch", "svg")
_TEXTS = ("text", "flowRoot")
_EFFECTS = ("clip-path", "mask", "filter", "mix-blend-mode")
_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")
_INHERITED = {
    **{"fill": "black", "fill-opacity": "1", "color": "black", "visibility": "visible"},
    **{"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": "none"},
    **{"font-family": "sans-serif", "font-weight": "normal", "font-style": "normal", "text-anchor": "start"},
    **{"letter-spacing": "normal", "text-decoration": "none", **dict.fromkeys(_MARKERS, "none")},
}
_WEIGHTS = {"400": "normal", "700": "bold"}
_LETTER_WIDTH, _LINE_HEIGHT = 0.65, 1.25  # in ems, for a text's box
_ANCHORS = {"middle": 0.5, "end": 1}


@dataclass(frozen=True)
class _Context:
    """What an element has from those around it. `prefix` tells a clone's shapes from the original's."""

    matrix: Any
    style: Mapping[str, str] = field(default_factory=lambda: _INHERITED)
    font_size: float = 12
    opacity: float = 1
    effects: frozenset[str] = frozenset()
    is_hidden: bool = False
    layer: str = ""
    groups: tuple[str, ...] = ()
    prefix: str = ""

    @property
    def scale(self) -> float:
        a, b, c, d, _, _ = self.matrix
        return math.sqrt(abs(a * d - b * c))


def read(data: bytes) -> Drawing:
    """Raises past a limit, and for a file that declares entities."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data, parser)
    declared = root.getroottree().docinfo.internalDTD
    if _kind(root) != "svg" or (declared is not None and declared.entities()):
        raise ValueError("It is no SVG, or declares entities.")
    width, height, matrix = svg_geometry.viewport(root)
    shapes: dict[str, Shape] = {}
    with np.errstate(all="raise", under="ignore"):
        for key, shape in _Reader(root).shapes(root, _Context(matrix)):
            shapes[f"{key}#{len(shapes)}" if key in shapes else key] = shape
    styles = "".join(sheet.text or "" for sheet in root.iter("{*}style")).strip()
    return Drawing(shapes, tuple(shapes), {"width": Length(width), "height": Length(height)}, styles)


class _Reader:
    def __init__(self, root: Any) -> None:
        self._by_id = {element.get("id"): element for element in root.iter() if element.get("id")}
        self._elements = self._characters = 0
        self._gradients: dict[str, object] = {}

    def shapes(self, element: Any, outer: _Context) -> Iterator[tuple[str, Shape]]:
        kind, context = _kind(element), self._inside(element, outer)
        key = outer.prefix + element.get("id", kind)
        if kind in _CONTAINERS or kind == "use" or (kind == "symbol" and outer.prefix):
            context, children = replace(context, groups=(*context.groups, key)), list(element)
            if kind == "use":
                moved = context.matrix.translate(length(element.get("x")), length(element.get("y")))
                context = replace(context, matrix=moved, prefix=f"{key}/")
                children = [each for each in [self._target(element)] if each is not None]
            for child in children:
                yield from self.shapes(child, context)
        elif shape := self._text(element, context) if kind in _TEXTS else self._figure(element, context):
            is_hidden = context.is_hidden or context.style["visibility"] != "visible"
            label = element.get(f"{_INKSCAPE}label", "")
            yield (
                key,
                replace(shape, label=label, layer=context.layer, is_hidden=is_hidden, groups=context.groups),
            )

    def _inside(self, element: Any, outer: _Context) -> _Context:
        self._elements += 1
        self._spend(element.get("style", ""), element.get("transform", ""), element.text, element.tail)
        if self._elements > MAX_ELEMENTS or len(outer.groups) > MAX_DEPTH:
            raise ValueError(f"A drawing has at most {MAX_ELEMENTS} elements, {MAX_DEPTH} deep.")
        own = _declared(element)
        is_layer = element.get(f"{_INKSCAPE}groupmode") == "layer"
        return replace(
            outer,
            matrix=outer.matrix.transform(svg_geometry.transform_of(element.get("transform", ""))),
            style={name: own.get(name, setting) for name, setting in outer.style.items()},
            font_size=length(own.get("font-size"), outer.font_size, outer.font_size),
            opacity=outer.opacity * _share(own.get("opacity")),
            effects=outer.effects
            | {name for name in _EFFECTS if own.get(name, "none") not in ("none", "normal")},
            is_hidden=outer.is_hidden or own.get("display") == "none",
            layer=element.get(f"{_INKSCAPE}label", "") if is_layer else outer.layer,
        )

    def _spend(self, *texts: str | None) -> None:
        self._characters += sum(len(text or "") for text in texts)
        if self._characters > MAX_CHARACTERS:
            raise ValueError(f"A drawing has at most {MAX_CHARACTERS} characters of paths, styles and texts.")

    def _figure(self, element: Any, context: _Context) -> Shape | None:
        self._spend(data := svg_geometry.path_data(_kind(element), element))
        if not (outlines := svg_geometry.outlines(data, context.matrix)):
            return None
        left, top, right, bottom = box = svg_geometry.bounds(outlines)
        place = {"left": left, "top": top, "width": right - left, "height": bottom - top}
        look = self._look(context)
        if _kind(element) == "image":
            look["image"] = hashlib.sha256("".join(_link(element).split()).encode()).hexdigest()
        sides = {name: Length(side) for name, side in place.items()}
        return Shape(sides, svg_geometry.form(outlines, box), look, box=box, outlines=outlines)

    def _text(self, element: Any, context: _Context) -> Shape | None:
        runs = list(self._runs(element, context))
        if not (written := [(span, inner) for text, span, inner in runs if text.strip()]):
            return None
        lines = [" ".join(line.split()) for line in "".join(text for text, _, _ in runs).strip().split("\n")]
        span, first = written[0]
        x, y = (length(_nearest(span, name)) for name in "xy")
        looks = [self._look(inner) | _font(inner) for _, inner in written]
        # A setting that differs between its letters is listed for each run.
        look = {
            name: setting
            if all(each.get(name) == setting for each in looks)
            else [each.get(name) for each in looks]
            for name, setting in {name: setting for each in looks for name, setting in each.items()}.items()
        }
        width = max(map(len, lines)) * first.font_size * _LETTER_WIDTH
        left = x - width * _ANCHORS.get(first.style["text-anchor"], 0)
        rows = y - first.font_size, y + (len(lines) * _LINE_HEIGHT - 1) * first.font_size
        corners = [context.matrix.transformPoint((a, b)) for a in (left, left + width) for b in rows]
        return Shape(
            dict(zip("xy", map(Length, context.matrix.transformPoint((x, y))), strict=True)),
            tuple(Length(100 * each / (context.scale or 1)) for each in context.matrix[:4]),
            look,
            "\n".join(lines),
            box=svg_geometry.bounds([corners]),
        )

    def _runs(self, element: Any, context: _Context) -> Iterator[tuple[str, Any, _Context]]:
        is_line = element.get(_ROLE) == "line" or "y" in element.attrib or _kind(element) == "flowPara"
        yield "\n" * is_line + (element.text or "").replace("\n", " "), element, context
        for child in element:
            inner = self._inside(child, replace(context, groups=(*context.groups, "")))
            if _kind(child) not in ("title", "desc") and not (inner.is_hidden and not context.is_hidden):
                yield from self._runs(child, inner)
            yield (child.tail or "").replace("\n", " "), element, context

    def _look(self, context: _Context) -> dict[str, object]:
        """Without what does not show, such as the width of no stroke. Opacity is in percent."""
        style = context.style
        look: dict[str, object] = dict.fromkeys(sorted(context.effects), True)
        look |= {name: True for name in _MARKERS if style[name] != "none"}
        for part in (part for part in ("fill", "stroke") if style[part] != "none"):
            look[part], alpha = self._paint(style["color"] if style[part] == "currentColor" else style[part])
            look[f"{part}-opacity"] = Length(100 * alpha * context.opacity * _share(style[f"{part}-opacity"]))
        if "stroke" in look:
            look["stroke-width"] = Length(length(style["stroke-width"]) * context.scale)
            look["is_dashed"] = style["stroke-dasharray"] != "none"
        return look

    def _paint(self, text: str) -> tuple[object, float]:
        """A color, or a gradient's kind and stops, and its opacity."""
        if not (link := re.match(r"url\(['\"]?#([^'\")]*)", text)):
            return _color(text)
        if link[1] not in self._gradients:
            self._gradients[link[1]] = self._gradient(self._by_id.get(link[1]))
        return self._gradients[link[1]], 1

    def _gradient(self, element: Any) -> object:
        """Inkscape keeps the stops in a second one, which the first links to. A swatch has one stop."""
        if element is None:
            return "missing"
        linked = self._target(element)
        stops = []
        for stop in (element if len(element) or linked is None else linked).iterchildren("{*}stop"):
            self._spend(etree.tostring(stop, encoding="unicode"))
            own = _declared(stop)
            color, alpha = _color(own.get("stop-color", "black"))
            opacity = Length(100 * alpha * _share(own.get("stop-opacity")))
            stops.append((Length(100 * _share(stop.get("offset", "0"))), color, opacity))
        return stops[0][1] if len(stops) == 1 and stops[0][2] == 100 else (_kind(element), *stops)

    def _target(self, element: Any) -> Any:
        return self._by_id.get(_link(element).removeprefix("#"))


def _font(context: _Context) -> dict[str, object]:
    style = context.style
    return {
        "font": style["font-family"].partition(",")[0].strip("'\" "),
        "size": Length(context.font_size * context.scale),
        "weight": _WEIGHTS.get(style["font-weight"], style["font-weight"]),
        "letter-spacing": Length(length(style["letter-spacing"], context.font_size) * context.scale),
        **{name: style[name] for name in ("font-style", "text-anchor", "text-decoration")},
    }


def _declared(element: Any) -> dict[str, str]:
    """Its style attribute wins over its presentation attributes."""
    pairs = (each.partition(":") for each in element.get("style", "").split(";"))
    found = {**element.attrib, **{name.strip(): setting for name, _, setting in pairs}}
    settings = {name: setting.replace("!important", "").strip() for name, setting in found.items()}
    return {name: setting for name, setting in settings.items() if setting not in ("", "inherit")}


def _color(text: str) -> tuple[object, float]:
    try:
        red, green, blue, *alpha = ImageColor.getrgb(text)
    except ValueError:  # one of the rare ways to name a color
        return text[:100], 1
    return Color(bytes(min(each, 255) for each in (red, green, blue)).hex().upper()), (*alpha, 255)[0] / 255


def _share(text: str | None) -> float:
    return min(max(length(text, 1, 1), 0), 1)


def _nearest(span: Any, name: str) -> str | None:
    """An attribute of a run of text, or of the text around it."""
    around = (span, *span.iterancestors("{*}tspan", "{*}text"))
    return next((str(each.get(name)) for each in around if name in each.attrib), None)


def _link(element: Any) -> str:
    return str(element.get("{http://www.w3.org/1999/xlink}href") or element.get("href", ""))


def _kind(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
