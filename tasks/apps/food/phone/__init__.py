"""Munchlane on the phone."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, get_args

from gui_gym.apps import Notice, PhoneFace, View, World, _, people
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.food import FOOD, words
from gui_gym.tasks.apps.food.functions import MOST_PORTIONS, Sorting, shops_for
from gui_gym.tasks.apps.food.state import LARGE_SURCHARGE, Bill, Cuisine, Slot


def _deliveries(world: World) -> Iterator[Notice]:
    market = FOOD.of(world)
    for order in market.orders.values():
        if order.status == "on-the-way":
            title, shop = world.t(words.STATUSES[order.status]), market.shops[order.shop_id]
            yield Notice(order.id, title, shop.name, order.placed_at, f"/order/{order.id}")


def _shared(world: World) -> dict[str, Any]:
    kinds = {world.t(name): kind for name, kind in (words.SIDES | words.DRINKS).items()}
    limits = {"surcharge": LARGE_SURCHARGE, "most_portions": MOST_PORTIONS}
    return {
        "market": FOOD.of(world),
        "words": words,
        "pictures": pictures,
        "picture_kinds": kinds,
        "bill_of": Bill.of,
        **limits,
    }


PHONE = PhoneFace(FOOD, _("Munchlane"), "soup", hue=75, online=True, notices=_deliveries, shared=_shared)
PHONE.show("/search", "search.html", matching=lambda world: partial(shops_for, world))
PHONE.show("/cart", "cart.html")
PHONE.show("/me", "me.html", me=lambda world: people.me(world.t))
PHONE.show("/addresses", "addresses.html")
PHONE.show("/messages", "articles.html")
PHONE.show("/help", "articles.html")
PHONE.show("/article/{key}", "article.html", article=lambda world, key: FOOD.of(world).articles[key])
PHONE.show("/order/{order_id}", "order.html", order=lambda world, order_id: FOOD.of(world).orders[order_id])


@PHONE.page("/")
def home_page(world: World) -> View:
    return View("home.html", matching=partial(shops_for, world, "", None))


@PHONE.page("/cuisine/{cuisine}")
def cuisine_page(world: World, cuisine: Cuisine, sort: Sorting = "recommended") -> View:
    return View("shops.html", cuisine=cuisine, sort=sort, shops=shops_for(world, "", cuisine, sort))


@PHONE.page("/favourites")
def favourites_page(world: World) -> View:
    return View("shops.html", cuisine=None, shops=[shop for shop in shops_for(world) if shop.is_favourite])


@PHONE.page("/shop/{shop_id}")
def shop_page(world: World, shop_id: str, tab: Literal["menu", "reviews", "about"] = "menu") -> View:
    return View("shop.html", shop=FOOD.of(world).shops[shop_id], tab=tab)


@PHONE.page("/shop/{shop_id}/dish/{dish_id}")
def dish_page(world: World, shop_id: str, dish_id: str) -> View:
    shop = FOOD.of(world).shops[shop_id]
    return View("dish.html", shop=shop, dish=shop.dishes[dish_id])


@PHONE.page("/checkout/{shop_id}")
def checkout_page(world: World, shop_id: str) -> View:
    return View("checkout.html", shop=FOOD.of(world).shops[shop_id], slots=get_args(Slot))


@PHONE.page("/orders")
def orders_page(world: World, tab: Literal["all", "open", "unrated", "reported"] = "all") -> View:
    orders = FOOD.of(world).history()
    shown = {
        "all": orders,
        "open": [order for order in orders if order.status in ("preparing", "on-the-way")],
        "unrated": [order for order in orders if order.status == "delivered" and not order.stars],
        "reported": [order for order in orders if order.complaint],
    }
    return View("orders.html", tab=tab, orders=shown[tab])


@PHONE.page("/coupons")
def coupons_page(world: World, tab: Literal["offered", "held", "spent"] = "offered") -> View:
    coupons = FOOD.of(world).coupons.values()
    spent = [each for each in coupons if each.status == "used" or each.last_day < world.now.date()]
    shown = (
        spent if tab == "spent" else [each for each in coupons if each.status == tab and each not in spent]
    )
    return View("coupons.html", tab=tab, coupons=shown)


@PHONE.page("/new-address")
@PHONE.page("/address/{address_id}")
def address_page(world: World, address_id: str = "") -> View:
    return View("address.html", address=FOOD.of(world).addresses[address_id] if address_id else None)
