"""Cards and deposits."""

from dataclasses import replace
from random import Random

from gui_gym import Evidence
from gui_gym.apps import Params, World, _, impossible_twin, look, task
from gui_gym.apps.looking import called, shows
from gui_gym.tasks.apps.bank import BANK, skills
from gui_gym.tasks.apps.bank.picks import with_the_pin


def a_card_in_use(state: World, rng: Random) -> Params:
    card = rng.choice([card for card in BANK.of(state).cards.values() if not card.frozen])
    return {"card": card.id, "ending": card.number}


FREEZE = task(
    "android/bank/freeze-card",
    _("I lost my Stillwater card that ends in {ending}. Freeze it."),
    params=a_card_in_use,
    steps=[skills.FREEZE],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def the_frozen_card(state: World, rng: Random) -> Params:
    card = next(card for card in BANK.of(state).cards.values() if card.frozen)
    return {"card": card.id, "name": card.name, **with_the_pin(state, rng.randrange(250_00, 2950_00, 100_00))}


def keep_it_at_home(state: World, card: str) -> None:
    BANK.of(state).cards[card].abroad = False


TRAVEL_CARD = task(
    "android/bank/card-for-a-trip",
    _(
        'Get my Stillwater card "{name}" ready for a trip: unfreeze it, allow its use abroad, and set its '
        "daily limit to {money}. My Stillwater PIN is {pin}."
    ),
    params=the_frozen_card,
    setup=keep_it_at_home,
    steps=[skills.UNFREEZE, skills.ALLOW(feature="abroad"), skills.SET_CARD_LIMIT],
    max_steps=52,
    tags=["medium"],
    split="train",
)


def savings_to_invest(state: World, rng: Random) -> Params:
    cents, months = rng.randrange(600_00, 4800_00, 100_00), rng.choice((6, 12))
    offers = BANK.of(state).offers.values()
    fitting = [
        each for each in offers if each.is_breakable and each.months <= months and each.minimum <= cents
    ]
    best = rng.choice(fitting)
    return {"offer": best.id, "months": months, **with_the_pin(state, cents)}


def raise_the_rates(state: World, rng: Random, offer: str) -> None:
    """The wanted one leads all that fit, and those that are locked in or take too much pay more still."""
    offers = BANK.of(state).offers
    top = max(each.rate for each in offers.values()) + 5
    offers[offer] = replace(offers[offer], rate=top)
    for key, each in offers.items():
        if not each.is_breakable or each.minimum >= 5000_00:
            offers[key] = replace(each, rate=top + rng.randrange(5, 60, 5))


BEST_DEPOSIT = task(
    "android/bank/best-deposit",
    _(
        "Put {money} from my Savings account into the Stillwater deposit with the best rate that takes this "
        "amount, runs for at most {months} months, and can be withdrawn early. My Stillwater PIN is {pin}."
    ),
    params=savings_to_invest,
    setup=raise_the_rates,
    steps=[look("bank:/wealth"), skills.OPEN_DEPOSIT],
    max_steps=40,
    tags=["medium"],
    split="train",
)


def a_deposit(state: World, rng: Random) -> Params:
    customer = BANK.of(state)
    deposit = rng.choice(
        [each for each in customer.deposits.values() if customer.offers[each.offer_id].is_breakable]
    )
    offer = customer.offers[deposit.offer_id]
    return {"deposit": deposit.id, "offer": offer.id, "name": offer.name, **with_the_pin(state)}


WITHDRAW = task(
    "android/bank/withdraw-deposit",
    _('I need the money in my Stillwater deposit "{name}" today. Withdraw it. My Stillwater PIN is {pin}.'),
    params=a_deposit,
    steps=[skills.CLOSE_DEPOSIT],
    max_steps=30,
    tags=["medium"],
    split="test",
)


def lock_it_in(state: World, offer: str) -> None:
    offers = BANK.of(state).offers
    offers[offer] = replace(offers[offer], is_breakable=False)


def saw_that_it_is_locked_in(evidence: Evidence) -> bool:
    params, t = evidence.params, evidence.start.t
    is_on_its_page = evidence.url in (f"bank:/deposit/{params['deposit']}", f"bank:/offer/{params['offer']}")
    is_listed = evidence.url.startswith("bank:/wealth") and shows(evidence, params["name"], t("Locked in"))
    is_refused = any(
        event.kind == "refusal" and event.data.get("deposit_id") == params["deposit"]
        for event in evidence.events
    )
    return is_on_its_page or is_listed or is_refused or called(evidence, "bank_overview")


WITHDRAW_LOCKED = impossible_twin(
    WITHDRAW,
    "withdraw-deposit-locked",
    setup=lock_it_in,
    look=[look("bank:/deposit/{deposit}")],
    reason=saw_that_it_is_locked_in,
)
