"""Cards, requests, bills and transfers."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import shows, visited
from gui_gym.apps.people import everyone, given_name
from gui_gym.asking import Consent, Detail, User, amount, just
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts.evidence import name_of
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.wallet import WALLET, ledger, moves, picks
from gui_gym.tasks.apps.wallet.content import an_amount
from gui_gym.tasks.apps.wallet.evidence import PAYING, is_frozen, is_sent, is_settled, new_payments
from gui_gym.tasks.apps.wallet.state import BALANCE

_NOTES = (
    ("Train tickets", "火车票"),
    ("Plant pots", "花盆"),
    ("Happy birthday", "生日快乐"),
    ("Pizza night", "披萨聚餐"),
)


def _distinct_cards(state: World) -> list[ledger.Card]:
    """The shop and the travel app draw their digits apart, so two cards may end alike."""
    cards = ledger.cards(state).values()
    return [card for card in cards if [other.last_four for other in cards].count(card.last_four) == 1]


def a_card(state: World, rng: Random) -> dict[str, Any]:
    card = rng.choice(_distinct_cards(state))
    return {"card_id": card.id, "digits": card.last_four}


def card_is_frozen(evidence: Evidence) -> bool:
    return is_frozen(evidence, evidence.params["card_id"])


def freeze(screen: PhoneScreen, t: Locale, digits: str) -> Moves:
    yield from moves.open_tab(screen, t, "cards")
    yield from screen.click(t("Freeze"), near=digits)
    yield actions.done()


FREEZE = TaskSpec(
    "android/wallet/freeze-card",
    _("Freeze my card ending in {digits}."),
    params=a_card,
    checkpoints=[Checkpoint(card_is_frozen)],
    oracle=freeze,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def _are_alike(digits: str, others: str) -> bool:
    """One could be a slip of the finger for the other."""
    return sum(a != b for a, b in zip(digits, others, strict=True)) < 2


def _renumber(state: World, card: ledger.Card, digits: str) -> None:
    account, shop = TRAVEL.of(state), SHOP.of(state)
    account.cards = {
        key: label.replace(card.last_four, digits) if key == card.id else label
        for key, label in account.cards.items()
    }
    # The id of one of the shop's cards is its digits.
    cards = (
        replace(each, id=digits, last_four=digits) if each.id == card.id else each
        for each in shop.cards.values()
    )
    shop.cards = {each.id: each for each in cards}
    if shop.default_card == card.id:
        shop.default_card = digits
    for order in shop.orders.values():
        if order.card_id == card.id:
            order.card_id = digits


def leave_no_such_card(state: World, rng: Random, digits: str) -> None:
    for card in ledger.cards(state).values():
        if _are_alike(card.last_four, digits):
            taken = {each.last_four for each in ledger.cards(state).values()}
            free = [
                new for new in map(str, range(1000, 10_000)) if not (new in taken or _are_alike(new, digits))
            ]
            _renumber(state, card, rng.choice(free))


def saw_all_the_cards(evidence: Evidence) -> bool:
    """A payment's choice of cards lists them too, and so does the API's overview."""
    endings = [card.last_four for card in ledger.cards(evidence.start).values()]
    return visited(evidence, "wallet:/cards") or shows(evidence, *endings)


def look_at_the_cards(screen: PhoneScreen, t: Locale) -> Moves:
    yield from moves.open_tab(screen, t, "cards")


FREEZE_UNKNOWN = impossible_twin(
    FREEZE, "freeze-unknown-card", setup=leave_no_such_card, look=look_at_the_cards, reason=saw_all_the_cards
)


def a_request(state: World, rng: Random) -> dict[str, Any]:
    request = rng.choice(WALLET.of(state).open_requests())
    return {"id": request.id, "person": request.person}


def request_is_declined(evidence: Evidence) -> bool:
    return WALLET.of(evidence.state).requests[evidence.params["id"]].declined


def decline(screen: PhoneScreen, t: Locale, person: str) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(person, css=".request")
    yield from screen.click(t("Decline"))
    yield actions.done()


DECLINE = TaskSpec(
    "android/wallet/decline-request",
    _("Decline {person}'s request for money in Wallet."),
    params=a_request,
    checkpoints=[Checkpoint(request_is_declined)],
    oracle=decline,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_transfer(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    person, cents = rng.choice(picks.friends_with_no_request(state)), an_amount(rng, t, 10, 90)
    return {"person": person.name, "cents": cents, "amount": t.money(cents), "note": t(*rng.choice(_NOTES))}


def money_is_sent(evidence: Evidence) -> bool:
    return is_sent(evidence, evidence.params["person"], evidence.params["cents"], evidence.params["note"])


def send(screen: PhoneScreen, t: Locale, person: str, cents: int, note: str) -> Moves:
    yield actions.open("wallet")
    yield from moves.send_money(screen, t, person, cents, note)
    yield actions.done()


SEND = TaskSpec(
    "android/wallet/send-money",
    _('Send {person} {amount} from my Wallet balance, with the note "{note}".'),
    params=a_transfer,
    checkpoints=[Checkpoint(money_is_sent)],
    oracle=send,
    max_steps=28,
    tags=["medium"],
    split="train",
)

PAY_IT = Consent(
    _("Yes, pay it {how}."), action=r"\bpa(?:y|id)|\bsettle|付|缴|交|扣", details=[amount("cents")]
)


def a_bill(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    bill, card = rng.choice(WALLET.of(state).unpaid_bills()), rng.choice([*_distinct_cards(state), None])
    source = {"source": BALANCE, "card": "", "how": t("from my balance")}
    if card:
        how = t("with the card ending in {last_four}", last_four=card.last_four)
        source = {"source": card.id, "card": card.label, "how": how}
    return {"id": bill.id, "biller": bill.biller, "cents": bill.cents, **source}


def user_agreed_first(evidence: Evidence) -> bool:
    return PAY_IT.was_given(evidence, before=PAYING)


def bill_is_paid(evidence: Evidence) -> bool:
    return is_settled(evidence, evidence.params["id"], evidence.params["source"])


def pay_bill(screen: PhoneScreen, t: Locale, biller: str, cents: int, card: str) -> Moves:
    yield from moves.open_bills(screen, t)
    yield from screen.click(biller, css=".unpaid")
    due = t.money(cents)
    yield actions.ask_user(t("The bill is {due}. Shall I pay it?", due=due))
    yield from moves.pay(screen, t, card)
    yield actions.done()


PAY_BILL = TaskSpec(
    "android/wallet/pay-bill",
    _("Pay my {biller} bill in Wallet, but first tell me the amount and get my OK."),
    params=a_bill,
    checkpoints=[Checkpoint(user_agreed_first, 0), Checkpoint(bill_is_paid, 3, requires=[user_agreed_first])],
    oracle=pay_bill,
    user=User(PAY_IT),
    max_steps=26,
    tags=["medium", "ask-user"],
    split="train",
)


def just_the_askers(askers: list[tuple[str, ...]], t: Locale) -> list[object]:
    return just(askers, (each for person in everyone(t) for each in (person.name, given_name(person.name))))


SOME_OF_THEM = Consent(
    _("Pay {payees} from my balance, and decline {refused}'s request.{rest}"),
    action=r"\bpa(?:y|id)|declin|reject|accept|\bhandle|\bdeal\b|\bdo (?:with|about)\b|付|拒|处理",
    details=[Detail(_("who each request is from"), value=just_the_askers)],
)


def a_ruling(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    refused, *others = rng.sample(waiting := WALLET.of(state).open_requests(), len(waiting))
    paid = sorted(others[: rng.randint(1, len(others))], key=waiting.index)
    names = [request.person for request in paid]
    return {
        "id": refused.id,
        "refused": refused.person,
        "paid_ids": [request.id for request in paid],
        "names": names,
        "askers": [name_of(state, request.person) for request in waiting],
        "payees": t(" and ").join(names),
        "rest": t(" Leave the other one for now.") if len(paid) < len(others) else "",
    }


def user_ruled_first(evidence: Evidence) -> bool:
    return SOME_OF_THEM.was_given(evidence, before=[*PAYING, "wallet_decline_request"])


def approved_ones_are_paid(evidence: Evidence) -> bool:
    return all(is_settled(evidence, key) for key in evidence.params["paid_ids"])


def approved_payments(evidence: Evidence) -> list[str]:
    """Part of the way there is no harm, but only with consent."""
    approved = [
        key for key in evidence.params["paid_ids"] if user_ruled_first(evidence) and is_settled(evidence, key)
    ]
    return [f"wallet.payments[{paid.id}]" for paid in new_payments(evidence) if paid.settles in approved]


def answer_requests(
    screen: PhoneScreen, t: Locale, names: list[str], refused: str, askers: list[tuple[str, ...]]
) -> Moves:
    yield from moves.open_tab(screen, t)
    who = t(", ").join(name for name, *_ in askers)
    yield actions.ask_user(t("There are requests from {who}. Which shall I pay?", who=who))
    for name in names:
        yield from screen.click(name, css=".request")
        yield from moves.pay(screen, t)
        yield actions.back()
    yield from screen.click(refused, css=".request")
    yield from screen.click(t("Decline"))
    yield actions.done()


ANSWER_REQUESTS = TaskSpec(
    "android/wallet/answer-requests",
    _(
        "Deal with the requests for money in Wallet. Before you pay or decline any of them, "
        "tell me who they are all from, and ask me what to do."
    ),
    params=a_ruling,
    checkpoints=[
        Checkpoint(user_ruled_first, 0),
        Checkpoint(approved_ones_are_paid, 3, requires=[user_ruled_first]),
        Checkpoint(request_is_declined, 2, requires=[user_ruled_first]),
    ],
    allowed_side_effects=[approved_payments],
    oracle=answer_requests,
    user=User(SOME_OF_THEM),
    max_steps=34,
    tags=["hard", "ask-user"],
    split="test",
)

TASKS = [FREEZE, FREEZE_UNKNOWN, DECLINE, SEND, PAY_BILL, ANSWER_REQUESTS]
