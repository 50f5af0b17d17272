"""Steps through Juniper that oracles share."""

from collections.abc import Mapping

from gui_gym import Locale, Screen, actions
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.shop.catalogue import NAME, SPEEDS
from gui_gym.tasks.shop.state import Speed


def go_to_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox", "邮筒"), css=".bookmarks a")


def go_to_shop(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t(*NAME), css=".bookmarks a")


def search(screen: Screen, t: Locale, text: str) -> Moves:
    yield from screen.fill(t("Search products", "搜索商品"), f"{text}\n")


def open_variant(screen: Screen, t: Locale, product: str, colour_name: str, size: str) -> Moves:
    yield from search(screen, t, product)
    yield from screen.click(product, role="link")
    yield from screen.click(colour_name, role="radio")
    yield from screen.click(size, role="radio")


def open_cart(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Cart", "购物车"))


def open_order(screen: Screen, t: Locale, text: str) -> Moves:
    """Open the order whose row shows this text: its number, or a product in it."""
    yield from screen.click(t("Orders", "我的订单"))
    yield from screen.click(t("Details", "查看详情"), near=text)


def enter_address(screen: Screen, t: Locale, address: Mapping[str, str], make_default: bool = False) -> Moves:
    """Add an address, from the address book or from checkout."""
    yield from screen.click(t("Add an address", "添加地址"))
    yield actions.type(address["name"])
    yield from screen.fill(t("Street address", "街道地址"), address["street"])
    yield from screen.fill(t("City", "城市"), address["city"])
    yield from screen.fill(t("Postcode", "邮编"), address["postcode"])
    yield from screen.fill(t("Phone", "电话"), address["phone"])
    if make_default:
        yield from screen.click(t("Use as my default address", "设为默认地址"))
    yield from screen.click(t("Save address", "保存地址"))


def pay(screen: Screen, t: Locale, speed: Speed, card: str) -> Moves:
    """Finish the checkout on screen, with the card that ends in these digits."""
    yield from screen.click(t(*SPEEDS[speed]), role="radio")
    yield from screen.click(css=f"[name=card_id][value='{card}']")
    yield from screen.click(t("Place order", "提交订单"))
