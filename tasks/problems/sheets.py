"""A problem's specimens, laid out with their labels on sheets of paper."""

from collections.abc import Iterator

from gui_gym.tasks.apps.files.shapes import fill, words
from gui_gym.tasks.apps.files.state import Photo
from gui_gym.tasks.problems.problem import Polygon, Problem

# A label, the middle of its line, and polygons with their colours. All is in pixels.
Placed = tuple[str, tuple[float, float], list[tuple[str, Polygon]]]

_CELL, _RADIUS, _BODY, _MARK = (100, 106), 43, "#c08a5a", "#2b1a10"


def laid_out(problem: Problem, columns: int, rows: int) -> Iterator[list[Placed]]:
    specimens = problem.specimens()
    for first in range(0, len(specimens), columns * rows):
        sheet: list[Placed] = []
        for place, (label, polygons) in enumerate(specimens[first : first + columns * rows]):
            x, top = _CELL[0] * (place % columns + 0.5), _CELL[1] * (place // columns) + 4
            shapes = [
                (_MARK if n else _BODY, [(x + _RADIUS * a, top + _RADIUS * (1 + b)) for a, b in corners])
                for n, corners in enumerate(polygons)
            ]
            sheet.append((label, (x, top + 2 * _RADIUS + 8), shapes))
        yield sheet


def photos(problem: Problem) -> list[Photo]:
    def parts(sheet: list[Placed]) -> Iterator[str]:
        for label, (x, y), shapes in sheet:
            yield words(label, round(x), round(y) + 4, 12, _CELL[0], anchor="middle")
            for colour, corners in shapes:
                yield fill(colour, "M" + " ".join(f"{a:.1f} {b:.1f}" for a, b in corners))

    return [Photo("sheet", lines=("".join(parts(sheet)),)) for sheet in laid_out(problem, 4, 6)]
