"""The shop's phone app, and what its tasks take for granted."""

import pytest

from gui_gym import actions
from gui_gym.tasks.apps.shop.site import SITE
from support.worlds import PhoneEpisode, new_phone

SEEDS = range(12)


def episodes(name):
    return (PhoneEpisode(f"android/shop/{name}", seed, ("en", "zh")[seed % 2]) for seed in SEEDS)


def holders(shop, name):
    return [
        order
        for order in shop.orders.values()
        if any(shop.products[line.product_id].name == name for line in order.lines.values())
    ]


def test_the_site_does_not_gain_the_phones_functions():
    assert "place_order" in SITE.functions and "set_default_card" not in SITE.functions
    assert {"shop_set_default_card", "shop_place_order"} <= new_phone().tools().keys()


def test_the_preview_is_what_an_order_costs():
    play = PhoneEpisode("android/shop/check-out")
    play.do("apply_coupon", code="hello5")
    preview = play.do("preview_order", speed="express")
    number = play.do(
        "place_order", address_id=preview["address_id"], speed="express", card_id=preview["card_id"]
    )
    assert preview["discount"] and play.world.shop.orders[number].bill.total == preview["total"]


def test_tracking_runs_back_in_time_and_only_the_past_is_reached():
    for play in episodes("check-out"):
        for order_id in play.world.shop.orders:
            journey = play.do("track_order", order_id=order_id)
            days = [milestone.day for milestone in journey]
            assert days == sorted(days, reverse=True)
            assert all(step.day <= play.world.now.date() for step in journey if step.is_reached)


def test_the_notification_opens_the_parcels_tracking(phone):
    driver = phone("android/shop/review")
    order = [order for order in driver.world.shop.orders.values() if order.status == "shipped"][-1]
    driver.play(driver.screen.open_shade()).tap("Your order has shipped", "Copy tracking number")
    assert driver.place == f"shop:/track/{order.id}" and driver.world.system.clipboard == order.tracking


def test_filters_take_effect_when_they_are_applied(phone):
    driver = phone("android/shop/review").do(actions.open("shop")).tap("Kitchen", "Filters", "4.0 and up")
    driver.play(driver.screen.slide("Highest price", 4 / 34))
    assert driver.place == "shop:/search?category=kitchen"
    driver.tap("Apply filters")
    products = driver.world.shop.products.values()
    wanted = {
        each.name
        for each in products
        if each.category == "kitchen" and each.rating >= 4 and each.price <= 5000
    }
    assert wanted and wanted == {each.name for each in driver.screen.find_all(css=".scroll > [role=button]")}


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("review", "delivered"),
        ("review-undelivered", "shipped"),
        ("return-deadline", "delivered"),
        ("send-to-office", "processing"),
        ("delivery-to-calendar", "shipped"),
        ("return-from-chat", "delivered"),
        ("order-for-a-friend", "delivered"),
    ],
)
def test_the_named_product_is_in_one_order(name, status):
    for play in episodes(name):
        key = play.p.parcel if name == "review-undelivered" else play.p.order
        assert [(each.id, each.status) for each in holders(play.world.shop, play.p.product)] == [
            (key, status)
        ]


def test_the_sold_out_wishes_are_those_that_are_drawn():
    for play in episodes("tidy-wish-list"):
        shop = play.world.shop
        assert {key for key in shop.wishes if not shop.is_in_stock(shop.products[key])} == set(play.p.gone)


def test_the_top_deal_has_no_tie_and_is_not_the_top_product():
    for play in episodes("wish-top-deal"):
        ranked = play.do("search", category=play.p.category, sort="rating")
        first, second, *_ = (product for product in ranked if product.former_price)
        assert first.id == play.p.id not in play.world.shop.wishes
        assert ranked[0].rating > first.rating > second.rating and first.former_price > first.price


def test_only_the_listed_variant_is_sold_out():
    for play in episodes("shopping-list"):
        stock = play.do("get_product", product_id=play.p.sold_out["id"]).stock
        assert [key for key, left in stock.items() if not left] == [play.p.sold_out["sku"]]
