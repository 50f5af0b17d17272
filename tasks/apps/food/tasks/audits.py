"""Tasks that go through weeks of orders, each of which has to be opened."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way, task
from gui_gym.tasks.apps.food import FOOD, skills, words
from gui_gym.tasks.apps.food.content import LATE_MINUTES
from gui_gym.tasks.apps.food.state import Cuisine, Order, Remark, Shop
from gui_gym.tasks.apps.services import DAY, Article, drawn_until, in_units

_CLAIMS, _DAYS = 6, 16
_NEARBY_METRES = 2000


def _delivered(state: World, first: datetime.date, last: datetime.date) -> list[Order]:
    orders = FOOD.of(state).history()
    return [order for order in orders if first <= order.day <= last and order.status == "delivered"]


@dataclass(frozen=True)
class Terms:
    """The promise as amended: fewer `minutes` from `day` on, and a cuisine that is `left_out`."""

    day: datetime.date
    minutes: int
    left_out: Cuisine
    reprieved: Cuisine

    def allowance(self, order: Order) -> int:
        return self.minutes if order.day >= self.day else LATE_MINUTES

    def cover(self, order: Order, shop: Shop, minutes_late: int, remark: Remark) -> bool:
        is_excused = remark == "unreachable" or (remark == "weather" and shop.metres >= _NEARBY_METRES)
        return minutes_late > self.allowance(order) and not is_excused and shop.cuisine != self.left_out


def late_orders(state: World, rng: Random, t: Locale) -> Params:
    shops, today = FOOD.of(state).shops, state.now.date()
    orders = _delivered(state, first := today - DAY * _DAYS, today)
    covered = rng.sample(orders, _CLAIMS)
    spared = rng.choice([shops[order.shop_id].cuisine for order in covered])
    # A cuisine that none of the covered orders has, and if possible one that another order has.
    free = [each for each in words.CUISINES if all(shops[order.shop_id].cuisine != each for order in covered)]
    left_out = rng.choice(
        [shops[o.shop_id].cuisine for o in orders if shops[o.shop_id].cuisine in free] or free
    )
    terms = Terms(today - DAY * rng.randint(6, 10), rng.choice((10, 12, 15)), left_out, spared)

    def a_delivery(order: Order) -> tuple[int, Remark]:
        return drawn_until(
            lambda: (
                rng.randint(terms.minutes - 3, LATE_MINUTES + 9),
                rng.choice([*words.REMARKS, "weather"]),
            ),
            lambda drawn: terms.cover(order, shops[order.shop_id], *drawn) == (order in covered),
        )

    deliveries = {order.id: a_delivery(order) for order in orders}
    ids = {"order_ids": list(deliveries), "ids": [order.id for order in orders if order in covered]}
    return {**ids, "first": t.date(first), "terms": terms, "deliveries": deliveries}


def _announcements(t: Locale, terms: Terms, today: datetime.date) -> Iterator[Article]:
    first, second = (t(words.CUISINES[each][0]) for each in sorted((terms.left_out, terms.reprieved)))
    texts = {
        "cuisines": t(
            "Some kitchens cannot keep our pace. With immediate effect, the on-time promise no longer "
            "covers shops under {first} or {second}.",
            first=first,
            second=second,
        ),
        "correction": t(
            "We have listened to you, and take back part of our last change: shops under {cuisine} stay "
            "covered.",
            cuisine=t(words.CUISINES[terms.reprieved][0]),
        ),
        "weather": t(
            "Our riders have new rain gear. Bad weather is no longer an excuse if the shop is less than "
            "2 km away."
        ),
        "faster": t(
            "We are getting faster. For orders placed on or after {day}, the promise applies once a "
            "delivery is more than {minutes} minutes late. Earlier orders keep the old limit.",
            day=t.date(terms.day),
            minutes=terms.minutes,
        ),
    }
    for (key, text), days in zip(texts.items(), (29, 25, 22, 11), strict=True):
        yield Article(key, t("On-time promise: an update"), text, today - DAY * days)


def make_them_late(state: World, t: Locale, terms: Terms, deliveries: dict[str, tuple[int, Remark]]) -> None:
    market = FOOD.of(state)
    market.articles |= {each.id: each for each in _announcements(t, terms, state.now.date())}
    for key, (minutes, remark) in deliveries.items():
        order = market.orders[key]
        order.minutes_late, order.remark, order.complaint, order.refunded = minutes, remark, None, 0


def read_the_terms(world: World, terms: Terms) -> Iterator[Step]:
    keys = ("on-time", *(each.id for each in _announcements(world.t, terms, world.now.date())))
    return (look(f"food:/article/{key}") for key in keys)


def check_each_delivery(world: World, order_ids: list[str]) -> Iterator[Step]:
    for order in (FOOD.of(world).orders[key] for key in order_ids):
        yield look(f"food:/order/{order.id}")
        if order.remark == "weather":
            yield look(f"food:/shop/{order.shop_id}")


LATE_CLAIMS = task(
    "android/food/late-claims",
    _(
        "Go through my Munchlane orders from {first} on. Report a late delivery for each one that the "
        "on-time promise covers, and for no other."
    ),
    params=late_orders,
    setup=make_them_late,
    steps=[
        on_the_way(read_the_terms, check_each_delivery),
        *(skills.COMPLAIN(order=f"{{ids[{index}]}}", complaint="late") for index in range(_CLAIMS)),
    ],
    difficulties=["hard"],
    max_steps=280,
    tags=["hard", "long"],
    split="test",
)


def weeks_of_orders(state: World, rng: Random, t: Locale) -> Params:
    """Some that count were partly refunded."""

    def draw() -> Params:
        last = state.now.date() - DAY * rng.randint(2, 40)
        orders = _delivered(state, first := last - DAY * 19, last)
        address = rng.choice(list(FOOD.of(state).addresses.values())[:2]).label
        own = [order for order in orders if order.address_label == address]
        if len(own) < 5 or not any(order.refunded for order in own):
            return {}
        cents = sum(order.bill.total - order.refunded for order in own)
        asked = {"first": t.date(first), "last": t.date(last), "address": address}
        return {**asked, "order_ids": [order.id for order in orders], "total": in_units(cents)}

    return drawn_until(draw, bool)


def read_the_receipts(t: Locale, order_ids: list[str]) -> Iterator[Step]:
    return (look(f"food:/order/{key}", t("Delivery address")) for key in order_ids)


SPENDING = task(
    "android/food/spent-at-address",
    _(
        'How much did my Munchlane orders to "{address}" cost me from {first} to {last}, both days '
        "included, once all refunds are taken off?"
    ),
    params=weeks_of_orders,
    steps=[on_the_way(read_the_receipts), answer("{total}", _("the amount"))],
    difficulties=["hard"],
    max_steps=150,
    tags=["hard", "long", "question"],
    split="train",
)
