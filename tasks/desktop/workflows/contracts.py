"""Read contracts into a register, and move the one that ends first."""

from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, WRITER, day, documents
from gui_gym.tasks.desktop.checks import filed, new_rows, row_is_added
from gui_gym.tasks.desktop.goods import companies, dated, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    return {
        "source": f"{documents(t)}/{t('Contracts')}",
        "folder": f"{documents(t)}/{t('To review')}",
    }


def contracts(home: Home, rng: Random, t: Locale) -> None:
    """Two of the five are in the register."""
    drawn = zip(
        rng.sample(companies(t), 5),
        rng.sample(range(20, 600), 5),
        rng.sample(range(1200, 9900, 50), 5),
        strict=True,
    )
    registered = []
    for index, (company, offset, fee) in enumerate(drawn):
        signed, ends = (t.date(each, year=True) for each in (day(-rng.randint(30, 400), t), day(offset, t)))
        setup_fee = t(rng.randrange(100, 900, 50), rng.randrange(100, 900, 50))  # Chinese has its own draw
        terms = [
            t("Signed with {company} on {day}.", company=company, day=signed),
            t("The setup fee is {setup}, and the yearly fee is {fee}.", setup=setup_fee, fee=fee),
            t("It ends on {day}.", day=ends),
        ]
        path = f"{_places(t)['source']}/{company}.docx"
        home.write(path, Document.of(Paragraph(t("Maintenance contract"), "title"), *terms))
        if index < 2:
            registered.append([company, dated(day(offset, t)), fee])
        else:
            home.facts[path] = [company, day(offset, t), fee]
    sheet = table(t("Company|Ends|Yearly fee"), registered)
    home.write(f"{documents(t)}/{t('Register')}.xlsx", Workbook.of({t("Contracts"): sheet}))
    home.write(_places(t)["folder"], None)


def a_criterion(state: Home, rng: Random, t: Locale) -> Params:
    read = sorted(state.facts)
    choose, index, which = rng.choice(
        [
            (min, 1, t("that ends first")),
            (max, 1, t("that ends last")),
            (max, 2, t("with the highest yearly fee")),
            (min, 2, t("with the lowest yearly fee")),
        ]
    )
    chosen = choose(read, key=lambda path: state.facts[path][index])
    return {
        **the_workbook(state),
        **_places(t),
        "read": read,
        "rows": [state.facts[path] for path in read],
        "which": which,
        "paths": [chosen],
    }


def solve(
    screen: DesktopScreen, read: list[str], path: str, rows: list[list[object]], paths: list[str], folder: str
) -> Moves:
    yield from moves.open_file(screen, path)
    yield from moves.read_each(screen, read)
    yield actions.open("calc")
    yield from moves.append_rows(4, rows)
    yield moves.save()
    yield from moves.carry(screen, paths, folder)
    yield actions.done()


TASKS = [
    workflow(
        "contracts",
        _(
            "Three contracts in {source} are missing from {path}. Add a row for each, and save it. Of those "
            "three, move the one {which} to {folder}."
        ),
        files=[contracts],
        needs=[FILES, WRITER, CALC],
        params=a_criterion,
        checkpoints=[*map(row_is_added, range(3)), filed(0)],
        allowed_side_effects=[new_rows],
        oracle=solve,
    )
]
