"""Read the chart of each of many products' prices. No text gives a point's value."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, do, look, on_the_way
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.functions import set_wish
from gui_gym.tasks.apps.shop.history import levels, price_step
from gui_gym.tasks.apps.shop.state import Product
from gui_gym.tasks.apps.shop.steps import answer_amount
from gui_gym.tasks.hard.web import scenes

family_task = partial(scenes.hard_task, split="test", tags=["exact-seeing"], start="shop:/")

_TO_REMOVE = 9


def _read_chart(world: World, id: str) -> Step:
    """The caption is under the chart."""
    return look(f"shop:/product/{id}", world.t.money(price_step(SHOP.of(world).products[id])))


def _read_charts(world: World, charts: list[str]) -> Iterator[Step]:
    return (_read_chart(world, key) for key in charts)


def _lowest(product: Product, weeks: int) -> int:
    return min(levels(product)[: weeks + 1])


def _since(world: World, weeks: int) -> datetime.date:
    return world.now.date() - datetime.timedelta(weeks=weeks)


def close_calls(world: World, rng: Random, t: Locale) -> Params:
    """Some were one step cheaper. The others have been as cheap as today, or cheaper just too early."""
    weeks, products = rng.randint(9, 18), scenes.unordered_products(world, rng)

    def sort(product: Product) -> object:
        is_close = 0 in levels(product)[1 : weeks + 1] or _lowest(product, weeks + 2) < 0
        return _lowest(product, weeks) or is_close

    wished = [each.id for each in scenes.some_of_each(products.pop, sort, {-1: _TO_REMOVE, True: 9})]
    SHOP.of(world).wishes = set(wished)
    jobs = [{"id": key} for key in wished[:_TO_REMOVE]]
    return {
        "since": _since(world, weeks),
        "reading": ["shop:/wishes"],
        "charts": wished[_TO_REMOVE:],
        "jobs": jobs,
    }


def unwish(world: World, id: str) -> Iterator[Step]:
    yield _read_chart(world, id)
    yield do(set_wish, product_id=id, wished=False)


def _only_right_ones_are_gone(evidence: Evidence) -> bool:
    changed: set[str] = evidence.start.shop.wishes ^ evidence.state.shop.wishes
    return changed <= {job["id"] for job in evidence.params["jobs"]}


def _is_gone(evidence: Evidence, id: str) -> bool:
    return id not in evidence.state.shop.wishes and _only_right_ones_are_gone(evidence)


KEEP_BARGAINS = family_task(
    "keep-only-bargains",
    _(
        "Go through my Juniper wish list, and remove every product whose price history has a point below "
        "today's price on {since} or later. Keep the others."
    ),
    close_calls,
    on_the_way(_read_charts),
    *scenes.each_job(_TO_REMOVE, unwish, _is_gone),
    max_steps=290,
)


def missed_sales(world: World, rng: Random, t: Locale) -> Params:
    weeks, products = rng.randint(13, 22), scenes.unordered_products(world, rng)
    wished = scenes.some_of_each(products.pop, lambda each: _lowest(each, weeks) < 0, {True: 12, False: 2})
    SHOP.of(world).wishes = {each.id for each in wished}
    cents = -sum(_lowest(each, weeks) * price_step(each) for each in wished)
    charts = [each.id for each in wished]
    return {"since": _since(world, weeks), "reading": ["shop:/wishes"], "charts": charts, "cents": cents}


MISSED_SAVINGS = family_task(
    "missed-savings",
    _(
        "Suppose that I had bought one of each product on my Juniper wish list at the lowest point of its "
        "price history from {since} through today. How much less would that have cost than buying them all "
        "today?"
    ),
    missed_sales,
    on_the_way(_read_charts),
    answer_amount(_("the amount")),
    tags=["exact-seeing", "question"],
    max_steps=200,
)
