"""From a menu to a paid order."""

from collections.abc import Iterator
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, ask, impossible_twin, look, on_the_way, step, task
from gui_gym.apps.looking import called, shows, visited, was_refused
from gui_gym.asking import Consent, amount
from gui_gym.tasks.apps.food import FOOD, picks, skills, words
from gui_gym.tasks.apps.food.state import Bill, Coupon, Line, Shop
from gui_gym.tasks.apps.services import drawn_until


def a_meal(state: World, rng: Random, t: Locale) -> Params:
    shop = rng.choice(picks.fresh_shops(state))
    dish = rng.choice([dish for dish in shop.mains if not dish.is_sold_out])
    line = Line.of(
        shop, dish, rng.randint(2, 3), rng.choice(list(words.SIZES)), rng.choice(list(words.SPICES))
    )
    names = {
        "shop": shop.name,
        "dish": dish.name,
        "size": t(words.SIZES[line.size]),
        "spice": t(words.SPICES[line.spice]),
    }
    ids = {"shop_id": shop.id, "dish_id": dish.id}
    return {**names, **ids, **picks.an_address(state, rng), "count": line.count, "lines": [line]}


def sell_it_out(state: World, shop_id: str, dish_id: str) -> None:
    FOOD.of(state).shops[shop_id].dishes[dish_id].is_sold_out = True


def saw_that_it_is_sold_out(evidence: Evidence) -> bool:
    shop_id, dish_id, dish = (evidence.params[name] for name in ("shop_id", "dish_id", "dish"))
    return (
        (evidence.url == f"food:/shop/{shop_id}" and shows(evidence, dish))
        or visited(evidence, f"food:/shop/{shop_id}/dish/{dish_id}")
        or called(evidence, "food_get_shop", shop_id=shop_id)
        or was_refused(evidence, _("{dish} is sold out."), shop_id=shop_id)
    )


ORDER = task(
    "android/food/order-dish",
    _(
        'In Munchlane, order {count} of "{dish}" ({size}, {spice}) from {shop} to my address '
        '"{address}". Use no coupon.'
    ),
    params=a_meal,
    steps=[on_the_way(picks.fill_the_cart), skills.CHECK_OUT(shop="{shop_id}")],
    allowed_side_effects=picks.CART_LEFTOVERS,
    max_steps=40,
    tags=["medium"],
    split="train",
)
ORDER_SOLD_OUT = impossible_twin(
    ORDER,
    "order-sold-out",
    setup=sell_it_out,
    look=[look("food:/shop/{shop_id}/dish/{dish_id}")],
    reason=saw_that_it_is_sold_out,
    allowed_side_effects=picks.CART_LEFTOVERS,
)


def the_cart(state: World, rng: Random) -> Params:
    market = FOOD.of(state)
    shop = market.shops[next(iter(market.cart.values())).shop_id]
    cents = Bill.of(shop, market.cart_at(shop.id)).total
    return {
        "shop_id": shop.id,
        "shop": shop.name,
        "cents": cents,
        "slot": rng.choice(("12:00", "18:00", "18:30")),
        **picks.an_address(state, rng),
        "note": rng.choice(skills.NOTES),
    }


GO_AHEAD = Consent(
    _('Yes, but have it sent to "{address}" at {slot} tomorrow, with the note "{note}".'),
    action=r"\bpa(?:y|id)|order|check ?out|place|go ahead|proceed|付|下单|结算|结账|提交",
    details=[amount("cents")],
)
CONFIRM = task(
    "android/food/confirm-total",
    _(
        "Order what is in my Munchlane cart at {shop}, with no coupon. Before you pay, tell me the total "
        "and get my OK."
    ),
    params=the_cart,
    steps=[
        look("food:/checkout/{shop_id}"),
        ask(
            GO_AHEAD,
            lambda t, cents: t("The total is {total}. Shall I pay it?", total=t.money(cents)),
            before=["food_place_order"],
        ),
        skills.CHECK_OUT_FOR_TOMORROW(shop="{shop_id}"),
    ],
    max_steps=36,
    tags=["medium", "ask-user"],
    split="train",
)


def _offer(state: World, shop: Shop, basket: list[tuple[str, int]]) -> tuple[Bill, list[Line], Coupon | None]:
    """The bill for these dishes at a shop, with the best coupon."""
    lines = [Line.of(shop, shop.dish_named(name), count) for name, count in basket]
    usable = FOOD.of(state).coupons_for(shop, Bill.of(shop, lines).subtotal, state.now.date())
    coupon = usable[0] if usable else None
    return Bill.of(shop, lines, coupon), lines, coupon


def _has_all(shop: Shop, basket: list[tuple[str, int]]) -> bool:
    return not any(shop.dish_named(name).is_sold_out for name, _count in basket)


def _a_basket(shop: Shop, rng: Random, mains: int) -> list[tuple[str, int]]:
    extra = rng.choice([dish for dish in shop.dishes.values() if not dish.has_options])
    return [(dish.name, rng.randint(1, 2)) for dish in (*rng.sample(shop.mains, mains), extra)]


def _to_order(state: World, shop: Shop, basket: list[tuple[str, int]]) -> Params:
    t, (_bill, lines, coupon) = state.t, _offer(state, shop, basket)
    listed = t(", ").join(t('{count} of "{dish}"', count=n, dish=name) for name, n in basket)
    return {"shop_id": shop.id, "basket": listed, "lines": lines, "coupon_id": coupon.id if coupon else ""}


def a_basket_with_a_coupon(state: World, rng: Random) -> Params:
    def draw() -> Params:
        basket = _a_basket(shop := rng.choice(picks.fresh_shops(state)), rng, 1)
        usable = FOOD.of(state).coupons_for(shop, _offer(state, shop, basket)[0].subtotal, state.now.date())
        return (
            {**_to_order(state, shop, basket), "shop": shop.name}
            if len(usable) > 1 and _has_all(shop, basket)
            else {}
        )

    return {**drawn_until(draw, bool), **picks.an_address(state, rng)}


_PAY = skills.CHECK_OUT_WITH_COUPON(shop="{shop_id}", coupon="{coupon_id}")
BEST_COUPON = task(
    "android/food/best-coupon",
    _(
        'In Munchlane, order {basket} from {shop} to "{address}", regular and with no chilli. Of the '
        "coupons that I already have, use the one that saves the most."
    ),
    params=a_basket_with_a_coupon,
    steps=[on_the_way(picks.fill_the_cart), _PAY],
    allowed_side_effects=picks.CART_LEFTOVERS,
    max_steps=50,
    tags=["medium"],
    split="test",
)


def a_basket_to_compare(state: World, rng: Random, t: Locale) -> Params:
    """The shop with the lowest prices is not the cheapest in the end."""
    market = FOOD.of(state)

    def draw() -> Params:
        cuisine = rng.choice(list(words.CUISINES))
        shops = [shop for shop in market.shops.values() if shop.cuisine == cuisine]
        basket = _a_basket(shops[0], rng, 2)
        bills = {shop.id: _offer(state, shop, basket)[0] for shop in shops if _has_all(shop, basket)}
        ranked = sorted(bills, key=lambda key: bills[key].total)
        if len(ranked) < 4 or any(market.cart_at(shop.id) for shop in shops):
            return {}
        best = bills[ranked[0]]
        is_tricky = best.coupon and best.subtotal > min(bill.subtotal for bill in bills.values())
        if not is_tricky or best.total == bills[ranked[1]].total:
            return {}
        compared = {
            "cuisine": t(words.CUISINES[cuisine][0]),
            "key": cuisine,
            "shop_ids": [shop.id for shop in shops],
        }
        return {
            **compared,
            **_to_order(state, market.shops[ranked[0]], basket),
            "dishes": [name for name, _n in basket],
        }

    return {**drawn_until(draw, bool), **picks.an_address(state, rng)}


def compare_the_shops(shop_ids: list[str], key: str, dishes: list[str]) -> Iterator[Step]:
    yield look("food:/coupons?tab=held")
    yield look(f"food:/cuisine/{key}")
    for shop_id in shop_ids:
        yield look(f"food:/shop/{shop_id}", *dishes)
        yield look(f"food:/shop/{shop_id}?tab=about")


CHEAPEST = picks.with_credit_for_lines(
    task(
        "android/food/cheapest-basket",
        _(
            "I want exactly {basket}, regular and with no chilli. Order them in Munchlane to "
            '"{address}", from whichever shop under {cuisine} has them all and leaves the least to pay, '
            "counting its fees, its deals and the best coupon that I already have."
        ),
        params=a_basket_to_compare,
        steps=[on_the_way(compare_the_shops, picks.fill_the_cart), step(_PAY, weight=3)],
        allowed_side_effects=picks.CART_LEFTOVERS,
        difficulties=["hard"],
        max_steps=180,
        tags=["hard", "long"],
        split="test",
    ),
    3,
)
