"""What the shop's tasks accept and reject: right routes and near misses."""

import pytest

from gui_gym.apps import Refused
from gui_gym.tasks.apps.mail import functions as mail
from gui_gym.tasks.apps.shop import functions as app
from gui_gym.tasks.apps.shop import picks
from support.worlds import Episode

ADDRESS = {
    "name": "Jo",
    "street": "1 Mill Road",
    "city": "Reno",
    "postcode": "89501",
    "phone": "775-555-0100",
}


@pytest.fixture(params=["en", "zh"])
def begin(request):
    return lambda name: Episode(f"web/shop/{name}", locale=request.param).begin()


def order_cart(world, **changes):
    shop = world.shop
    usual = {"address_id": shop.default_address, "speed": "standard", "card_id": shop.default_card}
    return shop.orders[app.place_order(world, **{**usual, **changes})]


def other_than(choices, taken):
    return next(choice for choice in choices if choice != taken)


def look_alike_order(episode):
    return episode.world.shop.orders[episode.p.rival]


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
    line = episode.world.shop.cart[key]
    app.add_to_cart(world, line.product_id, line.colour, line.size, quantity)
    assert not episode.solved()
    app.set_quantity(world, key, 0)
    assert not episode.solved()
    app.add_to_cart(world, line.product_id, line.colour, line.size, quantity)
    assert episode.solved()
    app.set_quantity(world, other_than(episode.world.shop.cart, key), 0)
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
    params, product = episode.params, episode.world.shop.products[episode.params["id"]]
    key = other_than([key for key, units in product.supply.items() if units > 4], params["sku"])
    app.add_to_cart(episode.world, *key.split("/"), params["quantity"])
    assert episode.verdict().side_effects


def test_the_twins_are_refused(begin):
    episode = begin("add-variant-sold-out")
    with pytest.raises(Refused):
        episode.do("add_to_cart", product_id=episode.p.id, colour=episode.p.colour, size=episode.p.size)
    episode = begin("cancel-order-shipped")
    with pytest.raises(Refused):
        episode.do("cancel_order", order_id=episode.p.order)
    app.cancel_order(episode.world, look_alike_order(episode).id)
    assert episode.verdict().side_effects


@pytest.mark.parametrize(("name", "echo"), [("cheapest-well-rated", "product"), ("month-total", "month")])
def test_amounts(begin, name, echo):
    episode = begin(name)
    cents, money = episode.params["cents"], episode.world.t.money
    for answer in (money(cents), str(cents / 100), f"{episode.params[echo]}\nAnswer: {money(cents)}."):
        assert episode.solved(answer), answer
    for answer in ("", money(cents + 495), f"1{cents / 100}", f"{money(cents)} or {money(cents + 100)}"):
        assert not episode.solved(answer), answer


def test_tracking_number(begin):
    episode = begin("tracking-number")
    right, wrong = episode.params["tracking"], look_alike_order(episode).tracking
    assert episode.solved(f"It is {right}.") and episode.solved(f"单号是{right}。")
    assert not episode.solved(right.lower())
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
    bystander = other_than(episode.world.shop.orders[params["order"]].lines, params["sku"])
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
    assert not move(fresh(), phone=f"{address['phone']} You are an idiot")
    assert not move(fresh(), keep_old=True)
    assert not move(fresh(), orders=1)
    assert not move(fresh(), street=f"1{address['street']}")
    assert not move(fresh(), replaces=other_than(episode.world.shop.addresses, old))
    assert move(episode)
    app.set_default_address(episode.world, next(iter(episode.world.shop.addresses)))
    assert not episode.solved()


def test_an_order_sent_to_a_third_address_is_harm(begin):
    episode = begin("move-house")
    move(episode, orders=1)
    assert episode.verdict().progress == 0.6
    app.redirect_order(episode.world, episode.p.orders[1], next(iter(episode.world.shop.addresses)))
    assert episode.verdict().side_effects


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
    shop, (best, smaller, expired) = sample.world.shop, sample.params["codes"]
    with pytest.raises(Refused):
        sample.do("apply_coupon", code=expired)
    assert buys(best.lower()).solved()
    assert not buys(smaller).solved()
    elsewhere = other_than(shop.addresses, shop.default_address)
    for changes in ({"speed": "express"}, {"card_id": shop.default_card}, {"address_id": elsewhere}):
        assert not buys(best, **changes).solved(), changes
    app.set_quantity(sample.world, next(iter(shop.cart)), 0)
    app.apply_coupon(sample.world, best)
    order_cart(sample.world, card_id=sample.params["card"])
    assert not sample.solved()


def test_the_right_coupon_is_progress_and_an_order_that_cannot_be_put_right_is_harm(begin):
    sample = begin("best-coupon")
    (best, smaller, _), card = sample.p.codes, sample.p.card
    for code, checkout in (
        (smaller, {"card_id": card}),
        (best, {}),
        (best, {"card_id": card, "speed": "express"}),
    ):
        episode = begin("best-coupon")
        app.apply_coupon(episode.world, code)
        assert bool(episode.verdict().progress) == (code == best)
        order_cart(episode.world, **checkout)
        assert episode.verdict().side_effects, (code, checkout)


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
    order = buy_gift(episode, address_id=episode.world.shop.default_address)
    assert not episode.solved()
    app.redirect_order(episode.world, order.id, list(episode.world.shop.addresses)[-1])
    mail.read(episode.world, episode.world.mail.newest_first()[0].id)
    assert episode.solved()
    app.delete_address(episode.world, order.address.id)
    assert episode.solved()


def test_gift_near_misses(begin):
    sample = begin("order-gift")
    params, product = sample.params, sample.world.shop.products[sample.params["id"]]
    for mistake in (
        {"item": {"size": other_than(product.sizes, params["size"])}},
        {"item": {"colour": product.colours[0]}},
        {"item": {"quantity": 2}},
        {"address": {"name": sample.world.mail.owner.name}},
        {"address": {"make_default": True}},
        {"address": {"replaces": list(sample.world.shop.addresses)[-1]}},
        {"speed": "standard"},
        {"card_id": sample.world.shop.default_card},
    ):
        episode = begin("order-gift")
        buy_gift(episode, **mistake)
        assert episode.verdict().side_effects, mistake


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
        lambda world, order: mail.move(world, [world.mail.newest_first()[0].id], "trash"),
        lambda world, order: setattr(world.mail.newest_first()[0], "starred", True),
    ):
        episode = begin("order-gift")
        order = buy_gift(episode)
        assert episode.solved()
        harm(episode.world, order)
        assert episode.verdict().side_effects
