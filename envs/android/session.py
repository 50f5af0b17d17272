"""All that is on the phone's screen. The picture follows from it alone, and a snapshot is a copy of it."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from gui_gym.apps.world import World
from gui_gym.envs.shared.apps.host import Place

LAUNCHER = "system"


@dataclass(frozen=True)
class Stretch:
    """The items of a long list that are loaded, counted from the end at which it opens."""

    first: int
    stop: int
    total: int  # this and the drafts that were `entered` tell when it has become another list
    entered: str


@dataclass(kw_only=True, eq=False)
class Layer:
    """What the user has done to a page or a pop-up that no app knows of yet."""

    drafts: dict[str, Any] = field(default_factory=dict)
    scrolls: dict[str, tuple[int, int]] = field(default_factory=dict)
    stretches: dict[str, Stretch] = field(default_factory=dict)  # by scroller
    is_new: bool = True  # not drawn yet, so that a field may still take the focus


@dataclass(eq=False)
class Popup(Layer):
    """An app's dialog, menu or sheet, or one of the system's overlays."""

    name: str
    values: dict[str, Any]


@dataclass(eq=False)
class Page(Layer, Place):
    popup: Popup | None = None


@dataclass
class Focus:
    """The text field that takes keys. The selection runs from `anchor` to `caret`."""

    name: str
    anchor: int
    caret: int
    keyboard: str = "letters"  # a layout, or "" when it is hidden
    toolbar: bool = False
    reveal: bool = True  # whether the next drawing scrolls the caret into view

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)


@dataclass
class Interruption:
    kind: str
    until: datetime.datetime
    variant: int
    stage: int = 0


@dataclass(frozen=True)
class Banner:
    """A notification that has just come, and lies over the top of the screen. `key` is "app:id"."""

    key: str
    until: datetime.datetime


@dataclass
class PhoneSession:
    """All of a phone's state: the apps' world, and what is on its screen."""

    world: World
    seed: int
    interruption_rate: float = 0.0
    # Each open app's back stack. The last is in front, and the order is that of the recents screen.
    stacks: dict[str, list[Page]] = field(default_factory=dict)
    overlay: Popup | None = None
    focus: Focus | None = None
    toast: str = ""
    banner: Banner | None = None
    interruptions: dict[str, Interruption] = field(default_factory=dict)  # by app
    interruption_count: int = 0
    mishaps: set[str] = field(default_factory=set)
    steps: int = 0

    @property
    def front(self) -> str:
        return next(reversed(self.stacks))

    @property
    def stack(self) -> list[Page]:
        return self.stacks[self.front]

    @property
    def page(self) -> Page:
        return self.stack[-1]

    @property
    def top(self) -> Layer:
        return self.overlay or self.page.popup or self.page

    @property
    def interruption(self) -> Interruption | None:
        return self.interruptions.get(self.page.app)
