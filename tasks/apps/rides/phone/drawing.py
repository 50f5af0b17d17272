"""The city as SVG. Its colours are in `app.css`, so that they follow the theme."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from random import Random

from markupsafe import Markup

from gui_gym.tasks.apps.rides.city import COLUMNS, ROWS, City, Corner

_AROUND_A_ROUTE = 90
_FAR_TYPE, _NEAR_TYPE = 25, 12  # the size of the roads' names


def _path(kind: str, outline: str) -> str:
    return f'<path class="{kind}" d="{outline}"/>'


def _through(city: City, corners: Iterable[Corner]) -> str:
    return "M" + "L".join("{} {}".format(*city.point(corner)) for corner in corners)


def _blocks(city: City) -> Iterator[str]:
    rng, houses, parks = Random(str(city.xs)), [], []
    for column, row in product(range(COLUMNS - 1), range(ROWS - 1)):
        (left, top), (right, bottom) = city.point((column, row)), city.point((column + 1, row + 1))
        if (column, row) in city.parks:
            parks.append(f"M{left} {top}H{right}V{bottom}H{left}z")
        elif column != city.river:
            x, y = rng.randint(left + 40, right - 40), rng.randint(top + 40, bottom - 40)
            houses.append(f"M{left + 15} {top + 15}H{x}V{bottom - 15}H{left + 15}z")
            houses.append(f"M{x + 7} {top + 15}H{right - 15}V{y}H{x + 7}z")
    yield _path("houses", "".join(houses)) + _path("park", "".join(parks))


def _roads(city: City) -> Iterator[str]:
    (width, height), west, east = city.size, city.xs[city.river], city.xs[city.river + 1]
    yield _path("river", f"M{(west + east) // 2} -60q22 80 0 160" + "t0 160" * (height // 160 + 1))
    streets = (
        f"M0 {y}H{width}" if row in city.bridges else f"M0 {y}H{west}M{east} {y}H{width}"
        for row, y in enumerate(city.ys)
    )
    outline = "".join([*(f"M{x} 0V{height}" for x in city.xs), *streets])
    yield _path("kerb", outline) + _path("road", outline)
    yield _path(
        "rails",
        "".join(
            f"M{west + 16} {city.ys[row] + side}H{east - 16}" for row in city.bridges for side in (-11, 11)
        ),
    )
    yield _path("jam", "".join(_through(city, jam) for jam in city.jams))
    yield _path("metro", "".join(_through(city, line) for line in city.metro))
    yield _path("stations", "".join(f"{_through(city, [stop])}h0" for line in city.metro for stop in line))


@lru_cache(maxsize=16)
def _ground(city: City) -> Markup:
    return Markup("".join([*_blocks(city), *_roads(city)]))


@lru_cache(maxsize=16)
def _names(city: City, is_far: bool) -> Markup:
    """From afar a road is named twice in large type, and from near more often. No two names cross."""
    columns = (0, COLUMNS - 2) if is_far else range(1 - city.river % 2, COLUMNS - 1, 2)
    rows = (2, ROWS - 4) if is_far else range(0, ROWS - 1, 2)
    xs = [(city.xs[column] + city.xs[column + 1]) // 2 for column in columns]
    ys = [(city.ys[row] + city.ys[row + 1]) // 2 for row in rows]
    across = Markup('<text x="{}" y="{}">{}</text>')
    down = Markup('<text transform="translate({} {})rotate(-90)">{}</text>')
    names = [across.format(x, y, name) for x in xs for y, name in zip(city.ys, city.streets, strict=True)]
    names += [down.format(x, y, name) for y in ys for x, name in zip(city.xs, city.avenues, strict=True)]
    return Markup('<g class="names" font-size="{}">{}</g>').format(
        _FAR_TYPE if is_far else _NEAR_TYPE, Markup("").join(names)
    )


def _route(city: City, path: tuple[Corner, ...]) -> Markup:
    end = '<g class="end" transform="translate({} {})"><circle r="24"/><text>{}</text></g>'
    ends = (end.format(*city.point(corner), letter) for corner, letter in ((path[0], "A"), (path[-1], "B")))
    return Markup(_path("way", _through(city, path)) + "".join(ends))


def draw(city: City, is_far: bool = True, path: tuple[Corner, ...] = (), is_cropped: bool = False) -> Markup:
    """The whole map, with a route along `path` if there is one. It may be cropped to that route."""
    left, top, (right, bottom) = 0, 0, city.size
    if is_cropped:
        xs, ys = zip(*map(city.point, path), strict=True)
        left, top = min(xs) - _AROUND_A_ROUTE, min(ys) - _AROUND_A_ROUTE
        right, bottom = max(xs) + _AROUND_A_ROUTE, max(ys) + _AROUND_A_ROUTE
    layers = (
        _ground(city) + ("" if is_cropped else _names(city, is_far)) + (_route(city, path) if path else "")
    )
    frame = Markup('<div class="ground" inert aria-hidden="true"><svg viewBox="{} {} {} {}">{}</svg></div>')
    return frame.format(left, top, right - left, bottom - top, layers)
