"""Where a slide's shapes are and how they look, followed through the layout, the master and the theme.

Impress writes out on every shape and run what they inherit, so only the effect compares.
"""

import colorsys
from collections.abc import Iterable, Iterator
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE

from gui_gym.envs.desktop.files.looks import Color, Length, font_name
from gui_gym.envs.desktop.files.models import Box

EMU = 12_700  # in a point

_FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill")
_GAMMA = 2.3  # with which LibreOffice tints and shades
_BACKGROUNDS = 1000  # where the numbers of a theme's background fills begin
_ALIGNMENTS = {"ctr": "center", "r": "right", "just": "justify"}
_OFF = ("", "0", "false", "none")

_Run = tuple[str, list[Any], list[Any]]  # its text, its chain up to the master, and the defaults


class Looks:
    """For the slides of one layout. A chain is a list of elements, where the first with a setting decides."""

    def __init__(self, presentation: Any, layout: Any) -> None:
        self._layout, self._master = layout.element, layout.slide_master.element
        self._defaults = _at([presentation.element], "defaultTextStyle")
        theme = layout.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob
        self._theme = _at([etree.fromstring(theme, etree.XMLParser(resolve_entities=False))], "themeElements")

    def background(self, slide: Any) -> object:
        own = _at([slide, self._layout, self._master], "cSld/bg")[:1]
        return self._fill(_at(own, "bgPr"), _at(own, "bgRef")) or Color("FFFFFF")

    def box(self, shape: Any, text: str) -> Box:
        chain = [shape, *self._placeholders(shape)]
        properties, style = _at(chain, "spPr"), _at([shape], "style")
        frame = [*_at(properties, "xfrm"), *_at([shape], "xfrm"), *_at([shape], "grpSpPr/xfrm")][:1]
        sides = {"left": ("off", "x"), "top": ("off", "y"), "width": ("ext", "cx"), "height": ("ext", "cy")}
        place = {
            side: Length(int(_get(_at(frame, tag), name) or 0) / EMU) for side, (tag, name) in sides.items()
        }
        place["rotation"] = Length(int(_get(frame, "rot") or 0) / 60_000 % 360)
        look: dict[str, object] = {"fill": self._fill(properties, _at(style, "fillRef"))}
        look["line"] = self._fill(_at(properties, "ln"), _at(style, "lnRef"))
        return Box(_fixed_part(place, chain), {**look, **self._text(chain)}, text)

    def _placeholders(self, shape: Any) -> list[Any]:
        """Those of the layout and the master that it inherits from."""
        if not (own := _at([shape], "*/nvPr/ph")):
            return []
        on_layout, on_master = (
            _at([each], "cSld/spTree/*/*/nvPr/ph") for each in (self._layout, self._master)
        )
        found = [
            each
            for each in on_layout
            if each.get("idx", "0") == own[0].get("idx", "0") and _kind(each) == _kind(own[0])
        ][:1]
        found += [each for each in on_master if _kind(each) == _kind(own[0])][:1]
        return [each.getparent().getparent().getparent() for each in found]

    def emphasis(self, shape: Any) -> Iterator[tuple[str, list[str]]]:
        """Its text in runs, each with those of bold, italic and underline that it has."""
        for _, runs in self._paragraphs([shape, *self._placeholders(shape)]):
            for text, own, usual in runs:
                settings = {name: _get([*own, *usual], name[0]) for name in ("bold", "italic", "underline")}
                yield text, [name for name, setting in settings.items() if setting not in _OFF]
            yield "\n", []

    def _paragraphs(self, chain: list[Any]) -> Iterator[tuple[list[Any], list[_Run]]]:
        """Each one's chain, and its runs."""
        lists = _at(chain, "txBody/lstStyle")
        kinds = [_kind(each) for each in _at(chain[:1], "*/nvPr/ph")]
        defaults = _at([self._master], f"txStyles/{kinds[0]}Style") if kinds else self._defaults
        for paragraph in _at(chain[:1], "txBody/p"):
            own = _at([paragraph], "pPr")
            near, far = (_at(each, f"lvl{int(_get(own, 'lvl') or 0) + 1}pPr") for each in (lists, defaults))
            listed, usual = _at(near, "defRPr"), _at(far, "defRPr")
            runs = _at([paragraph], "r")
            yield (
                [*own, *near, *far],
                [(run.findtext("{*}t") or "", [*_at([run], "rPr"), *listed], usual) for run in runs],
            )

    def _text(self, chain: list[Any]) -> dict[str, list[Any]]:
        """Each look that some of its text has, whatever the text is."""
        found: dict[str, list[Any]] = {"size": [], "color": [], "font": [], "align": [], "level": []}
        styled = _at(chain[:1], "style/fontRef/*")
        for paragraph, runs in self._paragraphs(chain):
            for own, usual in ((own, usual) for text, own, usual in runs if text.strip()):
                found["size"].append(int(_get([*own, *usual], "sz") or 1800) / 100)
                found["color"].append(
                    self._color([*_at(own, "solidFill/*"), *styled, *_at(usual, "solidFill/*")])
                )
                found["font"].append(self._font(_get(_at([*own, *usual], "latin"), "typeface")))
                found["align"].append(_ALIGNMENTS.get(_get(paragraph, "algn"), "left"))
                found["level"].append(int(_get(paragraph[:1], "lvl") or 0))
        return {name: _distinct(settings) for name, settings in found.items()}

    def _font(self, name: str) -> str:
        if kind := {"+mj": "major", "+mn": "minor", "": "minor"}.get(name[:3]):
            name = _get(_at(self._theme, f"fontScheme/{kind}Font/latin"), "typeface")
        return font_name(name)

    def _fill(self, chain: list[Any], references: list[Any]) -> object:
        """A color, the kind of another fill, or nothing. A reference picks one of the theme's fills."""
        fills = [each for each in _at(chain, "*") if _tag(each) in _FILLS]
        if not fills and (number := int(_get(references, "idx") or 0)):
            kind = "ln" if _tag(references[0]) == "lnRef" else "bgFill" if number > _BACKGROUNDS else "fill"
            chosen = _at(self._theme, f"fmtScheme/{kind}StyleLst/*")[number % _BACKGROUNDS - 1 :][:1]
            fills = [each for each in (*chosen, *_at(chosen, "*")) if _tag(each) in _FILLS]
        if not fills or _tag(fills[0]) == "noFill":
            return ""
        if _tag(fills[0]) != "solidFill":
            return _tag(fills[0]).removesuffix("Fill")
        return self._color(_at(fills[:1], "*"), _at(references, "*"))

    def _color(self, colors: list[Any], given: Iterable[Any] = ()) -> Color:
        """The first of them. A theme's fill leaves its color open, to be `given`."""
        if not colors:
            return Color("000000")
        name = colors[0].get("lastClr") or colors[0].get("val", "")
        if name == "phClr":
            name = self._color(list(given))
        elif _tag(colors[0]) == "schemeClr":
            slot = _get(_at([self._master], "clrMap"), name) or name
            named = _at([each for each in _at(self._theme, "clrScheme/*") if _tag(each) == slot], "*")
            name = _get(named, "lastClr") or _get(named, "val")
        try:
            red, green, blue = bytes.fromhex({"white": "FFFFFF"}.get(str(name), name))
        except ValueError:  # one of the rare ways to name a color
            red = green = blue = 0
        channels = [red / 255, green / 255, blue / 255]
        for change in colors[0]:
            channels = _changed(channels, _tag(change), int(change.get("val", 0)) / 100_000)
        return Color(bytes(round(255 * each) for each in channels).hex().upper())


def _fixed_part(place: dict[str, Length], chain: list[Any]) -> dict[str, Length]:
    """Impress measures a box that fits its text anew, and a table's rows too."""
    bodies = _at(chain, "txBody/bodyPr")
    fits = [_tag(each) for each in _at(bodies, "*") if _tag(each).lower().endswith("autofit")]
    loose = ["height"] if _at(chain[:1], "graphic/graphicData/tbl") else []
    if fits[:1] == ["spAutoFit"]:
        loose = ["height", *["top"] * (_get(bodies, "anchor") not in ("", "t"))]
        loose += ["left", "width"] * (_get(bodies, "wrap") == "none")
    return {side: length for side, length in place.items() if side not in loose}


def _changed(channels: list[float], kind: str, amount: float) -> list[float]:
    if kind in ("tint", "shade"):
        linear = (each**_GAMMA * amount + (kind == "tint") * (1 - amount) for each in channels)
        return [_clamped(each) ** (1 / _GAMMA) for each in linear]
    hue, light, saturation = colorsys.rgb_to_hls(*channels)
    light = {"lumMod": light * amount, "lumOff": light + amount}.get(kind, light)
    saturation *= amount if kind == "satMod" else 1
    return list(map(_clamped, colorsys.hls_to_rgb(hue, _clamped(light), _clamped(saturation))))


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)


def _distinct(settings: list[Any]) -> list[Any]:
    return sorted({str(each): each for each in settings}.values())


def _kind(placeholder: Any) -> str:
    role = placeholder.get("type", "body")
    return (
        "title" if role in ("title", "ctrTitle") else "other" if role in ("dt", "ftr", "sldNum") else "body"
    )


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _get(chain: list[Any], name: str) -> str:
    return next((str(each.get(name)) for each in chain if name in each.attrib), "")


def _at(elements: list[Any], path: str) -> list[Any]:
    """A path without namespaces."""
    steps = "/".join(f"{{*}}{step}" for step in path.split("/"))
    return [found for element in elements for found in element.iterfind(steps)]
