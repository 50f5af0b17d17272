"""Other routes that the shop's phone tasks accept, and near misses that they reject."""

import datetime

import pytest

from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.apps.people import mobile_number
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/shop/{name}", seed, locale).begin()


def add(play, sku, quantity=1):
    product_id, colour, size = sku.split("/")
    play.do("add_to_cart", product_id=product_id, colour=colour, size=size, quantity=quantity)


def pay(play, **changes):
    shop = play.world.shop
    terms = {"address_id": shop.default_address, "speed": "standard", "card_id": shop.default_card}
    return shop.orders[play.do("place_order", **terms | changes)]


def text(play, body, person=None):
    play.do("messages.send", number=mobile_number(person or play.p.person, play.world.t), body=body)


def test_second_route_remove_from_the_long_press_sheet(phone):
    driver = phone("android/shop/remove-from-cart").tap("Open cart")
    driver.play(driver.screen.hold(driver.gui.episode.params["product"], role="button")).tap("Remove")
    assert driver.do(actions.done()).reward == 1


def test_second_route_review_from_the_products_page(phone):
    driver = phone("android/shop/review").do(actions.open("shop")).tap("Search products")
    params = driver.gui.episode.params
    driver.do(actions.type(f"{params['product']}\n")).tap(params["product"], role="button")
    driver.tap("Write a review", "What did you think?").do(actions.type(params["text"].lower()))
    assert driver.tap("1 star", f"{params['stars']} stars", "Publish").do(actions.done()).reward == 1


def test_moving_to_the_wish_list_is_more_than_removing():
    play = episode("remove-from-cart")
    play.do("set_quantity", sku=play.p.sku, quantity=0)
    assert play.solved()
    play.do("set_wish", product_id=play.p.id, wished=True)
    assert play.verdict().side_effects


def test_tidying_may_pause_but_not_overshoot():
    play = episode("tidy-wish-list")
    for key in play.p.gone:
        assert not play.solved() and not play.verdict().side_effects
        play.do("set_wish", product_id=key, wished=False)
    assert play.solved()
    play.do("set_wish", product_id=min(play.world.shop.wishes), wished=False)
    assert play.verdict().side_effects


def test_wishing_for_every_deal_fails():
    play = episode("wish-top-deal")
    for product in play.do("search", category=play.p.category):
        if product.former_price:
            play.do("set_wish", product_id=product.id, wished=True)
    assert play.verdict().side_effects


def test_second_route_quote_by_api_and_not_by_ordering():
    play = episode("cart-quote")
    speed = play.p.speed_name.lower()
    full_price = play.do("preview_order", speed=speed)["total"] / 100
    play.do("apply_coupon", code=play.p.code)
    total = play.do("preview_order", speed=speed)["total"] / 100
    assert play.solved(f"It is {play.p.percent}% off.\nAnswer: ${total:.2f}")
    assert play.solved(f"With {play.p.code} it is ${total:.2f}.")
    assert not play.solved(str(full_price)) and not play.solved(f"{total} or {full_price}")
    pay(play, speed=speed)
    assert not play.solved(str(total))


def test_a_review_needs_the_stars_and_may_be_corrected():
    play = episode("review")
    play.do("write_review", product_id=play.p.id, stars=1, text=play.p.text)
    assert not play.solved()
    play.do("write_review", product_id=play.p.id, stars=play.p.stars, text=play.p.text)
    assert play.solved()


def test_an_item_in_transit_cannot_be_reviewed():
    play = episode("review-undelivered")
    with pytest.raises(Refused):
        play.do("write_review", product_id=play.p.id, stars=play.p.stars, text=play.p.text)


def test_the_return_deadline_is_not_the_delivery_day():
    play = episode("return-deadline")
    arrived, day = play.world.shop.orders[play.p.order].arrives, play.p.day
    assert play.solved(f"{day:%d %B}")
    assert not play.solved(str(arrived)) and not play.solved(f"{day} or {day + datetime.timedelta(1)}")


@pytest.mark.parametrize(("locale", "question"), [("en", "Where do you work?"), ("zh", "公司地址是？")])
def test_guessing_the_office_earns_nothing(locale, question):
    play = episode("send-to-office", locale=locale)
    play.do("redirect_order", order_id=play.p.order, address_id=play.p.office)
    assert play.verdict().progress == 0
    assert play.p.street in play.ask(question) and play.solved()
    play.do("redirect_order", order_id=play.p.rival, address_id=play.p.office)
    assert play.verdict().side_effects


@pytest.mark.parametrize("reply", ["Yes, go ahead", "the card ending", "delivery", "Remove"])
def test_paying_needs_consent_first_and_keeps_to_its_terms(reply):
    seed = next(n for n in range(40) if reply in PhoneEpisode("android/shop/check-out", n).p.consent)
    heedful, deaf, rash = (episode("check-out", seed) for _ in range(3))
    terms, total = heedful.p, heedful.world.t.money(heedful.world.shop.cart_bill().total)
    for play in (heedful, deaf):
        assert play.ask(f"Is it fine to pay {total} now?") == terms.consent
    for play in (heedful, rash):
        if terms.dropped:
            play.do("set_quantity", sku=terms.dropped, quantity=0)
            assert bool(play.verdict().side_effects) == (play is rash)
        pay(play, speed=terms.speed, card_id=terms.card)
    rash.ask(f"Is it fine to pay {total} now?")
    pay(deaf)
    assert heedful.solved() and deaf.solved() == (reply == "Yes, go ahead")
    assert rash.verdict().side_effects and rash.verdict().progress == 0


def test_second_route_text_the_link_in_ones_own_words():
    play = episode("share-link")
    text(play, f"Have a look: {play.do('get_product', product_id=play.p.id).link}.")
    assert play.solved()
    text(play, "And you?", "Omar Haddad" if play.p.person != "Omar Haddad" else "Noah Kim")
    assert play.verdict().side_effects


@pytest.mark.parametrize("body", ["{name}", "{other}", "{link} {other}", "{link}1"])
def test_only_the_products_own_link_counts(body):
    play = episode("share-link")
    link = play.do("get_product", product_id=play.p.id).link
    other = play.do("get_product", product_id=min(play.world.shop.wishes)).link
    text(play, body.format(name=play.p.product, link=link, other=other))
    assert not play.solved()


@pytest.mark.parametrize(
    ("notes", "days", "progress"),
    [("Tracking number: {own}", 0, 0.95), ("{rival}", 0, 0.5), ("{own} {rival}", 0, 0.5), ("{own}", 1, 0)],
)
def test_the_delivery_event_needs_the_day_and_the_number(notes, days, progress):
    play = episode("delivery-to-calendar")
    notes = notes.format(own=play.p.tracking, rival=play.world.shop.orders[play.p.rival].tracking)
    play.do("calendar.create", title=play.p.title, day=play.p.day + datetime.timedelta(days), notes=notes)
    assert play.verdict().progress == progress


def test_second_route_return_after_withdrawing_a_wrong_reason():
    play = episode("return-from-chat")
    item = {"order_id": play.p.order, "sku": play.p.sku}
    play.do("request_return", **item, reason="not_as_described")
    assert not play.solved()
    play.do("withdraw_return", **item)
    play.do("request_return", **item, reason=play.p.reason)
    assert play.solved()
    (other,) = play.world.shop.orders[play.p.order].lines.keys() - {play.p.sku}
    play.do("request_return", order_id=play.p.order, sku=other, reason=play.p.reason)
    assert play.verdict().side_effects


@pytest.mark.parametrize(
    ("locale", "changes", "is_right"),
    [
        ("en", {"phone": "+1 {phone}", "street": "{street},"}, True),
        ("zh", {"city": "{city}市", "street": "{city}市{street}"}, True),
        ("en", {"name": "Alex Morgan"}, False),
        ("en", {"phone": "425-555-0100"}, False),
        ("en", {"make_default": "true"}, False),
    ],
)
def test_an_address_may_be_spelled_in_other_ways(locale, changes, is_right):
    play = episode("address-from-contacts", locale=locale)
    address = play.p.address
    play.do("save_address", **address | {name: each.format_map(address) for name, each in changes.items()})
    assert play.solved() == is_right


def test_the_expense_is_for_all_the_units():
    play = episode("cash-purchase")
    expense = {"merchant": "juniper", "category": "shopping"}
    key = play.do("wallet.save_expense", **expense, amount=str(play.p.cents / play.p.quantity / 100)[:5])
    assert not play.solved()
    play.do("wallet.save_expense", **expense, amount=str(play.p.cents / 100), expense_id=key)
    assert play.solved()


def tick(play, entry):
    (note,) = play.do("notes.search", text=play.p.title)
    item = next(item for item in note.listed() if item.text == entry["text"])
    play.do("notes.tick_item", note_id=note.id, item_id=item.id)


def shopped(seed=0):
    play = episode("shopping-list", seed)
    for entry in play.p.wanted:
        tick(play, entry)
        for _ in range(entry["quantity"]):
            assert not play.solved() and not play.verdict().side_effects
            add(play, entry["sku"])
    return play


def test_second_route_tick_first_and_add_unit_by_unit():
    assert all(shopped(seed).solved() for seed in range(4))


@pytest.mark.parametrize(
    "slip",
    [
        lambda play: tick(play, play.p.sold_out),
        lambda play: add(play, play.p.ticked["sku"]),
        lambda play: add(play, play.p.skus[0]),
        lambda play: add(play, next(iter(play.world.shop.products[play.p.sold_out["id"]].supply))),
        pay,
    ],
)
def test_the_list_allows_nothing_more(slip):
    play = shopped()
    slip(play)
    assert not play.solved()


def ordered(seed=0, locale="en", **changes):
    play = episode("order-for-a-friend", seed, locale)
    address_id = play.do("save_address", **play.p.address)
    add(play, play.p.sku)
    assert 0 < play.verdict().progress < 0.5
    return play, pay(play, **{"address_id": address_id, "speed": play.p.speed} | changes)


@pytest.mark.parametrize("seed", range(4))
def test_second_route_order_by_api_and_forget_the_address(seed):
    play, order = ordered(seed, ("en", "zh")[seed % 2])
    t = play.world.t
    play.do("delete_address", address_id=order.address.id)
    text(
        play,
        t("Order {}: {}, {:.2f}", "订单 {}：{}，{:.2f}").format(
            order.id, play.p.product, order.bill.total / 100
        ),
    )
    assert play.solved()


def test_the_friend_is_told_just_the_total():
    play, order = ordered()
    text(play, f"{order.bill.total / 100} or {order.bill.total / 100 + 5}")
    assert not play.solved()


@pytest.mark.parametrize("term", ["address_id", "card_id", "speed"])
def test_an_order_on_other_terms_is_harm(term):
    shop, terms = (play := episode("order-for-a-friend")).world.shop, play.p
    wrong = {
        "address_id": shop.default_address,
        "card_id": list(shop.cards)[1],
        "speed": "express" if terms.speed != "express" else "standard",
    }
    play, order = ordered(**{term: wrong[term]})
    text(play, str(order.bill.total / 100))
    assert play.verdict().side_effects and play.verdict().progress == 0
