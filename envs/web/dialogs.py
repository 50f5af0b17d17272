"""Show a `confirm` or `prompt` on the screenshot, and read the policy's answer to it.

Chromium draws no dialog when headless, and the page cannot be captured while one is open. So the box is
drawn in a spare window and put on top of the last frame.
"""

import html
from dataclasses import dataclass, replace

from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Element
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import resized, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.envs.browser.settle import Settler
from gui_gym.envs.browser.tab import Viewport
from gui_gym.envs.browser.window import Dialog, Window, WindowOptions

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


@dataclass(frozen=True)
class DialogBox:
    """`behind` is the last frame before the dialog opened."""

    window: Window
    dialog: Dialog
    behind: Frame
    t: Locale

    def describe(self) -> str:
        how = "TYPE the reply, then " if self.dialog.kind == "prompt" else ""
        return f"{self.dialog.kind.title()}: {self.dialog.message}\n({how}Enter is OK, Escape is Cancel.)"

    def draw(self, timeout: float) -> Frame:
        parts = "".join(
            f'<div style="position: fixed; box-sizing: border-box; overflow: hidden; {_STYLES[part]}; '
            f'left: {left}px; top: {top}px; width: {right - left}px; height: {bottom - top}px">'
            f"{html.escape(text)}</div>"
            for part, text in self._texts().items()
            for left, top, right, bottom in [_BOXES[part]]
        )
        spare = Window(self.window.channel.connection, WindowOptions(Viewport(_WIDTH, _HEIGHT)), timeout)
        try:
            spare.channel.allow(timeout)
            page = f'<body lang="{self.t("en", "zh-CN")}" style="font: 14px/21px sans-serif">{parts}'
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
        """Apply an action to the dialog. One that is meant for the page cancels it, and returns False."""
        keys = parse_chord(action.text) if action.type is ActionType.KEY else []
        clicked = self._part_at(action) if action.type is ActionType.CLICK else None
        if action.type is ActionType.TYPE and self.dialog.kind == "prompt":
            # The suggested reply starts out selected, so typing replaces it.
            typed, enter, _ = action.text.partition("\n")
            reply = (self.dialog.text if self.dialog.edited or not typed else "") + typed
            self.window.dialog = replace(self.dialog, text=reply, edited=True)
            if enter:
                self.window.answer_dialog(True, reply)
        elif keys in (["Backspace"], ["Control", "a"]) and self.dialog.kind == "prompt":
            kept = self.dialog.text[:-1] if self.dialog.edited else ""
            erased = keys == ["Backspace"]
            self.window.dialog = replace(
                self.dialog, text=kept if erased else self.dialog.text, edited=erased
            )
        elif keys == ["Enter"] or clicked == "ok" or (action.type, action.text) == (ActionType.TYPE, "\n"):
            self.window.answer_dialog(True, self.dialog.text)
        elif keys == ["Escape"] or clicked == "cancel":
            self.window.answer_dialog(False)
        elif not clicked and action.type not in (ActionType.WAIT, ActionType.MOVE):
            self.window.answer_dialog(False)
            self.window.note("The dialog was cancelled.")
            return False
        return True

    def _texts(self) -> dict[str, str]:
        field = {"field": self.dialog.text} if self.dialog.kind == "prompt" else {}
        return {
            "message": self.dialog.message,
            **field,
            "cancel": self.t("Cancel", "取消"),
            "ok": self.t("OK", "确定"),
        }

    def _place(self) -> tuple[int, float]:
        width, height = size_of(self.behind)
        scale = min(1, width / _WIDTH, height / _HEIGHT)
        return (width - int(_WIDTH * scale)) // 2, scale

    def _part_at(self, action: Action) -> str | None:
        x, y = action.point
        hits = (
            part
            for part, e in self.elements().items()
            if e.box[0] <= x <= e.box[2] and e.box[1] <= y <= e.box[3]
        )
        return next(hits, None)
