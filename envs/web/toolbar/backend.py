"""The web backend with a browser around its page."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from gui_gym.core.action import FIELDS, Action, ActionType, Point, to_pixel
from gui_gym.core.backend import Element, Match, Query, ToolbarElement
from gui_gym.core.errors import ActionError, CutShort, UsageError
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import Size, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.shared.browser.channel import CommandFailed
from gui_gym.envs.shared.browser.window import WindowOptions
from gui_gym.envs.shared.drawing.canvas import rounded_mask
from gui_gym.envs.web.backend import WebBackend
from gui_gym.envs.web.stage import NAVIGATION
from gui_gym.envs.web.toolbar import look
from gui_gym.envs.web.toolbar.finding import highlight
from gui_gym.envs.web.toolbar.pointing import Pointer
from gui_gym.envs.web.toolbar.toolbar import Toolbar

SMALLEST_SIZE = (320, 240)
# An oracle gets the toolbar's controls only with this as `near`, and otherwise only the page's.
NEAR_TOOLBAR = "browser toolbar"

_KEYBOARD = (ActionType.TYPE, ActionType.KEY, ActionType.KEY_DOWN, ActionType.KEY_UP)
_MAX_VALUE = 2000  # so that a long address leaves room for the page's elements


def check_toolbar(toolbar: object, size: Size, tasks: Sequence[TaskSpec], emulate: object = None) -> None:
    if not isinstance(toolbar, bool):
        raise UsageError(f"toolbar is True or False, not {toolbar!r:.80}.")
    if not toolbar:
        return
    if emulate:
        raise UsageError("toolbar=True does not go with emulate=, whose device has a page of its own size.")
    if size[0] < SMALLEST_SIZE[0] or size[1] < SMALLEST_SIZE[1]:
        raise UsageError(f"toolbar=True needs a size of at least {SMALLEST_SIZE}, not {size}.")
    if own := [task.id for task in tasks if task.stage]:
        raise UsageError(f"toolbar=True does not go with {own[0]!r}, which is one page that cannot be left.")


class BrowserBackend(WebBackend):
    """The base class knows only the page. Here the screen is the toolbar, if any, with that page below it."""

    _toolbar: Toolbar
    _pointer: Pointer

    def __init__(self, *arguments: Any, toolbar: bool = False, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._top = look.HEIGHT if toolbar else 0

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        check_toolbar(bool(self._top), self._size, [task])
        return super().prepare(task, seed, t)

    def show(self, params: Params) -> Params:
        shown = super().show(params)
        self._toolbar = Toolbar(self._active, self._stage, is_shown=bool(self._top))
        self._pointer = Pointer(self._toolbar, self._active)
        if self._top:  # what a dialog lies on, if one opens before the page is first seen
            page = self._active.window.options.viewport
            self._frame = np.full((page.height, page.width, 3), 255, np.uint8)
        return shown

    def act(self, action: Action) -> None:
        if self._top and "point" in FIELDS[action.type]:
            action = replace(action, point=self._to_page(action.point), end=self._to_page(action.end))
        window = self._active.window
        if window.dialog and action.type is ActionType.KEY_UP:  # the page hears of it after the dialog
            self._active.keyboard.up(window.tab, parse_chord(action.text))
        was_asking = window.dialog or window.chooser
        try:
            super().act(action)
        except ActionError as refusal:
            if isinstance(refusal, CutShort) or not was_asking or window.dialog or window.chooser:
                raise
            window.note(str(refusal))  # a refused action is not observed, but this one has closed a dialog

    def observe(self) -> tuple[Frame, str]:
        page, output = super().observe()
        with self.page():
            notes = (output, self._active.remark(), self._toolbar.update())
        return self._with_panels(page), "\n".join(filter(None, notes))

    def elements(self) -> list[Element]:
        return self._with_controls(super().elements())

    def seen_elements(self) -> list[Element]:
        # Under a dialog, the base class asks `elements`.
        return self.elements() if self._active.window.dialog else self._with_controls(super().seen_elements())

    def locate(self, query: Query) -> list[Match]:
        if query.near == NEAR_TOOLBAR or self._active.window.dialog:  # the base class looks in `elements`
            wanted = query.near == NEAR_TOOLBAR
            matches = super(WebBackend, self).locate(query)
            return [match for match in matches if isinstance(match.element, ToolbarElement) == wanted]
        return [
            replace(match, element=self._on_screen(match.element), point=self._to_screen(match.point))
            for match in super().locate(query)
        ]

    @property
    def toolbar_has_keys(self) -> bool:
        """Whether typing would go to the toolbar, and not to the page."""
        return self._toolbar.has_keys

    def save(self) -> Any:
        return super().save() if self._toolbar.is_as_new and not self._pointer.pressed_at else None

    def _window_options(self) -> WindowOptions:
        options = super()._window_options()
        return replace(
            options, viewport=replace(options.viewport, height=options.viewport.height - self._top)
        )

    def _perform(self, action: Action) -> None:
        if self._active.serve_chooser(action):
            return
        with contextlib.suppress(CommandFailed):  # the tab or its page has gone meanwhile
            if action.type in _KEYBOARD:
                self._toolbar.take_keys(action)
            elif "point" in FIELDS[action.type]:
                self._pointer.take(action)
            else:
                with self._toolbar.leaving() if action.type in NAVIGATION else contextlib.nullcontext():
                    super()._perform(action)

    @property
    def _screen(self) -> Size:
        """In CSS pixels."""
        page = self._active.window.options.viewport
        return page.width, page.height + self._top

    def _to_page(self, point: Point) -> Point:
        (width, height), (x, y) = self._screen, to_pixel(point, self._screen)
        return x / width, (y - self._top) / (height - self._top)

    def _to_screen(self, point: Point) -> Point:
        share = self._top / self._screen[1]
        return point[0], share + point[1] * (1 - share)

    def _on_screen(self, element: Element) -> Element:
        return replace(element, box=(*self._to_screen(element.box[:2]), *self._to_screen(element.box[2:])))

    def _with_controls(self, of_page: list[Element]) -> list[Element]:
        """The toolbar's controls, and what they do not cover of the page."""
        panels, (width, height) = self._toolbar.panels, self._screen
        if not panels:
            return of_page

        def is_covered(element: Element, by: list[look.Panel]) -> bool:
            x, y = element.center
            return any(panel.floats and (x * width, y * height) in panel.rect for panel in by)

        elements: list[Element] = []
        for number, panel in enumerate(panels, 1):
            for part in panel.parts:
                rect, value = part.rect, part.line.text[:_MAX_VALUE] if part.line else ""
                box = rect.left / width, rect.top / height, rect.right / width, rect.bottom / height
                checked, works = part.is_on if part.label else None, bool(part.command) and part.is_enabled
                element = ToolbarElement(part.role, part.name, box, value, checked, works)
                elements += [] if is_covered(element, panels[number:]) else [element]
        return elements + [e for e in map(self._on_screen, of_page) if not is_covered(e, panels)]

    def _with_panels(self, page: Frame) -> Frame:
        panels, scale = self._toolbar.panels, size_of(page)[0] / self._screen[0]
        if not panels:
            return page
        frame = np.concatenate([*(np.asarray(look.picture(p)) for p in panels if not p.floats), page])
        highlight(frame[self._top :], self._toolbar.found, scale)
        if not any(panel.floats for panel in panels):
            return frame
        image = Image.fromarray(frame)
        for panel in panels:
            if panel.floats:
                _lay_over(image, panel, scale)
        return np.asarray(image)


def _lay_over(image: Image.Image, panel: look.Panel, scale: float) -> None:
    """With round corners and a shadow."""
    left, top, right, bottom = (round(edge * scale) for edge in panel.rect.pixels)
    size, blur = (max(right - left, 1), max(bottom - top, 1)), round(3 * scale)
    shape = rounded_mask(*size, round((18 if len(panel.parts) == 1 else 12) * scale))
    shadow = Image.new("L", (size[0] + 6 * blur, size[1] + 6 * blur))
    shadow.paste(110, (3 * blur, 3 * blur + 1), shape)
    image.paste((0, 0, 0), (left - 3 * blur, top - 3 * blur), shadow.filter(ImageFilter.GaussianBlur(blur)))
    image.paste(look.picture(panel).resize(size, Image.Resampling.BICUBIC), (left, top), shape)
