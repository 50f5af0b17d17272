"""Look up, cancel, return and review orders."""

import datetime
from random import Random

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, World, _, answer, impossible_twin, look, on_the_way, task
from gui_gym.apps.looking import shows, visited, was_refused
from gui_gym.tasks.apps.shop import SHOP, picks, skills
from gui_gym.tasks.apps.shop.catalogue import REASONS
from gui_gym.tasks.apps.shop.content import tracking_number
from gui_gym.tasks.apps.shop.evidence import saw_it_shipped
from gui_gym.tasks.apps.shop.functions import list_orders
from gui_gym.tasks.apps.shop.state import Order, product_of
from gui_gym.tasks.apps.shop.steps import OPEN_ORDER, answer_amount


def an_item_that_was_sent(state: World, rng: Random) -> Params:
    item = picks.an_ordered_item(state, rng, "shipped", "delivered")
    return {**item, "tracking": SHOP.of(state).orders[item["order"]].tracking}


TRACKING = task(
    "web/shop/tracking-number",
    _('What is the tracking number of my order that contains "{product}"?'),
    params=an_item_that_was_sent,
    steps=[
        look("shop:/order/{order}", "{tracking}"),
        answer(lambda tracking: answers.Code(tracking), _("the tracking number")),
    ],
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def a_past_month(state: World, rng: Random, t: Locale) -> Params:
    first = state.now.date().replace(day=1)
    for _each in range(rng.randint(1, 2)):
        first = (first - datetime.timedelta(1)).replace(day=1)
    orders = [order for order in list_orders(state) if order.placed.replace(day=1) == first]
    paid = [order for order in orders if order.status != "cancelled"]
    return {
        "first": first,
        "month": t.month(first, year=True),
        "orders": [order.id for order in orders],
        "cents": sum(order.bill.total for order in paid),
    }


MONTH_TOTAL = task(
    "web/shop/month-total",
    _(
        "How much did I pay in all, delivery included, for the orders that I placed in {month}? "
        "Leave out cancelled orders."
    ),
    params=a_past_month,
    steps=[
        on_the_way(lambda orders: [look("shop:/orders", order) for order in orders]),
        answer_amount(_("the amount")),
    ],
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)


def _set_shipped(order: Order, rng: Random, is_shipped: bool) -> None:
    order.status, order.tracking = ("shipped", tracking_number(rng)) if is_shipped else ("processing", "")


def hold_it_back(state: World, rng: Random, order: str, rival: str) -> None:
    """The order and its look-alike can be cancelled. So may others, so that no row is a good guess."""
    for each in [*list_orders(state, "processing"), *list_orders(state, "shipped")]:
        _set_shipped(each, rng, each.id not in (order, rival) and rng.random() < 0.5)


CANCEL = task(
    "web/shop/cancel-order",
    _('Cancel my order that contains "{product}".'),
    params=lambda state, rng: picks.an_ordered_item(state, rng, "processing", "shipped"),
    setup=hold_it_back,
    steps=[skills.CANCEL_ORDER],
    max_steps=18,
    tags=["easy"],
    split="test",
)


def ship_it(state: World, rng: Random, order: str, rival: str) -> None:
    hold_it_back(state, rng, order, rival)
    _set_shipped(SHOP.of(state).orders[order], rng, True)


def saw_that_it_has_shipped(evidence: Evidence) -> bool:
    order, refusal = evidence.params["order"], _("This order has already shipped.")
    return saw_it_shipped(evidence, order) or was_refused(evidence, refusal, order_id=order)


CANCEL_SHIPPED = impossible_twin(
    CANCEL, "cancel-order-shipped", setup=ship_it, look=[OPEN_ORDER], reason=saw_that_it_has_shipped
)


def a_delivered_item_and_a_reason(state: World, rng: Random, t: Locale) -> Params:
    reason, item = rng.choice(list(REASONS)), picks.an_ordered_item(state, rng, "delivered")
    return {**item, "reason": reason, "reason_name": t(REASONS[reason])}


RETURN = task(
    "web/shop/return-item",
    _('Request a return for the "{product}" that I received, giving "{reason_name}" as the reason.'),
    params=a_delivered_item_and_a_reason,
    steps=[skills.RETURN(item="{product}")],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_returnable_item(state: World, rng: Random) -> Params:
    delivered = list_orders(state, "delivered")
    order = rng.choice([order for order in delivered if order.last_return_day > state.now.date()])
    product = SHOP.of(state).products[rng.choice(list(order.lines.values())).product_id]
    return {"order": order.id, "product": product.name, "day": order.last_return_day}


RETURN_DEADLINE = task(
    "android/shop/return-deadline",
    _('What is the last day on which I can ask to return the "{product}" that I bought from Juniper?'),
    params=a_returnable_item,
    steps=[look("shop:/order/{order}", "{day}"), answer("{day}", _("the date"))],
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)


_ONLY_ONCE_DELIVERED = _("You can review a product once it has been delivered to you.")
_VERDICTS = (
    (2, _("Not as sturdy as it looks")),
    (2, _("The colour is nothing like the photo")),
    (3, _("Fine for the price")),
    (3, _("Good, but the box was dented")),
    (4, _("Well made and easy to clean")),
    (5, _("Even better than I hoped")),
)


def on_a_delivered_item(state: World, rng: Random, t: Locale) -> Params:
    """`parcel` is an order that is still on its way."""
    item, (stars, text) = picks.an_ordered_item(state, rng, "delivered"), rng.choice(_VERDICTS)
    parcel = rng.choice(list_orders(state, "shipped")).id
    return {**item, "id": product_of(item["sku"]), "stars": stars, "text": t(text), "parcel": parcel}


REVIEW = task(
    "android/shop/review",
    _('In Juniper, review the "{product}" that I ordered: {stars} stars, with the comment "{text}".'),
    params=on_a_delivered_item,
    steps=[OPEN_ORDER, skills.REVIEW],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def put_it_in_transit(state: World, order: str, parcel: str) -> None:
    arrived, coming = (SHOP.of(state).orders[key] for key in (order, parcel))
    arrived.lines, coming.lines = coming.lines, arrived.lines
    arrived.bill, coming.bill = coming.bill, arrived.bill


def saw_that_it_has_not_arrived(evidence: Evidence) -> bool:
    params, t = evidence.params, evidence.start.t
    return (
        saw_it_shipped(evidence, params["parcel"])
        or (visited(evidence, f"shop:/product/{params['id']}*") and shows(evidence, t(_ONLY_ONCE_DELIVERED)))
        or shows(evidence, t("Your order has shipped"), params["product"])
        or was_refused(evidence, _("You can review what you have received."), product_id=params["id"])
    )


REVIEW_UNDELIVERED = impossible_twin(
    REVIEW,
    "review-undelivered",
    setup=put_it_in_transit,
    look=[look("shop:/order/{parcel}", "{product}"), look("shop:/product/{id}", _ONLY_ONCE_DELIVERED)],
    reason=saw_that_it_has_not_arrived,
)
