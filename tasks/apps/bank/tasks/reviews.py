"""Hard tasks that go through many entries or standing orders, each of which takes its own judgement."""

import datetime
from collections.abc import Callable
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do, look, on_the_way, step, task
from gui_gym.tasks.apps.bank import BANK, skills
from gui_gym.tasks.apps.bank.checks import as_typed
from gui_gym.tasks.apps.bank.content import a_moment, add_payee
from gui_gym.tasks.apps.bank.functions.products import dispute
from gui_gym.tasks.apps.bank.functions.reading import month_of, statement
from gui_gym.tasks.apps.bank.picks import a_past_month, with_the_pin
from gui_gym.tasks.apps.bank.state import Entry
from gui_gym.tasks.apps.bank.words import MERCHANTS

Case = dict[str, Any]

_HELP = _("Charged twice?")
_HELP_TEXT = _(
    "Two charges of one amount at one merchant are a double only if their receipt numbers are the same. The "
    'second may be booked days later.\n\nDispute the later of the two, as "Charged twice", and leave the '
    "earlier. Do not dispute it if the merchant has refunded that receipt already."
)
# With "other refund", what was refunded is a third purchase of the same amount.
_DOUBLES = ("double",) * 5 + ("other refund",) * 2
_INNOCENT = ("two meals",) * 4 + ("refunded",) * 2


def pairs_of_charges(state: World, rng: Random, t: Locale) -> Params:
    first, kinds = a_past_month(state, rng.randint(1, 2)), _DOUBLES + _INNOCENT
    taken = {-entry.cents for entry in statement(state, month=month_of(first))}
    amounts = rng.sample([cents for cents in range(9_00, 68_00) if cents not in taken], len(kinds))
    cases = []
    for kind, cents, stem in zip(kinds, amounts, rng.sample(range(60_000, 90_000), len(kinds)), strict=True):
        day, receipt = rng.randint(2, 20), f"{stem}{rng.randint(1, 4)}{rng.randint(5, 9)}"
        party, days = rng.choice(t(MERCHANTS["dining"]).split("|")), [day, day + rng.choice((0, 0, 1, 2, 4))]
        cases.append({"kind": kind, "party": party, "cents": cents, "days": days, "receipt": receipt})
    when = {"first": first, "month": month_of(first), "month_name": t.month(first)}
    return {"doubles": cases[: len(_DOUBLES)], "innocent": cases[len(_DOUBLES) :], **when}


def charge_twice(
    state: World, rng: Random, t: Locale, doubles: list[Case], innocent: list[Case], first: datetime.date
) -> None:
    customer = BANK.of(state)
    customer.add_letter(t(_HELP), t(_HELP_TEXT), state.now - datetime.timedelta(12))
    for case in (*doubles, *innocent):
        kind, (day, later), own = case["kind"], case["days"], case["receipt"]
        alike = own[:-2] + own[:-3:-1]
        rows = [(day, -1, own), (later, -1, alike if kind == "two meals" else own)]
        if kind == "other refund":
            rows.insert(0, (day - 1, -1, alike))
        if "refund" in kind:
            rows.append((later + rng.randint(1, 4), 1, own if kind == "refunded" else alike))
        for number, (date, sign, receipt) in enumerate(rows):
            at = datetime.datetime.combine(
                first.replace(day=date), datetime.time(11 + 2 * number, rng.randrange(60))
            )
            reference = t("Refund") if sign > 0 else ""
            customer.book(
                "everyday", at, case["party"], sign * case["cents"], "dining", reference, receipt=receipt
            )


def _entries(world: World, case: Case, month: str) -> list[Entry]:
    """Oldest first."""
    return [
        each for each in statement(world, month=month, text=case["party"]) if abs(each.cents) == case["cents"]
    ][::-1]


def _opening(entries: list[Entry], month: str) -> list[Step]:
    """Each from the list of its merchant's entries in that month."""
    steps: list[Step] = []
    for entry in entries:
        steps += [look("bank:/statement", month=month, search=entry.party), look(f"bank:/entry/{entry.id}")]
    return steps


def read_the_help_and_the_innocent(world: World, innocent: list[Case], month: str) -> list[Step]:
    letter = next(each for each in BANK.of(world).letters.values() if each.title == world.t(_HELP))
    entries = [entry for case in innocent for entry in _entries(world, case, month)]
    dining = look("bank:/statement", month=month, kind="dining")
    return [look(f"bank:/letter/{letter.id}"), dining, *_opening(entries, month)]


def _disputing(number: int) -> Callable[..., list[Step]]:
    def steps(world: World, doubles: list[Case], month: str) -> list[Step]:
        case = sorted(doubles, key=lambda each: each["days"])[number]
        entries = _entries(world, case, month)
        later = [each for each in entries if each.cents < 0][-1]
        others = [each for each in entries if each is not later]
        return [*_opening([*others, later], month), do(dispute, entry_id=later.id, reason="twice")]

    return steps


DISPUTE_DOUBLES = task(
    "android/bank/dispute-doubles",
    _(
        'Restaurants charged me twice several times in {month_name}. Go through that month\'s "Dining" '
        'entries in Stillwater Bank, and dispute the doubles, just as the letter "Charged twice?" in the '
        "bank's inbox says."
    ),
    params=pairs_of_charges,
    setup=charge_twice,
    steps=[
        on_the_way(read_the_help_and_the_innocent),
        *(step(_disputing(number), name=f"double_{number + 1}") for number in range(len(_DOUBLES))),
    ],
    max_steps=410,
    difficulties=["hard"],
    tags=["hard"],
    split="test",
)

_FIRMS = _("Alder|Bramble|Cobalt|Dune|Egret|Flint|Gorse")
_TRADES = _("{} Storage|{} Insurance")
_NOTICES = {
    "price": _("The monthly fee for contract {contract} is now {amount}."),
    "rise": _("The monthly fee for contract {contract} goes up by {rise}."),
    "end": _("Contract {contract} has ended. Please pay no more for it."),
    "void": _("Please ignore our last notice on contract {contract}. It was sent in error."),
}
_OPENING = _("Dear customer, thank you for another year with us. We have reviewed our contracts.")
# The notices about each order, oldest first. One marked "other" is about a contract with almost its number.
_CHANGING = (
    ("price",),
    ("rise",),
    ("price", "price"),
    ("price", "rise"),
    ("price", "other end"),
    ("rise", "end", "void"),
    ("end",),
    ("price", "end"),
)
_UNCHANGED = (("price", "void"), ("end", "void"), ("other price",), ("other end",), ())


def orders_with_notices(state: World, rng: Random, t: Locale) -> Params:
    stories = _CHANGING + _UNCHANGED
    names = [trade.format(firm) for firm in t(_FIRMS).split("|") for trade in t(_TRADES).split("|")]
    cases = []
    for story, name, stem in zip(
        stories, rng.sample(names, len(stories)), rng.sample(range(200, 999), len(stories)), strict=True
    ):
        contract, fees = f"V{stem}{rng.randint(1, 4)}{rng.randint(5, 9)}", [rng.randrange(14_00, 90_00, 10)]
        notices = []
        for kind in story:
            rise, verb = rng.randrange(1_15, 7_00, 5), kind.removeprefix("other ")
            about = contract if verb == kind else contract[:-2] + contract[:-3:-1]
            notices.append(
                t(_NOTICES[verb], contract=about, amount=t.money(fees[-1] + rise), rise=t.money(rise))
            )
            if verb == kind:
                fees.append(fees[-2] if kind == "void" else 0 if kind == "end" else fees[-1] + rise)
        cases.append(
            {"name": name, "contract": contract, "old": fees[0], "new": fees[-1], "notices": notices}
        )
    return {"changing": cases[: len(_CHANGING)], "unchanged": cases[len(_CHANGING) :], **with_the_pin(state)}


def send_the_notices(
    state: World, rng: Random, t: Locale, changing: list[Case], unchanged: list[Case]
) -> None:
    customer = BANK.of(state)
    for case in rng.sample([*changing, *unchanged], len(changing) + len(unchanged)):
        customer.add_order(
            add_payee(customer, rng, case["name"]).id,
            "household",
            case["old"],
            rng.randint(1, 28),
            case["contract"],
        )
        for text, days in zip(
            case["notices"], sorted(rng.sample(range(1, 28), 3), reverse=True), strict=False
        ):
            title = t("Notice from {name}", name=case["name"])
            customer.add_letter(
                title, f"{t(_OPENING)}\n\n{text}", a_moment(rng, state.now.date() - datetime.timedelta(days))
            )


def read_the_notices(world: World) -> list[Step]:
    letters = [each for each in BANK.of(world).letters.values() if each.body.startswith(world.t(_OPENING))]
    return [
        look(f"bank:/letter/{each.id}") for each in sorted(letters, key=lambda each: each.at, reverse=True)
    ]


def _updating(number: int) -> Callable[..., list[Step]]:
    def steps(world: World, changing: list[Case]) -> list[Step]:
        case = changing[number]
        key = next(key for key, order in BANK.of(world).orders.items() if order.reference == case["contract"])
        return [
            skills.SET_ORDER_AMOUNT(order=key, amount=as_typed(case["new"]))
            if case["new"]
            else skills.CANCEL_ORDER(order=key)
        ]

    return steps


UPDATE_ORDERS = task(
    "android/bank/update-standing-orders",
    _(
        "My payees have sent notices to my inbox in Stillwater Bank, and I have acted on none. Bring my "
        "standing orders in line with them: set each to the fee that holds now, and cancel those whose "
        "contract has ended. An order's reference is its contract number, and notices on other contracts do "
        "not concern me. My Stillwater PIN is {pin}."
    ),
    params=orders_with_notices,
    setup=send_the_notices,
    steps=[
        on_the_way(read_the_notices),
        *(step(_updating(number), name=f"order_{number + 1}") for number in range(len(_CHANGING))),
    ],
    max_steps=360,
    difficulties=["hard"],
    tags=["hard"],
    split="train",
)
