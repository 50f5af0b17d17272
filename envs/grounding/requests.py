"""Put a scene's targets into words, so that each request fits exactly one."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TypeVar

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.grounding.labels import Item, Scene
from gui_gym.envs.grounding.neighbours import DIRECTIONS, neighbours
from gui_gym.envs.grounding.seeds import SLOTS

T = TypeVar("T")

_MAX_ANCHORS = 3 * SLOTS

_BY_TEXT = (
    _("Click “{}”."),
    _("Click the element that reads “{}”."),
    _("Find “{}” and click it."),
)
_BY_LOOK = (
    _("Click the icon of {}."),
    _("Find the icon that shows {}, and click it."),
)
_BY_NAME = _("Click the “{}” icon.")
_TYPE_IN = _("Get ready to type in “{}”.")
_SWITCH = {True: _("Turn off “{}”."), False: _("Turn on “{}”.")}
_TICK = {True: _("Uncheck “{}”."), False: _("Check “{}”.")}
_BY_ROLE: dict[tuple[str, bool], str] = {
    **{(role, False): _TYPE_IN for role in ("textbox", "searchbox", "spinbutton")},
    **{("switch", state): phrase for state, phrase in _SWITCH.items()},
    **{("checkbox", state): phrase for state, phrase in _TICK.items()},
    ("combobox", False): _("See the choices for “{}”."),
    ("slider", False): _("Adjust “{}”."),
    ("radio", False): _("Choose “{}”."),
    ("tab", False): _("Switch to “{}”."),
    ("link", False): _("Go to “{}”."),
}
_NOUNS = {
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), _("field")),
    **{"checkbox": _("checkbox"), "switch": _("switch"), "slider": _("slider")},
    **{"combobox": _("drop-down list"), "text": _("text"), "icon": _("icon")},
}
_WHERE = {
    **{"right": _("to the right of"), "left": _("to the left of")},
    **{"below": _("below"), "above": _("above")},
}


@dataclass(frozen=True)
class Request:
    """With no `target`, it asks for what is not there."""

    kind: str
    instruction: str
    target: Item | None


class Wording:
    def __init__(self, scene: Scene, rng: Random, t: Locale) -> None:
        self._scene, self._rng, self._t = scene, rng, t
        self._text = _squeezed(scene.text)
        self._shown = [item.words.casefold() for item in scene.items]
        self._words = [f"{item.name}\n{item.words}".casefold() for item in scene.items]
        self._control_words = [
            words for item, words in zip(scene.items, self._words, strict=True) if item.role != "text"
        ]
        self._captions = {item.caption.casefold() for item in scene.items}
        self._looks = Counter(look for item in scene.items for look in item.looks)

    def requests(self) -> dict[str, list[Request]]:
        """Up to a screen's worth of each kind, in a random order."""
        targets = self._shuffled(item for item in self._scene.items if not item.rejection)
        anchors = list(islice(filter(self._is_landmark, targets), _MAX_ANCHORS))
        placed = self._shuffled(neighbours(anchors, self._scene.items))
        placed.sort(key=lambda found: found[2].role == "text" and self._rng.random() < 0.8)  # controls first
        # A link's function is little more than its text, so it serves only where there is nothing better.
        has_purposes = any(item.purpose for item in targets)
        useful = [item for item in targets if not (has_purposes and item.role == "link" and not item.purpose)]
        return {
            "text": self._worded("text", filter(self._has_own_caption, anchors), self._by_text),
            "icon": self._worded("icon", filter(self._has_own_icon, targets), self._by_icon),
            "function": self._worded("function", filter(self._has_own_use, useful), self._by_function),
            "position": [
                Request("position", self._by_position(anchor, direction, _noun(target)), target)
                for anchor, direction, target in placed[:SLOTS]
            ],
            "absent": self._absent(),
        }

    def _shuffled(self, things: Iterable[T]) -> list[T]:
        listed = list(things)
        self._rng.shuffle(listed)
        return listed

    def _worded(self, kind: str, targets: Iterable[Item], word: Callable[[Item], str]) -> list[Request]:
        return [Request(kind, word(target), target) for target in islice(targets, SLOTS)]

    def _is_landmark(self, item: Item) -> bool:
        is_once = self._text.count(_squeezed(item.caption)) <= 1
        return is_once and any(map(str.isalnum, item.caption)) and _mentions(item.caption, self._shown) == 1

    def _has_own_caption(self, item: Item) -> bool:
        """A field's label has not: a click on the field would do as well."""
        return _mentions(item.caption, self._words) == 1

    def _has_own_icon(self, item: Item) -> bool:
        if item.looks:
            return len(item.looks) == 1 and self._looks[item.looks[0]] == 1
        return item.is_icon and bool(item.name) and _mentions(item.name, self._control_words) == 1

    def _has_own_use(self, item: Item) -> bool:
        if item.purpose:
            is_only = all(self._looks[look] == 1 for look in item.looks)
            return is_only and _mentions(item.name, self._words) == 1
        if not item.name or (item.role, bool(item.checked)) not in _BY_ROLE:
            return False
        # A field's name is also on its label, which is no rival. A name that nobody sees is no use.
        rivals = self._words if item.role in ("link", "tab") else self._control_words
        return item.name.casefold() in self._captions and _mentions(item.name, rivals) == 1

    def _by_text(self, item: Item) -> str:
        return self._t(self._rng.choice(_BY_TEXT)).format(item.caption)

    def _by_icon(self, item: Item) -> str:
        if item.looks:
            return self._t(self._rng.choice(_BY_LOOK)).format(item.looks[0])
        return self._t(_BY_NAME).format(item.name)

    def _by_function(self, item: Item) -> str:
        return item.purpose or self._t(_BY_ROLE[item.role, bool(item.checked)]).format(item.name)

    def _by_position(self, anchor: Item, direction: str, noun: str) -> str:
        t, where = self._t, self._t(_WHERE[direction])
        return t(
            "Click the first {noun} {where} “{caption}”.", noun=t(noun), where=where, caption=anchor.caption
        )

    def _absent(self) -> list[Request]:
        """Worded as the other kinds are, so that only the screen tells them apart."""
        decoys = {decoy.name: decoy for decoy in self._scene.decoys}.values()
        absent = islice(filter(self._is_absent, self._shuffled(decoys)), SLOTS)
        return [Request("absent", self._rng.choice(self._wordings(decoy)), None) for decoy in absent]

    def _is_absent(self, decoy: Item) -> bool:
        is_drawn = any(self._looks[look] for look in decoy.looks)
        is_written = _squeezed(decoy.name) in self._text or _mentions(decoy.name, self._words)
        return any(map(str.isalnum, decoy.name)) and not is_drawn and not is_written

    def _wordings(self, decoy: Item) -> list[str]:
        if decoy.looks:
            return [self._by_icon(decoy), decoy.purpose or self._by_text(decoy)]
        noun = self._rng.choice([_NOUNS["icon"], _NOUNS["text"], _noun(Item("button"))])
        beside = self._by_position(decoy, self._rng.choice(list(DIRECTIONS)), noun)
        by_use = [self._by_function(decoy)] if (decoy.role, bool(decoy.checked)) in _BY_ROLE else []
        return [self._by_text(decoy), beside, *by_use]


def _mentions(text: str, words: Iterable[str]) -> int:
    """The items that hold a text, even as a part of a longer one."""
    wanted = text.casefold()
    return sum(wanted in each for each in words)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _noun(item: Item) -> str:
    return _NOUNS.get("icon" if item.is_icon else item.role, _("element"))
