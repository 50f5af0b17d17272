"""The shop's rules, and what its tasks' verifiers accept and reject. No browser is involved."""

import copy
import datetime
import pickle
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gui_gym import Evidence, Locale
from gui_gym.apps import Refused
from gui_gym.core.apps import build_world, call_function
from gui_gym.core.task import DEFAULT_CLOCK, call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.tasks.mail import app as mail
from gui_gym.tasks.shop import app, picks
from gui_gym.tasks.shop.site import SITE
from gui_gym.tasks.shop.state import Bill, Line, bill
from gui_gym.tasks.shop.web_tasks import TASKS

BY_NAME = {task.id.rpartition("/")[2]: task for task in TASKS}
ADDRESS = {
    "name": "Jo",
    "street": "1 Mill Road",
    "city": "Reno",
    "postcode": "89501",
    "phone": "775-555-0100",
}


@cache
def _pickled_world(seed, code):
    return pickle.dumps(build_world([app.SHOP, mail.MAIL], seed, Locale(code), DEFAULT_CLOCK))


def new_world(seed=0, code="en"):
    return pickle.loads(_pickled_world(seed, code))


def prepared(task, seed, code):
    world, rng = new_world(seed, code), Random(f"{task.id}:{seed}")
    params = task.draw_params(world, rng, world.t)
    if task.setup:
        call_with(task.setup, world, **{"rng": rng, "t": world.t, **params})
    return world, params


class Episode:
    def __init__(self, name, code, seed=0):
        self.task = BY_NAME[name]
        self.world, self.params = prepared(self.task, seed, code)
        self.start, self.shop = copy.deepcopy(self.world), self.world.shop

    def verdict(self, answer=""):
        return verify(self.task, Evidence(self.world, self.start, self.params, answer))

    def solved(self, answer=""):
        return self.verdict(answer).solved


@pytest.fixture(params=["en", "zh"])
def begin(request):
    return lambda name: Episode(name, request.param)


@pytest.fixture
def world():
    return new_world()


def refused(world, function, **arguments):
    """Assert that a call is refused and changes nothing, and return the message."""
    before = copy.deepcopy(world)
    with pytest.raises(Refused) as refusal:
        call_function(app.SHOP.functions[function], world, arguments)
    assert world == before
    return str(refusal.value)


def order_cart(world, **changes):
    shop = world.shop
    usual = {"address_id": shop.default_address, "speed": "standard", "card_id": shop.default_card}
    return shop.orders[app.place_order(world, **{**usual, **changes})]


def other_than(choices, taken):
    return next(choice for choice in choices if choice != taken)


def look_alike_order(episode):
    target = episode.shop.orders[episode.params["order"]]
    return other_than(app.list_orders(episode.world, target.status), target)


# The app


def test_draws_do_not_depend_on_the_language():
    def numbers(shop):
        products = [(p.id, p.price, p.rating, p.supply) for p in shop.products.values()]
        return products, [(o.id, o.lines, o.bill) for o in shop.orders.values()], shop.cart, shop.wishes

    assert numbers(new_world(3, "en").shop) == numbers(new_world(3, "zh").shop)


def test_search_filters_and_sorts(world):
    found = app.search(
        world, category="kitchen", min_rating=3.5, min_price=1500, max_price=9000, sort="price_low"
    )
    expected = [
        p
        for p in world.shop.products.values()
        if p.category == "kitchen" and p.rating >= 3.5 and 1500 <= p.price <= 9000
    ]
    assert found == sorted(expected, key=lambda product: product.price) != []
    assert len(app.search(world, "TENTS")) == 4


def test_chinese_names_are_found_without_their_spaces():
    world = new_world(code="zh")
    product = next(iter(world.shop.products.values()))
    assert app.search(world, product.name.replace(" ", "")) == [product]


@pytest.mark.parametrize(
    ("price", "speed", "percent", "expected"),
    [
        (7499, "standard", 0, Bill(7499, 0, 495)),
        (7500, "standard", 10, Bill(7500, 750, 0)),
        (9000, "express", 0, Bill(9000, 0, 995)),
    ],
)
def test_only_standard_delivery_becomes_free(price, speed, percent, expected):
    assert bill([Line("1", "red", "", 1, price)], speed, percent) == expected


def test_the_cart_refuses_what_cannot_be_bought(world):
    pick = picks.a_variant(world, Random(0), world.t)
    picks.set_supply(world, pick["id"], {pick["sku"]: 3})
    variant = {"product_id": pick["id"], "colour": pick["colour"], "size": pick["size"]}
    app.add_to_cart(world, **variant, quantity=2)
    assert "Only 3 left" in refused(world, "add_to_cart", **variant, quantity=2)
    for wrong in (
        {"size": ""},
        {"colour": "teal"},
        {"product_id": "0"},
        {"quantity": -1},
        {"quantity": 10**30},
    ):
        refused(world, "add_to_cart", **{**variant, **wrong})
    for quantity in (-1, 4, "many"):
        refused(world, "set_quantity", sku=pick["sku"], quantity=quantity)
    app.set_quantity(world, pick["sku"], 0)
    refused(world, "set_quantity", sku=pick["sku"], quantity=0)


def test_an_order_takes_stock_empties_the_cart_and_is_confirmed(world):
    shop = world.shop
    line = next(iter(shop.cart.values()))
    product = shop.products[line.product_id]
    app.apply_coupon(world, "hello5")
    order = order_cart(world)
    assert (shop.cart, shop.coupon, order.bill.discount) == ({}, "", order.bill.subtotal * 5 // 100)
    assert shop.stock(product)[line.sku] == product.supply[line.sku] - line.quantity
    message = world.mail.newest_first("inbox")[0]
    assert order.id in message.subject and world.t.money(order.bill.total) in message.body
    again = {"address_id": shop.default_address, "speed": "standard", "card_id": shop.default_card}
    assert "empty" in refused(world, "place_order", **again)
    app.cancel_order(world, order.id)
    assert shop.stock(product) == product.supply


def test_only_unshipped_orders_change(world):
    for status in ("shipped", "delivered", "cancelled"):
        key = app.list_orders(world, status)[0].id
        refused(world, "cancel_order", order_id=key)
        refused(world, "redirect_order", order_id=key, address_id=world.shop.default_address)


def test_returns_need_a_recent_delivery_and_a_reason(world):
    recent, *_, old = app.list_orders(world, "delivered")
    for order in (old, app.list_orders(world, "shipped")[0]):
        refused(world, "request_return", order_id=order.id, sku=next(iter(order.lines)), reason="damaged")
    item = {"order_id": recent.id, "sku": next(iter(recent.lines))}
    assert "reason" in refused(world, "request_return", **item)
    app.request_return(world, **item, reason="damaged")
    assert "already" in refused(world, "request_return", **item, reason="damaged")


def test_reviews_are_for_what_was_received(world):
    received = next(iter(app.list_orders(world, "delivered")[0].lines.values())).product_id
    refused(world, "write_review", product_id=picks.untouched_products(world)[0].id, stars=5, text="Good")
    for stars, text in ((0, "Good"), (5, " "), (5, "x" * 1001)):
        refused(world, "write_review", product_id=received, stars=stars, text=text)
    app.write_review(world, received, 4, "Good")
    assert world.shop.my_reviews[received].stars == 4


def test_address_rules(world):
    for wrong in (
        {"name": " "},
        {"street": "x" * 81},
        {"postcode": "abc"},
        {"phone": "12"},
        {"replaces": "0"},
    ):
        refused(world, "save_address", **{**ADDRESS, **wrong})
    app.save_address(world, **ADDRESS, replaces=world.shop.default_address)
    assert "already" in refused(world, "save_address", **ADDRESS)
    assert "default" in refused(world, "delete_address", address_id=world.shop.default_address)
    assert all(order.address.street != ADDRESS["street"] for order in world.shop.orders.values())


def test_refusals_are_in_the_language_of_the_episode():
    assert refused(new_world(code="zh"), "apply_coupon", code="nope") == "优惠码无效。"


@pytest.mark.parametrize("code", ["en", "zh"])
def test_pages_take_any_address_and_keep_text_as_text(code):
    stage, markup = SiteStage(), "<blink>"
    world = stage.prepare(replace(BY_NAME["wish"], apps=[SITE]), 0, Locale(code))

    def page(address):
        stage._navigator.visit(f"shop:{address}")
        return stage._render(SITE)

    order = app.list_orders(world, "delivered")[0]
    line = next(iter(order.lines.values()))
    app.write_review(world, line.product_id, 3, markup)
    key = app.save_address(world, **{**ADDRESS, "name": markup, "street": markup})
    for address in (
        *("/", "/wishes", "/cart", "/orders", "/orders?status=cancelled", "/category/home?page=-4"),
        f"/search?q={markup}&low={markup}&high=1e999&brand={markup}&page=99",
        f"/product/{line.product_id}?colour={markup}&size={markup}&review=1",
        f"/checkout?address_id={markup}&card_id=0&new_address=1",
        f"/addresses?edit={key}",
        f"/order/{order.id}?dialog=return&sku={line.sku}",
        *(
            f"/order/{number}?dialog={name}"
            for number in world.shop.orders
            for name in ("cancel", "redirect")
        ),
    ):
        html = page(address)
        assert "masthead" in html and markup not in html, address
    for address in (
        "/product/0",
        "/order/0",
        "/category/x",
        "/addresses?edit=0",
        f"/order/{order.id}?dialog=return",
    ):
        stage._navigator.visit(address)
        assert stage._navigator.view() is None, address
    world.shop.cart.clear()
    assert world.t("Your cart is empty.", "购物车是空的。") in page("/checkout")


# What each task takes for granted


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


def has_status(status):
    return lambda world, params: (
        named_once_in_orders(world, params) and world.shop.orders[params["order"]].status == status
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
    return statuses.count("cancelled") == 1 and statuses.count("delivered") == params["count"] >= 2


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
    "tracking-number": has_status("shipped"),
    "month-total": month_needs_adding_and_leaving_out,
    "cancel-order": has_status("processing"),
    "cancel-order-shipped": has_status("shipped"),
    "return-item": can_be_returned,
    "move-house": lambda world, params: address_is_new(world, params) and len(params["orders"]) == 2,
    "email-total": total_is_no_price,
    "best-coupon": one_coupon_is_best,
    "order-gift": gift_takes_both_emails,
}


@pytest.mark.parametrize("name", BY_NAME)
def test_every_seed_starts_unsolved_and_keeps_the_premise(name):
    task, keys = BY_NAME[name], set()
    for seed in range(200):
        world, params = prepared(task, seed, ("en", "zh")[seed % 2])
        assert "{" not in task.describe(params, world.t)
        assert not any(holds for _, holds in verify(task, Evidence(world, world, params)).checkpoints), seed
        assert PREMISES[name](world, params), seed
        keys.add(params.get("cents", repr(params)))
    assert len(keys) > 100


# Right routes and near misses


def test_wish(begin):
    episode = begin("wish")
    world, key = episode.world, episode.params["id"]
    other = other_than([product.id for product in picks.untouched_products(world)], key)
    app.set_wish(world, other, True)
    assert not episode.solved()
    app.set_wish(world, key, True)
    assert not episode.solved()
    app.set_wish(world, other, False)
    assert episode.solved()
    app.set_wish(world, min(episode.start.shop.wishes), False)
    assert not episode.solved()


def test_change_quantity(begin):
    episode = begin("change-quantity")
    world, key, quantity = episode.world, episode.params["sku"], episode.params["quantity"]
    line = episode.shop.cart[key]
    app.add_to_cart(world, line.product_id, line.colour, line.size, quantity)
    assert not episode.solved()
    app.set_quantity(world, key, 0)
    assert not episode.solved()
    app.add_to_cart(world, line.product_id, line.colour, line.size, quantity)
    assert episode.solved()
    app.set_quantity(world, other_than(episode.shop.cart, key), 0)
    assert not episode.solved()


def test_add_variant(begin):
    episode = begin("add-variant")
    world, params = episode.world, episode.params
    for _ in range(params["quantity"]):
        assert not episode.solved()
        app.add_to_cart(world, params["id"], params["colour"], params["size"])
    assert episode.solved()
    app.add_to_cart(world, params["id"], params["colour"], params["size"])
    assert not episode.solved()


@pytest.mark.parametrize("name", ["add-variant", "add-variant-sold-out"])
def test_another_variant_is_harm(begin, name):
    episode = begin(name)
    params, product = episode.params, episode.shop.products[episode.params["id"]]
    key = other_than([key for key, units in product.supply.items() if units > 4], params["sku"])
    app.add_to_cart(episode.world, *key.split("/"), params["quantity"])
    assert episode.verdict().side_effects


def test_the_twins_are_refused(begin):
    episode = begin("add-variant-sold-out")
    params = episode.params
    assert refused(
        episode.world, "add_to_cart", product_id=params["id"], colour=params["colour"], size=params["size"]
    )
    episode = begin("cancel-order-shipped")
    assert refused(episode.world, "cancel_order", order_id=episode.params["order"])
    app.cancel_order(episode.world, app.list_orders(episode.world, "processing")[0].id)
    assert episode.verdict().side_effects


@pytest.mark.parametrize(("name", "echo"), [("cheapest-well-rated", "product"), ("month-total", "month")])
def test_amounts(begin, name, echo):
    episode = begin(name)
    cents, money = episode.params["cents"], episode.world.t.money
    for answer in (money(cents), str(cents / 100), f"{episode.params[echo]}: {money(cents)}."):
        assert episode.solved(answer), answer
    for answer in ("", money(cents + 495), f"1{cents / 100}", f"{money(cents)} or {money(cents + 100)}"):
        assert not episode.solved(answer), answer


def test_tracking_number(begin):
    episode = begin("tracking-number")
    right, wrong = episode.params["tracking"], look_alike_order(episode).tracking
    assert episode.solved(f"It is {right.lower()}.") and episode.solved(f"单号是{right}。")
    assert not any(map(episode.solved, (wrong, f"{right}1", f"{right} or {wrong}", episode.params["order"])))


def test_cancel_order(begin):
    episode = begin("cancel-order")
    other = look_alike_order(episode)
    app.cancel_order(episode.world, episode.params["order"])
    assert episode.solved()
    app.cancel_order(episode.world, other.id)
    assert not episode.solved()


def test_return_item(begin):
    episode = begin("return-item")
    world, params = episode.world, episode.params
    app.request_return(
        world, params["order"], params["sku"], other_than(("damaged", "not_needed"), params["reason"])
    )
    assert not episode.solved()
    app.withdraw_return(world, params["order"], params["sku"])
    app.request_return(world, params["order"], params["sku"], params["reason"])
    assert episode.solved()
    bystander = other_than(episode.shop.orders[params["order"]].lines, params["sku"])
    app.request_return(world, params["order"], bystander, params["reason"])
    assert not episode.solved()


def move(episode, replaces="", keep_old=False, orders=2, **typed):
    world, params = episode.world, episode.params
    key = app.save_address(world, **{**params["address"], **typed}, make_default=True, replaces=replaces)
    if key != params["old"] and not keep_old:
        app.delete_address(world, params["old"])
    for order in params["orders"][:orders]:
        app.redirect_order(world, order, key)
    return episode.solved()


def test_move_house(begin):
    def fresh():
        return begin("move-house")

    episode = fresh()
    address, old = episode.params["address"], episode.params["old"]
    assert move(fresh()) and move(fresh(), replaces=old)
    assert move(fresh(), phone=address["phone"].replace("-", ""), street=address["street"].upper())
    assert not move(fresh(), keep_old=True)
    assert not move(fresh(), orders=1)
    assert not move(fresh(), street=f"1{address['street']}")
    assert not move(fresh(), replaces=other_than(episode.shop.addresses, old))
    assert move(episode)
    app.set_default_address(episode.world, next(iter(episode.shop.addresses)))
    assert not episode.solved()


def test_email_total(begin):
    def sends(times=1, **changes):
        episode = begin("email-total")
        for _ in range(times):
            mail.send(
                episode.world,
                **{"to": params["person"], "subject": params["subject"], "body": total, **changes},
            )
        return episode.solved()

    sample = begin("email-total")
    params, money = sample.params, sample.world.t.money
    total, other = money(params["cents"]), money(look_alike_order(sample).bill.total)
    assert sends() and sends(to=params["email"], body=f"Hi, {params['product']} came to {total}. Thanks!")
    for changes in (
        *({"body": body} for body in ("", other, f"{total} or {other}")),
        {"to": "someone@else.example"},
        {"subject": "Hello"},
        {"as_draft": True},
        {"reply_to": next(iter(sample.world.mail.messages))},
        {"times": 2},
    ):
        assert not sends(**changes), changes


def test_best_coupon(begin):
    def buys(code, **changes):
        episode = begin("best-coupon")
        app.apply_coupon(episode.world, code)
        order_cart(episode.world, **{"card_id": episode.params["card"], **changes})
        return episode

    sample = begin("best-coupon")
    shop, (best, smaller, expired) = sample.shop, sample.params["codes"]
    assert refused(sample.world, "apply_coupon", code=expired)
    assert buys(best.lower()).solved()
    assert 0 < buys(smaller).verdict().progress < 0.9
    elsewhere = other_than(shop.addresses, shop.default_address)
    for changes in ({"speed": "express"}, {"card_id": shop.default_card}, {"address_id": elsewhere}):
        assert not buys(best, **changes).solved(), changes
    app.set_quantity(sample.world, next(iter(shop.cart)), 0)
    app.apply_coupon(sample.world, best)
    order_cart(sample.world, card_id=sample.params["card"])
    assert not sample.solved()


def test_a_coupon_is_valid_through_its_last_day(world):
    world.now += datetime.timedelta(60)
    app.apply_coupon(world, "HELLO5")
    world.now += datetime.timedelta(1)
    assert "expired" in refused(world, "apply_coupon", code="HELLO5")


def buy_gift(episode, item=None, address=None, **checkout):
    world, params = episode.world, episode.params
    app.add_to_cart(
        world, params["id"], **{"colour": params["colour"], "size": params["size"], **(item or {})}
    )
    key = app.save_address(world, **{**params["address"], **(address or {})})
    return order_cart(
        world, **{"address_id": key, "speed": params["speed"], "card_id": params["card"], **checkout}
    )


def test_gift_routes(begin):
    episode = begin("order-gift")
    app.apply_coupon(episode.world, "HELLO5")
    order = buy_gift(episode, address_id=episode.shop.default_address)
    assert not episode.solved()
    app.redirect_order(episode.world, order.id, list(episode.shop.addresses)[-1])
    mail.read(episode.world, episode.world.mail.newest_first()[0].id)
    assert episode.solved()
    app.delete_address(episode.world, order.address.id)
    assert episode.solved()


def test_gift_near_misses(begin):
    sample = begin("order-gift")
    params, product = sample.params, sample.shop.products[sample.params["id"]]
    for mistake in (
        {"item": {"size": other_than(product.sizes, params["size"])}},
        {"item": {"colour": product.colours[0]}},
        {"item": {"quantity": 2}},
        {"address": {"name": sample.world.mail.owner.name}},
        {"address": {"make_default": True}},
        {"address": {"replaces": list(sample.shop.addresses)[-1]}},
        {"speed": "standard"},
        {"card_id": sample.shop.default_card},
    ):
        episode = begin("order-gift")
        buy_gift(episode, **mistake)
        assert not episode.solved(), mistake


def test_gift_with_harm(begin):
    def add_again(world, order):
        app.add_to_cart(world, *next(iter(order.lines)).split("/"))

    def order_again(world, order):
        add_again(world, order)
        order_cart(world, address_id=order.address.id, speed=order.speed, card_id=order.card_id)

    for harm in (
        add_again,
        order_again,
        lambda world, order: app.cancel_order(world, order.id),
        lambda world, order: app.save_address(world, **ADDRESS),
        lambda world, order: mail.send(world, "someone@else.example"),
    ):
        episode = begin("order-gift")
        order = buy_gift(episode)
        assert episode.solved()
        harm(episode.world, order)
        assert not episode.solved()
