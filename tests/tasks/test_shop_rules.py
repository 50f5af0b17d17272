"""What the shop does and refuses. No browser is involved."""

import copy
import datetime
from random import Random

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.apps import Refused
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.wiring import draw
from gui_gym.tasks.apps.shop import functions as app
from gui_gym.tasks.apps.shop import picks
from gui_gym.tasks.apps.shop.state import Bill, Line, bill
from support.worlds import call, new_world

ADDRESS = {
    "name": "Jo",
    "street": "1 Mill Road",
    "city": "Reno",
    "postcode": "89501",
    "phone": "775-555-0100",
}


@pytest.fixture
def world():
    return new_world("shop")


def refused(world, function, **arguments):
    """Assert that a call is refused and changes nothing, and return the message."""
    before = copy.deepcopy(world)
    with pytest.raises(Refused) as refusal:
        call(world, "shop", function, **arguments)
    assert world == before
    return str(refusal.value)


def order_cart(world, **changes):
    shop = world.shop
    usual = {"address_id": shop.default_address, "speed": "standard", "card_id": shop.default_card}
    return shop.orders[app.place_order(world, **{**usual, **changes})]


def test_draws_do_not_depend_on_the_language():
    def numbers(shop):
        products = [(p.id, p.price, p.rating, p.supply) for p in shop.products.values()]
        return products, [(o.id, o.lines, o.bill) for o in shop.orders.values()], shop.cart, shop.wishes

    assert numbers(new_world("shop", 3, "en").shop) == numbers(new_world("shop", 3, "zh").shop)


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
    world = new_world("shop", locale="zh")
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


def test_a_coupon_is_valid_through_its_last_day(world):
    world.now += datetime.timedelta(60)
    app.apply_coupon(world, "HELLO5")
    world.now += datetime.timedelta(1)
    assert "expired" in refused(world, "apply_coupon", code="HELLO5")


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
    assert refused(new_world("shop", locale="zh"), "apply_coupon", code="nope") == "优惠码无效。"


@pytest.mark.parametrize("code", ["en", "zh"])
def test_pages_take_any_address_and_keep_text_as_text(code):
    stage, markup = SiteStage(), "<blink>"
    world = stage.prepare(gui_gym.get_task("web/shop/wish"), 0, Locale(code))

    def page(address):
        stage._navigator.visit(f"shop:{address}")
        return draw(stage.navigator).html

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
