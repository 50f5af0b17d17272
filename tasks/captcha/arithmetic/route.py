"""Find the cheapest way through a network."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import between
from gui_gym.tasks.captcha.art import GRAY, backdrop
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice
from gui_gym.tasks.captcha.props import ends

_TOTALS = range(15, 55)


def puzzle(draw: Draw) -> Typed:
    rng, grid, total = draw.rng, Lattice(draw.count(3, 4), 3), draw.rng.choice(_TOTALS)
    start, goal = rng.choice([(0, grid.size - 1), (grid.size - grid.columns, grid.columns - 1)])
    dearest = round(2.4 * total / (grid.columns + 1))
    for _each in range(300):  # the total is drawn first, so that every one is as likely
        costs = {road: rng.randint(1, dearest) for road in grid.edges}
        if cheapest(costs, start)[goal] == total:
            break
    else:
        draw.require(False)
    picture, stops = backdrop(draw), [cell.center for cell in BOARD.grown(12).cells(grid.columns, grid.rows)]
    picture.lines([[stops[one], stops[other]] for one, other in costs], GRAY, 4)
    for (one, other), cost in costs.items():
        picture.disc(middle := between(stops[one], stops[other]), 12, WHITE)
        picture.text(middle, cost, 16)
    for stop in stops:
        picture.disc(stop, 6, INK)
    ends(picture, [stops[start], stops[goal]])
    return Typed(picture, str(total), len(_TOTALS))


def cheapest(costs: dict[tuple[int, int], int], start: int) -> dict[int, int]:
    """What it costs to reach each stop."""
    reached, roads = {start: 0}, costs | {(b, a): cost for (a, b), cost in costs.items()}
    while onward := [
        (reached[a] + cost, b) for (a, b), cost in roads.items() if a in reached and b not in reached
    ]:
        cost, stop = min(onward)
        reached[stop] = cost
    return reached


TASK = captcha(
    puzzle,
    _("Each road costs its number. Type the least that it costs to get from the green dot to the flag."),
    rating="hard",
    split="test",
)
