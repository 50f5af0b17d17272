"""How a seed fills Munchlane."""

import datetime
from collections.abc import Iterable
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, new_id, people
from gui_gym.tasks.apps.food import words
from gui_gym.tasks.apps.food.state import (
    Address,
    Bill,
    Coupon,
    Cuisine,
    Dish,
    Line,
    Market,
    Order,
    Review,
    Section,
    Shop,
)
from gui_gym.tasks.apps.services import DAY, MINUTE, Article, keyed, moment

LATE_MINUTES = 20

_COUPONS = (
    *(_("Lunch break"), _("Member's treat"), _("Big feast")),
    *(_("Welcome back"), _("Rainy day"), _("Foodie pick")),
    *(_("Flash deal"), _("Night owl"), _("Payday")),
    _("Try something new"),
)
_HELP = {
    "on-time": (
        _("On-time promise"),
        _(
            "An order is covered if it is delivered more than {minutes} minutes after the promised time. "
            "It is not covered if the rider's log says that the customer could not be reached, or that "
            "the weather was bad. To claim, open the order and report a late delivery. Changes to these "
            "terms are announced in Messages."
        ),
    ),
    "savings": (
        _("Deals and coupons"),
        _(
            "An order gets the best of its shop's deals that it reaches, and may use one coupon as well. "
            "Thresholds and minimums count the dishes alone, before any fee or discount."
        ),
    ),
    "cancelling": (
        _("Cancelling an order"),
        _("You can cancel until the rider has picked the order up. Its coupon comes back to you."),
    ),
}
_NEWS = (
    (_("New coupons are here"), _("Claim them in the coupon centre.")),
    (_("Go green"), _("Cutlery now comes only if you ask for it.")),
    (_("Lunch, planned"), _("You can now order today for tomorrow.")),
)


def _menu(rng: Random, t: Locale, shop_id: str, cuisine: Cuisine) -> Iterable[Dish]:
    fillings = rng.sample(words.FILLINGS, len(words.FILLINGS))
    mains = [t(words.CUISINES[cuisine][2], filling=t(filling)) for filling in fillings]
    sections: tuple[tuple[Section, Iterable[str], int, int], ...] = (
        ("specials", mains[:3], 16, 24),
        ("mains", mains[3:], 13, 21),
        ("sides", map(t, words.SIDES), 5, 9),
        ("drinks", map(t, words.DRINKS), 4, 8),
    )
    for section, names, least, most in sections:
        for index, name in enumerate(names):
            cents = rng.randrange(least * 100, most * 100, 10)
            dish = Dish(new_id((), shop_id, section, index), name, section, cents, rng.randint(8, 420))
            dish.allergen = t(rng.choice(words.ALLERGENS)) if dish.has_options else ""
            dish.was_cents = cents + rng.choice((200, 400, 600)) if rng.random() < 0.25 else 0
            dish.is_sold_out = index == 3 and rng.random() < 0.2
            yield dish


def a_shop(rng: Random, t: Locale, today: datetime.date, cuisine: Cuisine, owner: int, branch: int) -> Shop:
    """`owner` and `branch` are indexes of words for its name."""
    key, chain = (
        new_id((), cuisine, owner, branch),
        t(words.CUISINES[cuisine][1], owner=t(words.OWNERS[owner])),
    )
    metres, first_deal = (
        rng.choice([*range(400, 2000, 100), *range(2100, 4300, 100)]),
        rng.randint(5, 8) * 500,
    )
    authors = rng.sample(people.everyone(t), 4)
    return Shop(
        key,
        t("{chain} ({branch})", chain=chain, branch=t(words.BRANCHES[branch])),
        cuisine,
        rating=rng.randint(38, 49) / 10,
        metres=metres,
        minutes=20 + metres // 200 + rng.randrange(12),
        delivery=rng.choice((0, 150, 200, 300, 450, 600)),
        packing=rng.choice((0, 50, 100, 150)),
        minimum=rng.choice((1000, 1500, 2000)),
        deals=((first_deal, rng.randint(2, 4) * 100), (first_deal + 2500, rng.randint(6, 11) * 100)),
        dishes=keyed(_menu(rng, t, key, cuisine)),
        reviews=tuple(
            Review(people.given_name(author.name), stars, t(text), today - DAY * (1 + 3 * index))
            for index, (author, (stars, text)) in enumerate(
                zip(authors, rng.sample(words.OPINIONS, 4), strict=True)
            )
        ),
    )


def a_street(rng: Random, t: Locale) -> str:
    return t(rng.choice(words.STREETS), number=rng.randint(2, 240))


def a_phone(rng: Random, t: Locale) -> str:
    return t("415-555-01{line:02}", line=rng.randrange(100))


def add_order(market: Market, rng: Random, t: Locale, shop: Shop, at: datetime.datetime) -> Order:
    """A delivered one."""
    dishes = [dish for dish in shop.dishes.values() if not dish.is_sold_out]
    main, other = rng.choice(dishes[:3]), rng.choice(dishes[3:])
    lines = [Line.of(shop, main, rng.randint(1, 2), rng.choice(list(words.SIZES))), Line.of(shop, other)]
    address = rng.choices(list(market.addresses.values())[:3], (4, 4, 1))[0]
    key, bill = new_id(market.orders, shop.id, str(at)), Bill.of(shop, lines)
    order = Order(
        key, shop.id, keyed(lines), bill, address.label, address.street, at, shop.minutes, "delivered"
    )
    order.rider = people.given_name(rng.choice(people.everyone(t)).name)
    order.minutes_late, order.remark = rng.randint(-9, 7), rng.choice(("handed", "door"))
    market.orders[key] = order
    return order


def add_past_orders(market: Market, rng: Random, t: Locale, days: Iterable[datetime.date]) -> None:
    for day in days:
        minute = rng.choice((11, 12, 17, 18)) * 60 + rng.randrange(60)
        order = add_order(market, rng, t, rng.choice(list(market.shops.values())), moment(day, minute))
        if (fate := rng.random()) < 0.1:
            order.status = "cancelled"
        elif fate < 0.25:
            order.complaint, order.refunded = "missing", list(order.lines.values())[-1].cents
        elif fate < 0.45:
            order.stars = rng.randint(3, 5)


def _coupons(rng: Random, t: Locale, today: datetime.date) -> Iterable[Coupon]:
    """The more one takes off, the more it needs. The fifth has expired."""
    names, offs = rng.sample(_COUPONS, len(_COUPONS)), [3, 5, 7, 12, 9, 8, 4, 6, 10, 11]
    for index, (name, off) in enumerate(zip(names, offs, strict=True)):
        threshold = (off + rng.randint(1, 3)) * 500
        last_day = today + DAY * (-1 if index == 4 else rng.randint(2, 14))
        cuisine = rng.choice(list(words.CUISINES)) if index in (5, 9) else None
        status = "held" if index < 6 else "offered"
        yield Coupon(new_id((), name), t(name), threshold, off * 100, last_day, cuisine, status)  # type: ignore[arg-type]


def _addresses(rng: Random, t: Locale) -> Iterable[Address]:
    labels = (_("Home", "address"), _("Work"), _("Parents"), _("Old flat"))
    phone = a_phone(rng, t)
    for label, street in zip(labels, words.STREETS, strict=True):
        yield Address(
            new_id((), label), t(label), t(street, number=rng.randint(2, 240)), people.me(t).name, phone
        )


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Market:
    today = now.date()
    shops = [
        a_shop(rng, t, today, cuisine, owner, rng.randrange(2))
        for cuisine in words.CUISINES
        for owner in rng.sample(range(len(words.OWNERS)), 3)
    ]
    rng.shuffle(shops)
    articles = [Article(key, t(title), t(text, minutes=LATE_MINUTES)) for key, (title, text) in _HELP.items()]
    articles += [
        Article(new_id((), title), t(title), t(text), today - DAY * (1 + 6 * index))
        for index, (title, text) in enumerate(_NEWS)
    ]
    addresses = keyed(_addresses(rng, t))
    market = Market(
        keyed(shops), addresses, next(iter(addresses)), keyed(_coupons(rng, t, today)), keyed(articles)
    )
    for shop in rng.sample(shops, 3):
        shop.is_favourite = True
    waiting, coming, also_waiting, browsed = rng.sample(shops, 4)
    add_past_orders(market, rng, t, (today - DAY * days for days in range(2, 26, 2)))
    add_order(market, rng, t, coming, now - MINUTE * 17).status = "on-the-way"
    for shop, minutes in ((waiting, 4), (also_waiting, 7)):
        add_order(market, rng, t, shop, now - MINUTE * minutes).status = "preparing"
    market.cart = keyed(Line.of(browsed, dish) for dish in browsed.mains[:3])
    return market
