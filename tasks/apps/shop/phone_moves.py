"""Steps through Juniper's phone app that oracles share, also those of tasks that cross apps."""

from collections.abc import Mapping

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.shop.catalogue import SPEEDS
from gui_gym.tasks.apps.shop.state import Card, Speed

_DESTINATIONS = {
    "home": ("Home", "首页"),
    "wishes": ("Wish list", "心愿单"),
    "cart": ("Cart", "购物车"),
    "orders": ("Orders", "订单"),
    "account": ("Account", "我的"),
}


def go_to(screen: PhoneScreen, t: Locale, destination: str) -> Moves:
    """From any page of the app."""
    while not (tabs := screen.find_all(t(*_DESTINATIONS[destination]), role="tab")):
        yield from screen.click(t("Navigate up"))
    if not tabs[0].checked:
        yield actions.click(*tabs[0].center)


def open_shop(screen: PhoneScreen, t: Locale, destination: str = "home") -> Moves:
    yield actions.open("shop")
    yield from go_to(screen, t, destination)


def open_product(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """From the home page, or from a search."""
    search = t("Search products")
    if screen.find_all(search, role="textbox"):
        yield from screen.fill(search, f"{name}\n")
    else:
        yield from screen.click(search)
        yield actions.type(f"{name}\n")
    yield from screen.click(name, role="button")


def choose_variant(screen: PhoneScreen, colour_name: str, size: str = "") -> Moves:
    """On a product's page."""
    for option in filter(None, (colour_name, size)):
        if not screen.find(option, role="radio").checked:
            yield from screen.click(option, role="radio")


def add_to_cart(screen: PhoneScreen, t: Locale, name: str, quantity: int = 1) -> Moves:
    for _ in range(quantity - 1):
        yield from screen.click(t("More of {name}", name=name))
    yield from screen.click(t("Add to cart"))


def apply_coupon(screen: PhoneScreen, t: Locale, code: str) -> Moves:
    """In the cart."""
    yield from screen.click(t("Add a coupon"))
    yield actions.type(f"{code}\n")


def open_order(screen: PhoneScreen, t: Locale, order_id: str) -> Moves:
    yield from open_shop(screen, t, "orders")
    yield from screen.click(t("Order {order_id}", order_id=order_id), role="button")


def enter_address(screen: PhoneScreen, t: Locale, address: Mapping[str, str]) -> Moves:
    """From the list of addresses, or from checkout's sheet."""
    yield from screen.click(t("Add an address"))
    yield actions.type(address["name"])
    yield from screen.fill(t("Street address"), address["street"])
    yield from screen.fill(t("City"), address["city"])
    yield from screen.fill(t("Postcode"), address["postcode"])
    yield from screen.fill(t("Phone"), address["phone"])
    yield from screen.click(t("Save"))


def card_name(t: Locale, card: Card) -> str:
    return t("{network} ending in {last_four}", network=card.network, last_four=card.last_four)


def pay(screen: PhoneScreen, t: Locale, speed: Speed = "standard", card: str = "") -> Moves:
    """Finish the checkout on screen. `card` is a `card_name`, or empty for the default."""
    if card:
        yield from screen.click(t("Payment card"))
        yield from screen.click(card, role="radio")
    if speed != "standard":
        yield from screen.click(t(*SPEEDS[speed]), role="radio")
    yield from screen.click(t("Pay and order"))


def amount_to_pay(screen: PhoneScreen) -> str:
    """As the foot of the cart or of checkout shows it."""
    return screen.find(css=".dock .sum").name
