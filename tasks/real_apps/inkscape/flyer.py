"""Edit the texts of a concert's flyer."""

from collections.abc import Callable
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.apps.files.scenes import SCENES
from gui_gym.tasks.desktop.authoring import day
from gui_gym.tasks.desktop.moves import save_and_finish
from gui_gym.tasks.real_apps.artwork.authoring import INKSCAPE, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.markup import COLORS, GRAY, WHITE, block, document, label, layer
from gui_gym.tasks.real_apps.inkscape import moves
from gui_gym.tasks.real_apps.inkscape.checks import now

_PATH, _PAGE = "Documents/Flyer.svg", (760, 420)
_CONCERTS = {"city": "Rooftop Jazz", "beach": "Seaside Strings", "balloons": "Songs of the Sky"}
_VENUES = ("Old Mill Hall", "The Boathouse", "Juniper Gardens")


def _date(offset: int) -> str:
    return f"{day(offset):%A, %B} {day(offset).day}"


def concert_flyer(home: Home, rng: Random, t: Locale) -> None:
    scene, color, offset = rng.choice(list(_CONCERTS)), rng.choice(COLORS), rng.randint(30, 60)
    price = rng.randint(22, 38)
    prices = {
        "Regular": price,
        "Students": price - rng.randint(6, 9),
        "Front row": price + rng.randint(8, 14),
    }
    picture = f'<g transform="translate(-90 0) scale(1.4)">{SCENES[scene](rng, 4)}</g>'
    frame = f'<clipPath id="frame">{block("opening", WHITE, 0, 0, 380, _PAGE[1])}</clipPath>'
    texts = [
        label("title", _CONCERTS[scene], 410, 70, 32, color, bold=True),
        label("date", _date(offset), 410, 125, 22, bold=True),
        label("venue", f"{rng.choice(_VENUES)}, 7:30 pm", 410, 160, 18),
        *(
            label(kind.replace(" ", "-"), f"{kind}: ${prices[kind]}", 410, 225 + 38 * row, 20)
            for row, kind in enumerate(rng.sample(list(prices), len(prices)))
        ),
        label("sale", f"On sale from {_date(offset - 21)}", 410, 375, 15, GRAY),
    ]
    ground = block("paper", "#fffaf0", 0, 0, *_PAGE) + f'<g clip-path="url(#frame)">{picture}</g>'
    layers = layer("Picture", ground, is_locked=True), layer("Text", *texts)
    home.write(_PATH, document(_PAGE, f"<defs>{frame}</defs>", *layers))
    home.facts.update(offset=offset, prices=prices)


def a_new_date(state: Home, rng: Random) -> Params:
    kind = rng.choice(list(state.facts["prices"]))
    price, date = (
        state.facts["prices"][kind] + rng.randint(2, 5),
        _date(state.facts["offset"] + rng.randint(3, 20)),
    )
    key = kind.replace(" ", "-")
    return {
        **{"path": _PATH, "kind": kind, "price": price, "date": date},
        "texts": [("date", date), (key, f"{kind}: ${price}")],
        "boxes": [state.drawing(_PATH)[each].box for each in ("date", key)],
    }


def _reads(name: str, index: int) -> Callable[[Evidence], bool]:
    def check(e: Evidence) -> bool:
        key, text = e.params["texts"][index]
        return now(e)[key].text.removesuffix(".00") == str(text)

    check.__name__ = name
    return check


def retype(screen: DesktopScreen, texts: list[tuple[str, str]], boxes: list[Box]) -> Moves:
    yield actions.key("t")
    for (_, text), box in zip(texts, boxes, strict=True):
        yield from moves.click(screen, _PAGE, moves.middle(box))
        yield actions.key("ctrl+a")
        yield actions.type(text)
    yield from save_and_finish()


TASKS = [
    graphics_task(
        "inkscape/update-flyer",
        'The concert has moved. On the flyer, make its date read "{date}", and raise the "{kind}" price to '
        "${price}. Keep all other wording, and the look and place of every text. Save the file.",
        files=[concert_flyer],
        needs=[INKSCAPE],
        start="inkscape {path}",
        params=a_new_date,
        checkpoints=[_reads("date_is_new", 0), _reads("price_is_new", 1)],
        oracle=retype,
        max_steps=25,
        tags=["easy"],
    )
]
