"""Text documents, through python-docx."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph as SourceParagraph
from docx.text.run import Run

from gui_gym.envs.desktop.files import archives
from gui_gym.envs.desktop.files.keyed import numbered
from gui_gym.envs.desktop.files.models import Document, Marks, Paragraph, Table, marks_of

MAX_PARAGRAPHS = 2000

_ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify"}
_MAX_STYLE_DEPTH = 10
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
    reader, paragraphs, tables = _Reader(source), list[Paragraph](), []
    for block in body:
        if block.tag == qn("w:p") and (paragraph := reader.paragraph(block)).text:
            paragraphs.append(paragraph)
        elif block.tag == qn("w:tbl"):
            # Not `row.cells`, which repeats a cell as often as the file says that it spans.
            rows = ([_text(cell) for cell in row.tc_lst] for row in block.tr_lst)
            tables.append(replace(Table.of(rows, len(paragraphs)), marks=reader.marks(block)))
    section = source.sections[0]
    header, footer = (
        "" if part.is_linked_to_previous else _text(part._element)
        for part in (section.header, section.footer)
    )
    is_landscape = (section.page_width or 0) > (section.page_height or 0)
    pictures = len(body.xpath(".//w:drawing"))
    return Document(numbered(paragraphs), numbered(tables), header, footer, is_landscape, pictures)


def write(document: Document) -> bytes:
    target: Any = docx.Document()
    for style in target.styles.element.xpath(
        "w:style | w:latentStyles"
    ):  # they take most of the time to open
        if style.get(qn("w:styleId")) not in _STYLES:
            style.getparent().remove(style)
    normal = target.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.line_spacing = "Liberation Sans", Pt(11), 1
    for key, paragraph in {"0": None, **document.paragraphs}.items():
        if paragraph:
            target.add_paragraph(paragraph.text, paragraph.style.title())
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
    target.save(saved := io.BytesIO())
    members = archives.unzipped(archives.repeatable(saved))
    members["word/stylesWithEffects.xml"] = members["word/styles.xml"]
    return archives.zipped(members)


class _Reader:
    def __init__(self, source: Any) -> None:
        self._source = source
        self._styles = {style.style_id: style for style in source.styles}

    def paragraph(self, element: Any) -> Paragraph:
        runs = [Run(run, self._source) for run in _runs(element)]
        style = self._styles.get(element.style)
        looks = [element, *(each.element for each in _lineage(style))]
        align = _setting(looks, "w:pPr/w:jc/@w:val")
        formats = (
            each.paragraph_format for each in [SourceParagraph(element, self._source), *_lineage(style)]
        )
        spacing = next((each.line_spacing for each in formats if each.line_spacing), 1.0)
        return Paragraph(
            "".join(run.text for run in runs).strip(),
            (style.name or "").lower() if style else "normal",
            _ALIGNMENTS.get(align, "left"),
            self._listing(_setting(looks, "w:pPr/w:numPr/w:numId/@w:val")),
            round(float(spacing), 2),
            marks_of((run.text, self._formats(run)) for run in runs),
        )

    def marks(self, container: Any) -> Marks:
        runs = [Run(run, self._source) for each in container.xpath(".//w:p") for run in _runs(each)]
        return marks_of((run.text, self._formats(run)) for run in runs)

    def _formats(self, run: Any) -> Iterator[str]:
        """Those that the run has of its own, or from a character style."""
        fonts = [run.font, *(style.font for style in _lineage(self._styles.get(run.element.style)))]
        for name in ("bold", "italic", "underline", "strike", "hidden", "size", "name"):
            setting = next((value for font in fonts if (value := getattr(font, name)) is not None), None)
            if setting:
                yield (
                    f"size {setting.pt:g}"
                    if name == "size"
                    else f"font {setting}"
                    if name == "name"
                    else name
                )
        if (color := _setting([run.element], "w:rPr/w:color/@w:val")) not in ("", "auto", "000000"):
            yield f"color {color.upper()}"
        if _setting([run.element], "w:rPr/w:highlight/@w:val | w:rPr/w:shd/@w:fill") not in (
            "",
            "none",
            "auto",
        ):
            yield "highlight"

    def _listing(self, number: str) -> str:
        if not number.isdecimal() or not int(number):
            return ""
        lists = [self._source.part.numbering_part.element]
        kind = _setting(lists, f"w:num[@w:numId={int(number)}]/w:abstractNumId/@w:val") or "-1"
        shape = _setting(lists, f"w:abstractNum[@w:abstractNumId={int(kind)}]/w:lvl/w:numFmt/@w:val")
        return "" if shape in ("", "none") else "bullet" if shape == "bullet" else "number"


def _lineage(style: Any) -> Iterator[Any]:
    for _ in range(_MAX_STYLE_DEPTH):
        if style is None:
            return
        yield style
        style = getattr(style, "base_style", None)


def _setting(elements: list[Any], path: str) -> str:
    return next((str(value) for element in elements for value in element.xpath(path)), "")


def _runs(paragraph: Any) -> Any:
    """Tracked changes count as accepted."""
    return paragraph.xpath("w:r | w:hyperlink/w:r | w:ins/w:r | w:fldSimple/w:r")


def _text(container: Any) -> str:
    lines = ("".join(run.text for run in _runs(paragraph)).strip() for paragraph in container.xpath(".//w:p"))
    return "\n".join(filter(None, lines))
