"""Presentations, through python-pptx."""

import io
from typing import Any

import pptx
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from gui_gym.envs.desktop.files import archives
from gui_gym.envs.desktop.files.keyed import numbered
from gui_gym.envs.desktop.files.looks import Length
from gui_gym.envs.desktop.files.models import Deck, Slide, marks_of
from gui_gym.envs.desktop.files.slide_looks import EMU, Looks

MAX_SLIDES = 200
MAX_SHAPES = 5000

_TITLE_AND_CONTENT = 1
_FURNITURE = ("dt", "ftr", "sldNum")


def read(data: bytes) -> Deck:
    source = pptx.Presentation(io.BytesIO(archives.zipped(archives.office_members(data), compress=False)))
    if len(source.slides) > MAX_SLIDES or len({slide.part for slide in source.slides}) < len(source.slides):
        raise ValueError(f"A presentation has at most {MAX_SLIDES} slides, and each of them once.")
    if sum(len(slide.shapes) for slide in source.slides) > MAX_SHAPES:
        raise ValueError(f"A presentation has at most {MAX_SHAPES} shapes.")
    layouts = {slide.slide_layout.part: slide.slide_layout for slide in source.slides}
    looks = {part: Looks(source, layout) for part, layout in layouts.items()}
    slides = (_slide(slide, looks[slide.slide_layout.part]) for slide in source.slides)
    size = (Length((side or 0) / EMU) for side in (source.slide_width, source.slide_height))
    return Deck(numbered(slides), tuple(size))


def write(deck: Deck) -> bytes:
    target: Any = pptx.Presentation()
    layout = target.slide_layouts[_TITLE_AND_CONTENT]
    for unused in [each for each in target.slide_layouts if each != layout]:
        target.slide_layouts.remove(unused)  # each would be a master slide to load and save
    # As "any content", which is the default, a new slide in LibreOffice would have no box for text.
    layout.element.set("type", "tx")
    layout.placeholders[1].element.ph.set("type", "body")
    for slide in deck.slides.values():
        added = target.slides.add_slide(layout)
        added.shapes.title.text, added.placeholders[1].text = slide.title, "\n".join(slide.texts)
        if slide.pictures:
            _add_pictures(added, slide)
        if slide.notes:
            added.notes_slide.notes_text_frame.text = slide.notes
    target.save(saved := io.BytesIO())
    return archives.repeatable(saved)


def _add_pictures(target: Any, slide: Slide) -> None:
    for empty in [box for box in target.placeholders if not box.text]:  # it would catch their clicks
        empty.element.getparent().remove(empty.element)
    for picture in slide.pictures:
        place = (round(length * EMU) for length in picture.place)
        target.shapes.add_picture(io.BytesIO(picture.data), *place).name = picture.name
    if slide.backdrop:
        _, link = target.part.get_or_add_image_part(io.BytesIO(slide.backdrop))
        fill = f'<a:blipFill><a:blip r:embed="{link}"/><a:stretch><a:fillRect/></a:stretch></a:blipFill>'
        background = f"<p:bg {nsdecls('p', 'a', 'r')}><p:bgPr>{fill}<a:effectLst/></p:bgPr></p:bg>"
        target.element.cSld.insert(0, parse_xml(background))


def _slide(source: Any, looks: Looks) -> Slide:
    boxes = [shape for shape in source.shapes if shape.has_text_frame and _role(shape) not in _FURNITURE]
    titles = [shape for shape in boxes if _role(shape) in ("title", "ctrTitle")][:1]
    others = [shape for shape in boxes if shape not in titles]
    runs = [run for shape in (*titles, *others) for run in looks.emphasis(shape.element)]
    written = [shape for shape in (*titles, *others) if _lines([shape])]
    drawn = [shape for shape in source.shapes if _is_drawing(shape)]
    placed = [
        *(looks.box(shape.element, "\n".join(_lines([shape]))) for shape in written),
        *(looks.box(shape.element, "") for shape in drawn),
    ]
    notes = source.notes_slide.shapes if source.has_notes_slide else ()
    return Slide(
        " ".join(_lines(titles)),
        numbered(_lines(others)),
        "\n".join(
            _lines([shape for shape in notes if shape.has_text_frame and _role(shape) not in _FURNITURE])
        ),
        source.element.get("show") in ("0", "false"),
        marks_of(runs),
        len(drawn),
        numbered(placed),
        looks.background(source.element),
    )


def _is_drawing(shape: Any) -> bool:
    """Whether it shows without any text, as an empty text box or placeholder does not."""
    is_for_text = shape.is_placeholder or shape.element.xpath("./*/p:cNvSpPr[@txBox='1']")
    return not shape.has_text_frame or not (is_for_text or _lines([shape]))


def _role(shape: Any) -> str:
    return "".join(shape.element.xpath("./*/p:nvPr/p:ph/@type"))


def _lines(shapes: list[Any]) -> list[str]:
    return [line.strip() for shape in shapes for line in shape.text_frame.text.splitlines() if line.strip()]
