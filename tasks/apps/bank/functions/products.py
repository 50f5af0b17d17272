"""Cards, purchases, deposits, rewards and the PIN."""

import re

from gui_gym.apps import World, new_id, require
from gui_gym.tasks.apps.bank import BANK, checks
from gui_gym.tasks.apps.bank.state import (
    CARD_LIMITS,
    PIN_LENGTH,
    AccountId,
    Category,
    Deposit,
    Entry,
    Feature,
    Reason,
)


@BANK.function
def freeze_card(world: World, card_id: str) -> None:
    """Stop all payments with a card."""
    BANK.of(world).cards[card_id].frozen = True


@BANK.function
def unfreeze_card(world: World, card_id: str, pin: str) -> None:
    """Let a frozen card pay again."""
    card = BANK.of(world).cards[card_id]
    checks.check_pin(world, pin)
    card.frozen = False


@BANK.function
def set_card_feature(world: World, card_id: str, feature: Feature, on: bool) -> None:
    """Allow a kind of payment with a card, or block it."""
    setattr(BANK.of(world).cards[card_id], feature, on)


@BANK.function
def set_card_limit(world: World, card_id: str, amount: str, pin: str) -> None:
    """Set how much a card may pay in a day."""
    card, cents = BANK.of(world).cards[card_id], checks.amount_of(world, amount, CARD_LIMITS)
    checks.check_pin(world, pin)
    card.limit = cents


@BANK.function
def set_category(world: World, entry_id: str, category: Category) -> None:
    """Count a purchase under another category of spending."""
    require(category not in ("transfers", "income"), world.t("That is no kind of spending."))
    _purchase(world, entry_id).category = category


@BANK.function
def dispute(world: World, entry_id: str, reason: Reason | None) -> None:
    """Dispute a purchase or, with no reason, withdraw the dispute."""
    _purchase(world, entry_id).dispute = reason


@BANK.sensitive("payment")
def open_deposit(
    world: World, offer_id: str, amount: str, pin: str, account_id: AccountId = "savings"
) -> str:
    """Put money into a deposit, and return the deposit's id."""
    customer, t, cents = BANK.of(world), world.t, checks.amount_of(world, amount)
    offer = customer.offers[offer_id]
    require(cents >= offer.minimum, t("It takes at least {amount}.", amount=t.money(offer.minimum)))
    checks.check_funds(world, account_id, cents)
    checks.check_pin(world, pin)
    key = new_id(customer.deposits, offer_id, cents)
    customer.deposits[key] = Deposit(key, offer_id, cents, world.now.date())
    customer.book(account_id, world.now, offer.name, -cents, "transfers")
    return key


@BANK.function
def set_renewal(world: World, deposit_id: str, renews: bool) -> None:
    """Let a deposit renew itself when it matures, or not."""
    BANK.of(world).deposits[deposit_id].renews = renews


@BANK.function
def close_deposit(world: World, deposit_id: str, pin: str) -> None:
    """Withdraw a deposit early, with no interest, to the savings account."""
    customer = BANK.of(world)
    deposit = customer.deposits[deposit_id]
    offer = customer.offers[deposit.offer_id]
    require(offer.is_breakable, world.t("This deposit cannot be withdrawn before it matures."))
    checks.check_pin(world, pin)
    del customer.deposits[deposit_id]
    customer.book("savings", world.now, offer.name, deposit.cents, "transfers")


@BANK.function
def claim_reward(world: World, reward_id: str) -> None:
    """Spend points on a reward."""
    customer, t = BANK.of(world), world.t
    reward = customer.rewards[reward_id]
    require(not reward.claimed, t("You have claimed it already."))
    require(reward.points <= customer.points, t("You have too few points."))
    reward.claimed = True


@BANK.function
def change_pin(world: World, new_pin: str, pin: str) -> None:
    """Replace the PIN with another of six digits."""
    require(re.fullmatch("[0-9]" * PIN_LENGTH, new_pin), world.t("A PIN has six digits."))
    checks.check_pin(world, pin)
    BANK.of(world).pin = new_pin


def _purchase(world: World, entry_id: str) -> Entry:
    entry = BANK.of(world).entries[entry_id]
    require(entry.receipt and entry.cents < 0, world.t("That is no purchase by card."))
    return entry
