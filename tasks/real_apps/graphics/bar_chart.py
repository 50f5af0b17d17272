"""Bring a drawn bar chart up to date from a spreadsheet."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Moves
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.looks import Length
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import CALC, FILES, shuffled
from gui_gym.tasks.desktop.goods import products, table
from gui_gym.tasks.desktop.moves import open_file, save_and_finish
from gui_gym.tasks.real_apps.artwork.authoring import INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.markup import COLORS, GRAY, block, document, label, layer
from gui_gym.tasks.real_apps.inkscape import moves
from gui_gym.tasks.real_apps.inkscape.checks import before, moved_parts, now

_CHART, _BOOK, _PAGE, _AXIS = "Documents/Sales chart.svg", "Documents/Units sold.xlsx", (760, 440), 390


def chart_and_figures(home: Home, rng: Random, t: Locale) -> None:
    goods, quarter = shuffled(rng, products(t)[:8]), rng.randint(1, 4)
    sold = {name: rng.sample(range(60, 300, 3), 4) for name in goods}
    home.write(
        _BOOK,
        Workbook.of({"2025": table("Product|Q1|Q2|Q3|Q4", [[name, *sold[name]] for name in sorted(goods)])}),
    )
    stale, color = sorted(rng.sample(range(5), 2)), rng.choice(COLORS)
    grid = [label("title", f"Units sold in Q{quarter} 2025", 70, 46, 24, bold=True)]
    for units in range(0, 301, 100):
        grid.append(block(f"line{units}", "#c9ced6" if units else GRAY, 70, _AXIS - units, 660, 1))
        grid.append(label(f"tick{units}", str(units), 60, _AXIS - units + 5, 13, GRAY, anchor="end"))
    bars = []
    for index, name in enumerate(goods[:5]):
        height = sold[name][(quarter - 1 - (index in stale)) % 4]  # a stale one has the quarter before
        bars.append(block(f"bar{index}", color, 100 + 130 * index, _AXIS - height, 80, height))
        grid.append(label(f"name{index}", name, 140 + 130 * index, _AXIS + 26, 15, anchor="middle"))
    home.write(_CHART, document(_PAGE, layer("Grid", *grid, is_locked=True), layer("Bars", *bars)))
    home.facts["stale"] = {f"bar{index}": (goods[index], sold[goods[index]][quarter - 1]) for index in stale}


def the_stale_bars(state: Home) -> Params:
    stale = state.facts["stale"]
    (first, second), heights = zip(*stale.values(), strict=True)
    return {
        **{"path": _CHART, "book": _BOOK, "first": first, "second": second, "parts": list(stale)},
        **{"heights": heights, "boxes": [state.drawing(_CHART)[key].box for key in stale]},
    }


def _is_right(name: str, index: int) -> Callable[[Evidence], bool]:
    def check(e: Evidence) -> bool:
        key, height = e.params["parts"][index], e.params["heights"][index]
        place = {**before(e)[key].place, "top": Length(_AXIS - height), "height": Length(height)}
        return now(e)[key] == replace(before(e)[key], place=place)

    check.__name__ = name
    return check


def solve(screen: DesktopScreen, heights: tuple[int, ...], boxes: list[Box]) -> Moves:
    yield from open_file(screen, _BOOK)
    yield from open_file(screen, _CHART)
    for height, box in zip(heights, boxes, strict=True):
        yield from moves.click(screen, _PAGE, moves.middle(box))
        yield from moves.set_field(screen, "H", height)
        yield from moves.set_field(screen, "Y", _AXIS - height)
    yield from save_and_finish()


TASKS = [
    graphics_task(
        "graphics/bar-chart",
        'In {path}, the bars for "{first}" and "{second}" show the wrong quarter. Correct their heights from '
        "{book}, at one px for each unit sold. They must keep their width and place, standing on the axis. "
        "Save the chart.",
        files=[chart_and_figures],
        needs=[FILES, CALC, INKSCAPE],
        params=the_stale_bars,
        checkpoints=[_is_right("first_bar_is_right", 0), _is_right("second_bar_is_right", 1)],
        allowed_side_effects=[moved_parts],
        oracle=solve,
        max_steps=50,
        tags=["hard", "cross-app"],
    )
]
