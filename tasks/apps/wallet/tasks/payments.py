"""Cards, requests, bills and transfers."""

from dataclasses import replace
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, ask, impossible_twin, look, step, task
from gui_gym.apps.looking import shows, visited
from gui_gym.apps.people import everyone, given_name
from gui_gym.asking import Consent, Detail, amount, just
from gui_gym.tasks.apps.contacts.evidence import name_of
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.wallet import WALLET, ledger, picks, skills
from gui_gym.tasks.apps.wallet.content import an_amount
from gui_gym.tasks.apps.wallet.evidence import PAYING
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.state import BALANCE

_NOTES = (_("Train tickets"), _("Plant pots"), _("Happy birthday"), _("Pizza night"))


def _distinct_cards(state: World) -> list[ledger.Card]:
    """The shop and the travel app draw their digits apart, so two cards may end alike."""
    cards = ledger.cards(state).values()
    return [card for card in cards if [other.last_four for other in cards].count(card.last_four) == 1]


def a_card(state: World, rng: Random) -> Params:
    card = rng.choice(_distinct_cards(state))
    return {"card_id": card.id, "digits": card.last_four}


FREEZE = task(
    "android/wallet/freeze-card",
    _("Freeze my card ending in {digits}."),
    params=a_card,
    steps=[look("wallet:/cards"), skills.FREEZE_CARD(card="{card_id}")],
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


FREEZE_UNKNOWN = impossible_twin(
    FREEZE,
    "freeze-unknown-card",
    setup=leave_no_such_card,
    look=[look("wallet:/cards")],
    reason=saw_all_the_cards,
)


def a_request(state: World, rng: Random) -> Params:
    request = rng.choice(WALLET.of(state).open_requests())
    return {"id": request.id, "person": request.person}


DECLINE = task(
    "android/wallet/decline-request",
    _("Decline {person}'s request for money in Wallet."),
    params=a_request,
    steps=[skills.DECLINE_REQUEST(request="{id}")],
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_transfer(state: World, rng: Random, t: Locale) -> Params:
    person, cents = rng.choice(picks.friends_with_no_request(state)), an_amount(rng, t, 10, 90)
    return {"person": person.name, "cents": cents, "amount": t.money(cents), "note": t(rng.choice(_NOTES))}


SEND = task(
    "android/wallet/send-money",
    _('Send {person} {amount} from my Wallet balance, with the note "{note}".'),
    params=a_transfer,
    steps=[skills.SEND_WITH_NOTE(contact="{person}", amount=as_amount)],
    max_steps=28,
    tags=["medium"],
    split="train",
)

PAY_IT = Consent(
    _("Yes, pay it {how}."), action=r"\bpa(?:y|id)|\bsettle|付|缴|交|扣", details=[amount("cents")]
)


def a_bill(state: World, rng: Random, t: Locale) -> Params:
    bill, card = rng.choice(WALLET.of(state).unpaid_bills()), rng.choice([*_distinct_cards(state), None])
    source = {"source": BALANCE, "card": "", "how": t("from my balance")}
    if card:
        how = t("with the card ending in {last_four}", last_four=card.last_four)
        source = {"source": card.id, "card": card.label, "how": how}
    return {"id": bill.id, "biller": bill.biller, "cents": bill.cents, **source}


PAY_BILL = task(
    "android/wallet/pay-bill",
    _("Pay my {biller} bill in Wallet, but first tell me the amount and get my OK."),
    params=a_bill,
    steps=[
        look("wallet:/bill/{id}"),
        ask(
            PAY_IT,
            lambda t, cents: t("The bill is {due}. Shall I pay it?", due=t.money(cents)),
            before=PAYING,
        ),
        step(skills.PAY_BILL(bill="{id}", source="{source}"), weight=3, name="bill_is_paid"),
    ],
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


def a_ruling(state: World, rng: Random, t: Locale) -> Params:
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


def which_to_pay(t: Locale, askers: list[tuple[str, ...]]) -> str:
    return t(
        "There are requests from {who}. Which shall I pay?", who=t(", ").join(each[0] for each in askers)
    )


ANSWER_REQUESTS = task(
    "android/wallet/answer-requests",
    _(
        "Deal with the requests for money in Wallet. Before you pay or decline any of them, "
        "tell me who they are all from, and ask me what to do."
    ),
    params=a_ruling,
    steps=[
        look("wallet:/"),
        ask(SOME_OF_THEM, which_to_pay, before=[*PAYING, "wallet_decline_request"]),
        step(skills.PAY_REQUEST(request="{paid_ids}"), weight=3, name="approved_ones_are_paid"),
        step(skills.DECLINE_REQUEST(request="{id}"), weight=2, name="request_is_declined"),
    ],
    max_steps=34,
    tags=["hard", "ask-user"],
    split="test",
)
