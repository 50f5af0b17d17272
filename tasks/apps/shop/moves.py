"""Steps through Juniper that oracles share."""

from collections.abc import Mapping

from gui_gym import Locale, Screen, actions
from gui_gym.apps import Moves
from gui_gym.tasks.apps.shop.catalogue import NAME, SPEEDS
from gui_gym.tasks.apps.shop.state import Speed


def go_to_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox"), css=".bookmarks a")


def go_to_shop(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t(*NAME), css=".bookmarks a")


def search(screen: Screen, t: Locale, text: str) -> Moves:
    yield from screen.fill(t("Search products"), f"{text}\n")


def open_variant(screen: Screen, t: Locale, product: str, colour_name: str, size: str) -> Moves:
    yield from search(screen, t, product)
    yield from screen.click(product, role="link")
    yield from screen.click(colour_name, role="radio")
    yield from screen.click(size, role="radio")


def open_cart(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Cart"))


def open_order(screen: Screen, t: Locale, text: str) -> Moves:
    """Open the order whose row shows this text: its number, or a product in it."""
    yield from screen.click(t("Orders"))
    yield from screen.click(t("Details"), near=text)


def enter_address(screen: Screen, t: Locale, address: Mapping[str, str], make_default: bool = False) -> Moves:
    """Add an address, from the address book or from checkout."""
    yield from screen.click(t("Add an address"))
    yield actions.type(address["name"])
    yield from screen.fill(t("Street address"), address["street"])
    yield from screen.fill(t("City"), address["city"])
    yield from screen.fill(t("Postcode"), address["postcode"])
    yield from screen.fill(t("Phone"), address["phone"])
    if make_default:
        yield from screen.click(t("Use as my default address"))
    yield from screen.click(t("Save address"))


def pay(screen: Screen, t: Locale, speed: Speed, card: str) -> Moves:
    """Finish the checkout on screen, with the card that ends in these digits."""
    yield from screen.click(t(*SPEEDS[speed]), role="radio")
    yield from screen.click(css=f"[name=card_id][value='{card}']")
    yield from screen.click(t("Place order"))
