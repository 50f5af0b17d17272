"""Munchlane in a hard world: chains with several branches, and months of orders."""

from random import Random

from gui_gym.apps import World, _, new_id
from gui_gym.tasks.apps.food import FOOD, words
from gui_gym.tasks.apps.food.content import a_shop, a_street, add_past_orders
from gui_gym.tasks.apps.food.state import Address
from gui_gym.tasks.apps.services import DAY, keyed

MISHAPS = {
    "place_order": _("The payment was declined. Try again."),
    "complain": _("Your report was not sent. Try again."),
    "save_address": _("The address could not be checked. Try again."),
}


def harden(world: World, rng: Random) -> None:
    market, t, today = FOOD.of(world), world.t, world.now.date()
    shops = list(market.shops.values())
    for cuisine in words.CUISINES:
        owners = [
            owner
            for owner in range(len(words.OWNERS))
            if any(new_id((), cuisine, owner, branch) in market.shops for branch in range(2))
        ]
        branches = rng.sample([(owner, branch) for owner in owners for branch in range(2, 5)], 4)
        shops += [a_shop(rng, t, today, cuisine, *each) for each in branches]
    market.shops = keyed(rng.sample(shops, len(shops)))
    add_past_orders(market, rng, t, (today - DAY * days for days in (*range(1, 26, 2), *range(26, 90))))
    first = next(iter(market.addresses.values()))
    for label in (_("Work annex"), _("Holiday home")):
        address = Address(new_id((), label), t(label), a_street(rng, t), first.contact, first.phone)
        market.addresses[address.id] = address
