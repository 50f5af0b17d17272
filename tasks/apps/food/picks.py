"""What Munchlane's tasks draw their parameters from, and the steps that several of them take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from gui_gym import Checkpoint, Evidence, TaskSpec
from gui_gym.apps import Params, Step, World, added
from gui_gym.tasks.apps.food import FOOD, skills
from gui_gym.tasks.apps.food.state import Line, Order, Shop

# Trying a dish in the cart is how a person finds out what an order would cost.
CART_LEFTOVERS = ["food.cart[+]"]


def fresh_shops(state: World) -> list[Shop]:
    """Those with nothing in the cart, and no order under way."""
    market = FOOD.of(state)
    busy = {order.shop_id for order in market.orders.values() if order.day == state.now.date()}
    return [shop for shop in market.shops.values() if not (shop.id in busy or market.cart_at(shop.id))]


def an_address(state: World, rng: Random) -> Params:
    address = rng.choice(list(FOOD.of(state).addresses.values())[:3])
    return {"address_id": address.id, "address": address.label}


def of_order(state: World, order: Order) -> Params:
    shop = FOOD.of(state).shops[order.shop_id]
    return {"id": order.id, "shop": shop.name, "day": state.t.date(order.day)}


def fill_the_cart(world: World, lines: Sequence[Line]) -> Iterator[Step]:
    for line in lines:
        chosen = {"shop": line.shop_id, "dish": line.dish_id, "count": line.count}
        if FOOD.of(world).dish_of(line).has_options:
            yield skills.ADD_MAIN(**chosen, size=line.size, spice=line.spice)
        else:
            yield skills.ADD_SIDE(**chosen)


@dataclass(frozen=True)
class _IsChosen:
    """The right number of one of the parameter `lines` is in the cart, or in a new order."""

    index: int

    def __call__(self, evidence: Evidence) -> bool:
        market, wanted = FOOD.of(evidence.state), evidence.params["lines"][self.index]
        orders = added(FOOD.of(evidence.start).orders, market.orders)
        return any(
            lines.get(wanted.id) == wanted for lines in (market.cart, *(each.lines for each in orders))
        )


def with_credit_for_lines(task: TaskSpec, count: int) -> TaskSpec:
    """An order is one call, so each of its lines is given a checkpoint of its own."""
    own = [Checkpoint(_IsChosen(index), name=f"line_{index + 1}_is_chosen") for index in range(count)]
    return replace(task, checkpoints=[*own, *task.checkpoints])
