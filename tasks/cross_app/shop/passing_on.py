"""Carry one fact between Juniper and another of the phone's apps."""

import re
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, answers
from gui_gym.apps import Moves, World, _, by_hand, look, step, task
from gui_gym.apps.looking import visited
from gui_gym.apps.people import everyone, friends
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.skills import CREATE_ALL_DAY
from gui_gym.tasks.apps.calendar.state import Event
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.messages.phone import PHONE as MESSAGES_APP
from gui_gym.tasks.apps.messages.skills import TEXT_CONTACT
from gui_gym.tasks.apps.shop import SHOP, picks, skills
from gui_gym.tasks.apps.shop.catalogue import NAME
from gui_gym.tasks.apps.shop.phone.functions import link
from gui_gym.tasks.apps.shop.state import Reason
from gui_gym.tasks.apps.wallet.skills import LOG_EXPENSE

SEARCH_FOR_IT = look("shop:/search", "{product}", q="{product}")

_EVENT_TITLES = (_("Parcel"), _("Juniper delivery"), _("Stay in for parcel"))
_COMPLAINTS: dict[Reason, str] = {
    "damaged": _('The "{}" was already broken when I took it out.'),
    "wrong_item": _('The "{}" is not in the box. They packed some other product in its place.'),
    "not_needed": _('Nothing is wrong with the "{}", but it turns out that we have one already.'),
}


def a_product_and_a_person(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**picks.a_product(state, rng), "person": rng.choice(everyone(t)).name}


def link_is_texted(evidence: Evidence) -> bool:
    message = new_message(evidence, evidence.params["person"])
    address = re.compile(
        rf"(?:https?://)?(?:www\.)?juniper\.example/product/{evidence.params['id']}\b/?", re.I | re.A
    )
    words = "take look check product page item url 看看 看一下 网址 这款"
    return message is not None and tells(evidence, message.body, address, words=words)


def share_to_messages(screen: PhoneScreen, t: Locale, id: str) -> Moves:
    """Only sharing shows a product's link. An episode may have got part of the way."""
    page, messages = f"shop:/product/{id}", t(MESSAGES_APP.title)
    if visited(screen.evidence(), f"messages:/share?*{id}"):
        return
    if not (screen.evidence().url.startswith(page) and screen.find_all(messages)):
        yield from screen.go_to(page)
        yield from screen.click(t("Share"))
    yield from screen.click(messages)


SHARE_LINK = task(
    "android/shop/share-link",
    _(
        'Send {person} a text message with the link to "{product}" in Juniper, and nothing else. '
        "The product's name may go with it."
    ),
    params=a_product_and_a_person,
    steps=[
        SEARCH_FOR_IT,
        by_hand(share_to_messages),
        step(
            TEXT_CONTACT(contact="{person}", body=lambda product, id: f"{product} {link(id)}"),
            check=link_is_texted,
        ),
    ],
    max_steps=26,
    tags=["medium", "cross-app"],
    split="train",
)


def a_parcel_on_its_way(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    item = picks.an_ordered_item(state, rng, "shipped")
    order = SHOP.of(state).orders[item["order"]]
    return {**item, "day": order.arrives, "tracking": order.tracking, "title": t(rng.choice(_EVENT_TITLES))}


def _delivery_event(evidence: Evidence) -> Event | None:
    return new_event(evidence, evidence.params["title"], evidence.params["day"], notes=None)


def event_is_on_the_day(evidence: Evidence) -> bool:
    return _delivery_event(evidence) is not None


def it_holds_the_tracking_number(evidence: Evidence) -> bool:
    event, tracking = _delivery_event(evidence), answers.Code(evidence.params["tracking"])
    words = f"package shipment delivery {evidence.params['order']} 包裹 物流 运单 订单号"
    return event is not None and tells(evidence, event.notes, tracking, words=words)


DELIVERY_TO_CALENDAR = task(
    "android/shop/delivery-to-calendar",
    _(
        'Add an all-day event "{title}" to Calendar for the day that my Juniper order with "{product}" '
        "is due to arrive. Put the parcel's tracking number in the event's notes, and nothing else."
    ),
    params=a_parcel_on_its_way,
    steps=[look("shop:/track/{order}", "{tracking}"), CREATE_ALL_DAY(notes="{tracking}")],
    checkpoints=[
        Checkpoint(event_is_on_the_day),
        Checkpoint(it_holds_the_tracking_number, requires=[event_is_on_the_day]),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=42,
    tags=["hard", "cross-app"],
    split="test",
)


def a_complaint(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """About either item of a recent parcel."""
    shop, reason = SHOP.of(state), rng.choice(list(_COMPLAINTS))
    order = shop.orders[picks.an_ordered_item(state, rng, "delivered")["order"]]
    line, other = rng.sample(list(order.lines.values()), 2)
    return {
        "person": rng.choice(friends(t)[:2]).name,
        "order": order.id,
        "sku": line.sku,
        "product": shop.products[line.product_id].name,
        "other": shop.products[other.product_id].name,
        "reason": reason,
    }


def complain(
    state: World, rng: Random, t: Locale, person: str, product: str, other: str, reason: Reason
) -> None:
    findings = [
        t(_COMPLAINTS[reason]).format(product),
        t('The "{other}" is just what we needed.', other=other),
    ]
    lines = [t("I opened your Juniper parcel."), *rng.sample(findings, 2)]
    CHAT.of(state).receive(person, [(person, line) for line in lines], state.now)


RETURN_FROM_CHAT = task(
    "android/shop/return-from-chat",
    _(
        "{person} has unpacked one of my Juniper parcels and told me about it in Pipit Chat. Request a "
        "return of the item that has to go back, with the reason that fits best."
    ),
    params=a_complaint,
    setup=complain,
    steps=[read_chat("{person}"), skills.RETURN(item="{product}")],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def a_cash_purchase(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    product = rng.choice([product for product in picks.untouched_products(state) if product.price < 10_000])
    quantity = rng.randint(2, 3)
    return {
        "product": product.name,
        "quantity": quantity,
        "cents": product.price * quantity,
        "merchant": t(NAME),
    }


CASH_PURCHASE = task(
    "android/shop/cash-purchase",
    _(
        'Today I paid cash for {quantity} of "{product}" in a Juniper store, at the current price in '
        'their app. Add that to Wallet as one Shopping expense, with "{merchant}" as the merchant.'
    ),
    params=a_cash_purchase,
    steps=[
        SEARCH_FOR_IT,
        LOG_EXPENSE(
            category="shopping", amount=lambda cents: Decimal(cents) / 100, day=lambda world: world.now.date()
        ),
    ],
    max_steps=34,
    tags=["medium", "cross-app"],
    split="test",
)
