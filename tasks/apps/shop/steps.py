"""Steps that several of the shop's tasks take. They read the parameters that `picks` draws."""

from collections.abc import Iterator, Mapping
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Step, World, answer, look
from gui_gym.tasks.apps.shop import skills
from gui_gym.tasks.apps.shop.evidence import is_address
from gui_gym.tasks.apps.shop.functions import list_addresses
from gui_gym.tasks.apps.shop.kinds import variant_name

OPEN_ORDER = look("shop:/order/{order}")
SAVE_ADDRESS = skills.ADD_ADDRESS(
    **{field: f"{{address[{field}]}}" for field in ("name", "street", "city", "postcode", "phone")}
)


def add_variant(t: Locale, sku: str, quantity: int = 1) -> Iterator[Step]:
    product, colour, size = sku.split("/")
    yield skills.ADD_TO_CART(product=product, variant=variant_name(t, colour, size), quantity=quantity)


def order_to_the_address(card: Any = "{card}") -> Step:
    """Check out, to the address that `SAVE_ADDRESS` has saved."""

    def saved(world: World, address: Mapping[str, str]) -> str:
        return next(each.id for each in list_addresses(world) if is_address(each, address))

    return skills.CHECK_OUT(card=card, address_id=saved)


def answer_amount(form: str) -> Step:
    """Answer with the parameter `cents`, as money."""
    return answer(lambda cents: cents / 100, form, says=lambda t, cents: t.money(cents))
