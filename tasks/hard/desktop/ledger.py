"""Match a scanned bank statement to a long ledger, which has hidden rows and amounts that are text."""

from dataclasses import dataclass, replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.goods import companies, dated, table
from gui_gym.tasks.hard.desktop.jobs import Job, form_task, question_task, strangers
from gui_gym.tasks.hard.desktop.pad import GREY, Pad

PAYMENTS = 15

_INVOICES, _DISCOUNT_DAYS, _BANK_FEE = 180, 10, 15


@dataclass(frozen=True)
class _Invoice:
    """`issued` is counted from today, and `customer` is an index of `companies`."""

    number: int
    customer: int
    issued: int
    amount: int
    is_open: bool
    credit: int = 0


@dataclass(frozen=True)
class _Terms:
    abroad: list[int]
    patient: int  # the customer who has twice as long to earn the discount

    def expected(self, invoice: _Invoice, paid_on: int) -> int:
        is_early = paid_on - invoice.issued <= _DISCOUNT_DAYS * (2 if invoice.customer == self.patient else 1)
        owed = invoice.amount - invoice.credit
        return owed - owed // 50 * is_early - _BANK_FEE * (invoice.customer in self.abroad)


def _invoices(rng: Random) -> list[_Invoice]:
    """Few amounts occur, so most come several times. No two are of one customer and day."""
    issues = sorted(
        rng.sample([(issued, customer) for issued in range(-60, -7) for customer in range(8)], _INVOICES)
    )
    first = rng.randrange(3000, 8000)
    drawn = [
        _Invoice(
            first + n,
            customer,
            issued,
            rng.randrange(400, 900, 50),
            rng.random() < (0.7 if issued > -25 else 0.3),
        )
        for n, (issued, customer) in enumerate(issues)
    ]
    credited = rng.sample([each for each in drawn if each.is_open], 6)
    return [replace(each, credit=rng.choice((50, 100, 150))) if each in credited else each for each in drawn]


def _write_ledger(
    job: Job, rng: Random, t: Locale, invoices: list[_Invoice], terms: _Terms, payers: list[str]
) -> None:
    rows = [
        [
            f"R{each.number}",
            companies(t)[each.customer],
            dated(day(each.issued, t)),
            rng.choice((each.amount, each.amount, str(each.amount))),
            t("Open") if each.is_open else t("Settled"),
        ]
        for each in invoices
    ]
    comments = {
        f"D{row}": t("A credit note takes {amount} off this.", amount=each.credit)
        for row, each in enumerate(invoices, 2)
        if each.credit
    }
    first = rng.randint(5, 14)
    sheet = replace(
        table(t("Invoice|Customer|Date|Amount|State"), rows),
        comments=comments,
        hidden=tuple(map(str, range(first, first + 30))),
        frozen="A2",
    )
    places = t("At home|Abroad").split("|")
    customers = table(
        t("Customer|Account holder|Bank"),
        [[name, payers[n], places[n in terms.abroad]] for n, name in enumerate(companies(t))],
    )
    job.add(t("Ledger"), Workbook.of({t("Invoices"): sheet, t("Customers"): customers}))
    job.document(
        t("Matching payments"),
        t(
            "Each payment settles one open invoice of the customer who holds the account. Work down the "
            "statement. If a payment fits several invoices, it settles the oldest, which is then no longer "
            "open."
        ),
        t(
            "A payment fits if it is exactly the invoice's amount after these three steps. First take off "
            "any credit note, which is in a comment. Then take off 2% if it was paid at most {days} days "
            "after the invoice's date. Last, take off {fee} if the customer's bank is abroad.",
            days=_DISCOUNT_DAYS,
            fee=_BANK_FEE,
        ),
    )
    clerk = colleagues(t)[5].name
    job.mail(
        [
            (
                -70,
                clerk,
                t(
                    "From now on, {customer} has {days} days for the 2%.",
                    customer=companies(t)[terms.patient],
                    days=2 * _DISCOUNT_DAYS,
                ),
            ),
            (-9, clerk, t("I hid some old rows of the ledger to print it. They still count.")),
        ]
    )


def _books(job: Job, rng: Random, t: Locale) -> tuple[list[_Invoice], list[_Invoice]]:
    """Returns the invoices that the statement's lines settle, and those that stay open."""
    invoices, terms, payers = (
        _invoices(rng),
        _Terms(rng.sample(range(8), 3), rng.randrange(8)),
        strangers(rng, t, 8),
    )
    _write_ledger(job, rng, t, invoices, terms, payers)
    still_open, settled, lines = [each for each in invoices if each.is_open], [], []
    wishes = shuffled(rng, ["credited"] * 3 + ["recent"] * 5 + ["any"] * (PAYMENTS - 8))
    for number, (paid_on, wish) in enumerate(
        zip(sorted(rng.choices(range(-7, 0), k=PAYMENTS)), wishes, strict=True), 1
    ):
        pools = {"credited": [each for each in still_open if each.credit], "recent": still_open[-16:]}
        meant = rng.choice(pools.get(wish) or still_open)
        amount = terms.expected(meant, paid_on)
        settled.append(
            next(
                each
                for each in still_open
                if each.customer == meant.customer and terms.expected(each, paid_on) == amount
            )
        )
        still_open.remove(settled[-1])
        lines.append([f"{number:02}    {day(paid_on, t)}    {payers[meant.customer]}", f"{amount:.2f}"])
    pad = Pad(t, (640, 530), scale=1)
    pad.text((30, 28), t("Money received"), 22, anchor="lm")
    pad.line([(30, 52), (610, 52)], GREY)
    pad.rows(30, 76, 610, lines)
    job.pictures(t("Bank"), {"statement": pad})
    return settled, still_open


def statement(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Receivables"))
    rows = [[line, f"R{each.number}"] for line, each in enumerate(_books(job, rng, t)[0], 1)]
    job.form(t("Matches"), t("Line of the statement|Invoice"), rows)


def debts(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Debtors"))
    settled, still_open = _books(job, rng, t)
    asked = rng.sample(sorted({each.customer for each in settled}), 3)
    job.params.update(zip(("one", "other", "third"), (companies(t)[n] for n in asked), strict=True))
    job.params["answer"] = sum(each.amount - each.credit for each in still_open if each.customer in asked)


MATCH_PAYMENTS = form_task(
    "match-payments",
    _(
        "None of the payments on the bank statement in {folder} names its invoice. Match them to the ledger "
        "by the rules there, and enter each line's invoice number in {file}. Do not mark them in the ledger."
    ),
    statement,
    PAYMENTS,
    max_steps=250,
)
STILL_OWED = question_task(
    "still-owed-question",
    _(
        "The ledger in {folder} does not yet show the payments on the bank statement there. Once they are "
        "matched, what do the open invoices of {one}, {other} and {third} come to together, less their "
        "credit notes and before any discount or fee? Do not save any changes."
    ),
    debts,
    max_steps=220,
)
