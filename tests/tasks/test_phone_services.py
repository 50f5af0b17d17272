"""The apps for meals, trains and rides: their rules, and that their tasks ask for the one right result."""

import datetime
import re
from collections import Counter
from itertools import pairwise

import pytest

from gui_gym import TaskSpec
from gui_gym.apps import Refused, get_app
from gui_gym.core.task import call_with
from gui_gym.tasks.apps.food.state import Bill, Line
from gui_gym.tasks.apps.rides.city import route
from gui_gym.tasks.apps.trains.state import Ticket
from support.services import ServiceEpisode
from support.sweeps import in_turn

TASKS = {app: get_app(app).contents("tasks", TaskSpec) for app in ("food", "trains", "rides")}
FEASIBLE = [task.id.removeprefix("android/") for own in TASKS.values() for task in own if task.feasible]
SEEDS = range(3)


def succeeds(verdict):
    return verdict.solved and not verdict.side_effects


def test_trains_are_held_out_and_a_third_of_the_others():
    assert {task.split for task in TASKS["trains"]} == {"test"}
    for app in ("food", "rides"):
        assert sum(task.split == "test" for task in TASKS[app]) / len(TASKS[app]) == pytest.approx(
            1 / 3, abs=0.08
        )


@pytest.mark.parametrize("name", in_turn(FEASIBLE, 3))
def test_the_steps_solve_a_task_and_both_languages_make_the_same_choices(name):
    episodes = [ServiceEpisode(name, 1, locale) for locale in ("en", "zh")]
    chosen = [
        [{k: v for k, v in own.items() if k.endswith(("id", "ids"))} for _, own in each.calls()]
        for each in episodes
    ]
    assert chosen[0] == chosen[1]
    for episode in episodes:
        assert not episode.verdict().progress
        assert succeeds(episode.play())


@pytest.mark.parametrize(
    ("name", "function", "differences"),
    [
        ("food/order-dish", "add_to_cart", {"count": 4}),
        ("food/order-dish", "place_order", {"slot": "18:00"}),
        ("food/best-coupon", "place_order", {"coupon_id": ""}),
        ("food/late-claims", "complain", {"complaint": "spilled"}),
        ("trains/book-seat", "book", {"letters": []}),
        ("trains/add-passenger", "add_passenger", {"document": "Z00000000"}),
        ("rides/schedule-ride", "book", {"time": datetime.time(23, 59)}),
        ("rides/pick-up-at-corner", "book", {"day": datetime.date(2026, 3, 20), "time": datetime.time(9)}),
        ("rides/tip-driver", "tip", {"amount": "1.50"}),
    ],
)
def test_one_wrong_detail_fails(name, function, differences):
    episode = ServiceEpisode(name)
    calls = [(each, own | differences if each == function else own) for each, own in episode.calls()]
    assert not episode.play(calls).solved


@pytest.mark.parametrize(
    "name", ["food/late-claims", "trains/refund-void-tickets", "rides/wrong-tolls", "rides/shortlist-area"]
)
def test_all_items_but_one_earn_progress_and_no_success(name):
    episode = ServiceEpisode(name)
    verdict = episode.play(episode.calls()[1:])
    assert not verdict.solved and 0.8 < verdict.progress < 1


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("food/order-dish", "order-sold-out"),
        ("food/cancel-order", "cancel-too-late"),
        ("trains/book-seat", "book-sold-out"),
        ("trains/change-ticket", "change-again"),
        ("rides/tip-driver", "tip-cancelled"),
    ],
)
def test_the_app_refuses_an_infeasible_request_and_that_shows_the_reason(name, twin):
    episode = ServiceEpisode(name)
    calls, impossible = episode.calls(), ServiceEpisode(f"{episode.app}/{twin}").task
    call_with(impossible.setup, episode.world, **episode.params)
    assert not impossible.reason(episode.evidence())
    with pytest.raises(Refused):
        episode.do(calls[0][0], **calls[0][1])
    assert impossible.reason(episode.evidence())


def test_an_order_may_be_filled_one_portion_at_a_time_with_something_left_in_another_cart():
    episode = ServiceEpisode("food/order-dish")
    (_, portions), order = episode.calls()
    other = next(shop for shop in episode.state.shops.values() if shop.id != episode.p.shop_id)
    stray = {"shop_id": other.id, "dish_id": list(other.dishes)[-1]}
    calls = [("add_to_cart", portions | {"count": 1})] * portions["count"]
    assert succeeds(episode.play([*calls, ("add_to_cart", stray), order]))


def test_a_coupon_needs_its_threshold_is_used_once_and_comes_back_with_a_cancellation():
    episode = ServiceEpisode("food/best-coupon")
    *fill, (_, order) = episode.calls()
    coupon = episode.state.coupons[episode.p.coupon_id]
    for function, arguments in fill:
        episode.do(function, **arguments)
    subtotal = sum(line.cents * line.count for line in episode.p.lines)
    coupon.threshold = subtotal + 1
    with pytest.raises(Refused, match="does not apply"):
        episode.do("place_order", **order)
    coupon.threshold = subtotal
    key = episode.do("place_order", **order)
    assert coupon.status == "used" and episode.state.orders[key].bill.coupon == coupon.off
    episode.do("cancel_order", order_id=key)
    assert coupon.status == "held"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_other_shop_or_coupon_makes_the_basket_as_cheap(seed):
    episode = ServiceEpisode("food/cheapest-basket", seed)
    market, totals = episode.state, []
    for shop in (market.shops[key] for key in episode.p.shop_ids):
        dishes = [shop.dish_named(market.dish_of(line).name) for line in episode.p.lines]
        lines = [Line.of(shop, dish, line.count) for dish, line in zip(dishes, episode.p.lines, strict=True)]
        usable = [
            each
            for each in market.coupons.values()
            if each.fits(shop, Bill.of(shop, lines).subtotal, episode.world.now.date())
        ]
        if not any(dish.is_sold_out for dish in dishes):
            totals += [
                (Bill.of(shop, lines, each).total, shop.id, each and each.id) for each in (None, *usable)
            ]
    best, second, *_ = sorted(totals, key=lambda each: each[0])
    assert best[1:] == (episode.p.shop_id, episode.p.coupon_id) and best[0] < second[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_team_lunch_is_what_its_chat_says(seed):
    episode = ServiceEpisode("food/team-lunch", seed)
    dishes = {dish.name: dish for dish in episode.state.shops[episode.p.shop_id].dishes.values()}
    wishes, away, drinks = {}, set(), []
    for sender, text in episode.p.messages:
        named = [
            list(each)
            for each in re.findall(
                r"([A-Z][a-z ]+) \((\w+), ([\w ]+)\)", re.sub("If they are out of it,|In that case", "", text)
            )
        ]
        if named:
            first = dishes[named[0][0]]
            wishes[sender] = named[
                first.is_sold_out
                if "out of it" in text
                else "peanuts" in text and first.allergen == "peanuts"
            ]
        elif found := re.fullmatch(r"The same as (.+) for me|What (.+) is having, but (\w+)", text):
            dish, size, spice = wishes[found[1] or found[2]]
            wishes[sender] = [dish, found[3] or size, spice]
        elif found := re.fullmatch(
            r"Make mine (.+) instead, same options|Change my chilli level to: (.+)", text
        ):
            wishes[sender][0 if found[1] else 2] = found[1] or found[2]
        elif found := re.fullmatch(r"And one (.+) as well", text):
            drinks.append([found[1], "regular", "no chilli"])
        else:
            away ^= {sender}
    wanted = Counter(
        tuple(each) for each in (*(wish for name, wish in wishes.items() if name not in away), *drinks)
    )
    assert wanted == {
        (episode.state.dish_of(line).name, line.size, line.spice.replace("none", "no chilli")): line.count
        for line in episode.p.lines
    }


def test_the_lines_of_an_order_earn_progress_in_the_cart_and_a_wrong_order_fails():
    episode = ServiceEpisode("food/team-lunch")
    _, *fill, order = episode.calls()
    assert episode.play(fill).progress == pytest.approx(9 / 15)
    verdict = episode.play([order])
    assert not verdict.solved and verdict.progress == pytest.approx(9 / 15)


@pytest.mark.parametrize(
    ("days", "is_changed", "fee"),
    [(8, False, 0), (8, True, 500), (7, False, 500), (2, False, 500), (1, False, 1000), (0, True, 2000)],
)
def test_a_refund_costs_what_the_rules_say(days, is_changed, fee):
    today = datetime.date(2026, 3, 12)
    ticket = Ticket(
        "1",
        "G1",
        today + datetime.timedelta(days),
        "a",
        "b",
        "second",
        "2",
        "Kim",
        10_000,
        is_changed=is_changed,
    )
    assert ticket.refund_fee(today) == fee


@pytest.mark.parametrize("seed", SEEDS)
def test_either_seat_of_the_right_kind_passes_and_no_other(seed):
    for letter in "ACF":
        episode = ServiceEpisode("trains/book-seat", seed)
        ((function, arguments),) = episode.calls()
        is_right = (letter == "C") == (episode.p.position == "aisle")
        assert succeeds(episode.play([(function, arguments | {"letters": [letter]})])) == is_right


def test_tickets_for_two_may_be_bought_one_by_one_with_any_seats_but_not_twice():
    episode = ServiceEpisode("trains/fastest-for-two")
    ((function, arguments),) = episode.calls()
    apart = [
        (function, arguments | {"passenger_ids": [key], "letters": [letter]})
        for key, letter in zip(episode.p.passenger_ids, "DF", strict=True)
    ]
    assert succeeds(episode.play(apart[::-1]))
    with pytest.raises(Refused, match=r"another train|Not enough"):
        episode.do(function, **apart[0][1])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_void_tickets_are_those_that_the_notices_name(seed):
    episode = ServiceEpisode("trains/refund-void-tickets", seed)
    railway, works, t = episode.state, episode.p.works, episode.world.t
    crews, latest = railway.notices["works2"].text.splitlines(), railway.notices["works4"].text

    def is_void(ticket):
        train, day = ticket.train_id, t.date(ticket.day)
        stops = [stop.station_id for stop in railway.trains[train].stops]
        return (
            (f"{day}: {train}" in crews and f"{train} on {day}," not in latest)
            or (ticket.day in works.closed_days and works.closed in (ticket.origin_id, ticket.destination_id))
            or (ticket.day in works.blocked_days and works.blocked in stops and not train.startswith("K"))
        )

    assert [each.id for each in railway.upcoming(episode.world.now) if is_void(each)] == episode.p.ids


@pytest.mark.parametrize("seed", SEEDS)
def test_routes_keep_to_streets_and_bridges(seed):
    city = ServiceEpisode("rides/save-place", seed).state.city
    for row in range(len(city.ys)):
        walk, ride = (route(city, (0, row), (len(city.xs) - 1, 0), mode) for mode in ("walk", "transit"))
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(walk.path))
        assert city.crossing(walk.path) in [(bridge, True) for bridge in city.bridges]
        assert ride.minutes <= walk.minutes


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortlist_is_all_that_qualifies_on_the_map(seed):
    episode = ServiceEpisode("rides/shortlist-area", seed)
    city, p = episode.state.city, episode.p
    xs, ys = dict(zip(city.avenues, city.xs, strict=True)), dict(zip(city.streets, city.ys, strict=True))
    hour = int(p.time.partition(":")[0]) + 12
    assert p.ids == [
        place.id
        for place in episode.state.places.values()
        if place.category in ("cafe", "restaurant")
        and xs[p.west] < place.point(city)[0] < xs[p.east]
        and ys[p.north] < place.point(city)[1] < ys[p.south]
        and place.rating >= p.rating
        and place.closes >= hour
    ]


def test_a_ride_cannot_be_scheduled_in_the_past_nor_tipped_twice():
    episode = ServiceEpisode("rides/schedule-ride")
    ((function, arguments),) = episode.calls()
    with pytest.raises(Refused, match="ahead"):
        episode.do(function, **arguments | {"day": episode.world.now.date(), "time": datetime.time(9)})
    trip = next(each for each in episode.state.history() if each.status == "completed")
    for amount in ("0", "-1", "1.234", "nan", "101"):
        with pytest.raises(Refused):
            episode.do("tip", trip_id=trip.id, amount=amount)
    episode.do("tip", trip_id=trip.id, amount="2.50")
    with pytest.raises(Refused, match="have tipped"):
        episode.do("tip", trip_id=trip.id, amount="2.50")
    assert trip.tip == 250
