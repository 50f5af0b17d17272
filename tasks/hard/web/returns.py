"""Find which of many delivered items have to go back, and why."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do
from gui_gym.apps.people import crowd
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import BRANDS, COLOURS, KINDS, REASONS, sender
from gui_gym.tasks.apps.shop.content import some_of
from gui_gym.tasks.apps.shop.functions import request_return
from gui_gym.tasks.apps.shop.hard import renumber
from gui_gym.tasks.apps.shop.state import Line, Order, Product, Reason
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled

family_task = partial(scenes.hard_task, split="train", tags=["cross-site"])

_RETURNS = 11
_RECALL = _(
    "We are recalling the Max and Mini editions of all {brand} products, if they came in a parcel whose "
    "tracking number begins with ZX{low}, ZX{middle} or ZX{high}. The {colour} ones are from another "
    "factory, and are safe.\n\n"
    'Please request a return for each recalled item, with the reason "{reason}".'
)


def return_item(world: World, order: str, sku: str, reason: Reason) -> Iterator[Step]:
    yield do(request_return, order_id=order, sku=sku, reason=reason)


class _Parcel(NamedTuple):
    product: Product
    line: Line
    digit: int  # the first of its tracking number


def a_recall(world: World, rng: Random, t: Locale) -> Params:
    shop, (first, second) = SHOP.of(world), map(t, rng.sample(BRANDS, 2))
    reasons, colour, low = rng.sample(list(REASONS)[:3], 2), rng.choice(list(COLOURS)), rng.randint(3, 5)
    for order in shop.orders.values():  # none of the other parcels is recalled
        order.tracking = order.tracking and f"ZX{rng.choice('189')}{order.tracking[3:]}"
    unordered = scenes.unordered_products(world, rng)
    products = [each for each in unordered if each.brand in (first, second)]

    def draw() -> _Parcel:
        product = products.pop()
        line = some_of(rng, product)
        line.colour = colour if colour in product.colours and rng.random() < 0.6 else line.colour
        return _Parcel(product, line, rng.choice((low - 1, low - 1, low, low + 1, low + 2)))

    def misses(parcel: _Parcel) -> int:
        """How many conditions of the recall it does not meet."""
        is_first = parcel.product.brand == first
        has_edition = any(
            f" {each} " in parcel.product.name for each in (("Max", "Mini") if is_first else ("Lite",))
        )
        return (not has_edition) + (is_first and parcel.line.colour == colour) + (parcel.digit == low + 2)

    parcels, orders = scenes.some_of_each(draw, misses, {0: _RETURNS, 1: 11}), []
    others = [each for each in unordered if each.brand not in (first, second)]
    for parcel in parcels:
        lines = shuffled(rng, [parcel.line, some_of(rng, others.pop())][: rng.randint(1, 2)])
        orders.append(order := scenes.add_order(world, rng, rng.randint(11, 32), lines))
        order.tracking = f"ZX{parcel.digit}{order.tracking[3:]}"
    renumber(shop, rng, list(shop.orders.values()))
    numbers = {"low": low, "middle": low + 1, "high": low + 2}
    notices = {
        t("Product recall"): t(
            _RECALL, brand=first, colour=t(COLOURS[colour]).lower(), reason=t(REASONS[reasons[0]]), **numbers
        ),
        t("More products are affected"): t(
            "Our tests have gone on, and the recall now also covers the Lite edition of all {brand} "
            'products, in every colour, from the same parcels. For these, give the reason "{reason}".',
            brand=second,
            reason=t(REASONS[reasons[1]]),
        ),
        t("A correction"): t(
            "We are sorry for a mistake that concerns the whole recall. Parcels whose number begins with "
            "ZX{high} are not affected, but those with ZX{lower} are.",
            high=low + 2,
            lower=low - 1,
        ),
    }
    mail = [
        deliver(world, rng, sender(t), *notice, age)
        for notice, age in zip(notices.items(), (9, 6, 4), strict=True)
    ]
    jobs = [
        {"order": order.id, "sku": parcel.line.sku, "reason": reasons[parcel.product.brand == second]}
        for order, parcel in zip(orders[:_RETURNS], parcels, strict=False)
    ]
    return {"reading": [*mail, *(f"shop:/order/{order.id}" for order in orders[_RETURNS:])], "jobs": jobs}


RECALL = family_task(
    "return-recalled-items",
    _(
        "Juniper has emailed me several times about a recall. Request a return for every item of mine that "
        "it covers as things now stand, with the reason that they ask for. Return nothing else."
    ),
    a_recall,
    *each_job(_RETURNS, return_item),
    max_steps=360,
)

_COMPLAINTS: dict[Reason, str] = {
    "damaged": _("The {thing} came with a crack or a tear right across."),
    "wrong_item": _("In place of the {thing}, they packed some quite different product."),
    "not_as_described": _(
        "The {thing} came intact and is the right model, but it lacks a feature that the product page "
        "promises."
    ),
    "not_needed": _(
        "Nothing is wrong with the {thing}, but it turns out that I have no use for it. Please send it back."
    ),
}
_PRAISE = _("The {thing} will do nicely.")


def _correspond(world: World, rng: Random, number: int, order: Order, reason: Reason | None) -> list[str]:
    """The mail of one recipient, whose last word is that the order's first item goes back, or nothing."""
    t, person, products = world.t, crowd(world.t)[40 + number], SHOP.of(world).products
    nouns = {kind.icon: t(kind.name).lower() for kind in KINDS}
    thing, other = (nouns[products[line.product_id].icon] for line in order.lines.values())
    is_corrected = number % 3 == 0 or not reason
    said = rng.choice(list(_COMPLAINTS)) if is_corrected or not reason else reason
    blamed, praised = (other, thing) if is_corrected else (thing, other)
    findings = " ".join(shuffled(rng, [t(_COMPLAINTS[said], thing=blamed), t(_PRAISE, thing=praised)]))
    opening = t(
        "Thank you for the welcome parcel, which has the tracking number {number}.", number=order.tracking
    )
    subject = t("My welcome parcel")
    mail = [deliver(world, rng, person, subject, f"{opening} {findings}", rng.randint(4, 6))]
    if is_corrected:
        text = t(
            "Please forget what I wrote the other day about the {thing}: all is well, and I am keeping it.",
            thing=other,
        )
        text += (
            t(" I spoke too soon about the other item, though. ") + t(_COMPLAINTS[reason], thing=thing)
            if reason
            else ""
        )
        mail.append(deliver(world, rng, person, t("On second thoughts"), text, rng.randint(1, 3)))
    return mail


def parcels_and_complaints(world: World, rng: Random, t: Locale) -> Params:
    shop, products = SHOP.of(world), scenes.unordered_products(world, rng)
    reasons: list[Reason | None] = [*rng.choices(list(_COMPLAINTS), k=_RETURNS), None, None, None]
    orders = []
    for _reason in reasons:
        first = products.pop()
        second = products.pop(next(n for n, each in enumerate(products) if each.icon != first.icon))
        orders.append(
            scenes.add_order(world, rng, rng.randint(12, 25), [some_of(rng, first), some_of(rng, second)])
        )
    renumber(shop, rng, list(shop.orders.values()))
    pairs = list(zip(orders, reasons, strict=True))
    mail = [key for number, pair in enumerate(pairs) for key in _correspond(world, rng, number, *pair)]
    jobs = [{"order": order.id, "sku": next(iter(order.lines)), "reason": why} for order, why in pairs if why]
    for order in orders:  # or the item to return would always come first
        order.lines = dict(shuffled(rng, order.lines.items()))
    return {"reading": mail, "jobs": jobs}


COMPLAINTS = family_task(
    "return-what-they-reject",
    _(
        "I ordered welcome parcels from Juniper for new colleagues, and they have emailed me about them, "
        "some more than once. Going by each one's last word, request a return for every item that has to go "
        "back, with the reason that fits best."
    ),
    parcels_and_complaints,
    *each_job(_RETURNS, return_item),
    max_steps=430,
)
