"""How the skills of Juniper are done on the web."""

from dataclasses import replace

from gui_gym import Locale, Screen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.shop import moves
from gui_gym.tasks.shop.catalogue import COLOURS, REASONS
from gui_gym.tasks.shop.kinds import ADDRESS, CART_ITEM, ORDER, PRODUCT, PURCHASE, Item, Variant
from gui_gym.tasks.shop.skills import REQUESTS
from gui_gym.tasks.shop.state import Address, Card, Product, Reason, Speed
from gui_gym.tasks.skill_binding import bound

HARMLESS: tuple[str, ...] = ()


def _open_product(screen: Screen, t: Locale, product: Product) -> Moves:
    yield from moves.go_to_shop(screen, t)
    yield from moves.search(screen, t, product.name)
    yield from screen.click(product.name, role="link")


def _open_cart(screen: Screen, t: Locale) -> Moves:
    yield from moves.go_to_shop(screen, t)
    yield from moves.open_cart(screen, t)


def _open_order(screen: Screen, t: Locale, order_id: str) -> Moves:
    yield from moves.go_to_shop(screen, t)
    yield from moves.open_order(screen, t, order_id)


def _open_addresses(screen: Screen, t: Locale) -> Moves:
    yield from moves.go_to_shop(screen, t)
    yield from screen.click(t("Addresses", "收货地址"))


def _add_to_cart(screen: Screen, t: Locale, variant: Variant, quantity: int) -> Moves:
    for option in filter(None, (t(*COLOURS[variant.colour]), variant.size)):
        if not screen.find(option, role="radio").checked:
            yield from screen.click(option, role="radio")
    if quantity > 1:
        yield from screen.choose(t("Quantity", "数量"), str(quantity))
    yield from screen.click(t("Add to cart", "加入购物车"))


def _set_quantity(screen: Screen, t: Locale, item: Item, quantity: int) -> Moves:
    yield from screen.choose(t("Quantity", "数量"), str(quantity), near=item.name)


def _review(screen: Screen, t: Locale, stars: int, text: str) -> Moves:
    yield from screen.click(t("Write a review", "写评价"))
    yield from screen.choose(t("Stars", "星级"), "★" * stars)
    yield from screen.fill(t("What did you think?", "评价内容"), text)
    yield from screen.click(t("Publish", "发布"))


def _check_out(screen: Screen, t: Locale, speed: Speed, card: Card) -> Moves:
    yield from _open_cart(screen, t)
    yield from screen.click(t("Check out", "去结算"))
    yield from moves.pay(screen, t, speed, card.id)


def _cancel(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Cancel order", "取消订单"))
    yield from screen.click(t("Yes, cancel it", "确认取消"))


def _redirect(screen: Screen, t: Locale, address: Address) -> Moves:
    yield from screen.click(t("Change address", "修改地址"))
    yield from screen.click(address.street, role="radio")
    yield from screen.click(t("Use this address", "使用该地址"))


def _return(screen: Screen, t: Locale, item: Item, reason: Reason) -> Moves:
    yield from screen.click(t("Return item", "申请退货"), near=item.name)
    yield from screen.click(t(*REASONS[reason]), role="radio")
    yield from screen.click(t("Request return", "提交申请"))


def _add_address(screen: Screen, t: Locale, **address: str) -> Moves:
    yield from _open_addresses(screen, t)
    yield from moves.enter_address(screen, t, address)


SKILLS = bound(
    REQUESTS,
    [
        replace(PRODUCT, open=_open_product),
        replace(CART_ITEM, open=lambda screen, t, item: _open_cart(screen, t)),
        replace(PURCHASE, open=lambda screen, t, item: _open_order(screen, t, item.order_id)),
        replace(ORDER, open=lambda screen, t, order: _open_order(screen, t, order.id)),
        replace(ADDRESS, open=lambda screen, t, address: _open_addresses(screen, t)),
    ],
    {
        "shop.add-to-cart": _add_to_cart,
        "shop.set-quantity": _set_quantity,
        "shop.remove-from-cart": lambda screen, t, item: screen.click(t("Remove", "移除"), near=item.name),
        "shop.wish": lambda screen, t: screen.click(t("Add to wish list", "加入心愿单")),
        "shop.review": _review,
        "shop.check-out": _check_out,
        "shop.cancel-order": _cancel,
        "shop.redirect-order": _redirect,
        "shop.return": _return,
        "shop.add-address": _add_address,
        "shop.set-default-address": lambda screen, t, address: screen.click(
            t("Make default", "设为默认"), near=address.street
        ),
        "shop.delete-address": lambda screen, t, address: screen.click(
            t("Delete", "删除"), near=address.street
        ),
    },
)
