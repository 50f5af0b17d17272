"""Seeded documents, downloads and music. In a text, a tab parts a label from its value."""

import datetime
from itertools import product
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import me
from gui_gym.tasks.apps.bulk import with_names
from gui_gym.tasks.apps.files.state import File, Store

FOLDERS = (_("Work"), _("Home"), _("Finance"), _("Recipes"))
# The first line of each scan, whose name says nothing.
SCANS = (_("Vaccination record"), _("Parking permit"), _("Gym contract"), _("Eye test"))

# By folder (an index of FOLDERS, or a standard one), the text of each file.
_TEXTS: dict[int | str, dict[str, str]] = {
    0: {
        _("Q1 report.pdf"): _(
            "First quarter report\nNew customers\t{n}\nSupport tickets closed\t{m}\n\n"
            "The launch is on schedule."
        ),
        _("Q1 report draft.pdf"): _(
            "First quarter report (draft)\nNew customers\t{n}\n\nFigures for March are still missing."
        ),
        _("Team budget.csv"): _("item,amount\nTravel,{n}0\nTraining,{m}0\nEquipment,4200"),
        _("Meeting notes.txt"): _(
            "Weekly sync\n- Ship the beta to {n} testers\n- Move the retro to Friday\n- Book a bigger room"
        ),
        _("Onboarding guide.docx"): _(
            "Welcome to the team\nYour desk is number {n}. Collect your badge at reception on the first day."
        ),
    },
    1: {
        _("Home insurance.pdf"): _(
            "Home insurance policy\nPolicy number\tH-{n}{m}\n\nCovers fire, theft and water damage."
        ),
        _("Car insurance.pdf"): _(
            "Car insurance policy\nPolicy number\tC-{n}{m}\n\nIncludes roadside assistance."
        ),
        _("Fridge warranty.pdf"): _(
            "Warranty card\nSerial number\tF{n}-{m}\n\nParts and labour are covered for three years."
        ),
    },
    2: {_("Tax return 2024.pdf"): _("Tax return 2024\nReference\t{n}-{m}\nStatus\tAccepted")},
    3: {
        _("Banana bread.txt"): _("Mash three bananas. Add two eggs and {n} g of flour.\nBake for an hour."),
        _("Lentil curry.txt"): _("Fry an onion with ginger. Add {n} g of lentils and simmer."),
    },
    "documents": {_("To do.txt"): _("Renew the passport\nCall the dentist\nSell the old bike for {n}")},
    "download": {
        _("Washer manual.pdf"): _(
            "Washing machine, model W{n}\n"
            "Clean the filter once a month. Error E4 means that the door is open."
        ),
        _("Lunch menu.pdf"): _(
            "Lunch menu\nSoup of the day\t6.50\nMushroom risotto\t13.00\nGrilled trout\t16.50"
        ),
        _("Bus timetable.pdf"): _(
            "Route {n}\nFirst bus\t06:10\nLast bus\t23:40\n\nEvery 12 minutes on weekdays."
        ),
    },
}
_TRASHED = (
    (_("Old CV.docx"), _("Curriculum vitae")),
    (_("Cover letter.docx"), _("Application for the analyst's post")),
    (_("Guest list.txt"), _("{mother}, {brother}, {friend}, {other_friend}")),
    (_("Guest list old.txt"), _("{mother}, {brother}")),
)
_BINARIES = {
    "download": (
        _("Offline maps.zip"),
        _("Font pack.zip"),
        _("Course slides.zip"),
        _("Podcast episode 41.mp3"),
    ),
    "music": (
        _("Harbour Lights.mp3"),
        _("Harbour Lights (live).mp3"),
        _("Paper Kites at Noon.mp3"),
        _("Slow Train North.mp3"),
    ),
    "recordings": (_("Voice 001.m4a"), _("Voice 002.m4a")),
}


def statement_name(t: Locale, year: int, month: int) -> str:
    return t("Statement {year}-{month:02}.pdf", year=year, month=month)


def scan_name(number: int) -> str:
    return f"Scan_{number:04}.pdf"


def scan_text(rng: Random, t: Locale, title: str) -> str:
    return f"{title}\n{t('Name')}\t{me(t).name}\n{t('No.')}\t{rng.randrange(10**6):06}"


def _statement_months(t: Locale, now: datetime.datetime) -> list[tuple[int, int]]:
    """A hard world has a statement for each month up to the last, from the start of the year before."""
    first, end = ((2025, 1), (now.year, now.month)) if t.is_hard else ((2025, 8), (2026, 3))
    return [each for each in product(range(first[0], end[0] + 1), range(1, 13)) if first <= each < end]


def add_documents(store: Store, rng: Random, t: Locale, now: datetime.datetime) -> None:
    ages = iter(rng.sample(range(20, 2000), 50))

    def earlier() -> datetime.datetime:
        return (now - datetime.timedelta(hours=next(ages))).replace(hour=rng.randint(8, 21))

    download, documents = store.records["download"], store.records["documents"]
    folders = [store.add(documents, t(name), documents.modified_at, is_folder=True) for name in FOLDERS]
    for where, texts in _TEXTS.items():
        folder = folders[where] if isinstance(where, int) else store.records[where]
        for name, text in texts.items():
            filled = t(text, n=rng.randint(120, 480), m=rng.randint(500, 990))
            add_paper(store, rng, folder, t(name), earlier(), filled)
    for name, text in _TRASHED:
        folder = rng.choice((download, documents))
        add_paper(store, rng, folder, t(name), earlier(), with_names(t, text)).trashed = True
    binaries = [(key, name) for key, names in _BINARIES.items() for name in names]
    for (key, name), megabytes in zip(binaries, rng.sample(range(3, 60), len(binaries)), strict=True):
        size = megabytes * 10**6 + rng.randrange(800_000)
        store.add(store.records[key], t(name), earlier(), size=size)
    for number, title in enumerate(rng.sample(SCANS, len(SCANS)), 1):
        text = scan_text(rng, t, t(title))
        add_paper(store, rng, documents, scan_name(number), earlier(), text)
    for year, month in _statement_months(t, now):
        balance = t.money(rng.randrange(90_000, 900_000))
        text = t("Bank statement\nClosing balance\t{balance}", balance=balance)
        sent = datetime.datetime(year, month, 28, 19, rng.randrange(60))
        folder = folders[2] if (year, month) < (2025, 10) else download
        add_paper(store, rng, folder, statement_name(t, year, month), sent, text)


def add_paper(store: Store, rng: Random, folder: File, name: str, at: datetime.datetime, text: str) -> File:
    size = rng.randrange(40_000, 900_000)
    return store.add(folder, name, at, text, size=size if name.endswith((".pdf", ".docx")) else 0)
