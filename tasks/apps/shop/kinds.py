"""The records of Juniper that generated tasks name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.values import Group, quote
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import COLOURS, KINDS
from gui_gym.tasks.apps.shop.state import Line, Order, Product, sku


@dataclass(frozen=True)
class Variant:
    name: str
    colour: str
    size: str
    left: int


@dataclass(frozen=True)
class Item:
    """A line of the cart or of an order, with its product's name."""

    name: str
    line: Line
    order_id: str = ""


def variant_name(t: Locale, colour: str, size: str) -> str:
    return t(COLOURS[colour]).lower() + (size and t(", size ") + size)


def variants(world: World, product: Product) -> list[Variant]:
    """Those in stock."""
    t, stock = world.t, SHOP.of(world).stock(product)
    return [
        Variant(variant_name(t, colour, size), colour, size, left)
        for colour in product.colours
        for size in product.sizes or ("",)
        if (left := stock[sku(product.id, colour, size)])
    ]


def cart_items(world: World) -> list[Item]:
    shop = SHOP.of(world)
    return [Item(shop.products[line.product_id].name, line) for line in shop.cart.values()]


def purchases(world: World) -> list[Item]:
    return [item for order in SHOP.of(world).orders.values() for item in _items_of(world, order)]


def _items_of(world: World, order: Order) -> list[Item]:
    products = SHOP.of(world).products
    return [Item(products[line.product_id].name, line, order.id) for line in order.lines.values()]


def _product_groups(world: World, t: Locale) -> Iterator[Group]:
    shop = SHOP.of(world)
    for kind in KINDS:
        models = [product for product in shop.products.values() if product.icon == kind.icon]
        brand, name = models[0].brand, t(kind.name)
        phrase = t("every model of {brand} {name}", brand=brand, name=name)
        yield phrase, [product for product in models if product.brand == brand]
    for order in shop.orders.values():
        phrase = t("every product in order {id}", id=order.id)
        yield phrase, [shop.products[line.product_id] for line in order.lines.values()]


def _cart_groups(world: World, t: Locale) -> Iterator[Group]:
    items = cart_items(world)
    for kept in items:
        phrase = t("every item except {}").format(quote(kept.name, t))
        yield phrase, [item for item in items if item is not kept]


def _purchase_groups(world: World, t: Locale) -> Iterator[Group]:
    for order in SHOP.of(world).orders.values():
        yield t("every item in order {id}", id=order.id), _items_of(world, order)


def _order_groups(world: World, t: Locale) -> Iterator[Group]:
    waiting = [order for order in SHOP.of(world).orders.values() if order.status == "processing"]
    yield t("every order that is still processing"), waiting


_QUOTED, _THAT_ITEM = _('"{}"'), _("that item")

PRODUCT = Kind(
    "product",
    lambda world: SHOP.of(world).products.values(),
    lambda product: product.name,
    _QUOTED,
    again=_("that product"),
    groups=_product_groups,
)
VARIANT = Kind("variant in stock", variants, lambda variant: variant.name, _("{}"), again=_("that one"))
CART_ITEM = Kind(
    "product in the cart", cart_items, lambda item: item.name, _QUOTED, again=_THAT_ITEM, groups=_cart_groups
)
PURCHASE = Kind(
    "purchased product", purchases, lambda item: item.name, _QUOTED, again=_THAT_ITEM, groups=_purchase_groups
)
ORDER = Kind(
    "shop order",
    lambda world: SHOP.of(world).orders.values(),
    lambda order: order.id,
    _("order {}"),
    again=_("that order"),
    groups=_order_groups,
)
ADDRESS = Kind(
    "delivery address",
    lambda world: SHOP.of(world).addresses.values(),
    lambda address: address.street,
    _('the saved address "{}"'),
    again=_("that address"),
)
# No step hands this one on. An order copies a new address as it was typed, and where just the case of a
# field differs from its old address, that would count as harm.
DESTINATION = replace(ADDRESS, name="saved address")
CARD = Kind(
    "shop card",
    lambda world: SHOP.of(world).cards.values(),
    lambda card: card.last_four,
    _("the card ending in {}"),
    again=_("that card"),
)
