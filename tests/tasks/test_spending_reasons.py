"""Giving up on a wallet, shop or travel task pays after any route to the reason, and after no other."""

from dataclasses import replace

import pytest

import gui_gym
from gui_gym import actions
from support.driver import MovingDriver


@pytest.fixture
def check(make):
    """A route is a function of the screen, the parameters and the world, which gives its moves."""

    def check_routes(task_id, showing, silent):
        task = replace(gui_gym.get_task(task_id), channels=["screen", "api"])
        driver = MovingDriver(make("GUI/Web-v0" if task.platform == "web" else "GUI/Android-v0", task=task))
        paid = []
        for name, route in {**showing, **silent}.items():
            episode = driver.reset().gui.episode
            for action in route(driver.screen, episode.params, episode.start):
                assert driver.attempt(action)["env_error"] == ""
            paid += [name] * (driver.do(actions.fail()).reward == 1)
        assert paid == list(showing)

    return check_routes


def api(name, **arguments):
    """An argument may be a function of the parameters and the world."""
    return lambda screen, p, world: [
        actions.api(
            name, **{key: each(p, world) if callable(each) else each for key, each in arguments.items()}
        )
    ]


def param(name):
    return lambda p, world: p[name]


def test_the_cards_are_looked_at(check):
    def open_the_choice_of_cards(screen, p, world):
        yield from screen.go_to("wallet:/bills")
        yield from screen.click(world.wallet.unpaid_bills()[0].biller, css=".unpaid")
        yield from screen.click("Pay with", role="combobox")

    showing = {
        "the cards": lambda screen, p, world: screen.go_to("wallet:/cards"),
        "a payment": open_the_choice_of_cards,
        "API": api("wallet_overview"),
    }
    silent = {
        "the home page": lambda screen, p, world: screen.go_to("wallet:/"),
        "only the shop's cards": api("shop_list_cards"),
    }
    check("android/wallet/freeze-unknown-card", showing, silent)


def never_ordered(p, world):
    ordered = {line.product_id for order in world.shop.orders.values() for line in order.lines.values()}
    return next(key for key in world.shop.products if key not in ordered)


def test_the_item_to_review_is_seen_to_be_on_its_way(check):
    def read_the_reviews(screen, p, world):
        yield actions.open("shop")
        yield from screen.click("Search products")
        yield actions.type(f"{p['product']}\n")
        yield from screen.click(p["product"], role="button")
        yield from screen.reveal("You can review a product once it has been delivered to you.")

    def list_the_shipped(screen, p, world):
        yield from screen.go_to("shop:/orders")
        yield from screen.click("Shipped", css=".chip")

    showing = {
        "the shipped orders": list_the_shipped,
        "its order": lambda screen, p, world: screen.go_to(f"shop:/order/{p['parcel']}"),
        "its page": read_the_reviews,
        "API": api("shop_list_orders"),
        "tracking": api("shop_track_order", order_id=param("parcel")),
        "a refusal": api("shop_write_review", product_id=param("id"), stars=3, text="Fine"),
    }
    silent = {
        "the home page": lambda screen, p, world: [actions.open("shop")],
        "other orders": api("shop_list_orders", status="cancelled"),
        "another parcel": api("shop_track_order", order_id=param("rival")),
        "another's refusal": api("shop_write_review", product_id=never_ordered, stars=3, text="Fine"),
    }
    check("android/shop/review-undelivered", showing, silent)


def test_the_variant_is_seen_to_be_sold_out(check):
    def open_it(screen, p, world):
        yield from screen.fill("Search products", f"{p['product']}\n")
        yield from screen.click(p["product"], role="link")

    def choose_its_colour(screen, p, world):
        yield from open_it(screen, p, world)
        yield from screen.click(p["colour_name"], role="radio")

    showing = {
        "its colour": choose_its_colour,
        "API": api("shop_search", text=param("product")),
        "a refusal": api(
            "shop_add_to_cart", product_id=param("id"), colour=param("colour"), size=param("size")
        ),
    }
    check("web/shop/add-variant-sold-out", showing, {"another colour": open_it})


def a_delivered_order(p, world):
    return next(key for key, order in world.shop.orders.items() if order.status == "delivered")


def test_the_order_is_seen_to_have_shipped(check):
    showing = {
        "the list": lambda screen, p, world: screen.click("Orders"),
        "its page": lambda screen, p, world: screen.go_to(f"shop:/order/{p['order']}"),
        "API": api("shop_list_orders"),
        "a refusal": api("shop_cancel_order", order_id=param("order")),
    }
    silent = {
        "the cart": lambda screen, p, world: screen.click("Cart"),
        "other orders": api("shop_list_orders", status="processing"),
        "another's refusal": api("shop_cancel_order", order_id=a_delivered_order),
    }
    check("web/shop/cancel-order-shipped", showing, silent)


def another_stay(p, world):
    return next(key for key in world.travel.stays if key != p["id"])


def test_the_stay_is_seen_to_be_non_refundable(check):
    showing = {
        "its page": lambda screen, p, world: screen.go_to(f"travel:/trips/{p['id']}"),
        "API": api("travel_list_bookings"),
        "a quote": api("travel_quote_refund", booking_id=param("id")),
    }
    silent = {
        "the list": lambda screen, p, world: screen.click("My trips"),
        "another stay": lambda screen, p, world: screen.go_to(f"travel:/trips/{another_stay(p, world)}"),
        "another quote": api("travel_quote_refund", booking_id=another_stay),
    }
    check("web/travel/cancel-stay-non-refundable", showing, silent)


def test_the_dates_are_seen_to_be_fixed(check):
    dates = {
        "check_in": lambda p, world: str(world.travel.stays[p["id"]].check_in),
        "check_out": lambda p, world: str(p["check_out"]),
    }
    showing = {
        "its page": lambda screen, p, world: screen.go_to(f"travel:/trips/{p['id']}"),
        "a refusal": api("travel_change_stay", booking_id=param("id"), **dates),
    }
    silent = {"the list": lambda screen, p, world: screen.go_to("travel:/trips")}
    check("android/travel/extend-stay-fixed-dates", showing, silent)


def test_the_windows_are_seen_to_be_taken(check):
    def seat_map(leg):
        def open_it(screen, p, world):
            yield from screen.go_to(f"travel:/trips/{p['id']}")
            yield from screen.click("Choose seat", near=p["person"], css=f".leg-{leg} a")

        return open_it

    def free_seats(leg):
        return api("travel_free_seats", flight_id=lambda p, world: world.travel.flights[p["id"]].legs[leg])

    seat = {
        "booking_id": param("id"),
        "traveller_id": param("traveller"),
        "seat": lambda p, world: p["seats"][0],
    }
    showing = {
        "the map": seat_map("out"),
        "API": free_seats("out"),
        "a refusal": api("travel_choose_seat", leg="out", **seat),
    }
    silent = {"the way back": seat_map("back"), "the way back by API": free_seats("back")}
    check("web/travel/window-seat-taken", showing, silent)
