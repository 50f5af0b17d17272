"""How the skills of Juniper are done on the phone."""

from dataclasses import replace

from gui_gym import Locale
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.values import Pair
from gui_gym.tasks.shop import phone_moves as moves
from gui_gym.tasks.shop.catalogue import COLOURS, REASONS
from gui_gym.tasks.shop.kinds import ADDRESS, CART_ITEM, ORDER, PRODUCT, PURCHASE, Item, Variant
from gui_gym.tasks.shop.skills import REQUESTS
from gui_gym.tasks.shop.state import Address, Card, Product, Reason, Speed
from gui_gym.tasks.skill_binding import bound


def _open_product(screen: PhoneScreen, t: Locale, product: Product) -> Moves:
    yield from moves.open_shop(screen, t)
    yield from moves.open_product(screen, t, product.name)


def _open_addresses(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_shop(screen, t, "account")
    yield from screen.click(t("Addresses", "收货地址"))


def _from_options(screen: PhoneScreen, t: Locale, name: str, *choices: Pair) -> Moves:
    yield from screen.click(t(f"Options for {name}", f"{name}的更多选项"))
    for choice in choices:
        yield from screen.click(t(*choice))


def _add_to_cart(screen: PhoneScreen, t: Locale, product: Product, variant: Variant, quantity: int) -> Moves:
    yield from moves.choose_variant(screen, t(*COLOURS[variant.colour]), variant.size)
    yield from moves.add_to_cart(screen, t, product.name, quantity)


def _set_quantity(screen: PhoneScreen, t: Locale, item: Item, quantity: int) -> Moves:
    button = t("More of ", "增加") if quantity > item.line.quantity else t("Fewer of ", "减少")
    for _ in range(abs(quantity - item.line.quantity)):
        yield from screen.click(button + item.name)


def _wish(screen: PhoneScreen, t: Locale, product: Product) -> Moves:
    yield from screen.click(t(f"Add {product.name} to wish list", f"将{product.name}加入心愿单"))


def _review(screen: PhoneScreen, t: Locale, stars: int, text: str) -> Moves:
    yield from screen.click(t("Write a review", "写评价"))
    yield from screen.click(t(f"{stars} stars", f"{stars} 星"))
    yield from screen.fill(t("What did you think?", "评价内容"), text)
    yield from screen.click(t("Publish", "发布"))


def _check_out(screen: PhoneScreen, t: Locale, speed: Speed, card: Card) -> Moves:
    yield from moves.open_shop(screen, t, "cart")
    yield from screen.click(t("Check out", "去结算"))
    yield from moves.pay(screen, t, speed, moves.card_name(t, card))


def _cancel(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Cancel order", "取消订单"))
    yield from screen.click(t("Yes, cancel it", "确认取消"))


def _redirect(screen: PhoneScreen, t: Locale, address: Address) -> Moves:
    yield from screen.click(t("Change address", "修改地址"))
    yield from screen.click(address.street, role="radio")


def _return(screen: PhoneScreen, t: Locale, item: Item, reason: Reason) -> Moves:
    yield from screen.click(t("Return item", "申请退货"), near=item.name)
    yield from screen.click(t(*REASONS[reason]), role="radio")
    yield from screen.click(t("Request return", "提交申请"))


def _add_address(screen: PhoneScreen, t: Locale, **address: str) -> Moves:
    yield from _open_addresses(screen, t)
    yield from moves.enter_address(screen, t, address)


SKILLS = bound(
    REQUESTS,
    [
        replace(PRODUCT, open=_open_product),
        replace(CART_ITEM, open=lambda screen, t, item: moves.open_shop(screen, t, "cart")),
        replace(PURCHASE, open=lambda screen, t, item: moves.open_order(screen, t, item.order_id)),
        replace(ORDER, open=lambda screen, t, order: moves.open_order(screen, t, order.id)),
        replace(ADDRESS, open=lambda screen, t, address: _open_addresses(screen, t)),
    ],
    {
        "shop.add-to-cart": _add_to_cart,
        "shop.set-quantity": _set_quantity,
        "shop.remove-from-cart": lambda screen, t, item: _from_options(
            screen, t, item.name, ("Remove", "移除")
        ),
        "shop.wish": _wish,
        "shop.review": _review,
        "shop.check-out": _check_out,
        "shop.cancel-order": _cancel,
        "shop.redirect-order": _redirect,
        "shop.return": _return,
        "shop.add-address": _add_address,
        "shop.set-default-address": lambda screen, t, address: _from_options(
            screen, t, address.street, ("Make default", "设为默认")
        ),
        "shop.delete-address": lambda screen, t, address: _from_options(
            screen, t, address.street, ("Delete", "删除"), ("Delete", "删除")
        ),
    },
)
