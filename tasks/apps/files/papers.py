"""Photos of things to read. The first line is a title, and a tab parts a line into two columns."""

from collections.abc import Callable, Sequence
from random import Random

from gui_gym.tasks.apps.files.shapes import backdrop, box, dots, fill, group, stroke, words

_DESKS = (("#9a7250", "#6f4d33"), ("#5f6b75", "#3d474f"), ("#b9a58a", "#8e7b62"))
_INKS = ("#1f4fa8", "#a82a3c", "#19735a", "#6a3fa0")


def _rows(
    lines: Sequence[str], left: int, right: int, top: int, step: int, size: int, colour: str = "#222"
) -> str:
    parts, room = [], right - left
    for number, line in enumerate(lines):
        label, _, value = line.partition("\t")
        y = top + number * step
        parts.append(words(label, left, y, size, room * 2 // 5 if value else room, colour))
        if value:
            parts.append(words(value, right, y, size, room * 3 // 5, colour, "end", 500))
    return "".join(parts)


def _tilted(rng: Random, width: int, height: int, *parts: str) -> str:
    desk = backdrop(*rng.choice(_DESKS), width, height)
    return desk + group(f"rotate({rng.randint(-3, 3)} {width // 2} {height // 2})", *parts)


def _barcode(rng: Random, x: int, y: int) -> str:
    return fill("#222", "".join(f"M{x + 6 * n} {y}h{rng.randint(1, 4)}v26H{x + 6 * n}z" for n in range(22)))


def _receipt(rng: Random, lines: Sequence[str]) -> str:
    """The shop, the date, any items, and the total."""
    end = 136 + 24 * len(lines[2:-1])
    return _tilted(
        rng,
        300,
        400,
        fill("#fbfaf5", "M40 30H260V372" + "l-10 8l-10 -8" * 11 + "z"),
        words(lines[0], 150, 78, 20, 200, anchor="middle", weight=700),
        words(lines[1], 150, 102, 14, 200, anchor="middle"),
        stroke("#999", 1, f"M56 115H244M56 {end - 10}H244"),
        _rows(lines[2:-1], 56, 244, 138, 24, 14),
        _rows(lines[-1:], 56, 244, end + 16, 0, 19, "#000"),
        _barcode(rng, 85, 322),
    )


def _ticket(rng: Random, lines: Sequence[str]) -> str:
    return _tilted(
        rng,
        400,
        300,
        box("#fffaf0", 40, 40, 320, 220, 10),
        box(rng.choice(_INKS), 40, 40, 320, 50, 10),
        words(lines[0], 200, 73, 22, 290, "#fff", "middle", 700),
        _rows(lines[1:], 62, 338, 118, 27, 16),
        _barcode(rng, 135, 222),
    )


def _card(rng: Random, lines: Sequence[str]) -> str:
    """A business card, or the label on a device."""
    ink = rng.choice(_INKS)
    card = box("#fff", 45, 60, 310, 180, 8) + box(ink, 45, 60, 10, 180)
    title = words(lines[0], 72, 104, 24, 265, ink, weight=700)
    return _tilted(rng, 400, 300, card, title, _rows(lines[1:], 72, 338, 142, 28, 16))


def _whiteboard(rng: Random, lines: Sequence[str]) -> str:
    ink = rng.choice(_INKS)
    board = (
        backdrop("#d9d4c8", "#b9b3a5")
        + box("#9aa0a6", 22, 18, 356, 258, 6)
        + box("#fcfdfd", 29, 25, 342, 244)
    )
    pens = stroke(ink, 7, "M250 272h36") + stroke("#222", 7, "M300 272h36") + dots("#e5484d", 14, [(350, 45)])
    title = words(lines[0], 62, 68, 26, 270, ink, weight=700) + stroke(ink, 2, "M60 79q80 -6 170 0")
    return board + pens + group("rotate(-2 200 150) skewX(-6)", title, _rows(lines[1:], 76, 350, 116, 36, 20))


def _screenshot(rng: Random, lines: Sequence[str]) -> str:
    ink = rng.choice(_INKS)
    cards = "".join(box("#fff", 14, 232 + 58 * number, 272, 48, 12) for number in range(len(lines) - 1))
    header = box(ink, 0, 0, 300, 216) + stroke("#fff", 5, "M18 16h26M246 16h8M264 16h18")
    title = words(lines[0], 22, 192, 28, 256, "#fff", weight=500)
    page = box("#eef0f5", 0, 0, 300, 600) + stroke("#555", 4, "M110 588h80")
    return page + header + title + cards + _rows(lines[1:], 28, 272, 262, 58, 16)


def _sheet(rng: Random, lines: Sequence[str]) -> str:
    """A page that a task draws itself, such as a chart. Its lines are elements from `shapes`."""
    return box("#fff", 0, 0, 400, 640) + "".join(lines)


# Each with its width and height.
PAPERS: dict[str, tuple[Callable[[Random, Sequence[str]], str], int, int]] = {
    "receipt": (_receipt, 300, 400),
    "ticket": (_ticket, 400, 300),
    "card": (_card, 400, 300),
    "whiteboard": (_whiteboard, 400, 300),
    "screenshot": (_screenshot, 300, 600),
    "sheet": (_sheet, 400, 640),
}
