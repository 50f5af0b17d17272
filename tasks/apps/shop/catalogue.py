"""What the shop sells and the words for it. All brands are fictional."""

from typing import NamedTuple

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.shop.state import Address, Card, Category, Line, Reason, Speed, Status

NAME = _("Juniper")
CATEGORIES: dict[Category, str] = {
    "clothing": _("Clothing"),
    "electronics": _("Electronics"),
    "home": _("Home & Living"),
    "kitchen": _("Kitchen"),
    "outdoors": _("Outdoors"),
}
COLOURS = {
    "black": _("Black"),
    "grey": _("Grey"),
    "navy": _("Navy"),
    "sky": _("Sky blue"),
    "green": _("Green"),
    "red": _("Red"),
    "orange": _("Orange"),
    "purple": _("Purple"),
}
SPEEDS: dict[Speed, str] = {"standard": _("Standard"), "express": _("Express"), "overnight": _("Overnight")}
STATUSES: dict[Status, str] = {
    "processing": _("Processing"),
    "shipped": _("Shipped"),
    "delivered": _("Delivered"),
    "cancelled": _("Cancelled"),
}
REASONS: dict[Reason, str] = {
    "damaged": _("Arrived damaged"),
    "wrong_item": _("Wrong item sent"),
    "not_as_described": _("Not as described"),
    "not_needed": _("No longer needed"),
}
BRANDS = (_("Norvik"), _("Halden"), _("Okapi"), _("Tessel"), _("Brisa"), _("Lumo"))
MODELS = (
    _("Ridge"),
    _("Harbor"),
    _("Drift"),
    _("Aspen"),
    _("Nova"),
    _("Meadow"),
    _("Orbit"),
    _("Dune"),
    _("Pebble"),
    _("Coast"),
    _("Willow"),
    _("Echo"),
)


class Kind(NamedTuple):
    category: Category
    icon: str
    name: str
    prices: tuple[int, int]
    sizes: tuple[str, ...]
    description: str


KINDS = (
    Kind("clothing", "shirt", _("T-Shirt"), (16, 48), ("S", "M", "L", "XL"),
         _("Soft combed cotton in a relaxed cut that keeps its shape.")),
    Kind("clothing", "footprints", _("Sneakers"), (49, 140), ("39", "40", "41", "42", "43"),
         _("A breathable knit upper on a cushioned sole for all-day wear.")),
    Kind("clothing", "glasses", _("Sunglasses"), (22, 95), (),
         _("Polarised lenses in a light frame, with a hard case.")),
    Kind("electronics", "headphones", _("Headphones"), (45, 220), (),
         _("Wireless, with noise cancelling and a battery that lasts a week.")),
    Kind("electronics", "speaker", _("Speaker"), (29, 160), (),
         _("Room-filling sound from a splash-proof body.")),
    Kind("electronics", "keyboard", _("Keyboard"), (35, 130), (),
         _("Quiet low-profile keys. Pairs with a laptop and a tablet at once.")),
    Kind("home", "lamp-desk", _("Desk Lamp"), (24, 90), (),
         _("Dimmable, flicker-free light on an adjustable arm.")),
    Kind("home", "alarm-clock", _("Alarm Clock"), (14, 55), (),
         _("A silent movement and a gentle alarm that builds slowly.")),
    Kind("home", "armchair", _("Armchair"), (120, 340), (),
         _("A solid beech frame with a washable cover.")),
    Kind("kitchen", "coffee", _("Mug"), (9, 32), ("250 ml", "350 ml", "450 ml"),
         _("Glazed stoneware that is safe in the dishwasher.")),
    Kind("kitchen", "cooking-pot", _("Stockpot"), (38, 150), ("20 cm", "24 cm", "28 cm"),
         _("Enamelled cast iron for every hob and the oven.")),
    Kind("kitchen", "cup-soda", _("Tumbler"), (12, 42), (),
         _("Double-walled steel keeps drinks cold until the evening.")),
    Kind("outdoors", "backpack", _("Backpack"), (39, 135), ("20 L", "28 L", "35 L"),
         _("Water-repellent fabric, padded straps and a laptop sleeve.")),
    Kind("outdoors", "tent", _("Tent"), (85, 290), (),
         _("Goes up in minutes and stays dry in a downpour.")),
    Kind("outdoors", "flashlight", _("Flashlight"), (13, 60), (),
         _("A rechargeable aluminium light with a wide and a narrow beam.")),
)  # fmt: skip


def sender(t: Locale) -> Person:
    """Who the shop's emails are from."""
    return Person(t(NAME), "hello@juniper.example")


def variant(t: Locale, line: Line) -> str:
    return " · ".join(filter(None, (t(COLOURS[line.colour]), line.size)))


def one_line(t: Locale, address: Address) -> str:
    return t(
        "{street}, {city} {postcode}", street=address.street, city=address.city, postcode=address.postcode
    )


def card_name(t: Locale, card: Card) -> str:
    return t("{network} ending in {last_four}", network=card.network, last_four=card.last_four)
