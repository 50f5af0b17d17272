"""Send something to a friend, whose address is in Contacts."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import World, _, look, step, task
from gui_gym.apps.people import friends, mobile_number
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.looks import look_up
from gui_gym.tasks.apps.contacts.numbers import same_number
from gui_gym.tasks.apps.messages.evidence import new_message, receive
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.messages.skills import TEXT_CONTACT
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop.catalogue import SPEEDS
from gui_gym.tasks.apps.shop.evidence import (
    ORDER_FREE_FIELDS,
    is_address,
    is_just_one,
    one_saved_address,
    order_on_the_terms,
    saved_addresses,
)
from gui_gym.tasks.apps.shop.functions import list_orders
from gui_gym.tasks.apps.shop.state import Address, Order, Speed, product_of
from gui_gym.tasks.apps.shop.steps import SAVE_ADDRESS, add_variant, order_to_the_address

READ_THE_CONTACT = look_up("{person}", "{written}")


def a_friend_with_an_address(rng: Random, t: Locale) -> dict[str, Any]:
    person = rng.choice(friends(t)).name
    address = {**picks.a_new_address(rng, t, person), "phone": mobile_number(person, t)}
    written = t(_("{street}, {city} {postcode}", "in contacts")).format_map(address)
    return {"person": person, "address": address, "written": written}


def tell_contacts(state: World, person: str, written: str) -> None:
    """Seeded contacts have no postcode, which the shop asks for."""
    CONTACTS.of(state).named(person).address = written


def is_the_friends(address: Address, wanted: Mapping[str, str]) -> bool:
    """The number may have a country code, and the street may keep its comma or its Chinese city."""
    street = re.sub(rf"^{wanted['city']}市|[,，]$", "", address.street)
    plain = replace(address, street=street, phone=wanted["phone"])
    return same_number(address.phone, wanted["phone"]) and is_address(plain, wanted)


def address_is_saved(evidence: Evidence) -> bool:
    return len(saved_addresses(evidence, is_the_friends)) == 1


ADDRESS_FROM_CONTACTS = task(
    "android/shop/address-from-contacts",
    _(
        "Add {person}'s address from Contacts to my saved addresses in Juniper, with their full name "
        "and mobile number."
    ),
    params=a_friend_with_an_address,
    setup=tell_contacts,
    steps=[READ_THE_CONTACT, step(SAVE_ADDRESS, check=address_is_saved)],
    max_steps=46,
    tags=["hard", "cross-app"],
    split="train",
)


def a_favour(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    item, speed = picks.an_ordered_item(state, rng, "delivered"), rng.choice(list(SPEEDS))
    return {**a_friend_with_an_address(rng, t), **item, "id": product_of(item["sku"]), "speed": speed}


def ask_the_favour(state: World, t: Locale, id: str, product: str, speed: Speed, **params: Any) -> None:
    SHOP.of(state).cart.clear()
    picks.restock(state, id)
    tell_contacts(state, params["person"], params["written"])
    wish = _(
        'I love the "{product}" that you got from Juniper. Could you order one for me, exactly like yours?'
    )
    number = params["address"]["phone"]
    receive(state, number, t(wish, product=product), 25)
    receive(state, number, t("{speed} delivery, please.", speed=t(SPEEDS[speed])), 24)


def _default_card(world: World) -> str:
    return SHOP.of(world).default_card


def _the_friends_order(evidence: Evidence) -> Order | None:
    order, params = order_on_the_terms(evidence, _default_card(evidence.start)), evidence.params
    is_right = order and is_just_one(order.lines, params["sku"])
    return order if order and is_right and is_the_friends(order.address, params["address"]) else None


def it_is_ordered_for_them(evidence: Evidence) -> bool:
    return _the_friends_order(evidence) is not None


def item_is_chosen(evidence: Evidence) -> bool:
    return is_just_one(evidence.state.shop.cart, evidence.params["sku"]) or it_is_ordered_for_them(evidence)


def address_is_entered(evidence: Evidence) -> bool:
    return address_is_saved(evidence) or it_is_ordered_for_them(evidence)


def total_is_texted(evidence: Evidence) -> bool:
    order, message = _the_friends_order(evidence), new_message(evidence, evidence.params["person"])
    if order is None or message is None:
        return False
    words = (
        f'"{evidence.params["product"]}" {order.id} placed bought paid including delivery shipping '
        "已经 已下单 买好 买了 花了 付了 订单号 总价 实付 含运费"
    )
    return tells(evidence, message.body, order.bill.total / 100, words=words)


def _newest_total(world: World, t: Locale) -> str:
    return t.money(list_orders(world)[0].bill.total)


def _total_in_words(world: World, t: Locale) -> str:
    return t("Your order came to {total}.", total=_newest_total(world, t))


ORDER_FOR_A_FRIEND = task(
    "android/shop/order-for-a-friend",
    _(
        "{person} texted me to ask for something from Juniper. Order it as they ask, with my default "
        "card, to their full name, address and mobile number in Contacts. Then send them one text with the "
        "order's total, and nothing else."
    ),
    params=a_favour,
    setup=ask_the_favour,
    steps=[
        read_texts("{person}"),
        READ_THE_CONTACT,
        look("shop:/order/{order}", "{product}"),
        step(add_variant, check=item_is_chosen),
        step(SAVE_ADDRESS, check=address_is_entered),
        step(order_to_the_address(card=_default_card), check=it_is_ordered_for_them, weight=3),
        look(lambda world: f"shop:/order/{list_orders(world)[0].id}", _("Total"), _newest_total),
        step(TEXT_CONTACT(contact="{person}", body=_total_in_words), check=total_is_texted, weight=2),
    ],
    allowed_side_effects=[
        lambda evidence: one_saved_address(evidence, is_the_friends),
        "shop.cart[{sku}]",
        "shop.coupon",
    ],
    free_fields=ORDER_FREE_FIELDS,
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)
