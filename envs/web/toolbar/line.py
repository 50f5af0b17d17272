"""A line of text that is being edited outside the page: in the address bar, the find bar or a prompt."""

import re
from dataclasses import dataclass, field, replace

from gui_gym.core.errors import ActionError
from gui_gym.core.keys import PAD_CHARACTERS, SHIFTED
from gui_gym.core.spaces import MAX_TEXT
from gui_gym.envs.shared.browser.window import Window
from gui_gym.envs.web.toolbar.shortcuts import Chord

_WORD = re.compile(r"\w+")
_SAME_AS = {
    **{"Copy": "c", "Cut": "x", "Paste": "v", "Undo": "z", "Redo": "z"},
    **{"Control+Insert": "c", "Shift+Delete": "x", "Shift+Insert": "v"},
    **{"Control+y": "z", "Control+Shift+z": "z", "Control+Shift+v": "v"},
    **{f"Control+{letter}": letter for letter in "acxvz"},
}


@dataclass(frozen=True)
class Line:
    """The selection runs from `anchor` to `caret`."""

    text: str = ""
    anchor: int = 0
    caret: int = 0
    earlier: str | None = field(default=None, compare=False)  # what undo brings back

    @classmethod
    def selected(cls, text: str) -> "Line":
        return cls(text, 0, len(text))

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def selecting(self, anchor: int, caret: int) -> "Line":
        return replace(self, anchor=anchor, caret=caret)

    def selecting_word(self, index: int) -> "Line":
        spans = (word.span() for word in _WORD.finditer(self.text) if word.start() <= index <= word.end())
        return self.selecting(*next(spans, (index, min(index + 1, len(self.text)))))

    def typed(self, text: str) -> "Line":
        """With the text in place of the selection."""
        text, (start, end) = re.sub(r"[\x00-\x1f\x7f]", "", re.sub(r"[\t\n]", " ", text)), self.span
        whole = self.text[:start] + text + self.text[end:]
        if len(whole) > max(MAX_TEXT, len(self.text)):
            raise ActionError(f"This field holds at most {MAX_TEXT} characters.")
        return Line(whole, start + len(text), start + len(text), self.text)

    def pressed(self, chord: Chord, window: Window) -> "Line | None":
        """After a key, or None if it is not one that edits. The window has the clipboard."""
        key, (start, end) = chord.key, self.span
        if command := _SAME_AS.get(chord.name):
            return self._after_command(command, window)
        if "Alt" in chord.modifiers:
            return None
        by_word, extends = "Control" in chord.modifiers, "Shift" in chord.modifiers
        if chord.is_meta:
            key = {"ArrowLeft": "Home", "ArrowRight": "End"}.get(key, key)
        if len(character := PAD_CHARACTERS.get(key, key)) == 1 and not by_word:
            return self.typed(SHIFTED.get(character, character) if extends else character)
        if key in ("Backspace", "Delete"):
            reach = self._next_stop(key == "Delete", by_word)
            return (self if start < end else replace(self, caret=reach)).typed("")
        if key in ("Home", "End"):
            caret = 0 if key == "Home" else len(self.text)
        elif key not in ("ArrowLeft", "ArrowRight"):
            return None
        elif start < end and not (extends or by_word):
            caret = start if key == "ArrowLeft" else end
        else:
            caret = self._next_stop(key == "ArrowRight", by_word)
        return self.selecting(self.anchor if extends else caret, caret)

    def _after_command(self, letter: str, window: Window) -> "Line":
        start, end = self.span
        if letter in "cx" and start < end:
            window.configure(clipboard=self.text[start:end], formats="")
            return self.typed("") if letter == "x" else self
        if letter == "v" and (pasted := window.settings["clipboard"].strip("\r\n")):
            return self.typed(pasted)
        if letter == "z" and self.earlier is not None:
            return Line(self.earlier, len(self.earlier), len(self.earlier), self.text)
        return self.selecting(0, len(self.text)) if letter == "a" else self

    def _next_stop(self, forwards: bool, by_word: bool) -> int:
        if not by_word:
            return min(self.caret + 1, len(self.text)) if forwards else max(self.caret - 1, 0)
        words = list(_WORD.finditer(self.text))
        if forwards:
            return min((word.end() for word in words if word.end() > self.caret), default=len(self.text))
        return max((word.start() for word in words if word.start() < self.caret), default=0)
