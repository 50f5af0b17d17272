"""Read receipts in the image viewer, enter them in a claim, and file them."""

from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, IMAGES, day, documents, pictures
from gui_gym.tasks.desktop.checks import filed, new_rows, row_is_added
from gui_gym.tasks.desktop.goods import dated, table, the_workbook
from gui_gym.tasks.desktop.receipts import receipts, receipts_folder
from gui_gym.tasks.desktop.workflows import Params, workflow


def claim(home: Home, rng: Random, t: Locale) -> None:
    rows = [
        [dated(day(-40 + n, t)), shop, rng.randint(500, 9000) / 100]
        for n, shop in enumerate([t("Airport Bus"), t("Book Nook")])
    ]
    sheet = table(t("Date|Shop|Total"), rows)
    home.write(f"{documents(t)}/{t('Expenses')}.xlsx", Workbook.of({t("Claim"): sheet}))
    home.write(f"{pictures(t)}/{t('Claimed')}", None)


def a_private_receipt(state: Home, rng: Random, t: Locale) -> Params:
    everything = sorted(state.facts)
    private = rng.choice(everything)
    paths = [path for path in everything if path != private]
    return {
        **the_workbook(state),
        **{
            "source": receipts_folder(t),
            "folder": f"{pictures(t)}/{t('Claimed')}",
            "first": everything[0],
        },
        **{"private": state.facts[private].shop, "paths": paths},
        "rows": [[each.day, each.shop, each.cents / 100] for each in map(state.facts.__getitem__, paths)],
    }


def solve(
    screen: DesktopScreen, first: str, path: str, rows: list[list[object]], paths: list[str], folder: str
) -> Moves:
    yield from moves.open_file(screen, first)
    for _each in paths:
        yield actions.key("space")
    yield from moves.open_file(screen, path)
    yield from moves.append_rows(4, rows)
    yield moves.save()
    yield from moves.carry(screen, paths, folder)
    yield actions.done()


TASKS = [
    workflow(
        "expenses",
        _(
            "The receipts in {source} are for work, except the one from {private}. Add a row for each work "
            "receipt to {path}, and save it. Then move those receipts to {folder}."
        ),
        files=[receipts, claim],
        needs=[FILES, IMAGES, CALC],
        params=a_private_receipt,
        checkpoints=[*map(row_is_added, range(3)), *map(filed, range(3))],
        allowed_side_effects=[new_rows],
        oracle=solve,
    )
]
