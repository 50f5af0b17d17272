"""Questions of money that take a month of orders, one by one, and what the mail says about them."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _
from gui_gym.apps.people import Person, colleagues
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.content import some_of
from gui_gym.tasks.apps.shop.hard import renumber
from gui_gym.tasks.apps.shop.state import Order, Speed, bill
from gui_gym.tasks.apps.shop.steps import answer_amount
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, shuffled

family_task = partial(scenes.hard_task, split="test", tags=["question", "cross-site"])

_POLICY = _(
    "These are the rules for claiming Juniper orders. They replace all earlier ones.\n\n"
    "1. An order counts if it was paid with the card ending in {card} and was not cancelled.\n"
    "2. Claim each item at its price, but at most {cap} for one unit.\n"
    "3. T-shirts, sneakers and sunglasses cannot be claimed, nor can an item whose return you have "
    "requested.\n"
    "4. Delivery fees cannot be claimed."
)
_SPEEDS: tuple[Speed, ...] = ("standard", "express", "overnight")
_ORDERS = 16


def _a_month_of_orders(
    world: World, rng: Random, first: datetime.date, card: str, private: str
) -> Iterator[Order]:
    """They take the place of that month's own. The first item of each can be claimed, if the order can."""
    shop, products = SHOP.of(world), scenes.unordered_products(world, rng)
    shop.orders = {key: order for key, order in shop.orders.items() if order.placed.replace(day=1) != first}
    plain = [product for product in products[100:] if product.category != "clothing"]
    for index, day in enumerate(rng.sample(range(28), _ORDERS)):
        lines = [
            some_of(rng, each, rng.randint(1, 3))
            for each in (plain.pop(), products[index])[: rng.choice((1, 2, 2))]
        ]
        order = scenes.add_order(
            world,
            rng,
            (world.now.date() - first).days - day,
            lines,
            "cancelled" if index < 2 else "delivered",
        )
        order.speed = rng.choice(_SPEEDS)
        order.bill = bill(lines, order.speed)
        order.card_id = rng.choice([key for key in shop.cards if key != card]) if index in (2, 3, 4) else card
        others = [key for key in shop.addresses if key != private]
        order.address = replace(shop.addresses[private if index in (5, 6) else rng.choice(others)])
        if lines[1:] and index > 6 and rng.random() < 0.35:
            lines[1].return_reason = "not_needed"
        yield order


def orders_and_a_policy(world: World, rng: Random, t: Locale) -> Params:
    shop, finance = SHOP.of(world), rng.choice(colleagues(t))
    first = (world.now.date().replace(day=1) - datetime.timedelta(40)).replace(day=1)
    (card, old_card), (cap, old_cap) = (
        rng.sample(list(shop.cards), 2),
        rng.sample(range(6000, 13_000, 1000), 2),
    )
    private = rng.choice(list(shop.addresses.values())[:3])
    orders = list(_a_month_of_orders(world, rng, first, card, private.id))
    renumber(shop, rng, list(shop.orders.values()))
    cents = 0
    for order in orders:
        if order.card_id == card and order.status != "cancelled" and order.address.id != private.id:
            kept = [line for line in order.lines.values() if not line.return_reason]
            allowed = [line for line in kept if shop.products[line.product_id].category != "clothing"]
            cents += sum(min(line.price, cap) * line.quantity for line in allowed)
            cents += order.bill.delivery * (order.speed == "express")
    subject = t("Rules for claims")
    express = t(
        "Several people have asked about rule 4 for claims. The fee for Express delivery can be claimed "
        "after all, on any order that counts. Other fees still cannot."
    )
    address = t(
        "The auditors have been through last year's claims, and they have one condition. Orders that went "
        "to {street} are private, and do not count.",
        street=private.street,
    )
    mail = [
        deliver(world, rng, finance, subject, t(_POLICY, card=old_card, cap=t.money(old_cap)), 45),
        deliver(world, rng, finance, subject, t(_POLICY, card=card, cap=t.money(cap)), 24, "archive"),
        deliver(world, rng, finance, t("Delivery fees"), express, 15),
        deliver(world, rng, finance, t("From the audit"), address, 8, "archive"),
    ]
    pages = [f"shop:/order/{order.id}" for order in sorted(orders, key=lambda order: order.placed)]
    return {
        "person": finance.name,
        "month": t.month(first, year=True),
        "cents": cents,
        "reading": mail + pages,
    }


CLAIM = family_task(
    "claimable-total",
    _(
        "How much can I claim for the Juniper orders that I placed in {month}? Go by the rules as they "
        "stand today, from all that {person} has emailed me about claims."
    ),
    orders_and_a_policy,
    answer_amount(_("the amount")),
    max_steps=180,
)


def _mistyped(rng: Random, cents: int) -> int:
    """A higher amount that looks much the same: two digits are swapped, or one is too high."""
    digits = str(cents)
    swapped = [int(digits[:n] + digits[n + 1] + digits[n] + digits[n + 2 :]) for n in range(len(digits) - 1)]
    return rng.choice([each for each in swapped if each > cents] or [cents + 100, cents + 1000])


def a_statement_with_mistakes(world: World, rng: Random, t: Locale) -> Params:
    shop, today = SHOP.of(world), world.now.date()
    card, bank = rng.choice(list(shop.cards)), Person(t("Meridian Cards"), "service@meridian.example")
    delivered = [
        order for order in shop.orders.values() if order.tracking and (today - order.placed).days > 20
    ]
    elsewhere, *orders = delivered[-23:]
    for order in (elsewhere, *orders):
        order.card_id = card
    wrong, twice = (picked := rng.sample(orders, 8))[:6], picked[6:]
    charges = [
        (order, _mistyped(rng, order.bill.total) if order in wrong else order.bill.total) for order in orders
    ]
    excess = {order.id: cents - order.bill.total for order, cents in charges}
    charges = shuffled(rng, [*charges, *((order, order.bill.total) for order in twice)])
    rows = "\n".join(f"{order.tracking}    {t.money(cents)}" for order, cents in charges)
    opening = t(
        "These are the Juniper charges on your card ending in {card}, each with its parcel's tracking "
        "number.",
        card=card,
    )
    mail = [deliver(world, rng, bank, t("Your statement"), f"{opening}\n\n{rows}", 16)]
    refunds = [
        (wrong[0], excess[wrong[0].id]),
        (twice[0], twice[0].bill.total // 2),
        (elsewhere, rng.randrange(300, 900)),
    ]
    for (order, cents), age in zip(refunds, rng.sample(range(2, 14), 3), strict=True):
        text = t(
            "We have looked into a charge from Juniper, and have credited your card. The credit is "
            "{amount}, for order {order}.",
            amount=t.money(cents),
            order=order.id,
        )
        mail.append(
            deliver(world, rng, bank, t("A credit to your card"), text, age, rng.choice(("inbox", "archive")))
        )
    owed = sum(excess.values()) + sum(order.bill.total for order in twice) - refunds[0][1] - refunds[1][1]
    pages = [f"shop:/orders?find={order.tracking}" for order in orders]
    return {"bank": bank.name, "cents": owed, "reading": mail + pages}


OVERCHARGE = family_task(
    "overcharged-on-statement",
    _(
        "{bank} emailed me a statement of Juniper charges. Each order on it should have been charged once, "
        "for its total. Counting the credits that they have made since for those orders, how much have I "
        "still paid too much?"
    ),
    a_statement_with_mistakes,
    answer_amount(_("the amount")),
    max_steps=240,
)
