"""The keys that Chrome takes for itself, and what each of them does here."""

from collections.abc import Iterable
from dataclasses import dataclass

from gui_gym.core.keys import MODIFIERS, parse_chord


@dataclass(frozen=True)
class Chord:
    """A key with the modifiers that are down. Meta counts as Control, so that a Mac's shortcuts work."""

    key: str
    modifiers: frozenset[str]
    is_meta: bool = False

    @classmethod
    def of(cls, keys: Iterable[str]) -> "Chord":
        """With modifiers alone, `key` is empty."""
        keys = list(keys)
        plain = [key for key in keys if key not in MODIFIERS]
        modifiers = frozenset("Control" if key == "Meta" else key for key in keys if key in MODIFIERS)
        return cls(plain[-1] if plain else "", modifiers, "Meta" in keys)

    @property
    def name(self) -> str:
        return "+".join([*sorted(self.modifiers), self.key])


@dataclass(frozen=True)
class Shortcut:
    """`command` is one that `Toolbar` carries out, or "lacking", and then `argument` says what is lacking."""

    command: str
    argument: int | str = 0
    # Otherwise the page gets the key first, and keeps it by calling `preventDefault`.
    is_reserved: bool = False


def _reserved(command: str, argument: int | str = 0) -> Shortcut:
    return Shortcut(command, argument, is_reserved=True)


_WORKING = {
    "ctrl+l": _reserved("address"),
    "alt+d F6 ctrl+k ctrl+e BrowserSearch": Shortcut("address"),
    "ctrl+f Find": Shortcut("find"),
    "ctrl+g F3": Shortcut("match", 1),
    "ctrl+shift+g shift+F3": Shortcut("match", -1),
    "F5 ctrl+r BrowserRefresh": _reserved("reload"),
    "ctrl+F5 shift+F5 ctrl+shift+r": Shortcut("reload"),
    "alt+left BrowserBack": _reserved("travel", -1),
    "alt+right BrowserForward": _reserved("travel", 1),
    "BrowserHome": _reserved("home"),
    "alt+home": Shortcut("home"),
    "ctrl+t ctrl+n": _reserved("new tab"),
    "ctrl+w ctrl+F4": _reserved("close tab", -1),
    "ctrl+shift+t": _reserved("reopen tab"),
    "ctrl+tab ctrl+pagedown": _reserved("next tab", 1),
    "ctrl+shift+tab ctrl+pageup": _reserved("next tab", -1),
    **{f"ctrl+{number}": Shortcut("tab", number - 1) for number in range(1, 9)},
    "ctrl+9": Shortcut("tab", -1),
}
# With Control these edit text, or do nothing.
_ON_A_MAC = {
    "meta+[": Shortcut("travel", -1),
    "meta+]": Shortcut("travel", 1),
    "meta+alt+right meta+shift+]": _reserved("next tab", 1),
    "meta+alt+left meta+shift+[": _reserved("next tab", -1),
    "meta+alt+i meta+alt+j meta+alt+c meta+alt+u": Shortcut("lacking", "developer tools"),
    "meta+y": Shortcut("lacking", "history page"),
    "meta+,": Shortcut("lacking", "settings"),
}
_LACKING = {
    "ctrl+= ctrl++ ctrl+shift+= ctrl+shift++ ctrl+- ctrl+shift+- ctrl+0": "page zoom",
    "ctrl+NumpadAdd ctrl+NumpadSubtract ctrl+Numpad0": "page zoom",
    "ctrl+d ctrl+shift+d ctrl+shift+b ctrl+shift+o BrowserFavorites": "bookmarks",
    "ctrl+h ctrl+shift+delete": "history page",
    "ctrl+j": "downloads page",
    "ctrl+p ctrl+shift+p": "printing",
    "ctrl+s": "way to save a page",
    "ctrl+o": "way to open a file",
    "ctrl+u": "view of a page's source",
    "F12 ctrl+shift+i ctrl+shift+j ctrl+shift+c": "developer tools",
    "F11": "full screen",
    "F1": "help",
    "F7": "caret browsing",
    "F10 alt+f alt+e alt+space shift+F10 ContextMenu": "menus",
    "ctrl+shift+a": "tab search",
    "ctrl+shift+m": "profiles",
    "shift+escape": "task manager",
    "ctrl+shift+pageup ctrl+shift+pagedown": "way to move a tab",
    "ctrl+shift+n alt+tab alt+shift+tab": "other windows",
    "ctrl+shift+w ctrl+q ctrl+shift+q alt+F4": "way to close its window",
}


def _by_name(table: dict[str, Shortcut]) -> dict[str, Shortcut]:
    return {
        Chord.of(parse_chord(chord)).name: shortcut
        for chords, shortcut in table.items()
        for chord in chords.split()
    }


_EVERYWHERE = _by_name(_WORKING | {chords: Shortcut("lacking", what) for chords, what in _LACKING.items()})
_WITH_META = _EVERYWHERE | _by_name(_ON_A_MAC)


def shortcut_for(chord: Chord) -> Shortcut | None:
    return (_WITH_META if chord.is_meta else _EVERYWHERE).get(chord.name)
