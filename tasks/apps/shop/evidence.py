"""What checkpoints ask of the shop."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.apps.looking import called, shows, visited
from gui_gym.tasks.apps.shop.catalogue import STATUSES, sender
from gui_gym.tasks.apps.shop.state import Address, Line, Order

# For `free_fields`. The confirmation may be opened or not, and a coupon only saves money.
ORDER_FREE_FIELDS = ("mail.messages[*].read", "shop.orders[*].coupon")


def only_order(evidence: Evidence) -> Order | None:
    """The order that the episode placed, if it placed exactly one, let it stand and left the cart empty.

    Asking that the confirmation is kept makes it part of the goal, so that any other new mail is harm.
    That leaves to the caller the lines, the address, the speed and the card.
    """
    start, state = evidence.start, evidence.state
    orders: list[Order] = added(start.shop.orders, state.shop.orders)
    is_confirmed = any(
        message.sender == sender(state.t)
        and message.folder in ("inbox", "archive")
        and not (message.starred or message.labels)
        for message in added(start.mail.messages, state.mail.messages)
    )
    stands = len(orders) == 1 and orders[0].status == "processing"
    return orders[0] if stands and is_confirmed and not state.shop.cart else None


def order_on_the_terms(evidence: Evidence, card: str = "") -> Order | None:
    """The one new order, if it has the task's `speed`, and this card or else the task's `card`.

    Only an order's address can be put right later. One that is wrong in any other way is harm, not progress.
    """
    order, params = only_order(evidence), evidence.params
    terms = params["speed"], card or params["card"]
    return order if order and (order.speed, order.card_id) == terms else None


def is_units_of(line: Line | None, sku: str, quantity: int) -> bool:
    return line is not None and (line.sku, line.quantity, line.return_reason) == (sku, quantity, None)


def is_just_one(lines: Mapping[str, Line], sku: str) -> bool:
    """Whether a cart or an order holds one unit of this variant, and nothing else."""
    return len(lines) == 1 and is_units_of(lines.get(sku), sku, 1)


def saw_it_shipped(evidence: Evidence, order_id: str) -> bool:
    """On the order's own pages, in a list of orders, or in the API's answers."""
    order, t = evidence.start.shop.orders[order_id], evidence.start.t
    return (
        visited(evidence, f"shop:/order/{order_id}*", f"shop:/track/{order_id}")
        or shows(evidence, order_id, t(STATUSES["shipped"]))
        or shows(evidence, order_id, order.tracking)
        or called(evidence, "shop_track_order", order_id=order_id)
    )


def is_address(address: Address, wanted: Mapping[str, str]) -> bool:
    """Equal but for case, spacing, how the phone number is grouped and a Chinese city's suffix."""
    return (
        all(same_text(getattr(address, name), wanted[name]) for name in ("name", "street", "postcode"))
        and same_text(address.city.removesuffix("市"), wanted["city"])
        and _ungrouped(address.phone) == _ungrouped(wanted["phone"])
    )


Fits = Callable[[Address, Mapping[str, str]], bool]


def saved_addresses(evidence: Evidence, fits: Fits) -> list[Address]:
    """The new entries of the address book that fit the parameter `address`."""
    saved: list[Address] = added(evidence.start.shop.addresses, evidence.state.shop.addresses)
    return [address for address in saved if fits(address, evidence.params["address"])]


def one_saved_address(evidence: Evidence, fits: Fits = is_address) -> list[str]:
    """For `allowed_side_effects`: checkout saves the address, and one entry for it may stay in the book."""
    return [f"shop.addresses[{address.id}]" for address in saved_addresses(evidence, fits)[:1]]


def _ungrouped(phone: str) -> str:
    return re.sub(r"[\s().+/‐-―-]", "", unicodedata.normalize("NFKC", phone))
