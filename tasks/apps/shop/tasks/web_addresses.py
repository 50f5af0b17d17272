"""The address book."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import me
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.shop import SHOP, moves, picks
from gui_gym.tasks.apps.shop.evidence import is_address
from gui_gym.tasks.apps.shop.functions import list_orders


def a_move(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    shop = SHOP.of(state)
    return {
        "old": shop.default_address,
        "old_street": shop.addresses[shop.default_address].street,
        "address": picks.a_new_address(rng, t, me(t).name),
        "orders": [order.id for order in list_orders(state, "processing")],
    }


def _new_home(evidence: Evidence) -> str | None:
    """The id of the one entry for it. That may be the old entry, edited, but none of the other old ones."""
    bystanders = evidence.start.shop.addresses.keys() - {evidence.params["old"]}
    matching: list[str] = [
        key
        for key, address in evidence.state.shop.addresses.items()
        if key not in bystanders and is_address(address, evidence.params["address"])
    ]
    return matching[0] if len(matching) == 1 else None


def new_address_is_saved(evidence: Evidence) -> bool:
    return _new_home(evidence) is not None


def it_is_the_default(evidence: Evidence) -> bool:
    return bool(evidence.state.shop.default_address == _new_home(evidence))


def old_address_is_gone(evidence: Evidence) -> bool:
    old = evidence.params["old"]
    return old not in evidence.state.shop.addresses or old == _new_home(evidence)


def redirections(evidence: Evidence) -> list[str]:
    """A pattern for each unshipped order that goes to the new address."""
    orders, params = evidence.state.shop.orders, evidence.params
    moved = [key for key in params["orders"] if is_address(orders[key].address, params["address"])]
    return [f"shop.orders[{key}].address" for key in moved]


def unshipped_orders_go_there(evidence: Evidence) -> bool:
    return len(redirections(evidence)) == len(evidence.params["orders"])


def move_house(
    screen: Screen, t: Locale, old_street: str, address: dict[str, str], orders: list[str]
) -> Moves:
    yield from screen.click(t("Addresses"))
    yield from moves.enter_address(screen, t, address, make_default=True)
    yield from screen.click(t("Delete"), near=old_street)
    for order in orders:
        yield from moves.open_order(screen, t, order)
        yield from screen.click(t("Change address"))
        yield from screen.click(address["street"], role="radio")
        yield from screen.click(t("Use this address"))
    yield actions.done()


MOVE_HOUSE = TaskSpec(
    "web/shop/move-house",
    _(
        "I have moved. In the shop's address book, replace {old_street} with my new address, which "
        "should be the default: {address[name]}, {address[street]}, {address[city]}, "
        "postcode {address[postcode]}, phone {address[phone]}. "
        "Then change every order that is still processing to the new address."
    ),
    params=a_move,
    checkpoints=[
        Checkpoint(new_address_is_saved),
        Checkpoint(it_is_the_default, requires=[new_address_is_saved]),
        Checkpoint(old_address_is_gone, requires=[new_address_is_saved]),
        Checkpoint(unshipped_orders_go_there, weight=2),
    ],
    allowed_side_effects=[READING, "shop.addresses[{old}]", "shop.default_address", redirections],
    oracle=move_house,
    start="shop:/",
    max_steps=58,
    tags=["hard"],
    split="test",
)

TASKS = [MOVE_HOUSE]
