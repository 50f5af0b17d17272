"""Words that we add to a model's own, in its syntax, for what our tasks need and it cannot say."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import UsageError
from gui_gym.dialects.verbs import (
    FAIL,
    Verb,
    answering,
    at,
    between,
    holding,
    plain,
    pressing,
    saying,
    selecting,
)


def _types(names: str) -> frozenset[ActionType]:
    return frozenset(ActionType[name] for name in f"{names} CLICK FAIL".split())


_PHONE = _types("LONG_PRESS DRAG SWIPE TYPE KEY BACK HOME OPEN ASK_USER DONE")
_WEB = _types("DOUBLE_CLICK TRIPLE_CLICK DRAG SCROLL TYPE KEY BACK OPEN SELECT ASK_USER DONE")
_DESKTOP = _types("DOUBLE_CLICK TRIPLE_CLICK RIGHT_CLICK DRAG SCROLL TYPE KEY OPEN ASK_USER DONE")
# An added word is taught only where it is needed, so that a prompt stays near the model's own.
NEEDS = {
    "android": _PHONE,
    "adb": _PHONE,
    "web": _WEB,
    "desktop": _DESKTOP,
    "multi": _PHONE | _WEB | _DESKTOP | {ActionType.SWITCH_DEVICE},
    "captcha": _types("LONG_PRESS DRAG TYPE KEY"),
    "grounding": _types(""),
}


@dataclass(frozen=True)
class Words:
    """Makes our added verbs in a syntax's own style: `Words()("ask_user open")`.

    `point`, `start`, `end` and `text` are its names for those parameters. `spelled` gives its form of a
    verb's name, such as "ask_user".
    """

    point: str = "coordinate"
    start: str = "coordinate"
    end: str = "coordinate2"
    text: str = "text"
    spelled: Callable[[str], str] = str

    def __call__(self, names: str) -> list[Verb]:
        verbs = [
            at("triple_click", ActionType.TRIPLE_CLICK, self.point),
            holding("long_press", self.point, "time"),
            replace(between("drag", ActionType.DRAG, self.start, self.end), note="hold an item and move it"),
            *(between(name, ActionType.SWIPE, self.start, self.end) for name in ("swipe", "swipe_to")),
            pressing("key", ActionType.KEY, self.text, join="+"),
            *(plain(name, Action(ActionType[name.upper()])) for name in ("back", "home")),
            saying("open", ActionType.OPEN, self.text),
            selecting("select_option", self.point, self.text),
            saying(
                "switch_device",
                ActionType.SWITCH_DEVICE,
                self.text,
                note=f"{self.text} is phone, browser or desktop",
            ),
            saying("ask_user", ActionType.ASK_USER, self.text),
            answering("answer", self.text),
            plain("give_up", FAIL),
        ]
        by_name = {verb.name: verb for verb in verbs}
        for name in set(names.split()) - by_name.keys():
            raise UsageError(f"There is no word {name!r} to add. They are: {', '.join(by_name)}.")
        return [replace(by_name[name], names=self.spelled(name)) for name in names.split()]
