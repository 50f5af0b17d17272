"""Photos of a trip's receipts, and the expenses that follow from them."""

import datetime
from dataclasses import dataclass, replace

from gui_gym import Locale
from gui_gym.apps import Params, Step, _, do, people, typed
from gui_gym.tasks.apps.files.shapes import group, stroke, words
from gui_gym.tasks.apps.files.state import Photo
from gui_gym.tasks.apps.wallet import WALLET
from gui_gym.tasks.apps.wallet.functions import as_amount, delete_expense, save_expense
from gui_gym.tasks.hard.android.cases import DAY, Case, for_items, hard_task

_TOWNS = _("Ellery|Castlemere|Dunmarrow")
_TRADES = _(
    "Grill|Grill House|Noodle Bar|Noodles|Canteen|Kitchen|Tavern|Diner|Oyster Bar|Brasserie|Deli|Pantry|"
    "Terrace"
)
_DISHES = _(
    "Soup|Green salad|Fish stew|Dumplings|Roast chicken|Fried rice|Lemonade|Coffee|Mineral water|Fruit tart|"
    "Bread|Tea"
)
_ALCOHOL = _("Red wine|White wine|Beer")


@dataclass(frozen=True)
class _Receipt:
    merchant: str
    day: datetime.date
    number: int
    lines: list[tuple[str, int]]
    alcohol: int
    tip: int
    card: str
    is_void: bool = False

    @property
    def total(self) -> int:
        return sum(cents for _name, cents in self.lines)

    @property
    def claimed(self) -> int:
        return self.total - self.alcohol + self.tip


def _photo(receipt: _Receipt, t: Locale, tilt: int) -> Photo:
    def row(label: str, value: str, y: int, size: int = 16, colour: str = "#222") -> str:
        return words(label, 50, y, size, 170, colour) + words(value, 350, y, size, 150, colour, "end")

    end = 170 + 28 * len(receipt.lines)
    parts = [
        words(receipt.merchant, 200, 80, 24, 300, anchor="middle", weight=700),
        row(t.date(receipt.day, year=True), t("No. {number}", number=receipt.number), 118, 15),
        stroke("#999", 1, f"M50 134H350M50 {end - 10}H350"),
        *(row(name, t.money(cents), 164 + 28 * place) for place, (name, cents) in enumerate(receipt.lines)),
        row(t("Total"), t.money(receipt.total), end + 20, 20),
        row(t("Card"), f"···· {receipt.card}", end + 50, 14),
    ]
    if receipt.tip:
        written = row(t("Tip"), f"+ {t.money(receipt.tip)}", end + 100, 20, "#1f4fa8")
        parts.append(group("skewX(-8) translate(60 0)", written))
    if receipt.is_void:
        parts.append(group("rotate(-8 200 590)", words(t("VOID"), 200, 595, 26, 200, "#c33", "middle", 700)))
    return Photo("sheet", lines=(group(f"rotate({tilt} 200 320)", *parts),))


def _trip(case: Case) -> tuple[Params, list[_Receipt], list[_Receipt]]:
    """The rules, and the receipts that count and that do not. The album is still to be planted."""
    t, rng, clerk = case.t, case.rng, case.rng.choice(people.colleagues(case.t))
    (town,), digits = case.words(_TOWNS, 1), "".join(map(str, rng.sample(range(1, 10), 4)))
    old, new, *own = (
        "".join(digits[place] for place in order)
        for order in ((0, 1, 2, 3), (1, 0, 3, 2), (0, 1, 3, 2), (1, 0, 2, 3))
    )
    title = t("Logging meals on trips")
    rules = t(
        "One expense for each receipt, with the merchant and the date as printed, under Dining.|"
        "The amount is the total plus any tip written on it, less all wine and beer.|"
        "A receipt that is stamped VOID gets no expense. Nor does one that was paid with a company card: "
        "{clerk} mails me their numbers.|I sometimes photograph a receipt twice. Its number tells.",
        clerk=clerk.name,
    )
    case.note(title, rules.split("|"), 40)
    issued = t("Your company card is ready. It ends in {digits}.", digits=old)
    case.mail(clerk, t("Your company card"), issued, 45)
    further = t(
        "The bank has sent a second company card for you, ending in {digits}. The first one still works.",
        digits=new,
    )
    case.mail(clerk, t("Before your trip"), further, 16)
    receipts = []
    for trade, number in zip(case.words(_TRADES, 12), rng.sample(range(4100, 4200), 12), strict=True):
        drinks = [
            (name, rng.randrange(450, 1400, 5)) for name in case.words(_ALCOHOL, rng.choice((0, 1, 1, 2)))
        ]
        lines = [
            *drinks,
            *((name, rng.randrange(250, 2400, 5)) for name in case.words(_DISHES, rng.randint(5, 7))),
        ]
        merchant, day = t("{town} {trade}", town=town, trade=trade), case.today - DAY * rng.randint(7, 12)
        alcohol, tip = sum(cents for _name, cents in drinks), rng.choice((0, rng.randrange(200, 900, 50)))
        receipts.append(
            _Receipt(merchant, day, number, rng.sample(lines, len(lines)), alcohol, tip, rng.choice(own))
        )
    barred = [
        replace(receipts[0], card=old),
        replace(receipts[1], card=new),
        replace(receipts[2], is_void=True),
    ]
    return {"note": title, "town": town, "album": t("{town} receipts", town=town)}, receipts[3:], barred


def _photograph(case: Case, album: str, receipts: list[_Receipt]) -> None:
    mixed = case.rng.sample(receipts, len(receipts))
    case.album(album, [_photo(receipt, case.t, case.rng.randint(-2, 2)) for receipt in mixed], 5)


def _expense(receipt: _Receipt, key: str = "") -> Params:
    return {"merchant": receipt.merchant, "cents": receipt.claimed, "day": receipt.day, "key": key}


def _saved(merchant: str, cents: int, day: datetime.date, key: str) -> Step:
    if key and not cents:
        return do(delete_expense, expense_id=key)
    known = {"expense_id": key} if key else {}
    return do(
        save_expense, merchant=typed(merchant), amount=as_amount(cents), category="dining", day=day, **known
    )


def _unlogged(case: Case) -> Params:
    params, (logged, first, second, *others), barred = _trip(case)
    # Two meals at one place on one day, which are no copies of each other.
    tip = second.tip + 100 * (second.claimed == first.claimed)
    due = [first, replace(second, merchant=first.merchant, day=first.day, tip=tip), *others]
    _photograph(case, params["album"], [logged, *due, *barred, *case.rng.sample(others, 2)])
    WALLET.of(case.world).add_expense(logged.merchant, logged.claimed, "dining", logged.day)
    case.see("wallet:/search", logged.merchant, search=params["town"])
    return {**params, "items": [_expense(receipt) for receipt in due]}


LOG = hard_task(
    "log-receipts",
    _(
        'Log the receipts in my Gallery album "{album}" as expenses in Wallet, the way my note "{note}" '
        "says. Skip any that I have logged already."
    ),
    _unlogged,
    for_items(8, "expense", _saved),
    max_steps=330,
    tags=["seeing"],
    split="test",
)


def _badly_logged(case: Case) -> Params:
    params, due, barred = _trip(case)
    rng, wallet, items = case.rng, WALLET.of(case.world), []
    _photograph(case, params["album"], [*due, *barred, rng.choice(due)])
    for place, receipt in enumerate(due):
        slips = [cents for cents in (receipt.alcohol, -receipt.tip, rng.choice((-90, -9, 9, 90))) if cents]
        cents, day = receipt.claimed + rng.choice(slips) * (place < 5), receipt.day + DAY * (place == 5)
        key = wallet.add_expense(receipt.merchant, cents, "dining", day).id
        items += [_expense(receipt, key)] * (place <= 5)
    for receipt in rng.sample(barred, 2):
        key = wallet.add_expense(receipt.merchant, receipt.claimed, "dining", receipt.day).id
        items.append({**_expense(receipt, key), "cents": 0})
    case.see("wallet:/search", *(each.merchant for each in due), search=params["town"])
    return {**params, "items": items}


AUDIT = hard_task(
    "audit-receipts",
    _(
        'I logged the receipts in my Gallery album "{album}" in Wallet in a hurry. Check those expenses '
        'against my note "{note}": correct each wrong amount or date, and delete each one that should not '
        "be there."
    ),
    _badly_logged,
    for_items(8, "expense", _saved),
    max_steps=230,
    tags=["seeing"],
    split="test",
)
