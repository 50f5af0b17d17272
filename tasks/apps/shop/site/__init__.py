"""Juniper on the web."""

import re
from decimal import Decimal
from typing import Any

from gui_gym.apps import SiteFace, View, World, _
from gui_gym.tasks.apps.shop import SHOP, catalogue, state
from gui_gym.tasks.apps.shop.content import PUBLIC_COUPON
from gui_gym.tasks.apps.shop.functions import Sort, list_addresses, list_orders, search
from gui_gym.tasks.apps.shop.letters import one_line
from gui_gym.tasks.apps.shop.state import Category, Speed, Status

SITE = SiteFace(SHOP, _("Juniper"), "shopping-bag", host="www.juniper.example", colour="#0f6b5c")

PAGE_SIZE = 8


def _view(world: World, template: str, **values: Any) -> View:
    return View(template, shop=SHOP.of(world), words=catalogue, rules=state, one_line=one_line, **values)


def _cents(typed: str) -> int | None:
    amount = re.fullmatch(r"[$¥￥]?(\d{1,7}(?:\.\d{1,2})?)", typed)
    return int(Decimal(amount[1]) * 100) if amount else None


@SITE.page("/")
def home_page(world: World) -> View:
    available = search(world, in_stock=True)
    deals = [product for product in available if product.former_price]
    coupon = SHOP.of(world).coupons[PUBLIC_COUPON]
    return _view(world, "home.html", deals=deals[:5], best=search(world, sort="rating")[:5], coupon=coupon)


@SITE.page("/search")
@SITE.page("/category/{category}")
def listing_page(
    world: World,
    q: str = "",
    category: Category | None = None,
    brand: str = "",
    rating: float = 0,
    low: str = "",
    high: str = "",
    in_stock: bool = False,
    sort: Sort = "popular",
    page: int = 1,
) -> View:
    found = search(world, q, category, brand, rating, _cents(low), _cents(high), in_stock, sort)
    pages = max(1, -(-len(found) // PAGE_SIZE))
    page = min(max(page, 1), pages)
    return _view(
        world,
        "listing.html",
        products=found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
        count=len(found),
        category=category,
        page=page,
        pages=pages,
        has_bad_price=any(typed and _cents(typed) is None for typed in (low, high)),
    )


@SITE.page("/product/{product_id}")
def product_page(world: World, product_id: str, colour: str = "", size: str = "") -> View:
    shop = SHOP.of(world)
    product = shop.products[product_id]
    return _view(
        world,
        "product.html",
        product=product,
        colour=colour if colour in product.colours else product.colours[0],
        size=size if size in product.sizes else "",
        stock=shop.stock(product),
    )


@SITE.page("/wishes")
def wishes_page(world: World) -> View:
    wished = [product for product in search(world) if product.id in SHOP.of(world).wishes]
    return _view(world, "wishes.html", products=wished)


@SITE.page("/cart")
def cart_page(world: World) -> View:
    return _view(world, "cart.html")


@SITE.page("/checkout")
def checkout_page(world: World, address_id: str = "", speed: Speed = "standard", card_id: str = "") -> View:
    shop = SHOP.of(world)
    if not shop.cart:
        return cart_page(world)
    return _view(
        world,
        "checkout.html",
        addresses=list_addresses(world),
        address_id=address_id if address_id in shop.addresses else shop.default_address,
        speed=speed,
        card_id=card_id if card_id in shop.cards else shop.default_card,
    )


@SITE.page("/orders")
def orders_page(world: World, status: Status | None = None) -> View:
    return _view(world, "orders.html", orders=list_orders(world, status), status=status)


@SITE.page("/order/{order_id}")
def order_page(world: World, order_id: str, dialog: str = "", sku: str = "") -> View:
    order = SHOP.of(world).orders[order_id]
    line = order.lines[sku] if dialog == "return" else None
    return _view(
        world, "order.html", order=order, dialog=dialog, returning=line, addresses=list_addresses(world)
    )


@SITE.page("/addresses")
def addresses_page(world: World, edit: str = "") -> View:
    editing = SHOP.of(world).addresses[edit] if edit not in ("", "new") else None
    return _view(world, "addresses.html", addresses=list_addresses(world), edit=edit, editing=editing)
