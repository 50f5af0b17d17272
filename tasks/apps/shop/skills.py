"""What a task may ask of Juniper, on the web and on the phone."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Option, Words, World, _, same_text, skill
from gui_gym.apps.authoring import folded
from gui_gym.apps.people import friends, me
from gui_gym.tasks.apps.contacts.numbers import dialled
from gui_gym.tasks.apps.shop import SHOP, functions
from gui_gym.tasks.apps.shop.content import another_address
from gui_gym.tasks.apps.shop.kinds import (
    ADDRESS,
    CARD,
    CART_ITEM,
    DESTINATION,
    ORDER,
    PRODUCT,
    PURCHASE,
    VARIANT,
    Item,
)
from gui_gym.tasks.apps.shop.state import Address, Product

_OPINIONS = {
    2: (_("Feels cheap for the price"), _("Not what I hoped for")),
    3: (_("Does what it should, no more"), _("Decent, but slow to arrive")),
    4: (_("Good quality and well packed"), _("Happy with it so far")),
    5: (_("I would buy it again"), _("My best buy this year")),
}
_QUOTED_REASONS = {
    "damaged": _('"Arrived damaged"'),
    "wrong_item": _('"Wrong item sent"'),
    "not_as_described": _('"Not as described"'),
    "not_needed": _('"No longer needed"'),
}


def _recipient(rng: Random, t: Locale) -> str:
    return rng.choice([me(t), rng.choice(friends(t))]).name


def _of_the_street(field: str) -> Words:
    """Drawn from the street alone, so that the postcode lies in the city."""
    return Words(lambda street, t: getattr(another_address(Random(street), t, ""), field), is_quoted=False)


def _is_in_cart(world: World, product: Product) -> bool:
    return any(line.product_id == product.id for line in SHOP.of(world).cart.values())


def _may_be_reviewed(world: World, product: Product, stars: int) -> bool:
    """Nobody wants more of what they rate badly."""
    shop = SHOP.of(world)
    is_wanted = product.id in shop.wishes or _is_in_cart(world, product)
    is_open = shop.has_received(product.id) and product.id not in shop.my_reviews
    return is_open and (stars >= 4 or not is_wanted)


def _is_returnable(world: World, item: Item) -> bool:
    order = SHOP.of(world).orders[item.order_id]
    return order.is_returnable(world.now.date()) and not item.line.return_reason


def _is_new_street(world: World, street: str) -> bool:
    return not any(same_text(address.street, street) for address in SHOP.of(world).addresses.values())


def _is_spare(world: World, address: Address) -> bool:
    return address.id != SHOP.of(world).default_address


ADD_TO_CART = skill(
    "shop.add-to-cart",
    functions.add_to_cart,
    _("add {product} to my [Juniper ]cart in {variant}, quantity {quantity}"),
    _("put {product} in my [Juniper ]cart, choosing {variant} and a quantity of {quantity}"),
    product=PRODUCT,
    variant=VARIANT,
    quantity=Drawn(int, lambda rng: rng.randint(1, 3)),
    arguments=lambda variant: {"colour": variant.colour, "size": variant.size},
    when=lambda world, product, variant, quantity: (
        quantity <= variant.left and not _is_in_cart(world, product)
    ),
    budget=24,
)
SET_QUANTITY = skill(
    "shop.set-quantity",
    functions.set_quantity,
    _("set the quantity to {quantity} for {item} in my [Juniper ]cart"),
    item=CART_ITEM,
    quantity=Drawn(int, lambda rng: rng.randint(1, 5)),
    arguments=lambda item: {"sku": item.line.sku},
    when=lambda item, quantity: 0 < quantity != item.line.quantity,
)
REMOVE_FROM_CART = skill(
    "shop.remove-from-cart",
    functions.set_quantity,
    _("remove {item} from my [Juniper ]cart"),
    _("take {item} out of my [Juniper ]cart"),
    item=CART_ITEM,
    arguments=lambda item: {"sku": item.line.sku, "quantity": 0},
    effect="removes",
)
WISH = skill(
    "shop.wish",
    functions.set_wish,
    _("add {product} to my [Juniper ]wish list"),
    _("put {product} on my wish list[ on Juniper]"),
    product=PRODUCT,
    arguments={"wished": True},
    # The phone's cart offers to move an item to the wish list, which also takes it out.
    when=lambda world, product: product.id not in SHOP.of(world).wishes and not _is_in_cart(world, product),
)
REVIEW = skill(
    "shop.review",
    functions.write_review,
    _("review {product}[ on Juniper] with {stars} and the text {text}"),
    product=PRODUCT,
    stars=Option({2: _("2 stars"), 3: _("3 stars"), 4: _("4 stars"), 5: _("5 stars")}),
    text=Words(lambda stars, rng, t: t(rng.choice(_OPINIONS[stars]))),
    when=_may_be_reviewed,
    effect="ends",
    budget=24,
)
CHECK_OUT = skill(
    "shop.check-out",
    functions.place_order,
    _(
        "order everything in my [Juniper ]cart to my default address, with {speed} delivery and no "
        "coupon, on {card}"
    ),
    speed=Option({"standard": _("standard"), "express": _("express"), "overnight": _("overnight")}),
    card=CARD,
    arguments=lambda world: {"address_id": SHOP.of(world).default_address},
    when=lambda world: SHOP.of(world).cart and not SHOP.of(world).coupon,
    budget=24,
)
CANCEL_ORDER = skill(
    "shop.cancel-order",
    functions.cancel_order,
    _("cancel {order}[ on Juniper]"),
    order=ORDER,
    when=lambda order: order.status == "processing",
    effect="removes",
)
REDIRECT_ORDER = skill(
    "shop.redirect-order",
    functions.redirect_order,
    _("have {order}[ on Juniper] sent to {address} instead"),
    order=ORDER,
    address=DESTINATION,
    when=lambda order, address: order.status == "processing" and order.address.id != address.id,
)
RETURN = skill(
    "shop.return",
    functions.request_return,
    _("request a return[ on Juniper] for {item}, with the reason {reason}"),
    item=PURCHASE,
    reason=Option(_QUOTED_REASONS),
    arguments=lambda item: {"order_id": item.order_id, "sku": item.line.sku},
    when=_is_returnable,
    effect="ends",
    budget=24,
)
ADD_ADDRESS = skill(
    "shop.add-address",
    functions.save_address,
    _(
        "save a new delivery address[ on Juniper] for {name}: {street}, {city}, postcode {postcode}, "
        "phone {phone}"
    ),
    name=Words(_recipient, is_quoted=False),
    street=Words(lambda rng, t: another_address(rng, t, "").street, is_quoted=False),
    city=_of_the_street("city"),
    postcode=_of_the_street("postcode"),
    phone=_of_the_street("phone"),
    when=_is_new_street,
    makes=ADDRESS,
    names="street",
    folds={"phone": dialled, "city": lambda city: folded(city).removesuffix("市")},
    budget=30,
)
SET_DEFAULT_ADDRESS = skill(
    "shop.set-default-address",
    functions.set_default_address,
    _("make {address} my default[ on Juniper]"),
    address=ADDRESS,
    when=lambda world, address, t: _is_spare(world, address) and same_text(address.name, me(t).name),
)
DELETE_ADDRESS = skill(
    "shop.delete-address",
    functions.delete_address,
    _("delete {address}[ from my Juniper account]"),
    address=ADDRESS,
    when=_is_spare,
    effect="removes",
)
