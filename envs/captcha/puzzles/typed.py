"""Type the answer into a field."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import ActionError
from gui_gym.core.keys import PAD_CHARACTERS, parse_chord
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BESIDE_BUTTON, Part, Puzzle, click
from gui_gym.envs.shared.drawing.canvas import Canvas, mixed
from gui_gym.envs.shared.drawing.fonts import lettering
from gui_gym.envs.shared.drawing.geometry import Rect

_MAX_LENGTH = 100
_SHOWN = 16  # characters that fit in the field


@dataclass
class Typed(Puzzle):
    """`choices` counts the answers that the type can have. Case and spaces do not matter."""

    picture: Canvas
    key_text: str
    choices: int
    other_spellings: Collection[str] = ()

    extra_actions = (ActionType.TYPE, ActionType.KEY)
    text = ""
    has_focus = is_selected = False

    def entered(self) -> str:
        return self.text

    def is_right(self) -> bool:
        return _plain(self.text) in map(_plain, (self.key_text, *self.other_spellings))

    def answer(self) -> list[Action]:
        return [click(BESIDE_BUTTON.center), Action(ActionType.TYPE, text=self.key_text)]

    def chance(self) -> float:
        return 1 / self.choices

    def parts(self, t: Locale) -> list[Part]:
        return [Part("textbox", t("Answer"), BESIDE_BUTTON, self.text)]

    def press(self, point: Point) -> None:
        self.has_focus, self.is_selected = point in BESIDE_BUTTON, False

    def type(self, text: str) -> None:
        if not self.has_focus:
            raise ActionError("Click the field before typing.")
        line, enter, _ = text.partition("\n")
        if line:
            kept = "" if self.is_selected else self.text
            self.text, self.is_selected = (kept + "".join(filter(str.isprintable, line)))[:_MAX_LENGTH], False
        self.submitted = bool(enter)

    def key(self, chord: str) -> None:
        match [PAD_CHARACTERS.get(key, key) for key in parse_chord(chord)]:
            case ["Enter"]:
                self.type("\n")
            case [key] | ["Shift", key] if len(key) == 1:
                self.type(key)
            case ["Tab"]:
                self.has_focus = self.is_selected = not self.has_focus
            case ["Control" | "Meta", "a"] if self.has_focus:
                self.is_selected = True
            case ["Backspace" | "Delete"] if self.is_selected:
                self.text, self.is_selected = "", False
            case ["Backspace"] if self.has_focus:
                self.text = self.text[:-1]

    def paint_footer(self, screen: Canvas, look: Look) -> None:
        edge = look.accent if self.has_focus else look.shade(0.35)
        screen.box(BESIDE_BUTTON, look.shade(0.04), edge, min(look.radius, 8), 1 + self.has_focus)
        # Fonts for other scripts may be missing, and no answer has such a character.
        shown = "".join(c if c.isascii() else "?" for c in unicodedata.normalize("NFKC", self.text))[-_SHOWN:]
        mask, (x, y) = lettering(shown, 18, "mono"), (12, BESIDE_BUTTON.center[1])
        if self.is_selected:
            screen.fill(Rect(x, y - 11, x + mask.width, y + 11), mixed(look.paper, look.accent, 0.4))
        screen.words((x, y), [mask], look.ink)
        if self.has_focus:
            screen.fill(Rect(x + mask.width, y - 10, x + mask.width + 1, y + 10), look.ink)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
