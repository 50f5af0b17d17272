"""Long errands that start in another app, go through Juniper and come back."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import moves as contacts
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import new_message, receive
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes import moves as notes
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop import phone_moves as moves
from gui_gym.tasks.apps.shop.catalogue import COLOURS, SPEEDS
from gui_gym.tasks.apps.shop.evidence import ORDER_FREE_FIELDS, is_just_one, is_units_of, only_order
from gui_gym.tasks.apps.shop.phone_friends import (
    a_friend_with_an_address,
    is_the_friends,
    saved_for_the_friend,
    tell_contacts,
)
from gui_gym.tasks.apps.shop.state import Order, Product, Speed, sku

_LIST_TITLES = (
    ("For the cabin", "度假屋采购"),
    ("Spring shopping", "春季采购"),
    ("For the new flat", "新家采购"),
)


def _entry(rng: Random, t: Locale, product: Product) -> dict[str, Any]:
    """An item of the list, in a colour other than the one that the product's page opens with."""
    colour, size = rng.choice(product.colours[1:]), rng.choice(product.sizes or ("",))
    quantity, colour_name = rng.randint(1, 3), t(*COLOURS[colour])
    described = t(", ").join(filter(None, (product.name, colour_name, size)))
    return {
        "id": product.id,
        "name": product.name,
        "colour_name": colour_name,
        "size": size,
        "sku": sku(product.id, colour, size),
        "quantity": quantity,
        "text": t("{quantity} × {described}", quantity=quantity, described=described),
    }


def a_shopping_list(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    entries = [_entry(rng, t, product) for product in rng.sample(picks.untouched_products(state), 5)]
    ticked, sold_out, *wanted = entries
    return {
        "title": t(*rng.choice(_LIST_TITLES)),
        "entries": rng.sample(entries, len(entries)),
        "ticked": ticked,
        "sold_out": sold_out,
        "wanted": wanted,
        "skus": [entry["sku"] for entry in wanted],
    }


def write_the_list(state: World, title: str, entries: list[dict[str, Any]], **params: Any) -> None:
    note = NOTES.of(state).add(title, "", state.now - datetime.timedelta(hours=3))
    for entry in entries:
        note.add_item(entry["text"], done=entry == params["ticked"])
        picks.restock(state, entry["id"])
    picks.set_supply(state, params["sold_out"]["id"], {params["sold_out"]["sku"]: 0})


def _wanted_items(evidence: Evidence) -> tuple[str, list[str]]:
    """The ids of the note, and of the items in it that can be had."""
    params = evidence.params
    note = next(note for note in NOTES.of(evidence.start).notes.values() if note.title == params["title"])
    texts = [entry["text"] for entry in params["wanted"]]
    return note.id, [item.id for item in note.listed() if item.text in texts]


def _items_in_the_cart(evidence: Evidence) -> int:
    cart, wanted = SHOP.of(evidence.state).cart, evidence.params["wanted"]
    return sum(is_units_of(cart.get(entry["sku"]), entry["sku"], entry["quantity"]) for entry in wanted)


def one_item_is_in_the_cart(evidence: Evidence) -> bool:
    return _items_in_the_cart(evidence) >= 1


def two_items_are_in_the_cart(evidence: Evidence) -> bool:
    return _items_in_the_cart(evidence) >= 2


def all_items_are_in_the_cart(evidence: Evidence) -> bool:
    return _items_in_the_cart(evidence) == len(evidence.params["wanted"])


def they_are_ticked_off(evidence: Evidence) -> bool:
    note_id, item_ids = _wanted_items(evidence)
    return all(NOTES.of(evidence.state).notes[note_id].items[key].done for key in item_ids)


def their_ticks(evidence: Evidence) -> list[str]:
    note_id, item_ids = _wanted_items(evidence)
    return [f"notes.notes[{note_id}].items[{key}].done" for key in item_ids]


def shop_for_the_list(
    screen: PhoneScreen, t: Locale, title: str, entries: list[dict[str, Any]], **params: Any
) -> Moves:
    yield from notes.open_note(screen, t, title)
    yield from moves.open_shop(screen, t)
    added = []
    for index, entry in enumerate(entry for entry in entries if entry != params["ticked"]):
        if index:
            yield from screen.click(t("Navigate up"))
        yield from moves.open_product(screen, t, entry["name"])
        yield from moves.choose_variant(screen, entry["colour_name"], entry["size"])
        if screen.find(t("Add to cart")).interactive:
            yield from moves.add_to_cart(screen, t, entry["name"], entry["quantity"])
            added.append(entry["text"])
    yield actions.open("notes")
    for text in added:
        yield from screen.click(text, role="checkbox")
    yield actions.done()


SHOPPING_LIST = TaskSpec(
    "android/shop/shopping-list",
    _(
        'Add the unticked items of my note "{title}" to my Juniper cart, exactly as they are listed, '
        "and tick them off in the note. If one is sold out, skip it and leave it unticked. Don't order yet."
    ),
    params=a_shopping_list,
    setup=write_the_list,
    checkpoints=[
        Checkpoint(one_item_is_in_the_cart),
        Checkpoint(two_items_are_in_the_cart),
        Checkpoint(all_items_are_in_the_cart),
        Checkpoint(they_are_ticked_off, requires=[all_items_are_in_the_cart]),
    ],
    allowed_side_effects=["shop.cart[{skus}]", their_ticks],
    oracle=shop_for_the_list,
    max_steps=96,
    tags=["hard", "cross-app", "long"],
    split="train",
)


def a_favour(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    item, speed = picks.an_ordered_item(state, rng, "delivered"), rng.choice(list(SPEEDS))
    return {
        **a_friend_with_an_address(rng, t),
        **item,
        "id": SHOP.of(state).orders[item["order"]].lines[item["sku"]].product_id,
        "speed": speed,
    }


def ask_the_favour(state: World, t: Locale, id: str, product: str, speed: Speed, **params: Any) -> None:
    SHOP.of(state).cart.clear()
    picks.restock(state, id)
    tell_contacts(state, params["person"], params["written"])
    texts = (
        t(
            'I love the "{product}" that you got from Juniper. Could you order one for me, exactly like yours?',
            product=product,
        ),
        t(f"{SPEEDS[speed][0]} delivery, please.", f"配送方式麻烦选“{SPEEDS[speed][1]}”。"),
    )
    for text, minutes_ago in zip(texts, (25, 24), strict=True):
        receive(state, params["address"]["phone"], text, minutes_ago)


def _the_friends_order(evidence: Evidence) -> Order | None:
    order, params = only_order(evidence), evidence.params
    is_right = (
        order is not None
        and is_just_one(order.lines, params["sku"])
        and is_the_friends(order.address, params["address"])
        and (order.speed, order.card_id) == (params["speed"], SHOP.of(evidence.start).default_card)
    )
    return order if is_right else None


def it_is_ordered_for_them(evidence: Evidence) -> bool:
    return _the_friends_order(evidence) is not None


def item_is_chosen(evidence: Evidence) -> bool:
    return is_just_one(SHOP.of(evidence.state).cart, evidence.params["sku"]) or it_is_ordered_for_them(
        evidence
    )


def address_is_entered(evidence: Evidence) -> bool:
    return len(saved_for_the_friend(evidence)) == 1 or it_is_ordered_for_them(evidence)


def their_saved_address(evidence: Evidence) -> list[str]:
    """Checkout saves the address, and one entry for it may stay in the book."""
    return [f"shop.addresses[{address.id}]" for address in saved_for_the_friend(evidence)[:1]]


def total_is_texted(evidence: Evidence) -> bool:
    order, message = _the_friends_order(evidence), new_message(evidence, evidence.params["person"])
    if order is None or message is None:
        return False
    words = (
        f'"{evidence.params["product"]}" {order.id} placed bought paid including delivery shipping '
        "已经 已下单 买好 买了 花了 付了 订单号 总价 实付 含运费"
    )
    return tells(evidence, message.body, order.bill.total / 100, words=words)


def do_the_favour(screen: PhoneScreen, t: Locale, person: str, product: str, **params: Any) -> Moves:
    yield from messages.open_conversation(screen, t, person)
    yield from contacts.read(screen, t, person, params["written"])
    yield from moves.open_order(screen, t, params["order"])
    yield from screen.click(t("Buy again"), near=product)
    yield from moves.go_to(screen, t, "cart")
    yield from screen.click(t("Check out"))
    yield from screen.click(t("Delivery address"))
    yield from moves.enter_address(screen, t, params["address"])
    yield from moves.pay(screen, t, params["speed"])
    yield from screen.reveal(t("Total"))
    total = screen.find(css=".sum > :last-child").name
    yield actions.open("messages")
    yield from messages.reply(screen, t, t("Your order came to {total}.", total=total))
    yield actions.done()


ORDER_FOR_A_FRIEND = TaskSpec(
    "android/shop/order-for-a-friend",
    _(
        "{person} texted me to ask for something from Juniper. Order it as they ask, with my default "
        "card, to their full name, address and mobile number in Contacts. Then send them one text with the "
        "order's total, and nothing else."
    ),
    params=a_favour,
    setup=ask_the_favour,
    checkpoints=[
        Checkpoint(item_is_chosen),
        Checkpoint(address_is_entered),
        Checkpoint(it_is_ordered_for_them, 3),
        Checkpoint(total_is_texted, 2, requires=[it_is_ordered_for_them]),
    ],
    allowed_side_effects=[their_saved_address, "shop.cart[{sku}]", "shop.coupon"],
    free_fields=ORDER_FREE_FIELDS,
    oracle=do_the_favour,
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [SHOPPING_LIST, ORDER_FOR_A_FRIEND]
