"""Everyday things, by the name of their icon. No name fits another's picture."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw

KINDS = {
    _("animals"): ("cat", "dog", "rabbit", "bird", "turtle", "snail", "squirrel", "panda"),
    _("vehicles"): ("car", "bus", "truck", "bike", "plane", "sailboat", "tractor", "helicopter"),
    _("food"): ("apple", "banana", "cherry", "carrot", "pizza", "hamburger", "ice-cream-cone", "cake"),
    _("tools"): (
        "hammer",
        "wrench",
        "scissors",
        "axe",
        "shovel",
        "drill",
        "paint-roller",
        "pickaxe",
    ),
}
NAMES = {
    "umbrella": _("umbrella"),
    "key-round": _("key"),
    "bell": _("bell"),
    "anchor": _("anchor"),
    "crown": _("crown"),
    "gift": _("gift"),
    "glasses": _("glasses"),
    "house": _("house"),
    "camera": _("camera"),
    "heart": _("heart", "things"),
    "star": _("star", "things"),
    "moon": _("moon"),
    "cloud": _("cloud"),
    "flag": _("flag"),
    "trophy": _("trophy"),
    "shirt": _("shirt"),
    "lightbulb": _("light bulb"),
    "lock": _("padlock"),
    "snowflake": _("snowflake"),
    "mail": _("envelope"),
    "leaf": _("leaf"),
    "fish": _("fish"),
    "car": _("car"),
    "bike": _("bicycle"),
    "plane": _("airplane"),
    "apple": _("apple"),
    "scissors": _("scissors"),
    "headphones": _("headphones"),
    "rocket": _("rocket"),
    "cat": _("cat"),
}


def things(draw: Draw, count: int) -> list[str]:
    return draw.rng.sample(list(NAMES), count)


def name_of(draw: Draw, thing: str) -> str:
    return draw.t(NAMES[thing])
