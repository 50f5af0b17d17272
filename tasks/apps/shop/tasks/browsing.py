"""Find products, and keep the wish list."""

from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, do, look, task
from gui_gym.tasks.apps.shop import SHOP, picks, skills
from gui_gym.tasks.apps.shop.catalogue import CATEGORIES
from gui_gym.tasks.apps.shop.functions import search, set_wish, wished_products
from gui_gym.tasks.apps.shop.state import Category
from gui_gym.tasks.apps.shop.steps import answer_amount

WISH = task(
    "web/shop/wish",
    _('Add "{product}" to my wish list.'),
    params=picks.a_product,
    steps=[skills.WISH],
    max_steps=16,
    tags=["easy"],
    split="train",
)


def a_longer_wish_list(state: World, rng: Random) -> Params:
    shop = SHOP.of(state)
    wished = [*sorted(shop.wishes), *(each.id for each in rng.sample(picks.untouched_products(state), 4))]
    gone = rng.sample(wished, rng.randint(2, 3))
    names = [product.name for product in search(state) if product.id in gone]
    return {"wished": wished, "gone": gone, "names": names}


def sell_some_out(state: World, wished: list[str], gone: list[str]) -> None:
    SHOP.of(state).wishes = set(wished)
    for key in wished:
        picks.restock(state, key, 0 if key in gone else 15)


def unwish(world: World, gone: list[str]) -> list[Step]:
    return [
        do(set_wish, product_id=each.id, wished=False) for each in wished_products(world) if each.id in gone
    ]


def some_of_them_gone(evidence: Evidence) -> list[str]:
    changed = SHOP.of(evidence.start).wishes ^ SHOP.of(evidence.state).wishes
    return ["shop.wishes"] if changed <= set(evidence.params["gone"]) else []


TIDY_WISH_LIST = task(
    "android/shop/tidy-wish-list",
    _("Take everything that is sold out off my wish list in Juniper."),
    params=a_longer_wish_list,
    setup=sell_some_out,
    steps=[look("shop:/wishes"), unwish],
    allowed_side_effects=[some_of_them_gone],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def a_deal(state: World, rng: Random, t: Locale) -> Params:
    params = picks.a_product(state, rng)
    category = SHOP.of(state).products[params["id"]].category
    return {**params, "category": category, "category_name": t(CATEGORIES[category])}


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


WISH_TOP_DEAL = task(
    "android/shop/wish-top-deal",
    _(
        "Of the products that are on sale in Juniper's {category_name} category, add the one with the "
        "highest rating to my wish list."
    ),
    params=a_deal,
    setup=make_it_the_top_deal,
    steps=[look("shop:/search?category={category}&on_sale=True&sort=rating", "{product}"), skills.WISH],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def a_category_and_a_rating(state: World, rng: Random, t: Locale) -> Params:
    category = rng.choice(list(CATEGORIES))
    winner = search(state, category=category, sort="price_low")[rng.randint(2, 6)]
    return {
        "category": category,
        "category_name": t(CATEGORIES[category]),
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


CHEAPEST = task(
    "web/shop/cheapest-well-rated",
    _(
        "In the {category_name} category, what is the current price of the cheapest product that is in "
        "stock and rated {rating} or higher?"
    ),
    params=a_category_and_a_rating,
    setup=rule_out_the_cheaper,
    steps=[
        look("shop:/category/{category}?rating={rating}&in_stock=True&sort=price_low", "{product}"),
        answer_amount(_("the price")),
    ],
    max_steps=18,
    tags=["medium", "question"],
    split="test",
)
