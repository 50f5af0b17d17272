"""Show a `confirm` or `prompt` on the screenshot, and read the policy's answer to it.

Chromium draws no dialog when headless, and the page cannot be captured while one is open. So the box is
drawn in a spare window and put on top of the last frame.
"""

import html
from dataclasses import dataclass, replace

from gui_gym.core.action import FIELDS, Action, ActionType, Point
from gui_gym.core.backend import Element
from gui_gym.core.errors import ActionError
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import resized, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.envs.shared.browser.settle import Settler
from gui_gym.envs.shared.browser.tab import Viewport
from gui_gym.envs.shared.browser.window import Dialog, Window, WindowOptions
from gui_gym.envs.web.toolbar.line import Line
from gui_gym.envs.web.toolbar.shortcuts import Chord, shortcut_for

_WIDTH, _HEIGHT = 440, 180
_BOXES = {
    "message": (20, 18, 420, 82),
    "field": (20, 86, 420, 118),
    "cancel": (236, 130, 322, 164),
    "ok": (334, 130, 420, 164),
}
_STYLES = {
    "message": "white-space: pre-wrap; overflow-wrap: anywhere",
    "field": "border: 2px solid #1967d2; border-radius: 6px; padding: 4px 8px; white-space: pre",
    "cancel": "background: #dbe7fb; border-radius: 17px; text-align: center; line-height: 34px",
    "ok": "background: #1967d2; color: #fff; border-radius: 17px; text-align: center; line-height: 34px",
}
_ROLES = {"message": "text", "field": "textbox", "cancel": "button", "ok": "button"}
_FOCUS_RING = "outline: 2px solid #1967d2; outline-offset: 2px; "
_CLICKS = (
    *(ActionType.CLICK, ActionType.DOUBLE_CLICK, ActionType.TRIPLE_CLICK),
    *(ActionType.LONG_PRESS, ActionType.MOUSE_DOWN, ActionType.MOUSE_UP),
)


@dataclass(frozen=True, kw_only=True)
class _InUse(Dialog):
    """A dialog that has had input. `focus` is one of its parts."""

    line: Line
    focus: str


@dataclass(frozen=True)
class DialogBox:
    """`behind` is the last frame before the dialog opened."""

    window: Window
    dialog: Dialog
    behind: Frame
    t: Locale

    def describe(self) -> str:
        return f"{self.dialog.kind.title()}: {self.dialog.message}\n{self._advice}"

    def draw(self, timeout: float) -> Frame:
        # Only the keyboard makes a button show its focus.
        ringed = self._state.focus if self.dialog is self._state and self._state.focus != "field" else ""
        parts = "".join(
            f'<div style="position: fixed; box-sizing: border-box; overflow: hidden; {_STYLES[part]}; '
            f"{_FOCUS_RING if part == ringed else ''}"
            f'left: {left}px; top: {top}px; width: {right - left}px; height: {bottom - top}px">'
            f"{html.escape(text)}</div>"
            for part, text in self._texts().items()
            for left, top, right, bottom in [_BOXES[part]]
        )
        spare = Window(self.window.channel.connection, WindowOptions(Viewport(_WIDTH, _HEIGHT)), timeout)
        try:
            spare.channel.allow(timeout)
            page = f'<body lang="{self.t.tag}" style="font: 14px/21px sans-serif">{parts}'
            spare.tab.call("Page.setDocumentContent", frameId=spare.tab.target, html=page)
            picture = Settler(spare, lambda messages: None).capture()
        finally:
            spare.close()
        left, scale = self._place()
        picture = resized(picture, (int(_WIDTH * scale), int(_HEIGHT * scale)))
        frame = self.behind // 2
        frame[: picture.shape[0], left : left + picture.shape[1]] = picture
        return frame

    def elements(self) -> dict[str, Element]:
        (width, height), (offset, scale) = size_of(self.behind), self._place()
        elements = {}
        for part, text in self._texts().items():
            left, top, right, bottom = (edge * scale for edge in _BOXES[part])
            box = ((left + offset) / width, top / height, (right + offset) / width, bottom / height)
            name, value = (self.dialog.message, text) if part == "field" else (text, "")
            elements[part] = Element(_ROLES[part], name, box, value, interactive=part != "message")
        return elements

    def take(self, action: Action) -> bool:
        """Apply an action to the dialog. One that is meant for the page cancels it, and returns False.

        Keys never go on to the page, where they would land in whatever has the focus.
        """
        kind = action.type
        chord = Chord.of(parse_chord(action.text) if kind in (ActionType.KEY, ActionType.KEY_DOWN) else [])
        shortcut = shortcut_for(chord)
        if kind is ActionType.TYPE:
            self._type(action.text)
        elif (chord.key or chord.modifiers) and not (shortcut and shortcut.is_reserved):
            self._press(chord)
        elif "point" in FIELDS[kind] and kind is not ActionType.MOVE and self._covers(action.point):
            self._point(action)
        elif kind not in (ActionType.WAIT, ActionType.MOVE, ActionType.KEY_UP):
            self.window.answer_dialog(False)
            self.window.note("The dialog was cancelled.")
            return False
        return True

    @property
    def _advice(self) -> str:
        if self._state.focus == "cancel":
            return "(Cancel has the focus, so Enter presses it. Tab moves on.)"
        how = "TYPE the reply, then " if self._state.focus == "field" else ""
        return f"({how}Enter is OK, Escape is Cancel.)"

    @property
    def _state(self) -> _InUse:
        """The suggested reply starts out selected, so typing replaces it."""
        dialog = self.dialog
        if isinstance(dialog, _InUse):
            return dialog
        focus = "field" if dialog.kind == "prompt" else "ok"
        return _InUse(
            dialog.tab, dialog.kind, dialog.message, dialog.text, line=Line.selected(dialog.text), focus=focus
        )

    def _keep(self, line: Line, focus: str = "field") -> None:
        self.window.dialog = replace(self._state, text=line.text, line=line, focus=focus)

    def _type(self, text: str) -> None:
        typed, enter, rest = text.replace("\r\n", "\n").partition("\n")
        state = self._state
        if typed and state.focus != "field":
            raise ActionError(f"A dialog is open, and its button takes no text. {self._advice}")
        line = state.line.typed(typed) if typed else state.line
        self._keep(line, state.focus)
        if enter:
            self._answer(state.focus, line.text)
        if rest:
            self.window.note("The text after Enter was not typed.")

    def _press(self, chord: Chord) -> None:
        state = self._state
        if chord.key == "Escape":
            self._answer("cancel", "")
        elif chord.key == "Enter" or (chord.key == " " and state.focus != "field"):
            self._answer(state.focus, state.text)
        elif state.focus == "field" and (line := state.line.pressed(chord, self.window)):
            self._keep(line)
        elif chord.key in ("Tab", "ArrowLeft", "ArrowRight"):
            stops = [part for part in self._texts() if part != "message"]
            step = -1 if chord.key == "ArrowLeft" or "Shift" in chord.modifiers else 1
            self._keep(state.line, stops[(stops.index(state.focus) + step) % len(stops)])
        else:
            raise ActionError(f"That key does nothing while a dialog is open. {self._advice}")

    def _point(self, action: Action) -> None:
        part, text = self._part_at(action), self.dialog.text
        if action.type not in _CLICKS:
            raise ActionError(f"{action.type.name} does nothing on a dialog. Click one of its buttons.")
        if part == "field":
            # A single click leaves the suggested reply selected, so that typing still replaces it.
            self._keep(self._state.line if action.type is ActionType.CLICK else Line.selected(text))
        elif part in ("ok", "cancel") and action.type is not ActionType.MOUSE_DOWN:
            self._answer(part, text)

    def _answer(self, part: str, text: str) -> None:
        self.window.answer_dialog(part != "cancel", "" if part == "cancel" else text)

    def _covers(self, point: Point) -> bool:
        (width, height), (left, scale) = size_of(self.behind), self._place()
        return 0 <= point[0] * width - left <= _WIDTH * scale and 0 <= point[1] * height <= _HEIGHT * scale

    def _texts(self) -> dict[str, str]:
        field = {"field": self.dialog.text} if self.dialog.kind == "prompt" else {}
        return {
            "message": self.dialog.message,
            **field,
            "cancel": self.t("Cancel"),
            "ok": self.t("OK"),
        }

    def _place(self) -> tuple[int, float]:
        width, height = size_of(self.behind)
        scale = min(max(1, self.window.options.viewport.scale), width / _WIDTH, height / _HEIGHT)
        return (width - int(_WIDTH * scale)) // 2, scale

    def _part_at(self, action: Action) -> str | None:
        x, y = action.point
        hits = (
            part
            for part, e in self.elements().items()
            if e.box[0] <= x <= e.box[2] and e.box[1] <= y <= e.box[3]
        )
        return next(hits, None)
