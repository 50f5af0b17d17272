"""Editing in a text field: a function from a text, its selection and a key to the next of each."""

import re

from gui_gym.envs.android.session import Focus

MAX_LENGTH = 10_000
EDITING_KEYS = frozenset(
    {"Backspace", "Delete", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"}
)


def insert(text: str, focus: Focus, typed: str) -> str:
    """Replace the selection. What does not fit into the field is dropped."""
    start, end = focus.span
    typed = typed[: max(MAX_LENGTH - len(text) + end - start, 0)]
    focus.anchor = focus.caret = start + len(typed)
    return text[:start] + typed + text[end:]


def press(text: str, focus: Focus, key: str, shift: bool = False, control: bool = False) -> str:
    """One of `EDITING_KEYS`. Shift extends the selection, and Control takes words or the whole text."""
    start, end = focus.span
    if key in ("Backspace", "Delete"):
        if start == end:
            focus.caret = _moved(text, start, "ArrowLeft" if key == "Backspace" else "ArrowRight", control)
        return insert(text, focus, "")
    if start != end and not shift and key in ("ArrowLeft", "ArrowRight"):
        focus.caret = start if key == "ArrowLeft" else end
    else:
        focus.caret = _moved(text, focus.caret, key, control)
    if not shift:
        focus.anchor = focus.caret
    return text


def word_at(text: str, offset: int) -> tuple[int, int]:
    """The word that a long press selects. Between words it selects nothing."""
    words = (word.span() for word in re.finditer(r"\w+", text) if word.start() <= offset <= word.end())
    return next(words, (offset, offset))


def _moved(text: str, caret: int, key: str, control: bool) -> int:
    line_start, line_end = text.rfind("\n", 0, caret) + 1, (text + "\n").index("\n", caret)
    column = caret - line_start
    match key:
        case "ArrowLeft":
            return caret - (_word_length(text[:caret][::-1]) if control else min(caret, 1))
        case "ArrowRight":
            return caret + (_word_length(text[caret:]) if control else min(len(text) - caret, 1))
        case "ArrowUp" if line_start:
            return min(text.rfind("\n", 0, line_start - 1) + 1 + column, line_start - 1)
        case "ArrowDown" if line_end < len(text):
            return min(line_end + 1 + column, (text + "\n").index("\n", line_end + 1))
        case "Home" | "ArrowUp":
            return 0 if control else line_start
        case _:
            return len(text) if control else line_end


def _word_length(text: str) -> int:
    return len(re.findall(r"^\W*\w*", text)[0])
