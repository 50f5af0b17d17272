"""Juniper on the web."""

import datetime
import re
from decimal import Decimal

from gui_gym.apps import SiteFace, View, World
from gui_gym.tasks.apps.shop import SHOP, history
from gui_gym.tasks.apps.shop.catalogue import NAME
from gui_gym.tasks.apps.shop.functions import Sort, search
from gui_gym.tasks.apps.shop.pages import add_common_pages, home, shared
from gui_gym.tasks.apps.shop.state import Category, Speed

SITE = SiteFace(
    SHOP,
    NAME,
    "shopping-bag",
    host="www.juniper.example",
    colour="#0f6b5c",
    layout="layout.html",
    shared=shared,
)
add_common_pages(SITE)

PAGE_SIZE = 8


def _cents(typed: str) -> int | None:
    amount = re.fullmatch(r"[$¥￥]?(\d{1,7}(?:\.\d{1,2})?)", typed)
    return int(Decimal(amount[1]) * 100) if amount else None


@SITE.page("/")
def home_page(world: World) -> View:
    return home(world, search(world, sort="rating"), 5)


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
    return View(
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
    colour = colour if colour in product.colours else product.colours[0]
    size = size if size in product.sizes else ""
    chart = {"history": history, "week": datetime.timedelta(7)}
    return View("product.html", product=product, colour=colour, size=size, stock=shop.stock(product), **chart)


@SITE.page("/checkout")
def checkout_page(world: World, address_id: str = "", speed: Speed = "standard", card_id: str = "") -> View:
    shop = SHOP.of(world)
    if not shop.cart:
        return View("cart.html")
    address_id = address_id if address_id in shop.addresses else shop.default_address
    card_id = card_id if card_id in shop.cards else shop.default_card
    return View("checkout.html", address_id=address_id, speed=speed, card_id=card_id)


@SITE.page("/order/{order_id}")
def order_page(world: World, order_id: str, dialog: str = "", sku: str = "") -> View:
    order = SHOP.of(world).orders[order_id]
    line = order.lines[sku] if dialog == "return" else None
    return View("order.html", order=order, dialog=dialog, returning=line)


@SITE.page("/addresses")
def addresses_page(world: World, edit: str = "") -> View:
    editing = SHOP.of(world).addresses[edit] if edit not in ("", "new") else None
    return View("addresses.html", edit=edit, editing=editing)
