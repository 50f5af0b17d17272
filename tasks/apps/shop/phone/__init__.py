"""Juniper on the phone."""

import datetime
from collections.abc import Iterator
from typing import Any

from gui_gym.apps import Notice, PhoneFace, View, World, _, require
from gui_gym.apps.people import me
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import NAME
from gui_gym.tasks.apps.shop.functions import Sort, list_orders, search
from gui_gym.tasks.apps.shop.pages import add_common_pages, home, shared
from gui_gym.tasks.apps.shop.phone.functions import get_product, track_order
from gui_gym.tasks.apps.shop.phone.tracking import shipped_on
from gui_gym.tasks.apps.shop.state import Category, Product

# The slider's last step is dearer than any product, and stands for no limit.
_PRICE_LIMITS = range(10, 351, 10)
_PICKED_UP_AT = datetime.time(17, 40)


def shipping_notice(world: World) -> Iterator[Notice]:
    """About the latest order that is on its way."""
    t, products = world.t, SHOP.of(world).products
    for order in list_orders(world, "shipped")[:1]:
        names = t(_(", ", "phone")).join(products[line.product_id].name for line in order.lines.values())
        at = min(datetime.datetime.combine(shipped_on(order), _PICKED_UP_AT, world.now.tzinfo), world.now)
        yield Notice(order.id, t("Your order has shipped"), names, at, f"/track/{order.id}")


PHONE = PhoneFace(SHOP, NAME, "shopping-bag", hue=150, online=True, notices=shipping_notice, shared=shared)
PHONE.show(
    "/review/{product_id}", "review.html", listing=lambda world, product_id: get_product(world, product_id)
)
PHONE.show("/order/{order_id}", "order.html", order=lambda world, order_id: SHOP.of(world).orders[order_id])
PHONE.show("/account", "account.html", customer=lambda world: me(world.t))
PHONE.show("/addresses", "addresses.html")
add_common_pages(PHONE)


@PHONE.page("/")
def home_page(world: World) -> View:
    return home(world, sorted(search(world, in_stock=True), key=lambda product: -product.rating), 6)


@PHONE.page("/search")
def search_page(
    world: World,
    q: str = "",
    category: Category | None = None,
    brand: str | None = None,
    rating: float | None = None,
    price: int | None = None,
    in_stock: bool = False,
    on_sale: bool = False,
    sort: Sort = "popular",
) -> View:
    def matching(text: str, chosen: dict[str, Any]) -> list[Product]:
        found = search(
            world,
            text,
            chosen["category"],
            chosen["brand"] or "",
            chosen["rating"] or 0,
            max_price=chosen["price"] and chosen["price"] * 100,
            in_stock=chosen["in_stock"],
            sort=sort,
        )
        return [product for product in found if product.former_price or not chosen["on_sale"]]

    filters = {"category": category, "brand": brand, "rating": rating, "price": price}
    filters |= {"in_stock": in_stock, "on_sale": on_sale}
    return View("search.html", q=q, filters=filters, sort=sort, matching=matching, limits=_PRICE_LIMITS)


@PHONE.page("/product/{product_id}")
def product_page(world: World, product_id: str, colour: str = "", size: str = "") -> View:
    listing = get_product(world, product_id)
    product = listing.product
    colour = colour if colour in product.colours else product.colours[0]
    return View("product.html", listing=listing, opened_in=(colour, size if size in product.sizes else ""))


@PHONE.page("/checkout")
def checkout_page(world: World, address_id: str = "") -> View:
    shop = SHOP.of(world)
    require(shop.cart, world.t("Your cart is empty."))
    address = shop.addresses.get(address_id) or shop.addresses[shop.default_address]
    return View("checkout.html", address=address)


@PHONE.page("/track/{order_id}")
def track_page(world: World, order_id: str) -> View:
    order = SHOP.of(world).orders[order_id]
    return View("track.html", order=order, journey=track_order(world, order_id))


@PHONE.page("/new-address")
@PHONE.page("/address/{address_id}")
def address_page(world: World, address_id: str = "", for_checkout: bool = False) -> View:
    address = SHOP.of(world).addresses[address_id] if address_id else None
    return View("address.html", address=address, for_checkout=for_checkout)
