"""Keys: the soft keyboard's, the navigation bar's, and those of KEY and TYPE."""

import re
from collections.abc import Callable

from gui_gym.core.errors import ActionError, CutShort
from gui_gym.core.keys import MODIFIERS, PAD_CHARACTERS, SHIFTED
from gui_gym.envs.android import editor, intents
from gui_gym.envs.android.canvas import Canvas, Field
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import Focus
from gui_gym.envs.shared.apps.intents import call, toast

# One TYPE fills or submits at most this many fields.
MAX_PIECES = 100

_VOLUME_STEPS = {"AudioVolumeUp": 10, "AudioVolumeDown": -10, "AudioVolumeMute": -100}
_CLIPBOARD_KEYS = {"Copy": "c", "Cut": "x", "Paste": "v"}


class Keys:
    """`canvas()` gives the controls as they are now."""

    def __init__(self, phone: Phone, canvas: Callable[[], Canvas]) -> None:
        self._phone, self._session, self._canvas = phone, phone.session, canvas

    def type(self, text: str) -> str:
        """Returns what there is to say: that the focus was lost before the end."""
        if not (editing := self._editing(self._canvas())):
            raise ActionError("No text field has the focus. Tap one first.")
        text = rest = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", re.sub(r"\r\n?", "\n", text))
        for _ in range(MAX_PIECES):
            if not rest or not (editing := self._editing(canvas := self._canvas())):
                break
            field, focus = editing
            piece = re.split("\t" if field.kind == "multiline" else "[\t\n]", rest, maxsplit=1)[0] or rest[0]
            rest = rest[len(piece) :]
            if piece in ("\t", "\n"):
                self.press(["Tab" if piece == "\t" else "Enter"])
            else:
                self._edit(field, focus, editor.insert(field.value, focus, piece), canvas)
        if rest and editing:
            raise CutShort(text, len(text) - len(rest))
        return f"Typing stopped with {len(rest)} characters left." if rest else ""

    def press(self, chord: list[str]) -> None:
        phone, canvas = self._phone, self._canvas()
        if chord[-1] in _CLIPBOARD_KEYS:
            chord = ["Control", _CLIPBOARD_KEYS[chord[-1]]]
        chord = [PAD_CHARACTERS.get(key, key) for key in chord]
        key, editing = chord[-1], self._editing(canvas)
        if key in ("BrowserBack", "Escape"):
            self.back()
        elif key == "GoHome" or (key == "Home" and not editing):
            phone.home()
        elif key == "AppSwitch":
            is_open = self._session.overlay and self._session.overlay.name == "recents"
            phone.perform([intents.close() if is_open else intents.overlay("recents")], canvas)
        elif key in _VOLUME_STEPS:
            percent = min(max(phone.system.media_volume + _VOLUME_STEPS[key], 0), 100)
            shown = toast(phone.world.t("Media volume {percent}%", percent=percent))
            set_level = call("system.set_level", name="media_volume", percent=percent)
            phone.perform([set_level, shown], canvas, keep_popup=True)
        elif len(key) > 1 and key not in (*editor.EDITING_KEYS, *MODIFIERS, "Enter", "Tab"):
            raise ActionError(f"This phone has no {key} key.")
        elif editing:
            self._press_in_field(chord, *editing, canvas)
        elif key not in MODIFIERS:
            raise ActionError("No text field has the focus. Tap one first.")

    def tap(self, key: str) -> None:
        """A key on screen: one of the DOM's names, a chord with Control, or `layout:NAME`."""
        focus = self._session.focus
        if focus and key.startswith("layout:"):
            focus.keyboard = key.removeprefix("layout:")
            return
        self.press(["Control", key[-1]] if key.startswith("Control+") else [key])
        if focus and key == "Control+a":
            focus.toolbar = True
        if focus and focus.keyboard == "capitals" and len(key) == 1:
            focus.keyboard = "letters"

    def back(self) -> None:
        phone, session = self._phone, self._session
        current = None if session.overlay else session.interruption
        if current and current.kind in ("ad", "permission"):
            del session.interruptions[session.page.app]
        elif session.focus and session.focus.keyboard and self._editing(self._canvas()):
            session.focus.keyboard, session.focus.toolbar = "", False
        else:
            phone.go_back()

    def _editing(self, canvas: Canvas) -> tuple[Field, Focus] | None:
        session = self._session
        is_hidden = not session.overlay and self._phone.is_covered(session.page.app)
        return (canvas.focused, session.focus) if canvas.focused and session.focus and not is_hidden else None

    def _press_in_field(self, chord: list[str], field: Field, focus: Focus, canvas: Canvas) -> None:
        key, text, system = chord[-1], field.value, self._phone.system
        shift, control = "Shift" in chord, "Control" in chord or "Meta" in chord
        if key == "Tab" or (key == "Enter" and field.kind != "multiline"):
            self._move_on(field, focus, canvas, key, -1 if shift else 1)
            return
        if key in editor.EDITING_KEYS:
            text = editor.press(text, focus, key, shift, control)
        elif control and key == "a":
            focus.anchor, focus.caret = 0, len(text)
        elif control and key in ("c", "x") and focus.anchor != focus.caret and field.kind != "password":
            system.clipboard = text[slice(*focus.span)]
            text = editor.insert(text, focus, "") if key == "x" else text
        elif control and key == "v":
            pasted = system.clipboard if field.kind == "multiline" else system.clipboard.replace("\n", " ")
            text = editor.insert(text, focus, pasted)
        elif not control and "Alt" not in chord and key not in MODIFIERS:
            character = SHIFTED.get(key, key.upper()) if shift else key
            text = editor.insert(text, focus, "\n" if key == "Enter" else character)
        self._edit(field, focus, text, canvas)

    def _move_on(self, field: Field, focus: Focus, canvas: Canvas, key: str, step: int) -> None:
        fields = [other for other in canvas.fields.values() if other.kind and other.layer is field.layer]
        index = fields.index(field) + step
        if key == "Enter" and (field.enter or field.kind == "search" or index == len(fields)):
            focus.keyboard = ""
            self._phone.perform(field.enter, canvas)
        else:
            following = fields[index % len(fields)]
            self._session.focus = following.focus(len(following.value), len(following.value))

    def _edit(self, field: Field, focus: Focus, text: str, canvas: Canvas) -> None:
        focus.toolbar, focus.reveal = False, True
        if text != field.value:
            self._phone.set_field(field, text, canvas)
