"""The bank in a hard world: ten times the entries, and payees who share a name."""

import datetime
from random import Random

from gui_gym.apps import World, _
from gui_gym.apps.people import crowd
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.content import a_moment, add_payee, add_purchases, settle

_BUSY = _("The bank did not answer, and nothing was booked. Try again.")
MISHAPS = {
    "transfer": _BUSY,
    "pay_bill": _BUSY,
    "move_money": _BUSY,
    "dispute": _("The dispute was not filed. Try again."),
}


def harden(world: World, rng: Random) -> None:
    customer, t, today = BANK.of(world), world.t, world.now.date()
    add_purchases(customer, rng, t, today, 700)
    for person in (*crowd(t)[:60], *crowd(t)[-10:]):
        payee = add_payee(customer, rng, person.name)
        at, cents = (
            a_moment(rng, today - datetime.timedelta(rng.randint(2, 140))),
            rng.randrange(5_00, 120_00, 50),
        )
        customer.book(
            "everyday", at, payee.name, cents * rng.choice((-1, -1, 1)), "transfers", number=payee.number
        )
    settle(customer, rng)
