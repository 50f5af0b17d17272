"""The cart, the wish list and the account, on the phone."""

import datetime
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop import phone_moves as moves
from gui_gym.tasks.apps.shop.catalogue import CATEGORIES, SPEEDS
from gui_gym.tasks.apps.shop.functions import search
from gui_gym.tasks.apps.shop.state import Category, Coupon, Line, bill


def a_line_of_the_cart(state: World, rng: Random) -> dict[str, Any]:
    shop = SHOP.of(state)
    line = rng.choice(list(shop.cart.values()))
    return {"id": line.product_id, "sku": line.sku, "product": shop.products[line.product_id].name}


def add_a_look_alike(state: World, rng: Random, id: str) -> None:
    shop = SHOP.of(state)
    lines = list(shop.cart.values())
    taken, icon = {line.product_id for line in lines}, shop.products[id].icon
    twin = rng.choice([each for each in shop.products.values() if each.icon == icon and each.id not in taken])
    picks.restock(state, twin.id)
    lines.append(Line(twin.id, twin.colours[0], rng.choice(twin.sizes or ("",)), 2, twin.price))
    shop.cart = {line.sku: line for line in rng.sample(lines, len(lines))}


def it_has_left_the_cart(evidence: Evidence) -> bool:
    return evidence.params["sku"] not in SHOP.of(evidence.state).cart


def swipe_it_away(screen: PhoneScreen, t: Locale, product: str) -> Moves:
    yield from moves.go_to(screen, t, "cart")
    yield from screen.swipe(product, "left", role="button")
    yield actions.done()


REMOVE_FROM_CART = TaskSpec(
    "android/shop/remove-from-cart",
    _('Remove "{product}" from my Juniper cart.'),
    params=a_line_of_the_cart,
    setup=add_a_look_alike,
    checkpoints=[Checkpoint(it_has_left_the_cart)],
    allowed_side_effects=["shop.cart[{sku}].quantity"],
    oracle=swipe_it_away,
    start="shop:/",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_spare_card(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    card = SHOP.of(state).cards[picks.another_card(state, rng)]
    return {"card": card.id, "card_name": moves.card_name(t, card)}


def card_is_the_default(evidence: Evidence) -> bool:
    return bool(SHOP.of(evidence.state).default_card == evidence.params["card"])


def choose_the_card(screen: PhoneScreen, t: Locale, card_name: str) -> Moves:
    yield from moves.go_to(screen, t, "account")
    yield from screen.click(t("Default card"))
    yield from screen.click(card_name, role="radio")
    yield actions.done()


DEFAULT_CARD = TaskSpec(
    "android/shop/default-card",
    _("Make the card ending in {card} my default card in Juniper."),
    params=a_spare_card,
    checkpoints=[Checkpoint(card_is_the_default)],
    oracle=choose_the_card,
    start="shop:/",
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_longer_wish_list(state: World, rng: Random) -> dict[str, Any]:
    shop = SHOP.of(state)
    wished = [*sorted(shop.wishes), *(each.id for each in rng.sample(picks.untouched_products(state), 4))]
    gone = rng.sample(wished, rng.randint(2, 3))
    names = [product.name for product in search(state) if product.id in gone]
    return {"wished": wished, "gone": gone, "names": names}


def sell_some_out(state: World, wished: list[str], gone: list[str]) -> None:
    SHOP.of(state).wishes = set(wished)
    for key in wished:
        picks.restock(state, key, 0 if key in gone else 15)


def _wishes_changed(evidence: Evidence) -> set[str]:
    """What left the wish list, and also what joined it."""
    return SHOP.of(evidence.start).wishes ^ SHOP.of(evidence.state).wishes


def just_the_sold_out_are_gone(evidence: Evidence) -> bool:
    return _wishes_changed(evidence) == set(evidence.params["gone"])


def some_of_them_gone(evidence: Evidence) -> list[str]:
    return ["shop.wishes"] if _wishes_changed(evidence) <= set(evidence.params["gone"]) else []


def unwish(screen: PhoneScreen, t: Locale, names: list[str]) -> Moves:
    yield from moves.open_shop(screen, t, "wishes")
    for name in names:
        yield from screen.click(t("Remove {name} from wish list", name=name))
    yield actions.done()


TIDY_WISH_LIST = TaskSpec(
    "android/shop/tidy-wish-list",
    _("Take everything that is sold out off my wish list in Juniper."),
    params=a_longer_wish_list,
    setup=sell_some_out,
    checkpoints=[Checkpoint(just_the_sold_out_are_gone)],
    allowed_side_effects=[some_of_them_gone],
    oracle=unwish,
    max_steps=22,
    tags=["medium"],
    split="train",
)


def a_deal(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    product = rng.choice(picks.untouched_products(state))
    return {
        "id": product.id,
        "product": product.name,
        "category": product.category,
        "category_name": t(*CATEGORIES[product.category]),
    }


def make_it_the_top_deal(state: World, rng: Random, id: str, category: Category) -> None:
    """Four lesser products are on sale too, and two better ones are not."""
    products, top = SHOP.of(state).products, rng.randint(42, 47)
    others = [product for product in search(state, category=category) if product.id != id]
    rng.shuffle(others)
    for rank, product in enumerate([products[id], *others]):
        tenths = top if rank == 0 else top + rng.randint(1, 2) if rank in (5, 6) else rng.randint(33, top - 1)
        former = product.price // 80 * 100 + 199 if rank < 5 else None
        products[product.id] = replace(product, rating=tenths / 10, former_price=former)
        if former:
            picks.restock(state, product.id)


def only_it_is_wished_for(evidence: Evidence) -> bool:
    return _wishes_changed(evidence) == {evidence.params["id"]}


def wish_the_top_deal(screen: PhoneScreen, t: Locale, category_name: str, product: str) -> Moves:
    yield from moves.open_shop(screen, t)
    yield from screen.click(category_name)
    yield from screen.click(t("Filters"))
    yield from screen.click(t("On sale only"))
    yield from screen.click(t("Apply filters"))
    yield from screen.click(t("Sort by"))
    yield from screen.click(t("Highest rated"))
    yield from screen.click(t("Add {product} to wish list", product=product))
    yield actions.done()


WISH_TOP_DEAL = TaskSpec(
    "android/shop/wish-top-deal",
    _(
        "Of the products that are on sale in Juniper's {category_name} category, add the one with the "
        "highest rating to my wish list."
    ),
    params=a_deal,
    setup=make_it_the_top_deal,
    checkpoints=[Checkpoint(only_it_is_wished_for)],
    oracle=wish_the_top_deal,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def a_coupon_and_a_speed(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    speed, percent = rng.choice(list(SPEEDS)[1:]), rng.randint(8, 25)
    return {
        "code": rng.choice(("BLOOM", "THANKS", "FRIEND", "SUNNY")) + "".join(rng.sample("DKMPRTWX", 2)),
        "percent": percent,
        "speed_name": t(*SPEEDS[speed]),
        "cents": bill(SHOP.of(state).cart.values(), speed, percent).total,
    }


def issue_the_coupon(state: World, code: str, percent: int) -> None:
    SHOP.of(state).coupons[code] = Coupon(code, percent, state.now.date() + datetime.timedelta(14))


def total_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["cents"] / 100)


def the_coupon_tried(evidence: Evidence) -> list[str]:
    return ["shop.coupon"] if SHOP.of(evidence.state).coupon == evidence.params["code"] else []


def price_the_cart(screen: PhoneScreen, t: Locale, code: str, speed_name: str) -> Moves:
    yield from moves.open_shop(screen, t, "cart")
    yield from moves.apply_coupon(screen, t, code)
    yield from screen.click(t("Check out"))
    yield from screen.click(speed_name, role="radio")
    yield actions.done(moves.amount_to_pay(screen))


CART_QUOTE = TaskSpec(
    "android/shop/cart-quote",
    question(
        _(
            "What would my Juniper cart cost in all with the coupon code {code} and {speed_name} delivery? "
            "Don't order it."
        ),
        _("the amount"),
    ),
    params=a_coupon_and_a_speed,
    setup=issue_the_coupon,
    checkpoints=[Checkpoint(total_is_told)],
    allowed_side_effects=[the_coupon_tried],
    oracle=price_the_cart,
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)

TASKS = [REMOVE_FROM_CART, DEFAULT_CARD, TIDY_WISH_LIST, WISH_TOP_DEAL, CART_QUOTE]
