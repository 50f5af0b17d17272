"""Seeded choices and set-up that several shop tasks share."""

from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import COLOURS
from gui_gym.tasks.apps.shop.content import another_address
from gui_gym.tasks.apps.shop.functions import list_orders
from gui_gym.tasks.apps.shop.state import Line, Product, Status, sku


def untouched_products(state: World) -> list[Product]:
    """Those in no order, and neither in the cart nor on the wish list."""
    shop = SHOP.of(state)
    lines = [*shop.cart.values(), *(line for order in shop.orders.values() for line in order.lines.values())]
    taken = shop.wishes | {line.product_id for line in lines}
    return [product for product in shop.products.values() if product.id not in taken]


def a_product(state: World, rng: Random) -> Params:
    product = rng.choice(untouched_products(state))
    return {"id": product.id, "product": product.name}


def a_variant(state: World, rng: Random, t: Locale) -> Params:
    """A product that comes in sizes, in a colour other than the one that its page opens with."""
    product = rng.choice([product for product in untouched_products(state) if product.sizes])
    colour, size = rng.choice(product.colours[1:]), rng.choice(product.sizes)
    return {
        "id": product.id,
        "product": product.name,
        "colour": colour,
        "colour_name": t(COLOURS[colour]),
        "size": size,
        "sku": sku(product.id, colour, size),
    }


def set_supply(state: World, product_id: str, units: dict[str, int]) -> None:
    products = SHOP.of(state).products
    products[product_id] = replace(products[product_id], supply={**products[product_id].supply, **units})


def restock(state: World, product_id: str, units: int = 15) -> None:
    """Give every variant of a product this supply."""
    set_supply(state, product_id, dict.fromkeys(SHOP.of(state).products[product_id].supply, units))


def an_ordered_item(state: World, rng: Random, *statuses: Status) -> Params:
    """An item in one of the two newest orders of a status. The other order has its look-alike."""
    products = SHOP.of(state).products
    order, other = rng.sample(list_orders(state, rng.choice(statuses))[:2], 2)

    def model(line: Line) -> str:
        return products[line.product_id].name.replace(" Pro ", " ")

    line = next(line for line in order.lines.values() if model(line) in map(model, other.lines.values()))
    return {"order": order.id, "rival": other.id, "sku": line.sku, "product": products[line.product_id].name}


def a_new_address(rng: Random, t: Locale, name: str) -> dict[str, str]:
    return {field: text for field, text in vars(another_address(rng, t, name)).items() if field != "id"}


def another_card(state: World, rng: Random) -> str:
    """A card that checkout does not start with. Its id is its last four digits."""
    shop = SHOP.of(state)
    return rng.choice([key for key in shop.cards if key != shop.default_card])
