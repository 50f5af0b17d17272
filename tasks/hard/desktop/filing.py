"""File or rename a tray of scanned letters, whose dates are written as each sender's country writes them."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Cell, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import day, shuffled
from gui_gym.tasks.desktop.checks import is_moved
from gui_gym.tasks.desktop.goods import companies, products, table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Job, Params, job_task, numbered_pictures, words
from gui_gym.tasks.hard.desktop.pad import GREY, RED, Pad

SCANS = 16

_KINDS = {"invoice": _("Invoice"), "credit": _("Credit note"), "quote": _("Quote")}
_TRAYS = _("Credits|Quotes|Expired|Paid|Overdue|Approval|To pay")


@dataclass(frozen=True)
class _Letter:
    """Days are counted from today. The supplier is an index of `companies`."""

    kind: str
    supplier: int
    number: int
    issued: int
    due: int
    total: int
    is_stamped: bool


def _letters(rng: Random) -> list[_Letter]:
    kinds = shuffled(rng, ["invoice"] * 11 + ["credit"] * 2 + ["quote"] * 3)
    return [
        _Letter(
            kind,
            rng.randrange(8),
            number,
            -rng.randint(45, 150),
            rng.choice((-1, 1, 1)) * rng.randint(3, 40),
            rng.randrange(600, 1500, 10),
            kind == "invoice" and rng.random() < 0.15,
        )
        for kind, number in zip(kinds, rng.sample(range(7100, 7400), SCANS), strict=True)
    ]


def _scan(rng: Random, t: Locale, letter: _Letter, is_month_first: bool) -> Pad:
    def written(offset: int) -> str:
        date: datetime.date = day(offset, t)
        return f"{date:%m/%d/%Y}" if is_month_first else f"{date:%d/%m/%Y}"

    pad, part = Pad(t, (620, 500), scale=1), rng.randrange(100, 500, 10)
    pad.text((36, 40), companies(t)[letter.supplier], 26, anchor="lm")
    pad.text((584, 40), f"{t(_KINDS[letter.kind])} {letter.number}", 20, anchor="rm")
    pad.line([(36, 66), (584, 66)], GREY)
    facts = [
        [t("Your order"), rng.randrange(7100, 7400)],
        [t("Enquiry received"), written(letter.issued - rng.randint(3, 30))],
        [t("Date of issue"), written(letter.issued)],
        [t("Valid until") if letter.kind == "quote" else t("Due"), written(letter.due)],
    ]
    goods = zip(rng.sample(products(t), 2), (part, letter.total - part), strict=True)
    pad.rows(36, 100, 584, [*shuffled(rng, facts), [""], *goods, [t("TOTAL"), letter.total]], 19)
    if letter.is_stamped:
        pad.box((left := rng.randint(60, 400), 400), (140, 56), outline=RED)
        pad.text((left + 70, 428), t("PAID"), 30, RED)
    return pad


def _tray(job: Job, rng: Random, t: Locale, letters: list[_Letter]) -> tuple[list[str], list[str]]:
    """Writes the scans and the list of suppliers. Returns the scans' paths and the suppliers' codes."""
    month_first, codes = shuffled(rng, [True, False] * 4), [f"V{n}" for n in rng.sample(range(10, 99), 9)]
    scans = [_scan(rng, t, each, month_first[each.supplier]) for each in letters]
    orders = words(t, _("day/month/year|month/day/year"))
    rows = [
        [name, code, orders[is_first]]
        for name, code, is_first in zip(companies(t), codes, month_first, strict=False)
    ]
    renumbered = rng.choice(letters).supplier
    codes[renumbered] = codes.pop()
    comments = {f"B{renumbered + 2}": t("Out of date. The code is now {code}.", code=codes[renumbered])}
    sheet = replace(table(t("Supplier|Code|Writes dates as"), rows), comments=comments)
    job.add(t("Suppliers"), Workbook.of({t("Suppliers"): sheet}))
    return job.pictures(t("Inbox"), numbered_pictures(rng, "scan", scans)), codes


def _payments(job: Job, rng: Random, t: Locale, letters: list[_Letter]) -> list[_Letter]:
    """Writes the bank's list, and returns the invoices that are paid."""
    invoices = shuffled(rng, [each for each in letters if each.kind == "invoice" and not each.is_stamped])
    paid, bounced, mistaken = invoices[:2], invoices[2:4], invoices[4:6]
    others = rng.sample(sorted({*range(7100, 7400)} - {each.number for each in letters}), 60)
    entries = [
        (rng.randrange(8), number, rng.randrange(600, 1500, 10), rng.random() < 0.1) for number in others
    ]
    entries += [(each.supplier, each.number, each.total, each in bounced) for each in (*paid, *bounced)]
    entries += [(each.supplier ^ 1, each.number, rng.randrange(600, 1500, 10), False) for each in mistaken]
    rows = [
        [
            Cell(value, style={"strike": True} if is_struck else {})
            for value in (companies(t)[supplier], number, total)
        ]
        for supplier, number, total, is_struck in sorted(entries, key=lambda entry: entry[1])
    ]
    job.add(t("Payments"), Workbook.of({t("Payments"): table(t("Supplier|Invoice|Amount"), rows)}))
    return [*paid, *(each for each in letters if each.is_stamped)]


def _when_paid(t: Locale) -> str:
    return t(
        "An invoice is paid if it is stamped so, or if the list of payments has its supplier and number. A "
        "payment that is struck out there came back, and does not count."
    )


def post(home: Home, rng: Random, t: Locale) -> None:
    job, letters, trays = Job(home, t, t("Post")), _letters(rng), words(t, _TRAYS)
    paths, paid = _tray(job, rng, t, letters)[0], _payments(job, rng, t, letters)
    credits, quotes, expired, settled, overdue, approval, to_pay = trays
    limit, trusted = (
        rng.randrange(905, 1100, 10),
        rng.choice([each for each in letters if each.kind == "invoice"]).supplier,
    )
    job.document(
        t("Filing rules"),
        t(
            "Credit notes go to {credits}. A quote goes to {quotes} while it is valid, and to {expired} "
            "after that.",
            credits=credits,
            quotes=quotes,
            expired=expired,
        ),
        t(
            "Paid invoices go to {settled}. An unpaid one goes to {overdue} if it was due before today. "
            "Otherwise it goes to {approval} if its total is over {limit}, and else to {to_pay}.",
            settled=settled,
            overdue=overdue,
            approval=approval,
            to_pay=to_pay,
            limit=limit + 200,
        ),
        _when_paid(t),
    )
    head = colleagues(t)[2].name
    job.mail(
        [
            (-30, head, t("The limit for approval is lowered by 300.")),
            (-21, head, t("Invoices from {supplier} never need approval.", supplier=companies(t)[trusted])),
            (-12, head, t("I get too many to approve. Raise the present limit by 100.")),
        ]
    )

    def tray_for(letter: _Letter) -> str:
        if letter.kind != "invoice":
            return credits if letter.kind == "credit" else expired if letter.due < 0 else quotes
        if letter in paid or letter.due < 0:
            return settled if letter in paid else overdue
        return approval if letter.total > limit and letter.supplier != trusted else to_pay

    for tray in trays:
        home.write(f"{job.folder}/{tray}", None)
    job.params["moves"] = [
        [path, f"{job.folder}/{tray_for(each)}/{moves.name_of(path)}"]
        for path, each in zip(paths, letters, strict=True)
    ]


def archive(home: Home, rng: Random, t: Locale) -> None:
    job, letters = Job(home, t, t("Archive")), _letters(rng)
    (paths, codes), paid = _tray(job, rng, t, letters), _payments(job, rng, t, letters)
    job.document(
        t("Naming rules"),
        t(
            "A scan's name has the date of issue as year, month and day, the supplier's present code, and a "
            "letter with the document's own number, as in 20240131-V07-N1234.png."
        ),
        t("The letter is N for an invoice, C for a credit note and Q for a quote."),
        _when_paid(t),
    )
    head = colleagues(t)[2].name
    job.mail(
        [
            (-25, head, t("From now on, a paid invoice gets the letter P, and a quote the letter A.")),
            (
                -10,
                head,
                t(
                    "Quotes keep their old letter after all, unless they have expired by the day you name "
                    "them."
                ),
            ),
        ]
    )

    def name_for(letter: _Letter) -> str:
        kinds = {
            "invoice": "P" if letter in paid else "N",
            "credit": "C",
            "quote": "A" if letter.due < 0 else "Q",
        }
        return (
            f"{day(letter.issued, t):%Y%m%d}-{codes[letter.supplier]}-{kinds[letter.kind]}{letter.number}.png"
        )

    job.params["moves"] = [
        [path, f"{moves.folder_of(path)}/{name_for(each)}"] for path, each in zip(paths, letters, strict=True)
    ]


def scan_is_in_place(e: Evidence, index: int) -> bool:
    return is_moved(e, *e.params["moves"][index])


def misplaced(e: Evidence) -> Iterator[str]:
    """A scan under a wrong name or folder earns nothing, and does no harm while there is just one of it."""
    inside = e.state.under(e.params["folder"])
    for old, _new in e.params["moves"]:
        found = [name for name, file in inside.items() if file == e.start.files[old]]
        if len(found) == 1 and old not in e.state.files and not {*found[0]} & {*"[]{}"}:
            yield from (f"files[{old}]", f"files[{e.params['folder']}/{found[0]}]")


def file_scans(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, **params: list[list[str]]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder)
    yield actions.open("files")
    trays: dict[str, list[str]] = {}
    for old, new in params["moves"]:
        trays.setdefault(moves.folder_of(new), []).append(old)
    for tray, paths in trays.items():
        yield from moves.list_folder(moves.folder_of(paths[0]))
        yield from moves.select_files(screen, paths)
        yield actions.key("ctrl+x")
        yield from moves.list_folder(tray)
        yield actions.key("ctrl+v")
    yield actions.done()


def rename_scans(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, **params: list[list[str]]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder)
    yield actions.open("files")
    yield from moves.list_folder(moves.folder_of(params["moves"][0][0]))
    # GTK reports old names for rows that have moved. A new name sorts first, so the rows below it stay put.
    rows = [(moves.listed(screen, moves.name_of(old)), new) for old, new in sorted(params["moves"])]
    for row, new in rows:
        yield actions.click(*row)
        yield from moves.rename_selected(moves.name_of(new))
    yield actions.done()


_EACH_SCAN: Params = {
    "checkpoints": verdicts.each("scan", SCANS, scan_is_in_place),
    "allowed_side_effects": [misplaced],
    "max_steps": 300,
}

FILE_SCANS = job_task(
    "file-scans",
    _(
        "Move each scan from the inbox in {folder} to the folder there where it belongs today, by the filing "
        "rules and their later changes."
    ),
    post,
    oracle=file_scans,
    **_EACH_SCAN,
)
NAME_SCANS = job_task(
    "name-scans",
    _(
        "Rename each scan in the inbox in {folder} by the naming rules there and their later changes. The "
        "scans stay in the inbox."
    ),
    archive,
    oracle=rename_scans,
    **_EACH_SCAN,
)
