"""Send the pointer to the toolbar or to the page, whichever is under it."""

import contextlib
from dataclasses import replace

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import ActionError
from gui_gym.envs.shared.browser.mouse import OUTSIDE
from gui_gym.envs.web.controls import Controls
from gui_gym.envs.web.toolbar import look
from gui_gym.envs.web.toolbar.look import Part
from gui_gym.envs.web.toolbar.toolbar import Toolbar

_CLICKS = {
    ActionType.CLICK: 1,
    ActionType.LONG_PRESS: 1,
    ActionType.DOUBLE_CLICK: 2,
    ActionType.TRIPLE_CLICK: 3,
}
_WHEELS = (ActionType.SCROLL, ActionType.SWIPE, ActionType.PINCH)
_DRAG_PIXELS = 4


class Pointer:
    """An action's points are fractions of the page, so those on the toolbar have a y below 0."""

    def __init__(self, toolbar: Toolbar, controls: Controls) -> None:
        self._toolbar, self._controls = toolbar, controls
        self.pressed_at: Point | None = None  # while a button is down on the toolbar

    def take(self, action: Action) -> None:
        kind, point = action.type, self._pixel(action.point)
        if kind is ActionType.MOVE and self.pressed_at:
            return
        start, self.pressed_at = self.pressed_at, None
        if kind is ActionType.MOUSE_UP and start:
            self._drag(start, point)
        elif self._is_for_page(action, point):
            inside = replace(action, point=_on_page(action.point), end=_on_page(action.end))
            keeps_focus = kind in (*_WHEELS, ActionType.MOVE, ActionType.MOUSE_UP)
            with contextlib.nullcontext() if keeps_focus else self._toolbar.leaving():
                self._controls.perform(inside)
        else:
            self._on_toolbar(action, point)
            if (mouse := self._controls.mouse).position != OUTSIDE and not mouse.held:
                mouse.move(self._controls.window.tab, OUTSIDE)

    def _is_for_page(self, action: Action, point: Point) -> bool:
        goes_on = self._controls.mouse.held and action.type in (ActionType.MOVE, ActionType.MOUSE_UP)
        has_no_point = action.type is ActionType.SELECT and point == (0, 0)
        falls_through = action.type in _WHEELS and action.point[1] >= 0
        is_covered = action.point[1] < 0 or any(
            panel.floats and point in panel.rect for panel in self._toolbar.panels
        )
        return bool(goes_on or has_no_point or falls_through or not is_covered)

    def _on_toolbar(self, action: Action, point: Point) -> None:
        match action.type:
            case ActionType.MOVE | ActionType.MOUSE_UP:
                pass
            case ActionType.MOUSE_DOWN:
                self.pressed_at = point
            case ActionType.DRAG:
                self._drag(point, self._pixel(action.end))
            case kind if kind in _CLICKS:
                self._toolbar.click(self._part_at(point), point, _CLICKS[kind])
            case ActionType.MIDDLE_CLICK if (part := self._part_at(point)).command in ("tab", "close tab"):
                self._toolbar.run("close tab", part.argument)
            case kind:
                raise ActionError(f"{kind.name} does nothing on the browser's toolbar.")

    def _drag(self, start: Point, end: Point) -> None:
        part = self._part_at(start)
        if part.line and abs(end[0] - start[0]) >= _DRAG_PIXELS:
            self._toolbar.select(part, start, end)
        elif end in part.rect:
            self._toolbar.click(part, start)
        else:
            raise ActionError("Nothing on the browser's toolbar can be dragged.")

    def _part_at(self, point: Point) -> Part:
        panel = next((panel for panel in reversed(self._toolbar.panels) if point in panel.rect), None)
        for part in reversed(panel.parts if panel else ()):
            if point in part.rect and part.command:
                return part
        raise ActionError("That point is on the browser's toolbar, where there is no control.")

    def _pixel(self, point: Point) -> Point:
        page = self._controls.window.options.viewport
        return round(point[0] * page.width), round(
            point[1] * page.height
        ) + look.HEIGHT * self._toolbar.is_shown


def _on_page(point: Point) -> Point:
    return point[0], max(point[1], 0)
