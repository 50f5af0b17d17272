"""Text documents, through python-docx."""

import io
from dataclasses import replace
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from gui_gym.envs.desktop.files import archives, word_looks, word_notes
from gui_gym.envs.desktop.files.keyed import numbered
from gui_gym.envs.desktop.files.models import Document, Look, Marks, Paragraph, Table, marks_of
from gui_gym.envs.desktop.files.word_looks import Looks

MAX_PARAGRAPHS = 2000

_STYLES = (
    "Normal",
    "Title",
    "Heading1",
    "Heading2",
    "Heading3",
    "TableGrid",
    "TableNormal",
    "Header",
    "Footer",
)


def read(data: bytes) -> Document:
    source: Any = docx.Document(io.BytesIO(archives.zipped(archives.office_members(data), compress=False)))
    body = source.element.body
    if len(body.xpath(".//w:p")) > MAX_PARAGRAPHS:
        raise ValueError(f"A document has at most {MAX_PARAGRAPHS} paragraphs.")
    looks, paragraphs, tables = Looks(source), list[Paragraph](), []
    for block in body:
        if block.tag == qn("w:p") and (paragraph := _paragraph(block, looks)).text:
            paragraphs.append(paragraph)
        elif block.tag == qn("w:tbl"):
            tables.append(_table(block, looks, len(paragraphs)))
    section = source.sections[0]
    header, footer = (
        [] if part.is_linked_to_previous else _written(part._element)
        for part in (section.header, section.footer)
    )
    in_use = {looks.style_name(paragraph.style) for paragraph in (*_written(body), *header, *footer)}
    styles = looks.definitions()
    return Document(
        numbered(paragraphs),
        numbered(tables),
        header="\n".join(map(_line, header)),
        footer="\n".join(map(_line, footer)),
        is_landscape=(section.page_width or 0) > (section.page_height or 0),
        pictures=len(body.xpath(".//w:drawing")),
        page=word_looks.page(section._sectPr),
        styles={name: look for name, look in styles.items() if name in in_use},
        header_look=_margin_look(header, looks),
        footer_look=_margin_look(footer, looks),
        comments=_notes(source, RELATIONSHIP_TYPE.COMMENTS),
        footnotes=_notes(source, RELATIONSHIP_TYPE.FOOTNOTES) + _notes(source, RELATIONSHIP_TYPE.ENDNOTES),
        all_styles=styles,
        edges=word_looks.edges(section._sectPr),
    )


def write(document: Document) -> bytes:
    target: Any = docx.Document()
    for style in target.styles.element.xpath(
        "w:style | w:latentStyles"
    ):  # they take most of the time to open
        if style.get(qn("w:styleId")) not in _STYLES:
            style.getparent().remove(style)
    normal = target.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.line_spacing = "Liberation Sans", Pt(11), 1
    notes = []
    for key, paragraph in {"0": None, **document.paragraphs}.items():
        if paragraph:
            added = target.add_paragraph(paragraph.text, paragraph.style.title())
            notes += [(added, note) for note in paragraph.notes]
        for table in (table for table in document.tables.values() if table.after == key):
            grid = target.add_table(len(table.rows), len(table.rows[0]), "Table Grid")
            for row, texts in zip(grid.rows, table.rows, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
            target.add_paragraph()
    for part, text in (
        (target.sections[0].header, document.header),
        (target.sections[0].footer, document.footer),
    ):
        if text:
            part.paragraphs[0].text = text
    word_notes.add(target, notes)
    target.save(saved := io.BytesIO())
    members = archives.unzipped(archives.repeatable(saved))
    members["word/stylesWithEffects.xml"] = members["word/styles.xml"]
    return archives.zipped(members)


def _paragraph(element: Any, looks: Looks) -> Paragraph:
    return Paragraph(
        _line(element),
        looks.style_name(element.style),
        looks.align(element),
        looks.listing(element),
        looks.line_spacing(element),
        _marks([element], looks),
        looks.layout(element),
    )


def _table(element: Any, looks: Looks, after: int) -> Table:
    # Not `row.cells`, which repeats a cell as often as the file says that it spans.
    table = Table.of(([_text(cell) for cell in row.tc_lst] for row in element.tr_lst), after)
    marks = _marks(element.xpath(".//w:p"), looks)
    if looks.is_banded(element):
        marks = {name: texts for name, texts in marks.items() if not name.startswith(("bold", "color"))}
    return replace(
        table,
        marks=marks,
        widths=word_looks.column_widths(element),
        looks=dict(zip(table.cells, looks.cell_looks(element), strict=True)),
    )


def _margin_look(paragraphs: list[Any], looks: Looks) -> Look:
    """Of a header or footer, whatever its text is. A plain one has none."""
    look: dict[str, object] = dict.fromkeys(_marks(paragraphs, looks), True)
    for paragraph in paragraphs:
        look |= looks.layout(paragraph)
        if (align := looks.align(paragraph)) != "left":
            look["align"] = align
    return look


def _notes(source: Any, kind: str) -> tuple[str, ...]:
    notes = (note for root in word_looks.related(source, kind) for note in root)
    texts = ("".join(text.text or "" for text in note.iter(qn("w:t"))).strip() for note in notes)
    return tuple(sorted(filter(None, texts)))


def _marks(paragraphs: list[Any], looks: Looks) -> Marks:
    return marks_of(
        (run.text, formats)
        for paragraph in paragraphs
        for run, formats in zip(_runs(paragraph), looks.formats(paragraph, _runs(paragraph)), strict=True)
    )


def _runs(paragraph: Any) -> Any:
    """Tracked changes count as accepted."""
    return paragraph.xpath("w:r | w:hyperlink/w:r | w:ins/w:r | w:fldSimple/w:r")


def _line(paragraph: Any) -> str:
    return "".join(run.text for run in _runs(paragraph)).strip()


def _written(container: Any) -> list[Any]:
    """Its paragraphs that are not empty."""
    return list(filter(_line, container.xpath(".//w:p")))


def _text(container: Any) -> str:
    return "\n".join(map(_line, _written(container)))
