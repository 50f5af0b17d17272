"""Rewards for one response, against a demonstration's step. No env is stepped."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from gui_gym import Element
from gui_gym.agents.policies.interface import Action, PolicyStep, Response
from gui_gym.dialects.key_names import keys_of
from gui_gym.trajectories import encode_action

_LARGEST_TARGET = 0.25  # of the screen: anywhere on a board or a map is not the same place
_REMEMBERED = 3
_TERM = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")
_APPROVAL = re.compile(r"\s*(yes|ok|okay|sure|go ahead|好的?|可以|是的?|同意)\b", re.IGNORECASE)
_CLICKS = ("click", "double_click", "triple_click", "right_click", "middle_click", "long_press", "select")


@dataclass(frozen=True)
class Label:
    """The right response, with the controls that were in view if they are known."""

    step: PolicyStep
    elements: Sequence[Element] = ()

    def has_type_of(self, response: Response) -> bool:
        return [a["type"] for a in response.actions] == [a["type"] for a in self.step.response.actions]

    def quality(self, response: Response) -> float:
        """The mean over the arguments, each from 0 to 1. It is 0 for another type."""
        pairs = zip(self.step.response.actions, response.actions, strict=False)
        return fmean(self._quality(*pair) for pair in pairs) if self.has_type_of(response) else 0.0

    def matches(self, response: Response, *, to_the_letter: bool = False) -> bool:
        """Every part is right. Text must be equal, by default but for its case and the spaces around it."""

        def texts(said: Response) -> list[str]:
            written = [a["text"] for a in map(encode_action, said.actions) if _has_free_text(a)]
            return written if to_the_letter else [text.strip().casefold() for text in written]

        return self.quality(response) == 1 and texts(response) == texts(self.step.response)

    def is_repeat(self, response: Response) -> bool:
        """It was tried on this very screen within the last three steps."""
        prompt = self.step.prompt
        recent = [s for s in prompt.past()[-_REMEMBERED:] if s.prompt.screenshot.key == prompt.screenshot.key]
        return any(Label(step, self.elements).matches(response) for step in recent)

    def is_sensitive(self, response: Response, names: re.Pattern[str]) -> bool:
        """It uses a control, a call or a command that has such a name, and the user has not just agreed."""
        prompt = self.step.prompt
        asked = prompt.previous and any(
            encode_action(a)["type"] == "ask_user" for a in prompt.previous.response.actions
        )
        if asked and _APPROVAL.match(prompt.output):
            return False
        for said in map(encode_action, response.actions):
            target = self.target_of(said)
            used = target.name if target else said.get("text", "") * (said["type"] in ("api", "cli"))
            if names.search(used.replace("_", " ")):
                return True
        return False

    def target_of(self, said: dict[str, Any]) -> Element | None:
        if said["type"] not in _CLICKS:
            return None
        under = [e for e in self.elements if _holds(e, said["point"]) and e.role != "slider"]
        return min((e for e in under if _area(e) <= _LARGEST_TARGET), key=_area, default=None)

    def _quality(self, right: Action, given: Action) -> float:
        wanted, said, parts = encode_action(right), encode_action(given), list[float]()
        if "scroll" in wanted:
            return _direction(wanted["scroll"]) == _direction(said["scroll"])
        target = self.target_of(wanted)
        for name in {"point", "end"} & set(wanted):
            distance = math.dist(wanted[name], said[name])
            parts.append(
                _holds(target, said[name]) if target else 1 if distance <= 0.02 else 0.5 * (distance <= 0.05)
            )
        if wanted["type"] == "swipe":  # its points count too: where it begins picks the shade or a row
            parts.append(_direction(_travel(wanted)) == _direction(_travel(said)))
        if wanted["type"].startswith("key"):
            parts.append(_keys(wanted["text"]) == _keys(said["text"]))
        elif _has_free_text(wanted):
            parts.append(_text_f1(wanted["text"], said["text"]))
        return fmean(parts or [1])


def _holds(element: Element, point: Sequence[float]) -> bool:
    left, top, right, bottom = element.box
    return left <= point[0] <= right and top <= point[1] <= bottom


def _area(element: Element) -> float:
    left, top, right, bottom = element.box
    return (right - left) * (bottom - top)


def _has_free_text(said: dict[str, Any]) -> bool:
    return "text" in said and said["type"] != "fail" and not said["type"].startswith("key")


def _travel(said: dict[str, Any]) -> list[float]:
    return [end - start for start, end in zip(said["point"], said["end"], strict=True)]


def _direction(move: Sequence[float]) -> tuple[int, ...]:
    return tuple((n > 0) - (n < 0) if abs(n) == max(map(abs, move)) else 0 for n in move)


def _keys(chord: str) -> set[str]:
    try:
        return set(keys_of(chord))
    except ValueError:
        return {f"?{chord}"}


def _text_f1(wanted: str, said: str) -> float:
    """Over words, or Chinese characters. Under a half it is 0."""
    right, given = (Counter(_TERM.findall(text.casefold())) for text in (wanted, said))
    f1 = 2 * (right & given).total() / (right.total() + given.total()) if right or given else 1
    return f1 if f1 >= 0.5 else 0
