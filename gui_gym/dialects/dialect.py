"""What a dialect is. Each is a value in a module of `catalog/`."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gui_gym.core.letterbox import Size
from gui_gym.dialects.calls import Call, View
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE
from gui_gym.dialects.verbs import Verb

ALL = 10_000  # turns

PHONES = ("android", "adb")
COMPUTERS = ("desktop", "web", "multi", "captcha", "grounding")


@dataclass(frozen=True)
class Syntax:
    """How a dialect spells its calls.

    Args:
        read: Gives the calls in a reply, or raises `ParseError`.
        write: Gives the reply for these calls and this thought.
        form: Shows the shape of a reply in the prompt.
        usage: Spells a verb for the prompt's list.
    """

    read: Callable[[str], list[Call]]
    write: Callable[[list[Call], str], str]
    form: str
    usage: Callable[[Verb], str] = lambda verb: f"{verb.name}({', '.join(verb.parameters.split())})"


@dataclass(frozen=True)
class History:
    """How much of the past turns a prompt holds. `ALL` is no limit.

    Args:
        screenshots: How many of the last turns are shown with their screenshot.
        replies: How many of the last replies are replayed.
        summaries: How many turns before those are listed in a line each.
        keeps_first_screenshot: Whether the episode's first screenshot always stays.
        dropped_together: Old screenshots go so many at a time.
        replayed: Turns a reply into the form in which the model sees it again.
    """

    screenshots: int = 0
    replies: int = 0
    summaries: int = 0
    keeps_first_screenshot: bool = False
    dropped_together: int = 1
    replayed: Callable[[str], str] = field(default=str, repr=False)


@dataclass(frozen=True)
class Resize:
    """Qwen's rule for an image: sides are multiples of `factor`, and the area is from `least` to `most`."""

    factor: int
    least: int
    most: int

    def __call__(self, size: Size) -> Size:
        factor, area = self.factor, size[0] * size[1]
        sides = [round(side / factor) for side in size]
        if (rounded := sides[0] * sides[1] * factor**2) > self.most:
            sides = [math.floor(side / math.sqrt(area / self.most) / factor) for side in size]
        elif rounded < self.least:
            sides = [math.ceil(side * math.sqrt(self.least / area) / factor) for side in size]
        return max(sides[0], 1) * factor, max(sides[1], 1) * factor


QWEN3_RESIZE = Resize(32, 4 * 32**2, 16384 * 32**2)
OSWORLD_RESIZE = Resize(32, 56**2, 12800 * 32**2)


@dataclass(frozen=True)
class Dialect:
    """The words in which one family of models acts, and how it is prompted.

    Args:
        name: What `--dialect` and `parse` take.
        syntax: How its calls are spelled.
        verbs: The calls that its models know.
        scale: The number that stands for a whole side of the screenshot, or "pixels".
        history: How much of the past its prompt holds.
        resize: From a screenshot's size, the size that the model sees.
        is_one_call: Whether a reply may hold only one call.
        ends_with_summary: Whether its DONE carries a summary, which then does not replace an ANSWER.
        sampling: Its makers' settings, named as in a vLLM request.
        on_phone: Its form on a phone, if it has two.
        platforms: Those on which it can say all that the tasks need.
        added: Our words for what the model's own cannot say.
        template: The sections of the prompt that differ from the usual ones.
    """

    name: str
    syntax: Syntax
    verbs: Sequence[Verb]
    scale: int | Literal["pixels"]
    history: History = History()
    resize: Callable[[Size], Size] = lambda size: size
    is_one_call: bool = False
    ends_with_summary: bool = False
    sampling: Mapping[str, Any] = field(default_factory=dict)
    on_phone: "Dialect | None" = None
    platforms: tuple[str, ...] = (*PHONES, *COMPUTERS)
    added: Sequence[Verb] = ()
    template: str = ""
    by_name: Mapping[str, Verb] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        verbs = (*self.added, *self.verbs, SUBTASK_COMPLETE)
        names = {plain_name(name): verb for verb in verbs for name in verb.names.split()}
        object.__setattr__(self, "by_name", names)

    def view(self, size: Size, **state: Any) -> View:
        return View(size, self.resize(size) if self.scale == "pixels" else (self.scale, self.scale), **state)

    def on(self, platform: str | None) -> "Dialect":
        return self.on_phone if self.on_phone and platform in PHONES else self


def plain_name(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "")
