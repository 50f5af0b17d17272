"""Fill the cart from a checklist in Notes."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Step, World, _, look, task
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.skills import TICK
from gui_gym.tasks.apps.notes.state import Note
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop.catalogue import COLOURS
from gui_gym.tasks.apps.shop.evidence import is_units_of
from gui_gym.tasks.apps.shop.state import Product, sku
from gui_gym.tasks.apps.shop.steps import add_variant

_LIST_TITLES = (_("For the cabin"), _("Spring shopping"), _("For the new flat"))


def _entry(rng: Random, t: Locale, product: Product) -> dict[str, Any]:
    """An item of the list, in a colour other than the one that the product's page opens with."""
    colour, size = rng.choice(product.colours[1:]), rng.choice(product.sizes or ("",))
    quantity, colour_name = rng.randint(1, 3), t(COLOURS[colour])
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
        "title": t(rng.choice(_LIST_TITLES)),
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


def _note(world: World, title: str) -> Note:
    return next(note for note in NOTES.of(world).notes.values() if note.title == title)


def _wanted_items(evidence: Evidence) -> tuple[str, list[str]]:
    """The ids of the note, and of the items in it that can be had."""
    note = _note(evidence.start, evidence.params["title"])
    texts = [entry["text"] for entry in evidence.params["wanted"]]
    return note.id, [item.id for item in note.listed() if item.text in texts]


def _items_in_the_cart(evidence: Evidence) -> int:
    cart, wanted = SHOP.of(evidence.state).cart, evidence.params["wanted"]
    return sum(is_units_of(cart.get(entry["sku"]), entry["sku"], entry["quantity"]) for entry in wanted)


def _has_items(count: int) -> Checkpoint:
    return Checkpoint(lambda evidence: _items_in_the_cart(evidence) >= count, name=f"{count}_in_the_cart")


def they_are_ticked_off(evidence: Evidence) -> bool:
    note_id, item_ids = _wanted_items(evidence)
    return all(NOTES.of(evidence.state).notes[note_id].items[key].done for key in item_ids)


def their_ticks(evidence: Evidence) -> list[str]:
    note_id, item_ids = _wanted_items(evidence)
    return [f"notes.notes[{note_id}].items[{key}].done" for key in item_ids]


def shop_for_the_list(world: World, t: Locale, title: str, **params: Any) -> Iterator[Step]:
    yield look(f"notes:/note/{_note(world, title).id}")
    for entry in params["entries"]:
        if entry == params["sold_out"]:
            _product, colour, size = entry["sku"].split("/")
            yield look(f"shop:/product/{entry['id']}", _("Sold out"), colour=colour, size=size)
        elif entry != params["ticked"]:
            yield from add_variant(t, entry["sku"], entry["quantity"])
    yield from (TICK(note=title, item=entry["text"]) for entry in params["wanted"])


SHOPPING_LIST = task(
    "android/shop/shopping-list",
    _(
        'Add the unticked items of my note "{title}" to my Juniper cart, exactly as they are listed, '
        "and tick them off in the note. If one is sold out, skip it and leave it unticked. Don't order yet."
    ),
    params=a_shopping_list,
    setup=write_the_list,
    steps=[shop_for_the_list],
    checkpoints=[*map(_has_items, (1, 2, 3)), Checkpoint(they_are_ticked_off, requires=["3_in_the_cart"])],
    allowed_side_effects=["shop.cart[{skus}]", their_ticks],
    max_steps=96,
    tags=["hard", "cross-app", "long"],
    split="train",
)
