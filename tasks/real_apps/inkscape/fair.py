"""The floor plans of a trade fair."""

import re
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, impossible_twin
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import FILES, shuffled
from gui_gym.tasks.desktop.checks import answer_is_number
from gui_gym.tasks.desktop.moves import listed, name_of, save_and_finish
from gui_gym.tasks.real_apps.artwork.authoring import INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.markup import GRAY, block, document, label, layer
from gui_gym.tasks.real_apps.inkscape import moves
from gui_gym.tasks.real_apps.inkscape.checks import before, now

_FOLDER, _PAGE, _METER = "Documents/Trade fair", (800, 440), 20
_STATES = ("Paid", "Reserved", "Sponsor")
_SHADES = ("#a8d8b0", "#f6d58e", "#a9c9ee", "#e5b8dc", "#f3b3a1")
_FAMILIES = "Alder Bluefin Copper Dune Foxglove Granite Heron Juniper Kestrel Linden Maple Nettle"
_TRADES = "Works Media Labs Foods Press Tools"


def floor_plans(home: Home, rng: Random, t: Locale) -> None:
    """Each hall has pairs of firms with one first name, and one firm with two booths."""
    families, shades = (
        shuffled(rng, _FAMILIES.split()),
        dict(zip(_STATES, rng.sample(_SHADES, 3), strict=True)),
    )
    for index, hall in enumerate("ABC"):
        firms = [f"{name} {trade}" for name in families[index::3] for trade in rng.sample(_TRADES.split(), 2)]
        states = dict(zip(shuffled(rng, firms), ["Reserved"] * 4 + ["Paid"] * 3 + ["Sponsor"], strict=True))
        tenants = shuffled(rng, [*firms, rng.choice(firms), ""])
        booths = [(firm, shades[states[firm]] if firm else "#e4e7eb") for firm in tenants]
        home.write(f"{_FOLDER}/Hall {hall}.svg", _plan(rng, f"Hall {hall}", booths, shades))


def _plan(rng: Random, title: str, booths: list[tuple[str, str]], shades: dict[str, str]) -> bytes:
    floor = [block("floor", "#f7f8fa", 0, 0, *_PAGE), label("title", title, 30, 42, 24, bold=True)]
    floor.append(label("aisle", "Main aisle", 400, 246, 14, GRAY, anchor="middle"))
    legend, blocks, names = [], [], []
    for index, state in enumerate(shuffled(rng, _STATES)):
        legend.append(block(state, shades[state], 390 + 130 * index, 20, 36, 26))
        legend.append(label(f"{state}-name", state, 434 + 130 * index, 38, 14))
    for row in (0, 1):
        left = 30
        for column, width in enumerate(shuffled(rng, (120, 130, 140, 150, 160))):
            number, depth = 5 * row + column + 1, rng.choice((80, 120, 160))
            (firm, shade), top = booths[number - 1], 256 if row else 226 - depth
            blocks.append(block(f"booth{number}", shade, left, top, width, depth))
            at = left + width / 2, top + depth / 2 + 5
            names.append(label(f"tenant{number}", firm or "Vacant", *at, 13, anchor="middle"))
            left += width + 10
    layers = (
        layer("Floor", *floor, is_locked=True),
        layer("Legend", *legend),
        layer("Booths", *blocks, *names),
    )
    return document(_PAGE, *layers)


def _booths(state: Home, path: str) -> dict[str, list[str]]:
    """Those of each firm."""
    found: dict[str, list[str]] = {}
    for key, shape in state.drawing(path).shapes.items():
        if key.startswith("tenant"):
            found.setdefault(shape.text, []).append(key.replace("tenant", "booth"))
    return found


def a_payer(state: Home, rng: Random) -> Params:
    hall = f"Hall {rng.choice('ABC')}"
    plan = state.drawing(path := f"{_FOLDER}/{hall}.svg")
    is_reserved = {
        key: shape.look["fill"] == plan["Reserved"].look["fill"] for key, shape in plan.shapes.items()
    }
    single = {firm: keys[0] for firm, keys in _booths(state, path).items() if len(keys) == 1}
    booth = single[firm := rng.choice([firm for firm, key in single.items() if is_reserved[key]])]
    return {
        **{"folder": _FOLDER, "hall": hall, "path": path, "firm": firm, "booth": booth},
        **{"box": plan[booth].box, "swatch": plan["Paid"].box},
    }


def booth_has_the_color_for_paid(e: Evidence) -> bool:
    return now(e)[e.params["booth"]].look.get("fill") == before(e)["Paid"].look["fill"]


def open_plan(screen: DesktopScreen, path: str) -> Moves:
    yield actions.double_click(*listed(screen, name_of(path)))


def select_booth(screen: DesktopScreen, box: Box) -> Moves:
    yield from moves.click(screen, _PAGE, (box[0] + 30, box[1] + 18))  # clear of its name


def mark_paid(screen: DesktopScreen, path: str, box: Box, swatch: Box) -> Moves:
    yield from open_plan(screen, path)
    yield from select_booth(screen, box)
    yield actions.key("d")
    yield from moves.click(screen, _PAGE, moves.middle(swatch))
    yield from save_and_finish()


def give_the_booth_to_another(home: Home, rng: Random, path: str, firm: str) -> None:
    names = (f"{firm.split()[0]} {trade}" for trade in _TRADES.split())
    other = rng.choice([name for name in names if name not in _booths(home, path)])
    home.write(path, home.data(path).replace(firm.encode(), other.encode()))


def saw_the_plan(e: Evidence) -> bool:
    """It fits in the window of any program that shows it. The editor shows its names only after a search."""
    name = re.escape(name_of(e.params["path"]))
    has_searched = any(text and text.casefold() in e.params["firm"].casefold() for text in e.typed())
    viewers = "Inkscape|Image Viewer" + "|Mousepad" * has_searched
    return bool(re.search(rf"{name} - (?:{viewers})", e.url))


def a_firm_with_two_booths(state: Home, rng: Random) -> Params:
    plan = state.drawing(path := f"{_FOLDER}/Hall {rng.choice('ABC')}.svg")
    [(firm, keys)] = [(firm, keys) for firm, keys in _booths(state, path).items() if len(keys) == 2]
    area = sum(plan[key].place["width"] * plan[key].place["height"] for key in keys) / _METER**2
    return {"path": path, "firm": firm, "boxes": [plan[key].box for key in keys], "answer": round(area)}


def add_up(screen: DesktopScreen, boxes: list[Box]) -> Moves:
    area = 0.0
    for box in boxes:
        yield from select_booth(screen, box)
        area += moves.measure(screen, "W") * moves.measure(screen, "H") / _METER**2
    yield actions.done(f"{area:g}")


MARK_PAID = graphics_task(
    "inkscape/mark-paid",
    "{firm} has paid for its booth in {hall}. On that hall's plan, in this folder, give the booth the color "
    'that the legend has for "Paid", and save the plan.',
    files=[floor_plans],
    needs=[INKSCAPE, FILES],
    start="files '{folder}'",
    params=a_payer,
    checkpoints=[booth_has_the_color_for_paid],
    oracle=mark_paid,
    max_steps=25,
    tags=["medium"],
)

TASKS = [
    MARK_PAID,
    impossible_twin(
        MARK_PAID, "mark-paid-missing", look=open_plan, reason=saw_the_plan, setup=give_the_booth_to_another
    ),
    graphics_task(
        "inkscape/floor-area",
        f"On this plan, {_METER} px stand for one meter. How many square meters does {{firm}} rent in all?",
        form="the number",
        files=[floor_plans],
        needs=[INKSCAPE],
        start="inkscape '{path}'",
        params=a_firm_with_two_booths,
        checkpoints=[answer_is_number],
        oracle=add_up,
        max_steps=15,
        tags=["medium", "question"],
        split="test",
    ),
]
