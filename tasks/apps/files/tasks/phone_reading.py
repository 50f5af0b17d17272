"""Tasks that turn on what a document says."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES, moves
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, on_the_way
from gui_gym.tasks.apps.files.invoices import Invoice, draw_invoices, plant_invoices
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD

_LEASES = (
    ("Lease.pdf", "租房合同.pdf"),
    ("Lease copy.pdf", "租房合同副本.pdf"),
    ("Lease signed.pdf", "租房合同已签.pdf"),
)
_TERMS = (("Monthly rent", "月租金"), ("Deposit", "押金"), ("Cleaning fee", "清洁费"))
# Each lease runs for a year from April, so the second is in force in March 2026.
_YEARS = (2024, 2025, 2026)


def a_scan(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    scans = sorted(
        (file for file in FILES.of(state).files() if file.name.startswith("Scan_")),
        key=lambda file: file.name,
    )
    file = rng.choice(scans)
    title = (file.text or "").partition("\n")[0]
    return {
        **{"ids": [file.id], "name": file.name, "others": [each.name for each in scans[: scans.index(file)]]},
        **{"what": title.lower(), "new": f"{title}.pdf", "paths": [f"{DOCUMENTS}/{title}.pdf"]},
    }


def name_the_scan(screen: PhoneScreen, t: Locale, others: list[str], name: str, new: str) -> Moves:
    yield from moves.open_path(screen, t, DOCUMENTS)
    yield from moves.read_each(screen, [*others, name])
    yield from moves.rename(screen, t, new)
    yield actions.done()


NAME_SCAN = TaskSpec(
    "android/files/name-scan",
    _('One of the scans in the Documents folder is my {what}. Rename that file to "{new}".'),
    params=a_scan,
    checkpoints=[Checkpoint(are_moved)],
    allowed_side_effects=[on_the_way],
    oracle=name_the_scan,
    max_steps=36,
    tags=["medium"],
    split="train",
)


def three_leases(rng: Random, t: Locale) -> dict[str, Any]:
    ranges = (range(1200, 2000, 10), range(2100, 4000, 50), range(80, 400, 5))
    columns, term = [rng.sample(amounts, len(_YEARS)) for amounts in ranges], rng.randrange(len(_TERMS))
    names = [t(*name) for name in rng.sample(_LEASES, len(_LEASES))]
    return {"names": names, "columns": columns, "term": t(*_TERMS[term]).lower(), "amount": columns[term][1]}


def plant_leases(state: World, rng: Random, t: Locale, names: list[str], columns: list[list[int]]) -> None:
    for name, year, *amounts in zip(names, _YEARS, *columns, strict=True):
        lines = [
            t("Residential lease"),
            f"{t('Starts')}\t{t.date(datetime.date(year, 4, 1), year=True)}",
            f"{t('Ends')}\t{t.date(datetime.date(year + 1, 3, 31), year=True)}",
            *(f"{t(*term)}\t{t.money(100 * amount)}" for term, amount in zip(_TERMS, amounts, strict=True)),
        ]
        at, path = (
            state.now - datetime.timedelta(days=rng.randint(5, 60)),
            f"{DOCUMENTS}/{t(*FOLDERS[1])}/{name}",
        )
        FILES.of(state).save(path, at, "\n".join(lines), size=rng.randrange(200_000, 800_000))


def term_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["amount"])


def read_leases(screen: PhoneScreen, t: Locale, names: list[str], amount: int) -> Moves:
    yield from moves.search(screen, t, t("lease"))
    listed = sorted(names, key=str.casefold)
    yield from moves.read_each(screen, listed[: listed.index(names[1]) + 1])
    yield actions.done(t.money(100 * amount))


LEASE = TaskSpec(
    "android/files/current-lease",
    question(
        _("My files hold several leases. How much is the {term} in the one that is in force today?"),
        _("the amount"),
    ),
    params=three_leases,
    setup=plant_leases,
    checkpoints=[Checkpoint(term_is_told)],
    allowed_side_effects=[discarded],
    oracle=read_leases,
    max_steps=26,
    tags=["medium", "question"],
    split="test",
)


def some_invoices(rng: Random, t: Locale) -> dict[str, Any]:
    invoices = draw_invoices(rng, t, rng.choice((2, 3)))
    return {"invoices": invoices, "owed": sum(each.cents for each in invoices if not each.is_paid)}


def sum_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["owed"] / 100)


def add_up(screen: PhoneScreen, t: Locale, invoices: list[Invoice], owed: int) -> Moves:
    yield from moves.open_path(screen, t, DOWNLOAD)
    yield from moves.read_each(screen, [invoice.name for invoice in invoices])
    yield actions.done(t.money(owed))


OWED = TaskSpec(
    "android/files/unpaid-total",
    question(_("How much do the unpaid invoices in my Download folder come to in total?"), _("the amount")),
    params=some_invoices,
    setup=plant_invoices,
    checkpoints=[Checkpoint(sum_is_told)],
    allowed_side_effects=[discarded],
    oracle=add_up,
    max_steps=32,
    tags=["hard", "question"],
    split="train",
)

TASKS = [NAME_SCAN, LEASE, OWED]
