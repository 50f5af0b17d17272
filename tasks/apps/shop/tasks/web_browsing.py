"""Find products, and fill the wish list and the cart."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question
from gui_gym.apps.looking import shows, visited, was_refused
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.shop import SHOP, moves, picks
from gui_gym.tasks.apps.shop.catalogue import CATEGORIES
from gui_gym.tasks.apps.shop.evidence import is_units_of
from gui_gym.tasks.apps.shop.functions import search
from gui_gym.tasks.apps.shop.state import Category


def an_unwished_product(state: World, rng: Random) -> dict[str, Any]:
    product = rng.choice(picks.untouched_products(state))
    return {"id": product.id, "product": product.name}


def only_it_joins_the_wish_list(evidence: Evidence) -> bool:
    return bool(evidence.state.shop.wishes == evidence.start.shop.wishes | {evidence.params["id"]})


def wish(screen: Screen, t: Locale, product: str) -> Moves:
    yield from moves.search(screen, t, product)
    yield from screen.click(t("Add to wish list"), near=product)
    yield actions.done()


WISH = TaskSpec(
    "web/shop/wish",
    _('Add "{product}" to my wish list.'),
    params=an_unwished_product,
    checkpoints=[Checkpoint(only_it_joins_the_wish_list)],
    allowed_side_effects=[READING],
    oracle=wish,
    start="shop:/",
    max_steps=16,
    tags=["easy"],
    split="train",
)


def a_new_quantity(state: World, rng: Random) -> dict[str, Any]:
    shop = SHOP.of(state)
    line = rng.choice(list(shop.cart.values()))
    return {"sku": line.sku, "product": shop.products[line.product_id].name, "quantity": rng.randint(3, 8)}


def cart_has_that_many(evidence: Evidence) -> bool:
    sku = evidence.params["sku"]
    return is_units_of(evidence.state.shop.cart.get(sku), sku, evidence.params["quantity"])


def change_quantity(screen: Screen, t: Locale, product: str, quantity: int) -> Moves:
    yield from moves.open_cart(screen, t)
    yield from screen.choose(t("Quantity"), str(quantity), near=product)
    yield actions.done()


CHANGE_QUANTITY = TaskSpec(
    "web/shop/change-quantity",
    _('Change the quantity of "{product}" in my cart to {quantity}.'),
    params=a_new_quantity,
    checkpoints=[Checkpoint(cart_has_that_many)],
    allowed_side_effects=[READING, "shop.cart[{sku}].quantity"],
    oracle=change_quantity,
    start="shop:/",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def some_of_a_variant(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**picks.a_variant(state, rng, t), "quantity": rng.randint(2, 4)}


def stock_it(state: World, rng: Random, id: str, sku: str) -> None:
    picks.set_supply(state, id, {sku: rng.randint(5, 20)})


def sell_it_out(state: World, id: str, sku: str) -> None:
    picks.set_supply(state, id, {sku: 0})


def add_variant(screen: Screen, t: Locale, product: str, colour_name: str, size: str, quantity: int) -> Moves:
    yield from moves.open_variant(screen, t, product, colour_name, size)
    yield from screen.choose(t("Quantity"), str(quantity))
    yield from screen.click(t("Add to cart"))
    yield actions.done()


ADD_VARIANT = TaskSpec(
    "web/shop/add-variant",
    _('Add "{product}" to my cart: colour {colour_name}, size {size}, quantity {quantity}.'),
    params=some_of_a_variant,
    setup=stock_it,
    checkpoints=[Checkpoint(cart_has_that_many)],
    allowed_side_effects=[READING],
    oracle=add_variant,
    start="shop:/",
    max_steps=24,
    tags=["medium"],
    split="train",
)


def saw_that_it_is_sold_out(evidence: Evidence) -> bool:
    """The product's page strikes out the sizes that the chosen colour lacks. The API gives the supply."""
    params = evidence.params
    refusal = f"{params['product']} is sold out in this variant.", f"{params['product']}的这一款已售罄。"
    return (
        visited(evidence, f"shop:/product/{params['id']}?*colour={params['colour']}*")
        or shows(evidence, f'"{params["sku"]}":0')
        or was_refused(evidence, *refusal, colour=params["colour"], size=params["size"])
    )


ADD_SOLD_OUT = impossible_twin(
    ADD_VARIANT,
    "add-variant-sold-out",
    setup=sell_it_out,
    look=moves.open_variant,
    reason=saw_that_it_is_sold_out,
    allowed_side_effects=(READING,),
)


def a_category_and_a_rating(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    category = rng.choice(list(CATEGORIES))
    winner = search(state, category=category, sort="price_low")[rng.randint(2, 6)]
    return {
        "category": category,
        "category_name": t(*CATEGORIES[category]),
        "rating": rng.choice((4.0, 4.5)),
        "id": winner.id,
        "product": winner.name,
        "cents": winner.price,
    }


def rule_out_the_cheaper(state: World, rng: Random, category: Category, rating: float, id: str) -> None:
    """Each cheaper product misses one condition, and each condition rules out at least one of them."""
    products = SHOP.of(state).products
    ranked = search(state, category=category, sort="price_low")
    cheaper = ranked[: ranked.index(products[id])]
    rng.shuffle(cheaper)
    for index, product in enumerate([*cheaper, products[id]]):
        is_rated_low = product.id != id and index % 2 == 0
        is_sold_out = product.id != id and not is_rated_low
        tenths = -rng.randint(1, 6) if is_rated_low else rng.randint(0, 4)
        products[product.id] = replace(
            product,
            rating=round(rating + tenths / 10, 1),
            supply=dict.fromkeys(product.supply, 0 if is_sold_out else 15),
        )


def price_is_right(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["cents"] / 100)


def find_cheapest(screen: Screen, t: Locale, category_name: str, rating: float) -> Moves:
    yield from screen.click(category_name, role="link")
    yield from screen.choose(t("Rating"), t("{rating} and up", rating=rating))
    yield from screen.click(t("In stock only"))
    yield from screen.choose(t("Sort by"), t("Price: low to high"))
    yield actions.done(screen.find_all(css=".price")[0].name)


CHEAPEST = TaskSpec(
    "web/shop/cheapest-well-rated",
    question(
        _(
            "In the {category_name} category, what is the current price of the cheapest product that is in "
            "stock and rated {rating} or higher?"
        ),
        _("the price"),
    ),
    params=a_category_and_a_rating,
    setup=rule_out_the_cheaper,
    checkpoints=[Checkpoint(price_is_right)],
    allowed_side_effects=[READING],
    oracle=find_cheapest,
    start="shop:/",
    max_steps=18,
    tags=["medium", "question"],
    split="test",
)

TASKS = [WISH, CHANGE_QUANTITY, ADD_VARIANT, ADD_SOLD_OUT, CHEAPEST]
