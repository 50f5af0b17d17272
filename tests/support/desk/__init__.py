"""A small site with every kind of widget, which the planner has never seen."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from gui_gym.apps import App, SiteFace, View
from gui_gym.apps.functions import require


@dataclass
class Desk:
    orders: dict = field(default_factory=dict)
    cards: dict = field(default_factory=lambda: {f"c{number}": "left" for number in range(40)})
    motto: str = "Old"
    is_open: bool = False
    token: int = 0


DESK = App("desk", version=1, populate=lambda rng, t, now: Desk())
SITE = SiteFace(DESK, "Desk", "inbox", host="desk.example", colour="#36c")


@DESK.function
def order(
    world,
    title: str,
    notes: str = "",
    size: str = "s",
    speed: str = "slow",
    gift: bool = False,
    day: datetime.date | None = None,
    extras: Sequence[str] = (),
    people: Sequence[str] = (),
):
    require(title, "Give a title.")
    key = f"o {len(world.desk.orders)}"
    world.desk.orders[key] = [title, notes, size, speed, gift, day, list(extras), list(people)]
    return key


@DESK.function
def move(world, card_id: str, side: str):
    world.desk.cards[card_id] = side


@DESK.function
def set_motto(world, motto: str):
    world.desk.motto = motto


@DESK.function
def set_open(world, is_open: bool):
    world.desk.is_open = is_open


@SITE.page("/")
def home(world, dialog: str = "", q: str = ""):
    return View("home.html", dialog=dialog)


@SITE.page("/order")
def new_order(world):
    return View("order.html")


@SITE.page("/board")
def board(world):
    return View("board.html")


@SITE.page("/done/{key}")
def done(world, key: str):
    return View("done.html", key=key)
