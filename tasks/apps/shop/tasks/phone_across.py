"""Tasks that carry one fact between Juniper and another of the phone's apps."""

import datetime
import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import everyone, friends
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.state import Event
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat import moves as chat
from gui_gym.tasks.apps.contacts import moves as contacts
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop import phone_moves as moves
from gui_gym.tasks.apps.shop.catalogue import NAME, REASONS
from gui_gym.tasks.apps.shop.phone_friends import (
    a_friend_with_an_address,
    saved_for_the_friend,
    tell_contacts,
)
from gui_gym.tasks.apps.shop.state import Reason
from gui_gym.tasks.apps.wallet import moves as wallet
from gui_gym.tasks.apps.wallet.evidence import is_noted

_EVENT_TITLES = (
    ("Parcel", "收快递"),
    ("Juniper delivery", "杜松商城送货"),
    ("Stay in for parcel", "在家等快递"),
)
_COMPLAINTS: dict[Reason, tuple[str, str]] = {
    "damaged": ('The "{}" was already broken when I took it out.', "“{}”拿出来的时候就已经坏了。"),
    "wrong_item": (
        'The "{}" is not in the box. They packed some other product in its place.',
        "箱子里没有“{}”，他们装成了别的商品。",
    ),
    "not_needed": (
        'Nothing is wrong with the "{}", but it turns out that we have one already.',
        "“{}”没有任何问题，不过家里原来已经有了，用不上。",
    ),
}


def a_product_and_a_person(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    product = rng.choice(picks.untouched_products(state))
    return {"id": product.id, "product": product.name, "person": rng.choice(everyone(t)).name}


def link_is_texted(evidence: Evidence) -> bool:
    message = new_message(evidence, evidence.params["person"])
    link = re.compile(
        rf"(?:https?://)?(?:www\.)?juniper\.example/product/{evidence.params['id']}\b/?", re.I | re.A
    )
    words = "take look check product page item url 看看 看一下 网址 这款"
    return message is not None and tells(evidence, message.body, link, words=words)


def share_the_link(screen: PhoneScreen, t: Locale, product: str, person: str) -> Moves:
    yield from moves.open_shop(screen, t)
    yield from moves.open_product(screen, t, product)
    yield from screen.click(t("Share"))
    yield from messages.send_shared(screen, t, person)
    yield actions.done()


SHARE_LINK = TaskSpec(
    "android/shop/share-link",
    _(
        'Send {person} a text message with the link to "{product}" in Juniper, and nothing else. '
        "The product's name may go with it."
    ),
    params=a_product_and_a_person,
    checkpoints=[Checkpoint(link_is_texted)],
    oracle=share_the_link,
    max_steps=26,
    tags=["medium", "cross-app"],
    split="train",
)


def a_parcel_on_its_way(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    item = picks.an_ordered_item(state, rng, "shipped")
    order = SHOP.of(state).orders[item["order"]]
    return {**item, "day": order.arrives, "tracking": order.tracking, "title": t(*rng.choice(_EVENT_TITLES))}


def _delivery_event(evidence: Evidence) -> Event | None:
    return new_event(evidence, evidence.params["title"], evidence.params["day"], notes=None)


def event_is_on_the_day(evidence: Evidence) -> bool:
    return _delivery_event(evidence) is not None


def it_holds_the_tracking_number(evidence: Evidence) -> bool:
    event, tracking = _delivery_event(evidence), answers.Code(evidence.params["tracking"])
    words = f"package shipment delivery {evidence.params['order']} 包裹 物流 运单 订单号"
    return event is not None and tells(evidence, event.notes, tracking, words=words)


def note_the_delivery(screen: PhoneScreen, t: Locale, order: str, title: str, day: datetime.date) -> Moves:
    yield from moves.open_order(screen, t, order)
    yield from screen.click(t("Track parcel"))
    tracking = screen.find(css=".tracking .words > :first-child").name
    yield from calendar.create(screen, t, title, day, notes=tracking)
    yield actions.done()


DELIVERY_TO_CALENDAR = TaskSpec(
    "android/shop/delivery-to-calendar",
    _(
        'Add an all-day event "{title}" to Calendar for the day that my Juniper order with "{product}" '
        "is due to arrive. Put the parcel's tracking number in the event's notes, and nothing else."
    ),
    params=a_parcel_on_its_way,
    checkpoints=[
        Checkpoint(event_is_on_the_day),
        Checkpoint(it_holds_the_tracking_number, requires=[event_is_on_the_day]),
    ],
    free_fields=[ANY_CALENDAR],
    oracle=note_the_delivery,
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
        t(*_COMPLAINTS[reason]).format(product),
        t('The "{other}" is just what we needed.', other=other),
    ]
    lines = [t("I opened your Juniper parcel."), *rng.sample(findings, 2)]
    CHAT.of(state).receive(person, [(person, line) for line in lines], state.now)


def return_is_requested(evidence: Evidence) -> bool:
    params = evidence.params
    line = SHOP.of(evidence.state).orders[params["order"]].lines[params["sku"]]
    return bool(line.return_reason == params["reason"])


def return_it(screen: PhoneScreen, t: Locale, person: str, order: str, product: str, reason: Reason) -> Moves:
    yield from chat.open_chat(screen, t, person)
    yield from moves.open_order(screen, t, order)
    yield from screen.click(t("Return item"), near=product)
    yield from screen.click(t(*REASONS[reason]))
    yield from screen.click(t("Request return"))
    yield actions.done()


RETURN_FROM_CHAT = TaskSpec(
    "android/shop/return-from-chat",
    _(
        "{person} has unpacked one of my Juniper parcels and told me about it in Pipit Chat. Request a "
        "return of the item that has to go back, with the reason that fits best."
    ),
    params=a_complaint,
    setup=complain,
    checkpoints=[Checkpoint(return_is_requested)],
    oracle=return_it,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def address_is_saved(evidence: Evidence) -> bool:
    return len(saved_for_the_friend(evidence)) == 1


def copy_the_address(
    screen: PhoneScreen, t: Locale, person: str, written: str, address: dict[str, str]
) -> Moves:
    yield from contacts.read(screen, t, person, written)
    yield from moves.open_shop(screen, t, "account")
    yield from screen.click(t("Addresses"))
    yield from moves.enter_address(screen, t, address)
    yield actions.done()


ADDRESS_FROM_CONTACTS = TaskSpec(
    "android/shop/address-from-contacts",
    _(
        "Add {person}'s address from Contacts to my saved addresses in Juniper, with their full name "
        "and mobile number."
    ),
    params=a_friend_with_an_address,
    setup=tell_contacts,
    checkpoints=[Checkpoint(address_is_saved)],
    oracle=copy_the_address,
    max_steps=46,
    tags=["hard", "cross-app"],
    split="train",
)


def a_cash_purchase(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    product = rng.choice([product for product in picks.untouched_products(state) if product.price < 10_000])
    quantity = rng.randint(2, 3)
    return {
        "product": product.name,
        "quantity": quantity,
        "cents": product.price * quantity,
        "merchant": t(*NAME),
    }


def expense_is_noted(evidence: Evidence) -> bool:
    params = evidence.params
    return is_noted(evidence, params["merchant"], params["cents"], "shopping", evidence.start.now.date())


def note_the_expense(screen: PhoneScreen, t: Locale, product: str, merchant: str, cents: int) -> Moves:
    yield from moves.open_shop(screen, t)
    yield from moves.open_product(screen, t, product)
    yield from wallet.open_tab(screen, t)
    yield from wallet.add_expense(screen, t, merchant, cents, "shopping")
    yield actions.done()


CASH_PURCHASE = TaskSpec(
    "android/shop/cash-purchase",
    _(
        'Today I paid cash for {quantity} of "{product}" in a Juniper store, at the current price in '
        'their app. Add that to Wallet as one Shopping expense, with "{merchant}" as the merchant.'
    ),
    params=a_cash_purchase,
    checkpoints=[Checkpoint(expense_is_noted)],
    oracle=note_the_expense,
    max_steps=34,
    tags=["medium", "cross-app"],
    split="test",
)

TASKS = [SHARE_LINK, DELIVERY_TO_CALENDAR, RETURN_FROM_CHAT, ADDRESS_FROM_CONTACTS, CASH_PURCHASE]
