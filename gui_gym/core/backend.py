"""What a platform provides. A backend moves a pointer and returns pixels; it knows no rewards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import Breakage, GuiGymError, UsageError
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Event, Params, TaskSpec

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Element:
    """Something on screen. `box` is left, top, right, bottom, as fractions of the screenshot."""

    role: str
    name: str
    box: Box
    value: str = ""
    checked: bool | None = None
    interactive: bool = True

    @property
    def center(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


class ToolbarElement(Element):
    """Part of the browser around a page. A policy sees it, but it is no evidence of what an app shows."""


@dataclass(frozen=True)
class Query:
    """What an oracle looks for. `near` is a text in the same row or card; `css` works on pages."""

    name: str | None = None
    role: str | None = None
    near: str | None = None
    css: str | None = None


@dataclass(frozen=True)
class Match:
    """An element that a query found. If it is out of view, `scroll` turned at `point` brings it in."""

    element: Element
    point: Point
    scroll: Point | None = None


class Backend(ABC):
    """One screen. Points are fractions of the frames that it returns, whatever their size.

    An episode is `prepare`, the task's own set-up, `show`, and then `act` and `observe` in turn.
    Raise `ActionError` to refuse an action, `CutShort` if it takes too long, and `BackendError` for a crash
    or a hang.
    """

    def __init__(self) -> None:
        self.events: list[Event] = []

    @abstractmethod
    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        """Build the seed's start state, and return what the task's `setup` is to change."""

    @abstractmethod
    def show(self, params: Params) -> Params:
        """Put the start on screen. Returns any parameters that only the screen knows."""

    @abstractmethod
    def action_types(self) -> frozenset[ActionType]:
        """The types that `act` takes in this episode, and ASK_USER if every task here allows that."""

    @abstractmethod
    def act(self, action: Action) -> None: ...

    @abstractmethod
    def observe(self) -> tuple[Frame, str]:
        """Wait until the screen is settled. Returns it, and what the last action had to say."""

    @abstractmethod
    def state(self) -> Any:
        """The data that checkpoints read."""

    @abstractmethod
    def close(self) -> None: ...

    def blames_policy(self, error: Exception) -> bool:
        """Whether the episode's actions can have caused an error that ends a step.

        A fault of the machine comes as one of our errors, or as the system's. Anything else is code that has
        raised on what the policy gave it.
        """
        return isinstance(error, Breakage) or not isinstance(error, GuiGymError | OSError | MemoryError)

    def refresh(self) -> None:
        """Draw again, after something other than an action has changed the state."""
        raise UsageError("This env's state cannot change midway.")

    def url(self) -> str:
        return ""

    def location(self) -> str:
        """What a policy may know of where it is: the URL, the app, or the window's title."""
        return self.url()

    def harmless(self) -> tuple[str, ...]:
        """Patterns for the parts of the state whose change is never a side effect."""
        return ()

    def tells_of_changes(self) -> bool:
        """Whether each change to the state that is not harmless comes with an event other than a visit."""
        return False

    def briefing(self) -> str:
        """What the user adds to every instruction of this world, such as the phone's PIN."""
        return ""

    def steps_owed(self) -> int:
        """Steps that the platform has cost this episode by interrupting it. They are added to its budget."""
        return 0

    def versions(self, task: TaskSpec) -> dict[str, str]:
        """The programs that draw a task's screen, for the record."""
        return {}

    def has_ended(self) -> bool:
        """Whether the screen ended the episode itself, as a one-shot puzzle does."""
        return False

    def follow_up(self, action: Action) -> str:
        """What the user adds to the instruction after this step. If that is anything, the episode goes on.

        It is called after every step, also a DONE, a FAIL and one that was refused.
        """
        return ""

    def elements(self) -> list[Element]:
        return []

    def seen_elements(self) -> list[Element]:
        """Those that a policy may be shown: a text that is partly out of view is cut to the rest."""
        return self.elements()

    def locate(self, query: Query) -> list[Match]:
        return [
            Match(element, element.center)
            for element in self.elements()
            if query.name in (None, element.name) and query.role in (None, element.role)
        ]

    def playwright_page(self, params: Params) -> Any:
        """A Playwright `Page` on the tab in front. Before `show`, it shows the start with these `params`."""
        raise UsageError("This env shows no pages, so it has no Playwright page.")

    def tools(self) -> list[dict[str, Any]]:
        return []

    def save(self) -> Any:
        """A picklable copy of all state, or None if it cannot be copied now and has to be replayed."""
        return None

    def load(self, task: TaskSpec, seed: int, t: Locale, saved: Any) -> None:
        """Go to what `save` returned."""
        raise NotImplementedError
