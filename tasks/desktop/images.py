"""The image viewer."""

from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, question
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import FILES, IMAGES, desktop_task
from gui_gym.tasks.desktop.checks import answer_is_number, is_moved
from gui_gym.tasks.desktop.receipts import receipts, receipts_folder


def a_receipt(state: Home, rng: Random, t: Locale) -> dict[str, Any]:
    paths = sorted(state.facts)
    receipt = state.facts[path := rng.choice(paths)]
    return {
        **{"folder": receipts_folder(t), "first": paths[0], "path": path, "place": paths.index(path)},
        **{"shop": receipt.shop, "answer": receipt.cents / 100},
    }


def leaf_to(place: int) -> Moves:
    for _press in range(place):
        yield actions.key("space")


def read_total(screen: DesktopScreen, place: int, answer: float) -> Moves:
    yield from leaf_to(place)
    yield actions.done(f"{answer:.2f}")


def receipt_has_the_shops_name(e: Evidence) -> bool:
    return is_moved(e, e.params["path"], f"{e.params['folder']}/{e.params['shop']}.png")


def name_receipt(screen: DesktopScreen, first: str, path: str, place: int, shop: str) -> Moves:
    yield from moves.open_file(screen, first)
    yield from leaf_to(place)
    yield actions.open("files")
    yield from moves.rename(screen, path, f"{shop}.png")
    yield actions.done()


TASKS = [
    desktop_task(
        "images/receipt-question",
        question(_("One of the receipts in this folder is from {shop}. What is its total?"), _("the amount")),
        files=[receipts],
        needs=[IMAGES],
        start="images {first}",
        params=a_receipt,
        checkpoints=[answer_is_number],
        oracle=read_total,
        max_steps=12,
        tags=["easy", "question"],
        split="test",
    ),
    desktop_task(
        "images/name-receipt",
        _('In {folder}, find the receipt from {shop}, and rename it to "{shop}.png".'),
        files=[receipts],
        needs=[IMAGES, FILES],
        params=a_receipt,
        checkpoints=[receipt_has_the_shops_name],
        oracle=name_receipt,
        max_steps=35,
        tags=["medium"],
    ),
]
