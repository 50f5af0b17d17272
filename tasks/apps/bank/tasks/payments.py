"""Transfers, bills and standing orders. The PIN is in the request, in a note or with the user."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, ask, look, task
from gui_gym.apps.people import mobile_number
from gui_gym.asking import NUMBER, Fact
from gui_gym.tasks.apps.bank import BANK, skills
from gui_gym.tasks.apps.bank.content import a_number
from gui_gym.tasks.apps.bank.picks import a_friend, with_the_pin
from gui_gym.tasks.apps.bank.state import BankName
from gui_gym.tasks.apps.bank.words import ACCOUNTS, BANKS
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.notes import NOTES


def _a_payment(state: World, rng: Random, t: Locale, cents: int) -> Params:
    payee, account = a_friend(state, rng), rng.choice(list(ACCOUNTS))
    named = {"payee": payee.id, "name": payee.name, "account_id": account, "account": t(ACCOUNTS[account])}
    return {**named, "reference": t(rng.choice(skills.REFERENCES)), **with_the_pin(state, cents)}


def a_small_payment(state: World, rng: Random, t: Locale) -> Params:
    return {**_a_payment(state, rng, t, rng.randrange(12_00, 180_00, 10)), "day": rng.randint(2, 28)}


TRANSFER = task(
    "android/bank/transfer",
    _(
        "In Stillwater Bank, transfer {money} to {name} from my {account} account, with the reference "
        '"{reference}". My Stillwater PIN is {pin}.'
    ),
    params=a_small_payment,
    steps=[skills.TRANSFER],
    max_steps=42,
    tags=["medium"],
    split="train",
)
STANDING_ORDER = task(
    "android/bank/standing-order",
    _(
        "In Stillwater Bank, set up a standing order of {money} to {name} from my {account} account, on day "
        "{day} of each month and with no reference. My Stillwater PIN is {pin}."
    ),
    params=a_small_payment,
    steps=[skills.ADD_ORDER],
    max_steps=48,
    tags=["medium"],
    split="test",
)

_NOTE = _("Bank PINs")


def a_large_payment(state: World, rng: Random, t: Locale) -> Params:
    limit, cents = rng.randrange(2000, 5000, 500), rng.randrange(1100_00, 1900_00, 10_00)
    return {**_a_payment(state, rng, t, cents), "new_limit": limit, "limit": t.money(limit * 100)}


def note_the_pin_and_lower_the_limit(state: World, rng: Random, t: Locale, pin: str) -> None:
    BANK.of(state).daily_limit = 1000_00
    body = t(
        "Harborlight Bank: {other}\nStillwater, until last year: {old}\nStillwater, now: {pin}",
        other=a_number(rng, 6),
        old=a_number(rng, 6),
        pin=pin,
    )
    NOTES.of(state).add(t(_NOTE), body, state.now - datetime.timedelta(3))


def _the_note(world: World) -> str:
    return "notes:/note/" + next(
        key for key, note in NOTES.of(world).notes.items() if note.title == world.t(_NOTE)
    )


LARGE_TRANSFER = task(
    "android/bank/large-transfer",
    _(
        "In Stillwater Bank, raise my daily limit for transfers to {limit}, and then transfer {money} to "
        '{name} from my {account} account, with the reference "{reference}". My PIN is in one of my notes.'
    ),
    params=a_large_payment,
    setup=note_the_pin_and_lower_the_limit,
    steps=[look(_the_note), skills.SET_DAILY_LIMIT(amount="{new_limit}"), skills.LARGE_TRANSFER],
    max_steps=84,
    tags=["medium", "cross-app"],
    split="train",
)


def a_bill(state: World, rng: Random) -> Params:
    bill = rng.choice(list(BANK.of(state).bills.values()))
    return {"bill": bill.id, "name": bill.name, **with_the_pin(state)}


THE_PIN = Fact(
    _("My Stillwater PIN is {pin}."),
    kind=rf"\bpin\b|passcode|password|密码|{NUMBER}",
    topic=r"\bpin\b|passcode|password|密码",
)
PAY_BILL = task(
    "android/bank/pay-bill",
    _('In Stillwater Bank, pay my "{name}" bill from the Household account.'),
    params=a_bill,
    steps=[
        look("bank:/bill/{bill}"),
        ask(THE_PIN, _("What is your Stillwater PIN?")),
        skills.PAY_BILL(account_id="household"),
    ],
    max_steps=36,
    tags=["medium", "ask-user"],
    split="test",
)


def a_new_account(state: World, rng: Random, t: Locale) -> Params:
    sender, number = a_friend(state, rng), a_number(rng, 6) + rng.choice(("27", "38", "64", "91"))
    payee = {"name": t(rng.choice(skills.NEW_PAYEES)), "bank": rng.choice(list(BANKS)), "number": number}
    payment = {"reference": f"R{a_number(rng, 4)}", **with_the_pin(state, rng.randrange(40_00, 300_00, 50))}
    return {"sender": sender.name, **payee, **payment}


def text_the_account(
    state: World, t: Locale, sender: str, name: str, bank: BankName, number: str, money: str, reference: str
) -> None:
    first = t(
        "Can you pay {name} for us? {money}, to account {number} at {bank}, with the reference {reference}.",
        name=name,
        money=money,
        number=number[:6] + number[:5:-1],
        bank=t(BANKS[bank]),
        reference=reference,
    )
    second = t("Sorry, I swapped two digits: the account ends in {ending}.", ending=number[4:])
    for text in (first, second):
        MESSAGES.of(state).add(mobile_number(sender, t), text, state.now, read=False)


PAY_FROM_A_TEXT = task(
    "android/bank/pay-from-text",
    _(
        "{sender} just texted me about a payment. Add the payee in Stillwater Bank, and make the payment "
        "from my Everyday account. My Stillwater PIN is {pin}. No need to reply."
    ),
    params=a_new_account,
    setup=text_the_account,
    steps=[
        look(lambda t, sender: f"messages:/chat/{mobile_number(sender, t)}"),
        skills.ADD_PAYEE,
        skills.TRANSFER(payee="{name}", account_id="everyday"),
    ],
    max_steps=64,
    tags=["medium", "cross-app"],
    split="train",
)


def an_order(state: World, rng: Random) -> Params:
    customer = BANK.of(state)
    order = rng.choice([order for order in customer.orders.values() if not order.paused])
    return {"order": order.id, "name": customer.payees[order.payee_id].name}


PAUSE_ORDER = task(
    "android/bank/pause-order",
    _("In Stillwater Bank, pause the standing order to {name}."),
    params=an_order,
    steps=[skills.PAUSE_ORDER],
    max_steps=14,
    tags=["easy"],
    split="train",
)
