"""Seeded products, and a customer with a history."""

import datetime
import zlib
from collections.abc import Container, Iterator
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import me
from gui_gym.tasks.apps.mail.content import phone_number
from gui_gym.tasks.apps.shop.catalogue import BRANDS, COLOURS, KINDS, MODELS
from gui_gym.tasks.apps.shop.state import (
    Address,
    Card,
    Coupon,
    Line,
    Order,
    Product,
    Review,
    Shop,
    Status,
    bill,
    sku,
)

PUBLIC_COUPON = "HELLO5"

_REVIEWERS = (
    _("Jo B."), _("Sam T."), _("Ines R."), _("Kofi A."), _("Lena W."),
    _("Ravi S."), _("Chris D."), _("Yuki M."), _("Dana F."),
)  # fmt: skip
_OPINIONS = (
    (2, _("Looked better in the pictures, and it shows wear already.")),
    (3, _("Does the job. I would wait for a sale.")),
    (3, _("Fine, though the colour is darker than I expected.")),
    (4, _("Good value. The box was dented, but all was well inside.")),
    (4, _("Well made, and it came a day early.")),
    (4, _("Bought it as a gift and it went down well.")),
    (5, _("I use it every day and it still looks new.")),
    (5, _("Better than the one that cost me twice as much.")),
    (5, _("Exactly as described. I have ordered another.")),
)
STREETS = (
    _("Alder Street"),
    _("Alder Court"),
    _("Maple Avenue"),
    _("Quarry Road"),
    _("Canal Street"),
    _("Linden Way"),
    _("Orchard Lane"),
    _("Foundry Road"),
)
# Each with how its postcodes begin.
_CITIES = (
    (_("Seattle"), _("981", "postcode")),
    (_("Chicago"), _("606", "postcode")),
    (_("Portland"), _("972", "postcode")),
    (_("Boston"), _("021", "postcode")),
    (_("Denver"), _("802", "postcode")),
)
_NETWORKS = (_("Meridian"), _("Meridian"), _("Crest"))
SUPPLIES = (0, 3, 4, 12, 15, 18, 24, 30, 36)
# The status of each pair of recent orders, and how many days ago they can have been placed.
_RECENT: tuple[tuple[Status, range], ...] = (
    ("delivered", range(6, 11)),
    ("shipped", range(2, 5)),
    ("processing", range(2)),
)
OLDER_THAN = 11  # days; every other order is at least so old


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Shop:
    today = now.date()
    products = {product.id: product for product in _products(rng, t, today)}
    addresses: dict[str, Address] = {}
    for street in rng.sample(STREETS[:4], 3):
        address = address_on(rng, t, me(t).name, street)
        addresses[address.id] = address
    cards = {
        str(digits): Card(str(digits), t(network), str(digits), datetime.date(today.year + 2, month, 1))
        for network, digits, month in zip(
            _NETWORKS, rng.sample(range(1000, 10_000), 3), rng.sample(range(1, 13), 3), strict=True
        )
    }
    coupons = {PUBLIC_COUPON: Coupon(PUBLIC_COUPON, 5, today + datetime.timedelta(60))}
    shop = Shop(products, addresses, next(iter(addresses)), cards, next(iter(cards)), coupons)
    unused = _add_orders(shop, rng, today)
    for product in unused[:3]:
        line = some_of(rng, product, rng.randint(1, 2))
        shop.cart[line.sku] = line
        products[product.id] = replace(product, supply={**product.supply, line.sku: 20})
    shop.wishes = {product.id for product in unused[3:7]}
    return shop


def another_address(rng: Random, t: Locale, name: str) -> Address:
    """An address on a street that the seeded address book does not have."""
    return address_on(rng, t, name, rng.choice(STREETS[4:]))


def address_id(taken: Container[str], *content: str) -> str:
    """An id from the content, so that deleting an address and entering it again changes nothing."""
    number = zlib.crc32(repr(content).encode())
    while f"{number:08x}" in taken:
        number += 1
    return f"{number:08x}"


def address_on(rng: Random, t: Locale, name: str, street: str) -> Address:
    number, (city, zone) = rng.randint(12, 480), rng.choice(_CITIES)
    fields = (
        name,
        t("{number} {street}", number=number, street=t(street)),
        t(city),
        f"{t(zone)}{rng.randint(10, 39)}",
        phone_number(rng, t),
    )
    return Address(address_id((), *fields), *fields)


def _products(rng: Random, t: Locale, today: datetime.date) -> Iterator[Product]:
    """Four of each kind. The first two are look-alikes: a model and its Pro version."""
    ids, prices, colours = iter(rng.sample(range(10_000, 100_000), 4 * len(KINDS))), set(), list(COLOURS)
    for kind in KINDS:
        reviews = _reviews(rng, t, today)
        brand, rival = map(t, rng.sample(BRANDS, 2))
        first, second = map(t, rng.sample(MODELS, 2))
        models = ((brand, first), (brand, f"{first} Pro"), (brand, second), (rival, first))
        amounts = rng.sample(range(*kind.prices), 4)
        amounts[:2] = sorted(amounts[:2])
        for (maker, model), amount in zip(models, amounts, strict=True):
            price = amount * 100 + 99
            while price in prices:  # no ties for the cheapest
                price -= 10
            prices.add(price)
            key, offered, tenths = str(next(ids)), tuple(rng.sample(colours, 3)), rng.randint(32, 49)
            variants = [sku(key, colour, size) for colour in offered for size in kind.sizes or ("",)]
            yield Product(
                id=key,
                name=f"{maker} {model} {t(kind.name)}",
                brand=maker,
                category=kind.category,
                icon=kind.icon,
                description=t(kind.description),
                price=price,
                former_price=amount * 5 // 4 * 100 + 99 if rng.random() < 0.25 else None,
                colours=offered,
                sizes=kind.sizes,
                supply=dict(zip(variants, rng.choices(SUPPLIES, k=len(variants)), strict=True)),
                rating=tenths / 10,
                rating_count=rng.randint(18, 2400),
                reviews=tuple(reviews[(tenths - 31) // 4 :][:5:2]),
            )


def _reviews(rng: Random, t: Locale, today: datetime.date) -> list[Review]:
    """From the worst to the best, so that a product can take those that suit its rating."""
    authors, ages = rng.sample(_REVIEWERS, len(_OPINIONS)), rng.choices(range(3, 200), k=len(_OPINIONS))
    return [
        Review(t(author), stars, t(text), today - datetime.timedelta(age))
        for (stars, text), author, age in zip(_OPINIONS, authors, ages, strict=True)
    ]


def some_of(rng: Random, product: Product, quantity: int = 1) -> Line:
    return Line(
        product.id, rng.choice(product.colours), rng.choice(product.sizes or ("",)), quantity, product.price
    )


def _add_orders(shop: Shop, rng: Random, today: datetime.date) -> list[Product]:
    """Two months of orders, then the recent ones. No product is in two. Returns those that are in none."""
    products = list(shop.products.values())
    pairs = [products[start : start + 2] for start in rng.sample(range(0, len(products), 4), len(_RECENT))]
    paired = {product.id for pair in pairs for product in pair}
    unused = [product for product in products if product.id not in paired]
    rng.shuffle(unused)
    history: list[tuple[datetime.date, Status, Product]] = []
    month = today.replace(day=1)
    for _month in range(2):
        month = (month - datetime.timedelta(1)).replace(day=1)
        for index, day in enumerate(rng.sample(range(1, 23), rng.randint(3, 4))):
            placed = min(month.replace(day=day), today - datetime.timedelta(OLDER_THAN))
            history.append((placed, "delivered" if index else "cancelled", unused.pop()))
    for (status, ages), pair in zip(_RECENT, pairs, strict=True):
        for age, product in zip(rng.sample(ages, 2), pair, strict=True):
            history.append((today - datetime.timedelta(age), status, product))
    number = rng.randrange(300_000, 800_000)
    for placed, status, product in sorted(history, key=lambda entry: entry[0]):
        lines = [some_of(rng, product)]
        if product.id in paired or rng.random() < 0.4:
            lines.insert(rng.randrange(2), some_of(rng, unused.pop()))
        number += rng.randint(120, 4000)
        shop.orders[str(number)] = order_of(shop, rng, str(number), placed, lines, status)
    return unused


def order_of(
    shop: Shop, rng: Random, number: str, placed: datetime.date, lines: list[Line], status: Status
) -> Order:
    """To the default address, with standard delivery."""
    return Order(
        id=number,
        placed=placed,
        lines={line.sku: line for line in lines},
        address=replace(shop.addresses[shop.default_address]),
        speed="standard",
        card_id=rng.choice(list(shop.cards)),
        bill=bill(lines, "standard"),
        status=status,
        tracking=tracking_number(rng) if status in ("shipped", "delivered") else "",
    )


def tracking_number(rng: Random) -> str:
    return f"ZX{rng.randrange(10**8, 10**9)}"
