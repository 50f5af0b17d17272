"""Workbooks, through openpyxl."""

import datetime
import io
import re
import unicodedata
import warnings
from collections.abc import Mapping
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.comments import Comment
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula

from gui_gym.envs.desktop.files import archives, sheet_looks
from gui_gym.envs.desktop.files.keyed import numbered
from gui_gym.envs.desktop.files.models import OTHER_COLUMNS, SIDES, Cell, Chart, Sheet, Value, Workbook
from gui_gym.envs.desktop.files.sheet_looks import FONT, FONT_SIZE

MAX_CELLS = 50_000

_CHARTS = {"BarChart": "bar", "LineChart": "line", "PieChart": "pie", "DoughnutChart": "doughnut"}
_EXPANDED = ("mergeCell", "hyperlink", "comment", "f")  # each cell of their ranges becomes an object

# It warns of each feature that it skips, and a policy may use any.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read(data: bytes) -> Workbook:
    members = archives.office_members(data)
    _check_size(members)
    safe = archives.zipped(members, compress=False)
    source: Any = ExcelReader(io.BytesIO(safe))
    source.read()
    typed, results = source.wb, openpyxl.load_workbook(io.BytesIO(safe), data_only=True)
    parts = {sheet.name: link.target for sheet, link in source.parser.find_sheets()}
    sheets = {
        page.title: _sheet(page, results[page.title], members[parts[page.title]]) for page in typed.worksheets
    }
    scopes: list[Any] = [typed, *typed.worksheets]
    names = {name: str(meaning.value) for scope in scopes for name, meaning in scope.defined_names.items()}
    return Workbook(sheets, tuple(sheets), names)


def write(workbook: Workbook) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    book._fonts = type(book._fonts)([Font(FONT, FONT_SIZE)])  # type: ignore[attr-defined]
    book._named_styles["Normal"].font = Font(FONT, FONT_SIZE)  # type: ignore[attr-defined]
    for name, sheet in workbook.sheets.items():
        page = book.create_sheet(name)
        page.freeze_panes = sheet.frozen or None
        for at, cell in sheet.cells.items():
            _put(page[at], cell)
            column = page.column_dimensions[page[at].column_letter]
            column.width = max(column.width, min(_width(cell.value) + 3, 44))
        _lay_out(page, sheet)
    for name, meaning in workbook.names.items():
        book.defined_names[name] = DefinedName(name, attr_text=meaning)
    book.save(saved := io.BytesIO())
    return archives.repeatable(saved)


def _lay_out(page: Any, sheet: Sheet) -> None:
    page.sheet_state = "hidden" if sheet.is_hidden else "visible"
    for letter in sheet.widths.keys() - {OTHER_COLUMNS}:
        page.column_dimensions[letter].width = sheet.widths[letter]
    for name in sheet.hidden:
        (page.row_dimensions[int(name)] if name.isdigit() else page.column_dimensions[name]).hidden = True
    for at, look in sheet.blanks.items():
        _put(page[at], Cell(style=look))
    for at, text in sheet.comments.items():
        page[at].comment = Comment(text, "", height=110, width=280)
    for cells, (formula, message) in sheet.rules.items():
        rule = DataValidation("custom", formula, showErrorMessage=True, allowBlank=True, sqref=cells)
        rule.error = message
        page.add_data_validation(rule)


def _put(target: Any, cell: Cell) -> None:
    if array := re.fullmatch(r"\{((\w+):?\w*)(=.*)\}", cell.formula, re.DOTALL):
        target.value = ArrayFormula(array[1], array[3]) if array[2] == target.coordinate else None
    else:
        target.value = cell.formula or cell.value
    if isinstance(cell.value, str):
        target.data_type = "s"
    target.number_format = cell.number_format
    if marks := {name: True for name in ("bold", "strike") if cell.style.get(name)}:
        target.font = Font(FONT, FONT_SIZE, **marks)  # type: ignore[arg-type]
    if lines := {side: Side("thin") for side in SIDES if cell.style.get(f"border {side}") == "thin"}:
        target.border = Border(**lines)  # type: ignore[arg-type]
    if cell.style.get("align") == "center":
        target.alignment = Alignment("center")
    if re.fullmatch("[0-9A-F]{6}", fill := str(cell.style.get("fill"))):
        target.fill = PatternFill("solid", f"FF{fill}")


def _width(value: Value) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in str(value))


def _check_size(members: Mapping[str, bytes]) -> None:
    cells, parser = 0, etree.XMLParser(resolve_entities=False, recover=True)
    for content in members.values():
        try:
            root = etree.fromstring(content, parser)
        except etree.XMLSyntaxError:  # a picture, say
            continue
        for node in () if root is None else root.iter("{*}c", *(f"{{*}}{name}" for name in _EXPANDED)):
            left, top, right, bottom = range_boundaries(node.get("ref", "A1"))
            cells += (abs((right or 16384) - (left or 1)) + 1) * (abs((bottom or 2**20) - (top or 1)) + 1)
            if cells > MAX_CELLS:
                raise ValueError(f"A workbook has at most {MAX_CELLS} cells.")


def _sheet(page: Any, results: Any, xml: bytes) -> Sheet:
    cells, arrays = {}, {}
    for array in (cell.value for cell in page._cells.values() if isinstance(cell.value, ArrayFormula)):
        arrays.update(dict.fromkeys(CellRange(array.ref).cells, f"{{{array.ref}{array.text}}}"))
    # Not iter_rows: it would make every cell up to the farthest one.
    for place, source in sorted(page._cells.items()):
        formula = arrays.get(place, str(source.value) if source.data_type == "f" else "")
        cell = _cell(source, formula, getattr(results._cells.get(place), "value", None))
        if cell.formula or cell.value is not None:
            cells[source.coordinate] = cell
    rows = [str(row) for row, facts in page.row_dimensions.items() if facts.hidden]
    columns = [get_column_letter(facts.min) for facts in page.column_dimensions.values() if facts.hidden]
    pane = page.sheet_view.pane
    is_frozen = pane is not None and pane.state in ("frozen", "frozenSplit")
    return Sheet(
        cells,
        numbered(map(_chart, page._charts)),
        f"{get_column_letter(int(pane.xSplit or 0) + 1)}{int(pane.ySplit or 0) + 1}" if is_frozen else "",
        (*rows, *columns),
        tuple(sorted(map(str, page.merged_cells.ranges))),
        page.sheet_state != "visible",
        sheet_looks.widths(page),
        sheet_looks.heights(xml),
        dict(sheet_looks.blanks(page)),
        {cell.coordinate: cell.comment.text.strip() for cell in page._cells.values() if cell.comment},
        sheet_looks.conditional_formats(page),
        tuple(
            sorted(f"{each.sqref} {each.type}" for each in page.data_validations.dataValidation if each.type)
        ),
        sheet_looks.margins(page),
    )


def _cell(source: Any, formula: str, result: Any) -> Cell:
    value, style = source.value, sheet_looks.style_of(source)
    shape = source.number_format.replace("\\", "").lower().replace("general", "General")
    return (
        Cell(None, formula, shape, style, _value(result))
        if formula
        else Cell(_value(value), "", shape, style)
    )


def _value(value: Any) -> Value:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    if isinstance(value, float):  # LibreOffice saves 15 digits
        return float(f"{value:.14g}")
    typed: Value = value
    return None if typed == "" else typed


def _chart(chart: Any) -> Chart:
    name = type(chart).__name__.removesuffix("3D")
    kind = "column" if getattr(chart, "barDir", "") == "col" else _CHARTS.get(name, name)
    rich = chart.title and chart.title.tx and chart.title.tx.rich
    title = " ".join("".join(run.t or "" for run in line.r or ()) for line in rich.p) if rich else ""
    series = tuple(_range(each.val or each.yVal) for each in chart.series)
    return Chart(kind, title.strip(), series, _range(chart.series[0].cat) if chart.series else "")


def _range(source: Any) -> str:
    kinds = (getattr(source, name, None) for name in ("numRef", "strRef", "multiLvlStrRef"))
    return re.sub(r"[$']", "", next((kind.f for kind in kinds if kind), "") or "")
