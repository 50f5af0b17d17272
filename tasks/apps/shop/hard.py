"""A hard world's shop: a wide range with near names, and a year of orders."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from itertools import product as combinations
from random import Random

from gui_gym import Locale
from gui_gym.apps import World, _
from gui_gym.apps.people import crowd
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import BRANDS, COLOURS, KINDS, MODELS, Kind
from gui_gym.tasks.apps.shop.content import OLDER_THAN, STREETS, SUPPLIES, address_on, order_of, some_of
from gui_gym.tasks.apps.shop.state import Coupon, Order, Product, Shop, Status, sku

MISHAPS = {
    "place_order": _("Your card was declined: the bank did not answer. Try again."),
    "request_return": _("The return could not be registered. Try again."),
    "save_address": _("The address could not be verified just now. Try again."),
}

_EDITIONS = ("Lite", "Max", "Mini")
_MORE_OF_A_KIND, _MORE_ORDERS = 36, 110


def harden(world: World, rng: Random) -> None:
    shop, t, today = SHOP.of(world), world.t, world.now.date()
    more = list(_products(shop, rng, t))
    shop.products |= {product.id: product for product in more}
    for person in crowd(t)[:3] + crowd(t)[-10:-8]:  # two names come twice
        address = address_on(rng, t, person.name, rng.choice(STREETS[:4]))
        if all(address.street != other.street for other in shop.addresses.values()):
            shop.addresses[address.id] = address
    for code, percent in (("HELLO10", 10), ("HELLO15", 15)):
        shop.coupons[code] = Coupon(code, percent, today - datetime.timedelta(rng.randint(20, 200)))
    rng.shuffle(more)
    shop.wishes |= {more.pop().id for _each in range(12)}
    orders = list(shop.orders.values())
    for age in rng.sample(range(OLDER_THAN, 365), _MORE_ORDERS):
        lines = [some_of(rng, more.pop()) for _each in range(rng.choice((1, 1, 2)))]
        status: Status = "delivered" if rng.random() < 7 / 8 else "cancelled"
        orders.append(order_of(shop, rng, "", today - datetime.timedelta(age), lines, status))
    renumber(shop, rng, orders)


def renumber(shop: Shop, rng: Random, orders: list[Order]) -> None:
    """Make these the shop's orders, with numbers that rise with their dates."""
    number, shop.orders = rng.randrange(300_000, 600_000), {}
    for order in sorted(orders, key=lambda order: order.placed):
        number += rng.randint(9, 900)
        order.id = str(number)
        shop.orders[order.id] = order


def _products(shop: Shop, rng: Random, t: Locale) -> Iterator[Product]:
    """No two prices in the shop are equal."""
    old, brands, colours = list(shop.products.values()), list(map(t, BRANDS)), list(COLOURS)
    drawn = rng.sample(range(10_000, 100_000), len(old) + _MORE_OF_A_KIND * len(KINDS))
    ids = (key for key in map(str, drawn) if key not in shop.products)
    prices, names = {product.price for product in old}, list(combinations(brands, map(t, MODELS), _EDITIONS))
    palettes = [tuple(rng.sample(colours, 3)) for _each in range(40)]
    for kind in KINDS:
        alike, noun = [product for product in old if product.icon == kind.icon], t(kind.name)
        near = [(*alike[0].name.split()[:2], edition) for edition in _EDITIONS]
        for brand, model, edition in list(dict.fromkeys(near + rng.sample(names, _MORE_OF_A_KIND)))[
            :_MORE_OF_A_KIND
        ]:
            price, key, offered = _unused_price(rng, kind, prices), next(ids), rng.choice(palettes)
            variants = [sku(key, colour, size) for colour in offered for size in kind.sizes or ("",)]
            yield replace(
                rng.choice(alike),
                id=key,
                name=f"{brand} {model} {edition} {noun}",
                brand=brand,
                price=price,
                former_price=price // 80 * 100 + 199 if rng.random() < 0.2 else None,
                colours=offered,
                supply=dict(zip(variants, rng.choices(SUPPLIES, k=len(variants)), strict=True)),
                rating_count=int(rng.random() * 2400) + 5,
            )


def _unused_price(rng: Random, kind: Kind, taken: set[int]) -> int:
    price = rng.randrange(*kind.prices) * 100 + 99
    while price in taken:
        price -= 5
    taken.add(price)
    return price
