"""What checkpoints ask of the shop."""

import re
import unicodedata
from collections.abc import Mapping

from gui_gym import Evidence
from gui_gym.tasks.authoring import added, same_text
from gui_gym.tasks.shop.catalogue import sender
from gui_gym.tasks.shop.state import Address, Order


def only_order(evidence: Evidence) -> Order | None:
    """The order that the episode placed, if it placed exactly one, let it stand and left the cart empty.

    Asking that the confirmation is kept makes it part of the goal, so that any other new mail is harm.
    """
    start, state = evidence.start, evidence.state
    orders: list[Order] = added(start.shop.orders, state.shop.orders)
    is_confirmed = any(
        message.sender == sender(state.t) and message.folder not in ("spam", "trash")
        for message in added(start.mail.messages, state.mail.messages)
    )
    stands = len(orders) == 1 and orders[0].status == "processing"
    return orders[0] if stands and is_confirmed and not state.shop.cart else None


def is_address(address: Address, wanted: Mapping[str, str]) -> bool:
    """Equal but for case, spacing, how the phone number is grouped and a Chinese city's suffix."""
    return (
        all(same_text(getattr(address, name), wanted[name]) for name in ("name", "street", "postcode"))
        and same_text(address.city.removesuffix("市"), wanted["city"])
        and _digits(address.phone) == _digits(wanted["phone"])
    )


def _digits(phone: str) -> str:
    return re.sub(r"\D", "", unicodedata.normalize("NFKC", phone))
