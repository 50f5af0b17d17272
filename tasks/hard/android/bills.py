"""The bills of some flats, to be checked against what was agreed and what the suppliers have mailed since."""

import datetime
from collections.abc import Iterator

from gui_gym.apps import Params, Step, _, ask
from gui_gym.apps.people import Person
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.bulk import named_once
from gui_gym.tasks.apps.files.state import DOCUMENTS
from gui_gym.tasks.apps.wallet import WALLET, ledger, skills
from gui_gym.tasks.apps.wallet.evidence import PAYING
from gui_gym.tasks.apps.wallet.state import BALANCE
from gui_gym.tasks.hard.android.cases import DAY, Case, for_items, hard_task

_SUPPLIERS = _("Tarn Water|Kiln Heating|Volta Power")
_FLATS = ("1A", "1B", "2A", "2B", "3A")


def _of_supplier(case: Case, number: int, name: str, agreed: dict[str, int]) -> Iterator[str]:
    """Plants five bills and the mails about them, and gives the ids of those that are to be paid."""
    t, rng, sender = case.t, case.rng, Person(name, f"billing@supplier{number + 1}.example")
    risen, early, special, *plain = rng.sample(_FLATS, 5)
    since, percent = case.today + DAY * rng.randint(8, 12), rng.choice((4, 5, 6, 8))
    raised = [risen, early, *[special] * (number == 0)]
    notice = t(
        "For flats {flats}, the monthly charge rises by {percent}%. This applies to bills that are due on "
        "{day} or later.",
        flats=t(", ").join(sorted(raised)),
        percent=percent,
        day=t.date(since),
    )
    case.mail(sender, t("Your monthly charges"), notice, rng.randint(20, 28))
    afterwards = (
        t("Flat {flat} was in our last notice by mistake. Its charge stays as agreed."),
        t("Flat {flat} is now on direct debit. We collect its open bill ourselves."),
        t("We could not set up direct debit for flat {flat}. Please go on paying its bills yourself."),
    )
    case.mail(sender, t("About your account"), afterwards[number].format(flat=special), rng.randint(6, 15))
    for flat in _FLATS:
        biller = t("{supplier}, flat {flat}", supplier=name, flat=flat)
        cents = agreed[biller] = 100 * rng.randint(31, 96)
        higher = cents * (100 + percent) // 100
        due: datetime.date = (
            since - DAY * rng.randint(1, 3) if flat == early else since + DAY * rng.randint(0, 5)
        )
        asked = higher if flat in raised else cents
        if flat == plain[0] or (flat in (risen, early) and rng.random() < 0.3):
            asked = cents if flat == early else asked + rng.choice((0, 20, 90, 200))
        bill = WALLET.of(case.world).add_bill(biller, asked, due)
        if asked == (higher if flat == risen else cents) and (flat, number) != (special, 1):
            yield bill.id


def _flats(case: Case, paying: str) -> tuple[Params, list[list[str]]]:
    """`paying` is the note's last rule. Gives the bills to pay, by supplier."""
    t, wallet, agreed = case.t, WALLET.of(case.world), dict[str, int]()
    title, contract = t("Bills for the flats"), t("Agreed charges")
    rules = t(
        'Pay a bill only if it is for the monthly charge in "{contract}.pdf", with any rise that its '
        "supplier has mailed me and that applies to it.|Never pay one that is on direct debit.",
        contract=contract,
    )
    case.note(title, [*rules.split("|"), paying], 35)
    for bill in wallet.unpaid_bills():
        del wallet.bills[bill.id]
    wallet.deposited += 100_000
    due = [
        list(_of_supplier(case, number, name, agreed))
        for number, name in enumerate(case.words(_SUPPLIERS, 3))
    ]
    case.document(
        f"{DOCUMENTS}/{contract}.pdf",
        [contract, *(f"{biller}\t{t.money(cents)}" for biller, cents in sorted(agreed.items()))],
        80,
    )
    case.see("wallet:/bills", wallet.unpaid_bills()[-1].biller)
    return {"note": title}, due


def _cards(case: Case) -> list[ledger.Card]:
    WALLET.of(case.world).frozen.clear()
    return case.rng.sample(named_once(ledger.cards(case.world).values(), lambda card: card.last_four), 2)


def _items(case: Case, due: list[list[str]], supplier: str, card: ledger.Card) -> list[Params]:
    bills = WALLET.of(case.world).bills
    return [
        {"key": key, "source": card.id if bills[key].biller.startswith(supplier) else BALANCE}
        for own in due
        for key in own
    ]


def _paid(key: str, source: str) -> Step:
    return skills.PAY_BILL(bill=key, source=source)


def _with_a_frozen_card(case: Case) -> Params:
    t, (usual, spare), (supplier,) = case.t, _cards(case), case.words(_SUPPLIERS, 1)
    WALLET.of(case.world).frozen[usual.id] = True
    paying = t(
        "{supplier} goes on the card ending in {usual}, and the rest comes from my balance. If that card is "
        "frozen or is refused for good, leave it so and use the one ending in {spare}.",
        supplier=supplier,
        usual=usual.last_four,
        spare=spare.last_four,
    )
    params, due = _flats(case, paying)
    case.see("wallet:/cards")
    return {**params, "items": _items(case, due, supplier, spare)}


PAY = hard_task(
    "pay-checked-bills",
    _('Go through the unpaid bills in Wallet, and pay those that my note "{note}" says to pay.'),
    _with_a_frozen_card,
    for_items(4, "bill", _paid),
    max_steps=300,
    split="train",
)

_HOW = Fact(
    _("Put {supplier} on the card ending in {digits}, and pay the rest from my balance."),
    kind=rf"{WHICH}|\bwhat\b|\bhow\b|\bwhere\b|什么|怎么|如何|还是",
    topic=r"card|balance|method|source|account|\bpa(?:y|id)|卡|余额|方式|付|缴",
    options=lambda t: [t("balance")],
)


def _with_no_source(case: Case) -> Params:
    t, (card, _spare), (supplier,) = case.t, _cards(case), case.words(_SUPPLIERS, 1)
    params, due = _flats(case, t("What I pay them with changes every month, so ask me first."))
    return {
        **params,
        "supplier": supplier,
        "digits": card.last_four,
        "items": _items(case, due, supplier, card),
    }


PAY_AS_TOLD = hard_task(
    "pay-checked-bills-as-told",
    _('Settle the open bills for the flats in Wallet, by my note "{note}".'),
    _with_no_source,
    [ask(_HOW, _("Which card shall I pay the bills with?"), before=PAYING), *for_items(4, "bill", _paid)],
    max_steps=300,
    tags=["ask-user"],
    split="train",
)
