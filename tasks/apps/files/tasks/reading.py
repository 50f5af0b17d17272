"""Tasks that turn on what a document says."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way, step, task
from gui_gym.tasks.apps.files import FILES, skills
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, partly_moved
from gui_gym.tasks.apps.files.invoices import draw_invoices, plant_invoices
from gui_gym.tasks.apps.files.state import DOCUMENTS

_LEASES = (_("Lease.pdf"), _("Lease copy.pdf"), _("Lease signed.pdf"))
_TERMS = (_("Monthly rent"), _("Deposit"), _("Cleaning fee"))


def _open_each(world: World, names: list[str]) -> Iterator[Step]:
    return (look(f"files:/file/{skills.FILE.read(name, world, {}).id}") for name in names)


def a_scan(state: World, rng: Random, t: Locale) -> Params:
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


NAME_SCAN = task(
    "android/files/name-scan",
    _('One of the scans in the Documents folder is my {what}. Rename that file to "{new}".'),
    params=a_scan,
    steps=[
        look("files:/folder/documents"),
        on_the_way(lambda world, others, name: _open_each(world, [*others, name])),
        step(skills.RENAME(file="{ids}", name="{new}"), check=are_moved),
    ],
    allowed_side_effects=[partly_moved],
    max_steps=36,
    tags=["medium"],
    split="train",
)


def three_leases(rng: Random, t: Locale) -> Params:
    ranges = (range(1200, 2000, 10), range(2100, 4000, 50), range(80, 400, 5))
    columns, term = [rng.sample(amounts, len(_LEASES)) for amounts in ranges], rng.randrange(len(_TERMS))
    names = [t(name) for name in rng.sample(_LEASES, len(_LEASES))]
    return {"names": names, "columns": columns, "term": t(_TERMS[term]).lower(), "amount": columns[term][1]}


def plant_leases(state: World, rng: Random, t: Locale, names: list[str], columns: list[list[int]]) -> None:
    """Each runs for a year. The last starts next month, so the second is in force."""
    renewal = (t.start.date().replace(day=1) + datetime.timedelta(31)).replace(day=1)
    for name, year, *amounts in zip(names, range(renewal.year - 2, renewal.year + 1), *columns, strict=True):
        starts, ends = renewal.replace(year=year), renewal.replace(year=year + 1) - datetime.timedelta(1)
        lines = [
            t("Residential lease"),
            f"{t('Starts')}\t{t.date(starts, year=True)}",
            f"{t('Ends')}\t{t.date(ends, year=True)}",
            *(f"{t(term)}\t{t.money(100 * amount)}" for term, amount in zip(_TERMS, amounts, strict=True)),
        ]
        at, path = (
            state.now - datetime.timedelta(days=rng.randint(5, 60)),
            f"{DOCUMENTS}/{t(FOLDERS[1])}/{name}",
        )
        FILES.of(state).save(path, at, "\n".join(lines), size=rng.randrange(200_000, 800_000))


def read_up_to_the_current_one(world: World, names: list[str]) -> Iterator[Step]:
    listed = sorted(names, key=str.casefold)
    return _open_each(world, listed[: listed.index(names[1]) + 1])


LEASE = task(
    "android/files/current-lease",
    _("My files hold several leases. How much is the {term} in the one that is in force today?"),
    params=three_leases,
    setup=plant_leases,
    steps=[
        look("files:/search", search=_("lease")),
        on_the_way(read_up_to_the_current_one),
        answer("{amount}", _("the amount"), says=lambda t, amount: t.money(100 * amount)),
    ],
    allowed_side_effects=[discarded],
    max_steps=26,
    tags=["medium", "question"],
    split="test",
)


def some_invoices(rng: Random, t: Locale) -> Params:
    invoices = draw_invoices(rng, t, rng.choice((2, 3)))
    return {"invoices": invoices, "owed": sum(each.cents for each in invoices if not each.is_paid)}


OWED = task(
    "android/files/unpaid-total",
    _("How much do the unpaid invoices in my Download folder come to in total?"),
    params=some_invoices,
    setup=plant_invoices,
    steps=[
        look("files:/folder/download"),
        on_the_way(lambda world, invoices: _open_each(world, [each.name for each in invoices])),
        answer(lambda owed: owed / 100, _("the amount"), says=lambda t, owed: t.money(owed)),
    ],
    allowed_side_effects=[discarded],
    max_steps=32,
    tags=["hard", "question"],
    split="train",
)
