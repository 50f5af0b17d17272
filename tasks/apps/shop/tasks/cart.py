"""Fill the cart, change it and price it."""

import datetime
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, do, impossible_twin, look, on_the_way, task
from gui_gym.apps.looking import shows, visited, was_refused
from gui_gym.tasks.apps.shop import SHOP, picks, skills
from gui_gym.tasks.apps.shop.catalogue import SPEEDS
from gui_gym.tasks.apps.shop.functions import apply_coupon
from gui_gym.tasks.apps.shop.kinds import cart_items
from gui_gym.tasks.apps.shop.state import Coupon, Line, Speed, bill
from gui_gym.tasks.apps.shop.steps import add_variant, answer_amount


def a_line_of_the_cart(state: World, rng: Random) -> Params:
    item = rng.choice(cart_items(state))
    return {"id": item.line.product_id, "sku": item.line.sku, "product": item.name}


def a_new_quantity(state: World, rng: Random) -> Params:
    line = a_line_of_the_cart(state, rng)
    return {"sku": line["sku"], "product": line["product"], "quantity": rng.randint(3, 8)}


CHANGE_QUANTITY = task(
    "web/shop/change-quantity",
    _('Change the quantity of "{product}" in my cart to {quantity}.'),
    params=a_new_quantity,
    steps=[skills.SET_QUANTITY(item="{product}")],
    allowed_side_effects=["shop.cart[{sku}].quantity"],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def some_of_a_variant(state: World, rng: Random, t: Locale) -> Params:
    return {**picks.a_variant(state, rng, t), "quantity": rng.randint(2, 4)}


def stock_it(state: World, rng: Random, id: str, sku: str) -> None:
    picks.set_supply(state, id, {sku: rng.randint(5, 20)})


ADD_VARIANT = task(
    "web/shop/add-variant",
    _('Add "{product}" to my cart: colour {colour_name}, size {size}, quantity {quantity}.'),
    params=some_of_a_variant,
    setup=stock_it,
    steps=[add_variant],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def saw_that_it_is_sold_out(evidence: Evidence) -> bool:
    """The product's page strikes out the sizes that the chosen colour lacks. The API gives the supply."""
    params = evidence.params
    refusal = _("{product} is sold out in this variant.")
    return (
        visited(evidence, f"shop:/product/{params['id']}?*colour={params['colour']}*")
        or shows(evidence, f'"{params["sku"]}":0')
        or was_refused(evidence, refusal, colour=params["colour"], size=params["size"])
    )


ADD_SOLD_OUT = impossible_twin(
    ADD_VARIANT,
    "add-variant-sold-out",
    setup=lambda state, id, sku: picks.set_supply(state, id, {sku: 0}),
    look=[look("shop:/product/{id}?colour={colour}&size={size}")],
    reason=saw_that_it_is_sold_out,
)


def add_a_look_alike(state: World, rng: Random, id: str) -> None:
    shop = SHOP.of(state)
    lines = list(shop.cart.values())
    taken, icon = {line.product_id for line in lines}, shop.products[id].icon
    twin = rng.choice([each for each in shop.products.values() if each.icon == icon and each.id not in taken])
    picks.restock(state, twin.id)
    lines.append(Line(twin.id, twin.colours[0], rng.choice(twin.sizes or ("",)), 2, twin.price))
    shop.cart = {line.sku: line for line in rng.sample(lines, len(lines))}


REMOVE_FROM_CART = task(
    "android/shop/remove-from-cart",
    _('Remove "{product}" from my Juniper cart.'),
    params=a_line_of_the_cart,
    setup=add_a_look_alike,
    steps=[skills.REMOVE_FROM_CART(item="{product}")],
    allowed_side_effects=["shop.cart[{sku}].quantity"],
    start="shop:/",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_coupon_and_a_speed(state: World, rng: Random, t: Locale) -> Params:
    speed, percent = rng.choice(list(SPEEDS)[1:]), rng.randint(8, 25)
    return {
        "code": rng.choice(("BLOOM", "THANKS", "FRIEND", "SUNNY")) + "".join(rng.sample("DKMPRTWX", 2)),
        "percent": percent,
        "speed_name": t(SPEEDS[speed]),
        "cents": bill(SHOP.of(state).cart.values(), speed, percent).total,
    }


def issue_the_coupon(state: World, code: str, percent: int) -> None:
    SHOP.of(state).coupons[code] = Coupon(code, percent, state.now.date() + datetime.timedelta(14))


def the_coupon_tried(evidence: Evidence) -> list[str]:
    return ["shop.coupon"] if SHOP.of(evidence.state).coupon == evidence.params["code"] else []


def _speed(t: Locale, speed_name: str) -> Speed:
    return next(speed for speed, name in SPEEDS.items() if t(name) == speed_name)


CART_QUOTE = task(
    "android/shop/cart-quote",
    _(
        "What would my Juniper cart cost in all with the coupon code {code} and {speed_name} delivery? "
        "Don't order it."
    ),
    params=a_coupon_and_a_speed,
    setup=issue_the_coupon,
    steps=[
        on_the_way(do(apply_coupon, code="{code}")),
        look("shop:/checkout", speed=_speed),
        answer_amount(_("the amount")),
    ],
    allowed_side_effects=[the_coupon_tried],
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)
