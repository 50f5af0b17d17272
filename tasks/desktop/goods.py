"""The workbooks of a small firm that sells office goods. All of it is fictional."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Cell, Sheet, Value, Workbook
from gui_gym.tasks.desktop.authoring import documents, names, shuffled

_PRODUCTS = (
    *(_("Desk lamp"), _("Desk lamp XL"), _("Stapler"), _("Notebook")),
    *(_("Whiteboard"), _("Monitor arm"), _("Keyboard"), _("Cable set")),
    *(_("Footrest"), _("Paper tray"), _("Headset"), _("Label maker")),
)
_COMPANIES = (
    *(_("Alder Works"), _("Alder Media"), _("Bluefin Labs")),
    *(_("Copperline"), _("Dune Studio"), _("Evergreen Foods")),
    *(_("Foxglove Press"), _("Granite Health")),
)
_FINISHES = _(
    "black|white|grey|light grey|silver|red|dark red|blue|navy|green|oak|walnut|beige|yellow|orange"
)


def products(t: Locale) -> list[str]:
    return [t(product) for product in _PRODUCTS]


def articles(t: Locale) -> list[str]:
    """Each product in each finish: 180 names."""
    return [f"{product}, {finish}" for product in products(t) for finish in t(_FINISHES).split("|")]


def companies(t: Locale) -> list[str]:
    return [t(company) for company in _COMPANIES]


def regions(t: Locale) -> list[str]:
    return t("North South East West").split()


def table(header: str, rows: Sequence[Sequence[Any]]) -> Sheet:
    """`header` has the column names, with bars between them."""
    top = [Cell(name, style={"bold": True, "fill": "DDE5F0"}) for name in header.split("|")]
    return Sheet.of([top, *rows])


def dated(day: Value) -> Cell:
    return Cell(day, number_format="yyyy-mm-dd")


def the_workbook(state: Home) -> dict[str, Any]:
    """The parameters `path` and `sheet` of a home's first workbook. Any other is its backup."""
    path = next(path for path in state.files if path.endswith(".xlsx"))
    return {"path": path, "sheet": state.workbook(path).order[0]}


def first_sheet(state: Home) -> Sheet:
    where = the_workbook(state)
    return state.workbook(where["path"])[where["sheet"]]


def some_numbers_are_text(home: Home, rng: Random, t: Locale, path: str, sheet: str) -> None:
    """A set-up. In a hard world, a fifth of the numbers came in as text, which sorts and sums pass over."""
    if t.is_hard:
        book = home.workbook(path)
        numbers = [at for at, cell in book[sheet].cells.items() if isinstance(cell.value, int | float)]
        texts = {at: Cell(str(book[sheet][at].value)) for at in rng.sample(numbers, len(numbers) // 5)}
        change_cells(home, path, sheet, texts)


def change_cells(home: Home, path: str, sheet: str, cells: dict[str, Cell]) -> None:
    book = home.workbook(path)
    changed = replace(book[sheet], cells={**book[sheet].cells, **cells})
    home.write(path, replace(book, sheets={**book.sheets, sheet: changed}))


def order_rows(rng: Random, t: Locale) -> list[list[Any]]:
    count, goods = rng.randint(*(170, 190) if t.is_hard else (13, 18)), products(t)[:6]
    prices = dict(zip(goods, rng.sample(range(8, 180), len(goods)), strict=True))
    columns = (
        [f"SO-{number}" for number in rng.sample(range(1100, 1900), count)],
        rng.choices(names(rng, t, 6), k=count),
        shuffled(rng, (regions(t) * count)[:count]),
        shuffled(rng, (goods * count)[:count]),
        rng.sample(range(2, 900 if t.is_hard else 60), count),
    )
    return [[*row, prices[row[3]] + 0.5] for row in zip(*columns, strict=True)]


def write_orders(home: Home, rng: Random, t: Locale, extra: str = "") -> None:
    header = t("Order|Seller|Region|Product|Quantity|Unit price") + extra
    targets = [[region, rng.randrange(2000, 9000, 100)] for region in regions(t)]
    sheets = {
        t("Orders"): table(header, order_rows(rng, t)),
        t("Targets"): table(t("Region|Target"), targets),
    }
    home.write(f"{documents(t)}/{t('Sales')}.xlsx", Workbook.of(sheets))


def orders(home: Home, rng: Random, t: Locale) -> None:
    write_orders(home, rng, t)


def stock_sheets(rng: Random, t: Locale, extra: str = "") -> dict[str, Sheet]:
    """Three items are below their minimum, and one is exactly at it."""
    goods = rng.sample(articles(t), 180) if t.is_hard else rng.sample(products(t), 10)
    codes = [f"K{number}" for number in rng.sample(range(100, 999), len(goods))]
    least = [rng.randrange(10, 45, 5) for _ in goods]
    spare = shuffled(
        rng, [*rng.sample(range(-9, 0), 3), 0, *rng.sample(range(1, 4 * len(goods)), len(goods) - 4)]
    )
    held = [minimum + more for minimum, more in zip(least, spare, strict=True)]
    prices = shuffled(rng, list(zip(codes, rng.sample(range(6, 240), len(goods)), strict=True)))
    header = t("Code|Item|In stock|Minimum") + extra
    return {
        t("Stock"): table(header, list(zip(codes, goods, held, least, strict=True))),
        t("Prices"): table(t("Code|Unit price"), prices),
    }


def write_stock(home: Home, rng: Random, t: Locale, extra: str = "") -> None:
    home.write(f"{documents(t)}/{t('Inventory')}.xlsx", Workbook.of(stock_sheets(rng, t, extra)))


def stock(home: Home, rng: Random, t: Locale) -> None:
    write_stock(home, rng, t)
