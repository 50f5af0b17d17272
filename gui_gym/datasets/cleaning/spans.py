"""Which steps of an episode are waste.

A span goes only if it ends where it began. One such detour is kept: it is an error that the agent
recovered from, or a look at something. Only its repeats are a loop.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gui_gym.core.action import Action, ActionType

MAX_SPAN = 24

_SCROLLS = (ActionType.SCROLL, ActionType.SWIPE)
_WORD = re.compile(r"[㐀-鿿]{2}|[^\W㐀-鿿]+")


@dataclass(frozen=True)
class Moment:
    """The env before a step, or after the last. Two with the same `place` have the same screen and state."""

    place: object
    texts: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Waste:
    kind: str
    steps: range  # from 0


def waste(actions: Sequence[Action], moments: Sequence[Moment]) -> Iterator[Waste]:
    """The spans of steps that achieve nothing, in order and none overlapping."""
    kept: list[int] = []
    step = 0
    while step < len(actions):
        if found := _repeat(step, kept, actions, moments) or _undone_scroll(step, kept, actions, moments):
            yield found
            step = found.steps.stop
        else:
            kept.append(step)
            step += 1


def _repeat(step: int, kept: list[int], actions: Sequence[Action], moments: Sequence[Moment]) -> Waste | None:
    """Steps that go the same round as those just before them."""

    def is_same(one: int, other: int) -> bool:
        # Two clicks a pixel apart are one move if they lead from one place to one place.
        return all(moments[one + n].place == moments[other + n].place for n in (0, 1)) and all(
            getattr(actions[one], name) == getattr(actions[other], name) for name in ("type", "text")
        )

    for length in range(1, min(MAX_SPAN, len(kept), len(actions) - step - 1) + 1):
        steps = range(step, step + length)
        if moments[step].place == moments[steps.stop].place and all(map(is_same, kept[-length:], steps)):
            return Waste(
                "waits" if all(actions[n].type is ActionType.WAIT for n in steps) else "loops", steps
            )
    return None


def _undone_scroll(
    step: int, kept: list[int], actions: Sequence[Action], moments: Sequence[Moment]
) -> Waste | None:
    for end in range(step + 1, min(step + MAX_SPAN, len(actions))):
        if actions[end - 1].type not in _SCROLLS:
            return None
        if end > step + 1 and moments[end].place == moments[step].place:
            known = _words(moments[number] for number in (*kept, step))
            found = _words(moments[step:end]) - known
            return None if _may_use(found, actions[end:]) else Waste("scrolls", range(step, end))
    return None


def _words(moments: Iterable[Moment]) -> set[str]:
    return {word for moment in moments for text in moment.texts for word in _WORD.findall(text.casefold())}


def _may_use(found: set[str], later: Sequence[Action]) -> bool:
    """A number, an answer or a refusal may rest on what was seen without repeating a word of it."""
    typed = " ".join(action.text for action in later).casefold()
    concludes = any(
        action.type is ActionType.FAIL
        or (action.type in (ActionType.ANSWER, ActionType.DONE) and action.text)
        for action in later
    )
    return bool(found) and (
        concludes or bool(re.search(r"\d", typed)) or any(word in typed for word in found)
    )
