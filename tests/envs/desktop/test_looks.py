"""Each change to how an office file looks is seen, and no save by LibreOffice or a library is one."""

import io
from copy import copy

import docx
import openpyxl
import pptx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt, RGBColor
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, DataBarRule, FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from pptx.dml.color import RGBColor as SlideColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN

from gui_gym.core.changes import diff
from gui_gym.envs.desktop.files.home import parsed
from support.homes import drawn, edited, saved_by_libreoffice

RED, LINE = PatternFill("solid", "FFFF0000", "FFFF0000"), Side("thin")
TASKS = {"xlsx": "calc/sort", "docx": "writer/title", "pptx": "impress/retitle"}


def put(target, **settings):
    for name, value in settings.items():
        setattr(target, name, value)


def rule(book, added):
    book.active.conditional_formatting.add("E2:E9", added)


def cell_property(document, xml):
    cell = document.tables[0].cell(1, 1)._tc
    cell.get_or_add_tcPr().append(parse_xml(xml.format(nsdecls("w"))))


def header(document):
    paragraph = document.sections[0].header.paragraphs[0]
    if not paragraph.text:
        paragraph.text = "Draft"
    return paragraph


def body(deck):
    return deck.slides[1].placeholders[1]


def first_run(deck):
    return body(deck).text_frame.paragraphs[0].runs[0]


def move(shape, **by):
    put(
        shape, **{side: getattr(shape, side) + by.get(side, 0) for side in ("left", "top", "width", "height")}
    )


def paint(fill):
    fill.solid()
    fill.fore_color.rgb = SlideColor(200, 0, 0)


def shade(color):
    put(color, theme_color=MSO_THEME_COLOR.ACCENT_2, brightness=0.4)


# Each edit, by the end of the name of the one change that it makes.
EDITS = {
    "xlsx": {
        "widths[B] changed": lambda b: put(b.active.column_dimensions["B"], width=4),
        "widths[C] changed": lambda b: put(b.active.column_dimensions["C"], width=40),
        "widths[K] added": lambda b: put(b.active.column_dimensions["K"], width=2),
        "heights[3] added": lambda b: put(b.active.row_dimensions[3], height=3),
        "style[border top] added": lambda b: put(b.active["B3"], border=Border(top=LINE)),
        "style[font] added": lambda b: put(b.active["E3"], font=Font("DejaVu Serif", 11)),
        "style[rotation] added": lambda b: put(b.active["E4"], alignment=Alignment(text_rotation=90)),
        "blanks[J4] added": lambda b: put(b.active["J4"], fill=RED),
        "blanks[J6] added": lambda b: put(b.active["J6"], border=Border(left=LINE)),
        "comments[B2] added": lambda b: put(b.active["B2"], comment=Comment("Wrong\n错了", "Al")),
        "comments[K9] added": lambda b: put(b.active["K9"], comment=Comment("Empty", "Al")),
        "margins[left] changed": lambda b: put(b.active.page_margins, left=3),
        "validations changed": lambda b: b.active.add_data_validation(
            DataValidation("list", '"a,b"', sqref="C2:C5")
        ),
        "conditional_formats changed": lambda b: rule(b, CellIsRule("greaterThan", ["5"], fill=RED)),
    },
    "docx": {
        "page[left] changed": lambda d: put(d.sections[0], left_margin=Cm(1)),
        "page[top] changed": lambda d: put(d.sections[0], top_margin=Cm(6)),
        "page[long side] changed": lambda d: put(d.sections[0], page_height=Cm(40)),
        "layout[indent] added": lambda d: put(d.paragraphs[2].paragraph_format, left_indent=Cm(1)),
        "layout[first line] added": lambda d: put(d.paragraphs[4].paragraph_format, first_line_indent=Cm(1)),
        "layout[space below] added": lambda d: put(d.paragraphs[-1].paragraph_format, space_after=Pt(40)),
        "marks[not bold] added": lambda d: put(d.paragraphs[1].runs[0], bold=False),
        "styles[heading 1][size] changed": lambda d: put(d.styles["Heading 1"].font, size=Pt(30)),
        "styles[title][color] changed": lambda d: put(d.styles["Title"].font.color, rgb=RGBColor(255, 0, 0)),
        "widths changed": lambda d: [
            put(each, width=Cm(2)) for each in (d.tables[0].columns[0], *d.tables[0].columns[0].cells)
        ],
        "looks[B2][border top] changed": lambda d: cell_property(
            d, '<w:tcBorders {}><w:top w:val="single" w:sz="24" w:color="FF0000"/></w:tcBorders>'
        ),
        "looks[B2][fill] changed": lambda d: cell_property(d, '<w:shd {} w:val="clear" w:fill="FF0000"/>'),
        "looks[A1][align] changed": lambda d: put(
            d.tables[0].cell(0, 0).paragraphs[0], alignment=WD_ALIGN_PARAGRAPH.RIGHT
        ),
        "header_look[bold] added": lambda d: put(header(d).runs[0], bold=True),
        "header_look[align] added": lambda d: put(header(d), alignment=WD_ALIGN_PARAGRAPH.CENTER),
        "comments changed": lambda d: d.add_comment(d.paragraphs[2].runs[0], "Wrong"),
    },
    "pptx": {
        "place[left] changed": lambda d: move(body(d), left=Pt(3)),
        "place[width] changed": lambda d: move(d.slides[2].shapes.title, width=-Pt(90)),
        "place[rotation] changed": lambda d: (move(body(d)), put(body(d), rotation=10)),
        "look[size] changed": lambda d: put(first_run(d).font, size=Pt(9)),
        "look[color] changed": lambda d: shade(first_run(d).font.color),
        "look[font] changed": lambda d: put(first_run(d).font, name="DejaVu Serif"),
        "look[align] changed": lambda d: put(body(d).text_frame.paragraphs[0], alignment=PP_ALIGN.RIGHT),
        "look[fill] changed": lambda d: paint(body(d).fill),
        "look[line] changed": lambda d: paint(body(d).line.fill),
        "background changed": lambda d: paint(d.slides[1].background.fill),
        "other_shapes changed": lambda d: d.slides[1].shapes.add_shape(MSO_SHAPE.OVAL, 0, 0, Cm(5), Cm(5)),
    },
}


def changes(kind, before, after):
    start = parsed(f"a.{kind}", before)
    assert start.kind == "file"
    return [str(change) for change in diff(start, parsed(f"a.{kind}", after).since(start))]


def start_of(kind, locale="en"):
    evidence = drawn(f"desktop/{TASKS[kind]}", locale=locale)
    data = evidence.start.data(evidence.params["path"])
    return edited(kind, data, header) if kind == "docx" else data


def misread(kind, start, files):
    found = {name: changes(kind, start, data) for name, data in zip(EDITS[kind], files, strict=True)}
    return {name: each for name, each in found.items() if len(each) != 1 or not each[0].endswith(name)}


@pytest.mark.parametrize("kind", EDITS)
def test_each_edit_by_a_library_is_seen_as_one_change(kind):
    start = start_of(kind)
    assert misread(kind, start, [edited(kind, start, edit) for edit in EDITS[kind].values()]) == {}


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en", "zh"])
@pytest.mark.parametrize("kind", EDITS)
def test_each_edit_is_still_the_one_change_after_libreoffice_saves(kind, locale):
    start = start_of(kind, locale)
    files = {f"{n}.{kind}": edited(kind, start, edit) for n, edit in enumerate(EDITS[kind].values())}
    assert misread(kind, start, saved_by_libreoffice(files, locale).values()) == {}


def foreign_workbook():
    """Unlike a bundled one, it has the library's own fonts and widths."""
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Item", "数量", "Note"], ["台灯 XL", 3, "two\nlines"], ["Lamp", 4.5, "=B2*B3", "שלום"]):
        sheet.append(row)
    for cell in (cell for row in sheet["A1:D5"] for cell in row):
        cell.border = Border(LINE, LINE, Side("medium", "FF0000FF"), Side("medium", "FF0000FF"))
    sheet["A8"], sheet["A8"].border = "Merged", copy(sheet["A1"].border)
    sheet.oddHeader.center.text, sheet.oddFooter.left.text = "Head", "Foot"
    sheet.merge_cells("A8:C9")
    sheet["B3"].alignment = Alignment("left", "top", wrap_text=True, indent=2)
    sheet.column_dimensions["A"].width, sheet.column_dimensions["C"].width = 9.140625, 23.71
    sheet.column_dimensions["G"].fill = sheet.row_dimensions[12].fill = RED
    sheet.row_dimensions[1].height, sheet.row_dimensions[3].height = 33.3, 15
    rule(book, FormulaRule(["$B2>SUM($B$2:$B$3)/2"], font=Font(color="FF00AA00")))
    rule(book, ColorScaleRule("min", None, "FFFFFFFF", end_type="max", end_color="FF00FF00"))
    sheet.conditional_formatting.add("B2:B3", DataBarRule("min", None, "max", None, "FF638EC6"))
    return book


def foreign_document():
    document = docx.Document()
    for style in (
        "Title",
        "Subtitle",
        "Heading 2",
        "List Bullet",
        "List Number 2",
        "Intense Quote",
        "Caption",
    ):
        document.add_paragraph(f"{style} 样式 ", style).add_run("stressed", "Strong")
    for style in ("Table Grid", "Light Shading Accent 1", None):
        for cell in document.add_table(2, 3, style)._cells:
            cell.text = "x"
        document.add_paragraph("Between").paragraph_format.line_spacing = Pt(17)
    document.sections[0].footer.paragraphs[0].add_run("Page").italic = True
    put(document.sections[0], page_width=Cm(21), page_height=Cm(29.7), bottom_margin=Cm(2.33))
    return document


def foreign_deck():
    deck = pptx.Presentation()
    for layout in (0, 1, 2, 3, 4, 5):
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        for shape in slide.placeholders:
            shape.text = f"Text 文字 {shape.name}"
    body(deck).text_frame.add_paragraph().text = "Deeper"
    body(deck).text_frame.paragraphs[1].level = 1
    for top, (fit, wraps) in enumerate([(None, False), (MSO_AUTO_SIZE.SHAPE_TO_FIT_TEXT, True)]):
        frame = slide.shapes.add_textbox(Cm(1), Cm(4 + top), Cm(9), Cm(3)).text_frame
        put(frame, text="A box", auto_size=fit, word_wrap=wraps)
    slide.shapes.add_shape(MSO_SHAPE.OVAL, Cm(12), Cm(4), Cm(5), Cm(3)).text = "Oval"
    slide.shapes.add_connector(1, Cm(1), Cm(9), Cm(9), Cm(11))
    slide.shapes.add_table(2, 2, Cm(1), Cm(12), Cm(9), Cm(1))
    return deck


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
def test_saving_changes_nothing_in_a_file_that_has_every_look(locale):
    files = {}
    for kind, make in {"xlsx": foreign_workbook, "docx": foreign_document, "pptx": foreign_deck}.items():
        make().save(foreign := io.BytesIO())
        files[f"foreign.{kind}"] = foreign.getvalue()
        files[f"bundled.{kind}"] = edited(kind, start_of(kind, locale), *EDITS[kind].values())
    found = {}
    for name, saved in saved_by_libreoffice(files, locale).items():
        kind, start = name[-4:], files[name]
        routes = {"LibreOffice": saved, "library": edited(kind, start), "both": edited(kind, saved)}
        found |= {(name, route): changes(kind, start, data) for route, data in routes.items()}
    assert {route: each for route, each in found.items() if each} == {}


def test_a_column_may_grow_for_what_is_entered_in_it_but_not_shrink():
    def enter(width):
        def edit(book):
            book.active["E2"], book.active.column_dimensions["E"].width = 123456789, width

        return [name.split(".")[-1] for name in changes("xlsx", start, edited("xlsx", start, edit))]

    start = start_of("xlsx")
    assert (enter(30), enter(3)) == (["value changed"], ["value changed", "widths[E] changed"])


def test_a_cell_keeps_its_borders_when_it_is_filled_or_emptied():
    foreign_workbook().save(start := io.BytesIO())

    def edit(book):
        book.active["D4"], book.active["A3"] = 1, None

    found = changes("xlsx", start.getvalue(), edited("xlsx", start.getvalue(), edit))
    assert [name.split(".")[-1] for name in found] == ["cells[A3] removed", "cells[D4] added"]


def test_a_style_that_is_redefined_and_then_used_is_seen():
    def edit(document):
        document.styles["Heading 2"].font.hidden = True
        document.paragraphs[2].style = "Heading 2"

    start = start_of("docx")
    assert "content.styles[heading 2] added" in changes("docx", start, edited("docx", start, edit))
