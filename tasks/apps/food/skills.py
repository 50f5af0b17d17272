"""What tasks may ask of Munchlane."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, Words, World, _, people, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.food import FOOD, functions, words
from gui_gym.tasks.apps.food.content import a_phone, a_street
from gui_gym.tasks.apps.food.state import Address, Bill, Coupon, Dish, Line, Order, Shop, Slot
from gui_gym.tasks.apps.services import without_separators

LABELS = (_("Studio"), _("Gym"), _("Library"), _("Clinic"))
NOTES = (
    *(_("Leave it at the door"), _("Please do not ring the bell")),
    _("Sauce on the side"),
)


def _shop_groups(world: World, t: Locale) -> Iterator[Group]:
    shops = FOOD.of(world).shops.values()
    yield t("each of my favourite shops on Munchlane"), [s for s in shops if s.is_favourite]
    for cuisine, (name, *_rest) in words.CUISINES.items():
        title = t("every shop under {cuisine} on Munchlane", cuisine=t(name))
        yield title, [shop for shop in shops if shop.cuisine == cuisine]


def _order_groups(world: World, t: Locale) -> Iterator[Group]:
    waiting = [order for order in FOOD.of(world).history() if order.status == "preparing"]
    yield t("every Munchlane order that is still being prepared"), waiting


def _coupon_groups(world: World, t: Locale) -> Iterator[Group]:
    offered = [coupon for coupon in FOOD.of(world).coupons.values() if coupon.status == "offered"]
    yield t("every coupon that Munchlane has on offer"), offered


def _shops(world: World) -> list[Shop]:
    return list(FOOD.of(world).shops.values())


SHOP = Kind(
    "food shop",
    _shops,
    lambda shop: shop.name,
    _('the Munchlane shop "{}"'),
    again=_("that shop"),
    groups=_shop_groups,
)
SHOP_WITH_CART = Kind(
    "food shop with a cart",
    lambda world: [shop for shop in _shops(world) if FOOD.of(world).cart_at(shop.id)],
    SHOP.title,
    SHOP.noun,
    SHOP.again,
)
DISH = Kind(
    "dish", lambda shop: shop.dishes.values(), lambda dish: dish.name, _('"{}"'), again=_("that dish")
)
ORDER = Kind(
    "food order",
    lambda world: FOOD.of(world).history(),
    lambda order: order.number,
    _("Munchlane order {}"),
    again=_("that order"),
    groups=_order_groups,
)
ADDRESS = Kind(
    "delivery address",
    lambda world: FOOD.of(world).addresses.values(),
    lambda address: address.label,
    _('my Munchlane address "{}"'),
    again=_("that address"),
)
COUPON = Kind(
    "food coupon",
    lambda world: FOOD.of(world).coupons.values(),
    lambda coupon: coupon.name,
    _('the Munchlane coupon "{}"'),
    again=_("that coupon"),
    groups=_coupon_groups,
)
_COUNT = Drawn(int, lambda rng: rng.randint(1, 3))
_STARS = Drawn(int, lambda rng: rng.randint(2, 5))


def _line_of(world: World, shop: Shop, dish: Dish) -> Line | None:
    """The cart's line of a dish, if there is just one."""
    lines = [line for line in FOOD.of(world).cart_at(shop.id) if line.dish_id == dish.id]
    return lines[0] if len(lines) == 1 else None


def _line_id(world: World, shop: Shop, dish: Dish) -> dict[str, str]:
    return {"line_id": line.id if (line := _line_of(world, shop, dish)) else ""}


def _subtotal(world: World, shop: Shop) -> int:
    return Bill.of(shop, FOOD.of(world).cart_at(shop.id)).subtotal


def _can_check_out(world: World, shop: Shop) -> bool:
    return _subtotal(world, shop) >= shop.minimum


def _takes_coupon(world: World, shop: Shop, coupon: Coupon) -> bool:
    return _can_check_out(world, shop) and coupon.fits(shop, _subtotal(world, shop), world.now.date())


def _is_unrated(order: Order) -> bool:
    return order.status == "delivered" and not order.stars


def _is_not_default(world: World, address: Address) -> bool:
    return address.id != FOOD.of(world).default_address


def _an_opinion(rng: Random, t: Locale, stars: int) -> str:
    return t(rng.choice([text for given, text in words.OPINIONS if given == stars]))


FAVOURITE = skill(
    "food.favourite",
    functions.favourite,
    _("add {shop} to my favourites"),
    shop=SHOP,
    when=lambda shop: not shop.is_favourite,
)
UNFAVOURITE = skill(
    "food.unfavourite",
    functions.favourite,
    _("take {shop} off my favourites"),
    shop=SHOP,
    arguments={"is_favourite": False},
    when=lambda shop: shop.is_favourite,
    effect="ends",
)
cart_skill = partial(skill, effect="uses", in_batches=False, budget=28)
ADD_MAIN = cart_skill(
    "food.add-main",
    functions.add_to_cart,
    _("add {count} of {dish} ({size}, {spice}) to my cart at {shop}"),
    shop=SHOP,
    dish=DISH,
    count=_COUNT,
    size=Option(words.SIZES),
    spice=Option(words.SPICES),
    when=lambda dish: dish.has_options and not dish.is_sold_out,
)
ADD_SIDE = cart_skill(
    "food.add-side",
    functions.add_to_cart,
    _("add {count} of {dish} to my cart at {shop}"),
    shop=SHOP,
    dish=DISH,
    count=_COUNT,
    when=lambda dish: not dish.has_options and not dish.is_sold_out,
)
REMOVE_DISH = cart_skill(
    "food.remove-dish",
    functions.set_count,
    _("take {dish} out of my cart at {shop}"),
    shop=SHOP_WITH_CART,
    dish=DISH,
    arguments=lambda world, shop, dish: {**_line_id(world, shop, dish), "count": 0},
    when=_line_of,
)
EMPTY_CART = skill(
    "food.empty-cart",
    functions.empty_cart,
    _("empty my cart at {shop}"),
    shop=SHOP_WITH_CART,
    effect="removes",
)
checkout_skill = partial(
    skill, shop=SHOP_WITH_CART, address=ADDRESS, when=_can_check_out, effect="removes", budget=30
)
CHECK_OUT = checkout_skill(
    "food.check-out",
    functions.place_order,
    _("order what is in my cart at {shop} to {address}, with no coupon"),
)
CHECK_OUT_WITH_COUPON = checkout_skill(
    "food.check-out-with-coupon",
    functions.place_order,
    _("order what is in my cart at {shop} to {address}, using {coupon}"),
    coupon=COUPON,
    when=_takes_coupon,
)
CHECK_OUT_FOR_TOMORROW = checkout_skill(
    "food.check-out-for-tomorrow",
    functions.place_order,
    _(
        "order what is in my cart at {shop} to {address} for {slot} tomorrow, with no coupon and the "
        "note {note}"
    ),
    slot=Option({slot: slot for slot in get_args(Slot)[1:]}),
    note=Words(NOTES),
)
order_skill = partial(skill, order=ORDER, budget=26)
ORDER_AGAIN = order_skill(
    "food.order-again",
    functions.order_again,
    _("put the dishes of {order} into my cart again"),
    when=lambda order: order.status in ("delivered", "cancelled"),
    effect="uses",
)
CANCEL = order_skill(
    "food.cancel-order",
    functions.cancel_order,
    _("cancel {order}"),
    when=lambda order: order.status == "preparing",
    effect="ends",
)
RATE = order_skill(
    "food.rate", functions.review, _("give {order} {stars} stars"), stars=_STARS, when=_is_unrated
)
REVIEW = order_skill(
    "food.review",
    functions.review,
    _("give {order} {stars} stars with the comment {comment}"),
    stars=_STARS,
    comment=Words(_an_opinion),
    when=_is_unrated,
)
COMPLAIN = order_skill(
    "food.complain",
    functions.complain,
    _('report the problem "{complaint}" for {order}'),
    complaint=Option(words.COMPLAINTS),
    when=lambda order: order.status == "delivered" and not order.complaint,
)
CLAIM_COUPON = skill(
    "food.claim-coupon",
    functions.claim_coupon,
    _("claim {coupon}"),
    coupon=COUPON,
    when=lambda coupon: coupon.status == "offered",
)
ADD_ADDRESS = skill(
    "food.add-address",
    functions.save_address,
    _("add an address[ in Munchlane] labelled {label} at {street}, for {contact} on {phone}"),
    label=Words(LABELS),
    street=Words(a_street),
    contact=Words(lambda rng, t: rng.choice(people.friends(t)).name, is_quoted=False),
    phone=Words(a_phone, is_quoted=False),
    folds={"phone": without_separators},
    makes=ADDRESS,
    names="label",
    budget=32,
)
MOVE_ADDRESS = skill(
    "food.change-street",
    functions.save_address,
    _("change the street of {address} to {street}"),
    address=ADDRESS,
    street=Words(a_street),
    arguments=lambda address: {"label": address.label, "contact": address.contact, "phone": address.phone},
    when=lambda address, street: address.street != street,
)
SET_DEFAULT = skill(
    "food.set-default-address",
    functions.set_default_address,
    _("make {address} the default"),
    address=ADDRESS,
    when=_is_not_default,
    in_batches=False,
)
DELETE_ADDRESS = skill(
    "food.delete-address",
    functions.delete_address,
    _("delete {address}"),
    address=ADDRESS,
    when=_is_not_default,
    effect="removes",
)
