"""The elements that can be seen: what AT-SPI reports, less what other windows and open menus cover."""

import contextlib
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from gui_gym.core.backend import Box, Element
from gui_gym.core.letterbox import Size
from gui_gym.envs.desktop.accessibility import Accessibility, Window
from gui_gym.envs.desktop.bus import Bus

_SECONDS = 20
_LABEL_GAP = 120  # pixels


def by_window(
    connect: Callable[[float], Bus],
    titles: Sequence[str],
    hidden: Container[str],
    area: Box,
    with_sheets: bool,
    as_seen: bool,
    boxes: Sequence[Box] = (),
) -> Iterator[list[Element]]:
    """From the top window down, in pixels. `titles` are those on screen, from the bottom up.

    With their `boxes`, a window that AT-SPI does not know covers others too.
    """

    def height(window: Window) -> tuple[int, bool]:
        # The window manager knows nothing of menus, nor the name that AT-SPI gives an untitled dialog.
        places = [index for index, title in enumerate(titles) if title == window.title and title]
        return places[-1] if places else len(titles) + (not window.title), window.is_active

    # A program may answer with anything at all.
    with contextlib.closing(connect(_SECONDS)) as bus, contextlib.suppress(TypeError, ValueError):
        tree, covers = Accessibility(bus, as_seen), list[Box]()
        for window in sorted(tree.windows(), key=height, reverse=True):
            covers += boxes[height(window)[0] + 1 :]
            is_covered = any(_holds(cover, _clipped(window.box, area)) for cover in covers)
            if not is_covered and window.title not in hidden:
                found = tree.elements(window, with_sheets)
                yield _uncovered(found, covers, area)
                covers += [window.box, *_menu_boxes(found, above=0)]


def as_fractions(element: Element, size: Size) -> Element:
    left, top, right, bottom = element.box
    return replace(element, box=(left / size[0], top / size[1], right / size[0], bottom / size[1]))


def _uncovered(found: list[tuple[Element, int]], covers: list[Box], area: Box) -> list[Element]:
    over = {depth: [*covers, *_menu_boxes(found, above=depth)] for depth in {depth for _, depth in found}}
    rows = [element.box for element, _ in found if element.role == "treeitem"]
    clipped = [
        (replace(element, box=_clipped(_own_box(element, rows), area)), depth) for element, depth in found
    ]
    seen = [
        element
        for element, depth in clipped
        if element.box[0] < element.box[2] and element.box[1] < element.box[3]
        if not any(_holds(cover, element.center * 2) for cover in over[depth])
    ]
    labels = [element for element in seen if element.role == "text"]
    named = dict.fromkeys(_labelled(element, labels) for element in seen)
    return sorted(named, key=lambda element: (element.box[1], element.box[0]))


def _own_box(element: Element, rows: list[Box]) -> Box:
    """In a web page or Thunderbird, a tree's item spans those below it, which a click on it must not hit."""
    left, top, right, bottom = box = element.box
    inner = (
        [row[1] for row in rows if row[1] > top and _holds(box, row)] if element.role == "treeitem" else []
    )
    return left, top, right, min([bottom, *inner])


def _labelled(field: Element, labels: list[Element]) -> Element:
    """A field with no name takes that of the label before it, as a reader would."""
    if field.name or field.role not in ("textbox", "combobox"):
        return field
    left, top, _, bottom = field.box
    before = [
        label
        for label in labels
        if top <= label.center[1] <= bottom and 0 <= left - label.box[2] < _LABEL_GAP
    ]
    return replace(field, name=max(before, key=lambda label: label.box[2]).name) if before else field


def _menu_boxes(found: list[tuple[Element, int]], above: int) -> list[Box]:
    return [element.box for element, depth in found if depth > above]


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def _clipped(box: Box, area: Box) -> Box:
    return max(box[0], area[0]), max(box[1], area[1]), min(box[2], area[2]), min(box[3], area[3])
