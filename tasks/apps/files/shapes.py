"""The SVG elements that photos are made of."""

from collections.abc import Iterable

from markupsafe import escape


def fill(colour: str, outline: str) -> str:
    return f'<path fill="{colour}" d="{outline}"/>'


def stroke(colour: str, width: float, course: str) -> str:
    return f'<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" d="{course}"/>'


def box(colour: str, x: int, y: int, width: int, height: int, radius: int = 0) -> str:
    return f'<rect fill="{colour}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>'


def oval(colour: str, x: int, y: int, across: int, down: int = 0) -> str:
    return f'<ellipse fill="{colour}" cx="{x}" cy="{y}" rx="{across}" ry="{down or across}"/>'


def dots(colour: str, size: float, points: Iterable[tuple[int, int]]) -> str:
    """Many discs in one element."""
    return stroke(colour, size, "".join(f"M{x} {y}h0" for x, y in points))


def backdrop(top: str, bottom: str, width: int = 400, height: int = 300) -> str:
    # Ids are shared by the whole page, so the same id must always mean the same gradient.
    name = f"fade{top[1:]}{bottom[1:]}"
    stops = f'<stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
    gradient = f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'
    return gradient + box(f"url(#{name})", 0, 0, width, height)


def group(transform: str, *parts: str) -> str:
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def words(
    text: str,
    x: int,
    y: int,
    size: int,
    room: int,
    colour: str = "#222",
    anchor: str = "start",
    weight: int = 400,
) -> str:
    """Text that shrinks to fit `room`."""
    ems = sum(0.58 if letter < "\u2e80" else 1 for letter in text)
    style = f'font-size="{min(size, room / max(ems, 1)):.1f}" font-weight="{weight}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" fill="{colour}" {style}>{escape(text)}</text>'
