"""Take a quarter's figures from a sheet into slides, and share a copy."""

from collections.abc import Callable
from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Slide, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, IMPRESS, documents, shuffled
from gui_gym.tasks.desktop.checks import blank_is_filled, is_ordinary
from gui_gym.tasks.desktop.goods import first_sheet, regions, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow


def _deck(t: Locale) -> str:
    return f"{documents(t)}/{t('Review')}.pptx"


def _blanks(t: Locale) -> list[str]:
    return [t("[BEST]"), t("[BEST SALES]"), t("[WEAKEST]"), t("[TOTAL]")]


def quarters(home: Home, rng: Random, t: Locale) -> None:
    figures = rng.sample(range(110, 990, 10), 16)
    rows = [[region, *figures[index::4]] for index, region in enumerate(shuffled(rng, regions(t)))]
    sheet = table(t("Region") + "|Q1|Q2|Q3|Q4", rows)
    home.write(f"{documents(t)}/{t('Sales by region')}.xlsx", Workbook.of({"2025": sheet}))
    labels = [t("Best region: "), t("Its sales: "), t("Weakest region: "), t("All regions: ")]
    lines = [label + blank for label, blank in zip(labels, _blanks(t), strict=True)]
    slides = [
        Slide.of(t("Quarterly review"), t("Sales team")),
        Slide.of(t("Regions"), *lines[:3]),
    ]
    home.write(_deck(t), Deck.of(*slides, Slide.of(t("Overall"), lines[3])))
    home.write(t("Shared"), None)


def a_quarter(state: Home, rng: Random, t: Locale) -> Params:
    number = rng.randint(1, 4)
    sales = {row[0]: row[number] for row in first_sheet(state).records.values()}
    best, weakest = max(sales, key=sales.__getitem__), min(sales, key=sales.__getitem__)
    values = (best, sales[best], weakest, sum(sales.values()))
    return {
        **the_workbook(state),
        "deck": _deck(t),
        "quarter": f"Q{number}",
        "folder": t("Shared"),
        "blanks": dict(zip(_blanks(t), values, strict=True)),
    }


def _filled(label: str, *places: tuple[str, str]) -> Callable[[Evidence], bool]:
    def check(e: Evidence) -> bool:
        before, now = (home.deck(e.params["deck"]).slides for home in (e.start, e.state))
        return all(
            slide in now
            and blank_is_filled(before[slide].lines[line], now[slide].lines.get(line, ""), e.params["blanks"])
            for slide, line in places
        )

    check.__name__ = label
    return check


_FIGURES = [
    _filled("best_region_is_named", ("2", "1")),
    _filled("best_sales_are_given", ("2", "2")),
    _filled("weakest_region_is_named", ("2", "3")),
    _filled("total_is_given", ("3", "1")),
]


def copy_is_shared(e: Evidence) -> bool:
    path = f"{e.params['folder']}/{moves.name_of(e.params['deck'])}"
    shared, deck = e.state.deck(path), e.state.deck(e.params["deck"])
    return is_ordinary(e, path) and shared.since(deck) == deck


def solve(screen: DesktopScreen, path: str, deck: str, blanks: Params, folder: str) -> Moves:
    yield from moves.open_file(screen, path)
    yield from moves.open_file(screen, deck)
    yield from moves.fill_blanks(blanks)
    yield moves.save()
    yield from moves.carry(screen, [deck], folder, keep=True)
    yield actions.done()


TASKS = [
    workflow(
        "review-deck",
        _(
            "Fill in the blanks of {deck} with the {quarter} figures from {path}, and save it. "
            "Then put a copy "
            "of the finished presentation in the folder {folder}."
        ),
        files=[quarters],
        needs=[FILES, CALC, IMPRESS],
        params=a_quarter,
        checkpoints=[*_FIGURES, Checkpoint(copy_is_shared, requires=_FIGURES)],
        oracle=solve,
    )
]
