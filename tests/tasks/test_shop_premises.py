"""What each shop task takes for granted, on many seeds."""

from collections import Counter

import pytest

import gui_gym
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.shop import functions as app
from support.worlds import Episode

SEEDS = range(120)


def named_once_in_orders(world, params):
    products = world.shop.products
    orders = world.shop.orders.values()
    holders = [
        o.id
        for o in orders
        for line in o.lines.values()
        if params["product"] in products[line.product_id].name
    ]
    return holders == [params["order"]]


def has_status(*statuses):
    return lambda world, params: (
        named_once_in_orders(world, params) and world.shop.orders[params["order"]].status in statuses
    )


def left(world, key):
    return world.shop.stock(world.shop.products[key.partition("/")[0]])[key]


def name_is_unique(world, params):
    return sum(params["product"] in product.name for product in world.shop.products.values()) == 1


def cannot_be_restocked(world, params):
    return left(world, params["sku"]) == 0 and all(
        params["sku"] not in o.lines for o in world.shop.orders.values()
    )


def both_filters_matter(world, params):
    def ranked(**filters):
        return app.search(world, category=params["category"], sort="price_low", **filters)

    first, *rest = ranked(min_rating=params["rating"], in_stock=True)
    is_alone = first.price == params["cents"] and all(product.price > first.price for product in rest)
    return is_alone and first not in (ranked(in_stock=True)[0], ranked(min_rating=params["rating"])[0])


def month_needs_adding_and_leaving_out(world, params):
    statuses = [world.shop.orders[key].status for key in params["orders"]]
    return statuses.count("cancelled") == 1 and statuses.count("delivered") == len(statuses) - 1 >= 2


def can_be_returned(world, params):
    is_open = world.shop.orders[params["order"]].last_return_day >= world.now.date()
    return is_open and has_status("delivered")(world, params)


def total_is_no_price(world, params):
    prices = [line.price for line in world.shop.orders[params["order"]].lines.values()]
    return named_once_in_orders(world, params) and params["cents"] not in prices


def one_coupon_is_best(world, params):
    coupons = sorted(world.shop.coupons.values(), key=lambda coupon: -coupon.percent)
    expired, best, second = coupons[:3]
    is_buyable = all(left(world, key) >= line.quantity for key, line in world.shop.cart.items())
    is_dated_right = expired.last_day < world.now.date() < best.last_day
    return is_buyable and is_dated_right and best.code == params["codes"][0] and best.percent > second.percent


def address_is_new(world, params):
    return all(address.street != params["address"]["street"] for address in world.shop.addresses.values())


def gift_takes_both_emails(world, params):
    correction, wish = mail.search(world, world.t("gift", "礼物"))
    wanted = world.t("colour {colour_name}, size {size}.", "颜色选{colour_name}，规格选 {size}。").format(
        **params
    )
    is_told = params["product"] in wish.body and all(text in wish.body for text in params["address"].values())
    is_corrected = wanted not in wish.body and any(
        params[key] in correction.body for key in ("colour_name", "size")
    )
    return (
        is_told
        and is_corrected
        and left(world, params["sku"])
        and not world.shop.cart
        and address_is_new(world, params)
    )


PREMISES = {
    "wish": lambda world, params: name_is_unique(world, params) and params["id"] not in world.shop.wishes,
    "change-quantity": lambda world, params: left(world, params["sku"]) >= params["quantity"],
    "add-variant": lambda world, params: (
        name_is_unique(world, params) and left(world, params["sku"]) >= params["quantity"]
    ),
    "add-variant-sold-out": cannot_be_restocked,
    "cheapest-well-rated": both_filters_matter,
    "tracking-number": has_status("shipped", "delivered"),
    "month-total": month_needs_adding_and_leaving_out,
    "cancel-order": has_status("processing"),
    "cancel-order-shipped": has_status("shipped"),
    "return-item": can_be_returned,
    "move-house": lambda world, params: address_is_new(world, params) and len(params["orders"]) == 2,
    "email-total": total_is_no_price,
    "best-coupon": one_coupon_is_best,
    "order-gift": gift_takes_both_emails,
}


@pytest.mark.parametrize("task_id", gui_gym.list_tasks("web/shop/*"))
def test_every_seed_starts_unsolved_and_keeps_the_premise(task_id):
    keys = set()
    for seed in SEEDS:
        episode = Episode(task_id, seed, ("en", "zh")[seed % 2])
        episode.start = episode.world
        assert "{" not in episode.instruction
        assert not any(holds for _, holds in episode.verdict().checkpoints), seed
        assert PREMISES[task_id.rpartition("/")[2]](episode.world, episode.params), seed
        keys.add(episode.params.get("cents", repr(episode.params)))
    assert len(keys) > len(SEEDS) / 2


@pytest.mark.parametrize("name", ["cancel-order", "cancel-order-shipped", "tracking-number", "email-total"])
def test_no_row_of_the_order_list_is_a_good_guess(name):
    rows = Counter()
    for seed in SEEDS:
        episode = Episode(f"web/shop/{name}", seed, ("en", "zh")[seed % 2])
        rows[[order.id for order in app.list_orders(episode.world)].index(episode.p.order)] += 1
    assert max(rows.values()) < 0.4 * len(SEEDS)  # a quarter at most, with room for chance
