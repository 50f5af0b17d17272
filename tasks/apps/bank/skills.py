"""What tasks may ask of the bank. A request that takes the PIN gives it."""

from functools import partial
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Drawn, Moves, Option, Skill, Words, World, _, do, get_device, look, skill
from gui_gym.apps.aims import PlanningScreen
from gui_gym.apps.oracle import play
from gui_gym.apps.values import given
from gui_gym.tasks.apps.bank import BANK, kinds, words
from gui_gym.tasks.apps.bank.checks import as_typed, cents_in
from gui_gym.tasks.apps.bank.content import a_number
from gui_gym.tasks.apps.bank.functions import paying, products
from gui_gym.tasks.apps.bank.kinds import (
    ACCOUNT,
    CARD,
    DEPOSIT,
    ORDER,
    PAYEE,
    PURCHASE,
    Named,
    deposit_of,
    order_of,
    whole_amount,
)
from gui_gym.tasks.apps.bank.state import CODE_FROM, LAST_ORDER_DAY, Payee

NEW_PAYEES = (
    _("Brisk Plumbing"),
    _("Hedgerow Gardens"),
    _("Minor Key Lessons"),
    _("Spotless Windows"),
)
REFERENCES = (_("Tickets"), _("Dinner"), _("Gift money"), _("Holiday house"))
_DAY = Drawn(int, lambda rng: rng.randint(1, LAST_ORDER_DAY))


def with_pin(name: str, function: Any, says: str, /, when: Any = lambda: True, **more: Any) -> Skill:
    def applies(world: World, pin: str, **known: Any) -> object:
        return pin == BANK.of(world).pin and given(when, world, known)

    return skill(name, function, says, when=applies, **{"budget": 36, **more}, pin=kinds.PIN)


def _get_a_code_and_transfer(
    screen: PlanningScreen,
    world: World,
    t: Locale,
    payee: Payee,
    amount: Any,
    account_id: str,
    reference: str,
    pin: str,
) -> Moves:
    cents = cents_in(str(amount))
    entries = BANK.of(world).entries.values()
    if any(
        (each.number, each.cents, each.at.date()) == (payee.number, -cents, world.now.date())
        for each in entries
    ):
        return  # it is asked for again after a mishap, which `play` has dealt with
    form = {"amount": str(amount), "reference": reference, "account_id": account_id}
    yield from play(
        get_device(BANK.device),
        screen,
        look(f"bank:/transfer/{payee.id}", **form),
        do(paying.send_code),
        look(f"messages:/chat/{t(paying.SHORT_NUMBER)}"),
        do(
            paying.transfer, payee_id=payee.id, pin=pin, code=lambda world: BANK.of(world).code.digits, **form
        ),
    )


_transfer = partial(
    with_pin, payee=PAYEE, account_id=ACCOUNT, reference=Words(REFERENCES), effect="uses", in_batches=False
)
_SEND = _(
    "transfer {amount} to {payee} from {account_id}[ at Stillwater Bank] with the reference {reference} "
    "(PIN {pin})"
)
TRANSFER = _transfer(
    "bank.transfer",
    paying.transfer,
    _SEND,
    amount=whole_amount(12, 240),
    when=lambda amount: amount * 100 < CODE_FROM,
)
LARGE_TRANSFER = _transfer(
    "bank.large-transfer",
    paying.transfer,
    _SEND,
    amount=whole_amount(500, 900, 10),
    arguments=lambda world: {"code": BANK.of(world).code.digits},
    when=lambda amount: amount * 100 >= CODE_FROM,
    moves=_get_a_code_and_transfer,
    budget=56,
)
MOVE = skill(
    "bank.move-money",
    paying.move_money,
    _("move {amount} from {source} to {target}[ at Stillwater Bank]"),
    amount=whole_amount(50, 600, 10),
    source=ACCOUNT,
    target=ACCOUNT,
    when=lambda source, target: source != target,
    budget=24,
)
ADD_PAYEE = skill(
    "bank.add-payee",
    paying.add_payee,
    _("add a [Stillwater ]payee {name} with the account {number} at {bank}"),
    name=Words(NEW_PAYEES),
    number=Drawn(str, lambda rng: a_number(rng, 8)),
    bank=Option(words.BANKS),
    when=lambda world, name: all(payee.name != name for payee in BANK.of(world).payees.values()),
    makes=PAYEE,
    names="name",
    budget=26,
)
FAVOUR = skill(
    "bank.favour-payee",
    paying.favour_payee,
    _("make {payee} a favourite[ at Stillwater Bank]"),
    payee=PAYEE,
    when=lambda payee: not payee.favourite,
)
UNFAVOUR = skill(
    "bank.unfavour-payee",
    paying.favour_payee,
    _("take {payee} off my favourites[ at Stillwater Bank]"),
    payee=PAYEE,
    arguments={"favourite": False},
    when=lambda payee: payee.favourite,
)


def _has_no_order(world: World, payee: Payee) -> bool:
    return all(order.payee_id != payee.id for order in BANK.of(world).orders.values())


DELETE_PAYEE = skill(
    "bank.delete-payee",
    paying.delete_payee,
    _("delete {payee}[ at Stillwater Bank]"),
    payee=PAYEE,
    when=_has_no_order,
    effect="removes",
)
PAY_BILL = with_pin(
    "bank.pay-bill",
    paying.pay_bill,
    _("pay {bill} from {account_id}[ at Stillwater Bank] (PIN {pin})"),
    bill=kinds.BILL,
    account_id=ACCOUNT,
    when=lambda bill: not bill.paid,
    effect="ends",
)
SET_DAILY_LIMIT = with_pin(
    "bank.set-daily-limit",
    paying.set_daily_limit,
    _("set my [Stillwater ]daily limit for transfers to {amount} (PIN {pin})"),
    amount=whole_amount(3500, 9000, 500),
)
ADD_ORDER = with_pin(
    "bank.add-order",
    paying.add_order,
    _(
        "set up a standing order of {amount} to {payee} from {account_id}[ at Stillwater Bank], on day "
        "{day} of each month (PIN {pin})"
    ),
    payee=PAYEE,
    amount=whole_amount(10, 200, 5),
    account_id=ACCOUNT,
    day=_DAY,
    when=_has_no_order,
    effect="ends",
    in_batches=False,
    budget=46,
)
SET_ORDER_AMOUNT = with_pin(
    "bank.set-order-amount",
    paying.change_order,
    _("change {order} to {amount}[ at Stillwater Bank] (PIN {pin})"),
    order=ORDER,
    amount=Drawn(
        int,
        lambda world, order, rng: order_of(world, order).cents // 100 + rng.randint(2, 15),
        kinds.say_amount,
    ),
    arguments=lambda world, order: {"day": order_of(world, order).day},
)
SET_ORDER_DAY = with_pin(
    "bank.set-order-day",
    paying.change_order,
    _("move {order} to day {day} of each month[ at Stillwater Bank] (PIN {pin})"),
    order=ORDER,
    day=_DAY,
    arguments=lambda world, order: {"amount": as_typed(order_of(world, order).cents)},
    when=lambda world, order, day: order_of(world, order).day != day,
)
PAUSE_ORDER = skill(
    "bank.pause-order",
    paying.pause_order,
    _("pause {order}[ at Stillwater Bank]"),
    order=ORDER,
    when=lambda world, order: not order_of(world, order).paused,
)
RESUME_ORDER = skill(
    "bank.resume-order",
    paying.pause_order,
    _("resume {order}[ at Stillwater Bank]"),
    order=ORDER,
    arguments={"paused": False},
    when=lambda world, order: order_of(world, order).paused,
)
CANCEL_ORDER = skill(
    "bank.cancel-order",
    paying.cancel_order,
    _("cancel {order}[ at Stillwater Bank]"),
    order=ORDER,
    effect="removes",
)
FREEZE = skill(
    "bank.freeze-card",
    products.freeze_card,
    _("freeze {card}[ at Stillwater Bank]"),
    card=CARD,
    when=lambda card: not card.frozen,
)
UNFREEZE = with_pin(
    "bank.unfreeze-card",
    products.unfreeze_card,
    _("unfreeze {card}[ at Stillwater Bank] (PIN {pin})"),
    card=CARD,
    when=lambda card: card.frozen,
)
ALLOW = skill(
    "bank.allow-on-card",
    products.set_card_feature,
    _('turn on "{feature}" for {card}[ at Stillwater Bank]'),
    card=CARD,
    feature=Option(words.FEATURES),
    arguments={"on": True},
    when=lambda card, feature: not getattr(card, feature),
)
BLOCK = skill(
    "bank.block-on-card",
    products.set_card_feature,
    _('turn off "{feature}" for {card}[ at Stillwater Bank]'),
    card=CARD,
    feature=Option(words.FEATURES),
    arguments={"on": False},
    when=lambda card, feature: getattr(card, feature),
)
SET_CARD_LIMIT = with_pin(
    "bank.set-card-limit",
    products.set_card_limit,
    _("set the daily limit of {card} to {amount}[ at Stillwater Bank] (PIN {pin})"),
    card=CARD,
    amount=whole_amount(250, 2950, 100),
)


def _search_for(world: World, entry: Named) -> dict[str, str]:
    return {"search": BANK.of(world).entries[entry.id].party}


_purchase_skill = partial(skill, entry=PURCHASE, clues=_search_for, budget=26)
RECATEGORISE = _purchase_skill(
    "bank.set-category",
    products.set_category,
    _('put {entry} in the category "{category}"[ at Stillwater Bank]'),
    category=Option({key: words.CATEGORIES[key][0] for key in words.MERCHANTS}),
    when=lambda world, entry, category: BANK.of(world).entries[entry.id].category != category,
)
DISPUTE = _purchase_skill(
    "bank.dispute",
    products.dispute,
    _('dispute {entry} as "{reason}"[ at Stillwater Bank]'),
    reason=Option(words.REASONS),
    when=lambda world, entry: not BANK.of(world).entries[entry.id].dispute,
    effect="ends",
)
WITHDRAW_DISPUTE = _purchase_skill(
    "bank.withdraw-dispute",
    products.dispute,
    _("withdraw my dispute of {entry}[ at Stillwater Bank]"),
    arguments={"reason": None},
    when=lambda world, entry: BANK.of(world).entries[entry.id].dispute,
    effect="ends",
)
OPEN_DEPOSIT = with_pin(
    "bank.open-deposit",
    products.open_deposit,
    _("open {offer} of {amount} from my Savings account[ at Stillwater Bank] (PIN {pin})"),
    offer=kinds.OFFER,
    amount=Drawn(
        int, lambda offer, rng: offer.minimum // 100 + rng.randrange(0, 1000, 100), kinds.say_amount
    ),
    when=lambda world, offer: all(each.offer_id != offer.id for each in BANK.of(world).deposits.values()),
    effect="ends",
    in_batches=False,
)
RENEW = skill(
    "bank.renew-deposit",
    products.set_renewal,
    _("set {deposit} to renew at maturity[ at Stillwater Bank]"),
    deposit=DEPOSIT,
    arguments={"renews": True},
    when=lambda world, deposit: not deposit_of(world, deposit).renews,
)
STOP_RENEWAL = skill(
    "bank.stop-renewal",
    products.set_renewal,
    _("stop {deposit} from renewing at maturity[ at Stillwater Bank]"),
    deposit=DEPOSIT,
    arguments={"renews": False},
    when=lambda world, deposit: deposit_of(world, deposit).renews,
)
CLOSE_DEPOSIT = with_pin(
    "bank.close-deposit",
    products.close_deposit,
    _("withdraw {deposit} early[ at Stillwater Bank] (PIN {pin})"),
    deposit=DEPOSIT,
    when=lambda world, deposit: BANK.of(world).offers[deposit_of(world, deposit).offer_id].is_breakable,
    effect="removes",
)
CLAIM = skill(
    "bank.claim-reward",
    products.claim_reward,
    _("claim {reward}[ at Stillwater Bank]"),
    reward=kinds.REWARD,
    when=lambda reward: not reward.claimed,
    effect="ends",
)
CHANGE_PIN = with_pin(
    "bank.change-pin",
    products.change_pin,
    _("change my Stillwater PIN from {pin} to {new_pin}"),
    new_pin=Drawn(str, lambda rng: a_number(rng, 6)),
)
