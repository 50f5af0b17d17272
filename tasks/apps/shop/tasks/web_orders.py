"""Look up, cancel and return orders."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question
from gui_gym.apps.looking import was_refused
from gui_gym.core.locale import MONTHS
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.shop import SHOP, moves, picks
from gui_gym.tasks.apps.shop.catalogue import REASONS
from gui_gym.tasks.apps.shop.content import tracking_number
from gui_gym.tasks.apps.shop.evidence import saw_it_shipped
from gui_gym.tasks.apps.shop.functions import list_orders
from gui_gym.tasks.apps.shop.state import Order


def an_item_that_was_sent(state: World, rng: Random) -> dict[str, Any]:
    item = picks.an_ordered_item(state, rng, "shipped", "delivered")
    return {**item, "tracking": SHOP.of(state).orders[item["order"]].tracking}


def tracking_number_is_right(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, evidence.params["tracking"])


def read_tracking_number(screen: Screen, t: Locale, product: str, tracking: str) -> Moves:
    yield from moves.open_order(screen, t, product)
    yield actions.done(screen.find(tracking).name)


TRACKING = TaskSpec(
    "web/shop/tracking-number",
    question(
        _('What is the tracking number of my order that contains "{product}"?'), _("the tracking number")
    ),
    params=an_item_that_was_sent,
    checkpoints=[Checkpoint(tracking_number_is_right)],
    allowed_side_effects=[READING],
    oracle=read_tracking_number,
    start="shop:/",
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def a_past_month(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first = state.now.date().replace(day=1)
    for _each in range(rng.randint(1, 2)):
        first = (first - datetime.timedelta(1)).replace(day=1)
    orders = [order for order in list_orders(state) if order.placed.replace(day=1) == first]
    paid = [order for order in orders if order.status != "cancelled"]
    return {
        "first": first,
        "month": t("{months} {year}", months=MONTHS[first.month - 1], year=first.year, month=first.month),
        "orders": [order.id for order in orders],
        "cents": sum(order.bill.total for order in paid),
    }


def sum_is_right(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["cents"] / 100)


def add_up_the_month(screen: Screen, t: Locale, orders: list[str], cents: int) -> Moves:
    yield from screen.click(t("Orders"))
    for order in orders:
        yield from screen.reveal(t("Details"), near=order)
    yield actions.done(t.money(cents))


MONTH_TOTAL = TaskSpec(
    "web/shop/month-total",
    question(
        _(
            "How much did I pay in all, delivery included, for the orders that I placed in {month}? "
            "Leave out cancelled orders."
        ),
        _("the amount"),
    ),
    params=a_past_month,
    checkpoints=[Checkpoint(sum_is_right)],
    allowed_side_effects=[READING],
    oracle=add_up_the_month,
    start="shop:/",
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)


def an_undelivered_item(state: World, rng: Random) -> dict[str, Any]:
    return picks.an_ordered_item(state, rng, "processing", "shipped")


def _set_shipped(order: Order, rng: Random, is_shipped: bool) -> None:
    order.status, order.tracking = ("shipped", tracking_number(rng)) if is_shipped else ("processing", "")


def hold_it_back(state: World, rng: Random, order: str, rival: str) -> None:
    """The order and its look-alike can be cancelled. So may others, so that no row is a good guess."""
    for each in [*list_orders(state, "processing"), *list_orders(state, "shipped")]:
        _set_shipped(each, rng, each.id not in (order, rival) and rng.random() < 0.5)


def order_is_cancelled(evidence: Evidence) -> bool:
    return bool(evidence.state.shop.orders[evidence.params["order"]].status == "cancelled")


def look_at_the_order(screen: Screen, t: Locale, product: str) -> Moves:
    yield from moves.open_order(screen, t, product)


def cancel(screen: Screen, t: Locale, product: str) -> Moves:
    yield from look_at_the_order(screen, t, product)
    yield from screen.click(t("Cancel order"))
    yield from screen.click(t("Yes, cancel it"))
    yield actions.done()


CANCEL = TaskSpec(
    "web/shop/cancel-order",
    _('Cancel my order that contains "{product}".'),
    params=an_undelivered_item,
    setup=hold_it_back,
    checkpoints=[Checkpoint(order_is_cancelled)],
    allowed_side_effects=[READING],
    oracle=cancel,
    start="shop:/",
    max_steps=18,
    tags=["easy"],
    split="test",
)


def ship_it(state: World, rng: Random, order: str, rival: str) -> None:
    hold_it_back(state, rng, order, rival)
    _set_shipped(SHOP.of(state).orders[order], rng, True)


def saw_that_it_has_shipped(evidence: Evidence) -> bool:
    order, refusal = evidence.params["order"], ("This order has already shipped.", "该订单已发货。")
    return saw_it_shipped(evidence, order) or was_refused(evidence, *refusal, order_id=order)


CANCEL_SHIPPED = impossible_twin(
    CANCEL,
    "cancel-order-shipped",
    setup=ship_it,
    look=look_at_the_order,
    reason=saw_that_it_has_shipped,
    allowed_side_effects=(READING,),
)


def a_delivered_item_and_a_reason(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    reason = rng.choice(list(REASONS))
    return {
        **picks.an_ordered_item(state, rng, "delivered"),
        "reason": reason,
        "reason_name": t(*REASONS[reason]),
    }


def return_is_requested_for_the_reason(evidence: Evidence) -> bool:
    params = evidence.params
    return bool(
        evidence.state.shop.orders[params["order"]].lines[params["sku"]].return_reason == params["reason"]
    )


def return_item(screen: Screen, t: Locale, product: str, reason_name: str) -> Moves:
    yield from moves.open_order(screen, t, product)
    yield from screen.click(t("Return item"), near=product)
    yield from screen.click(reason_name)
    yield from screen.click(t("Request return"))
    yield actions.done()


RETURN = TaskSpec(
    "web/shop/return-item",
    _('Request a return for the "{product}" that I received, giving "{reason_name}" as the reason.'),
    params=a_delivered_item_and_a_reason,
    checkpoints=[Checkpoint(return_is_requested_for_the_reason)],
    allowed_side_effects=[READING],
    oracle=return_item,
    start="shop:/",
    max_steps=20,
    tags=["medium"],
    split="train",
)

TASKS = [TRACKING, MONTH_TOTAL, CANCEL, CANCEL_SHIPPED, RETURN]
