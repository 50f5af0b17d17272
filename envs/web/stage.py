"""A stage is what the web env shows in an episode, and where the episode's state lives."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from gui_gym.core.action import ActionType
from gui_gym.core.errors import ActionError
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.shared.browser.settle import STEP_SECONDS
from gui_gym.envs.shared.browser.window import Window, WindowOptions

NAVIGATION = frozenset({ActionType.BACK, ActionType.FORWARD, ActionType.HOME, ActionType.OPEN})


class Stage(ABC):
    """One instance serves all of an env's episodes of its kind. `window` is set before `show`."""

    # Pages that we do not know may store anything, so each episode gets a new browser context.
    # They may also have a server, for which time has to pass for real.
    is_live: ClassVar[bool] = False
    # A live stage that wipes what its pages have stored, and so needs no new context.
    keeps_window = False
    # The least that a step moves the page's clock.
    step_seconds = STEP_SECONDS
    # A step waits for timers up to this far ahead.
    short_timer_seconds = 1.0
    # Where a server shares its clock with the page: the seconds by which both are ahead of the real time.
    clock_offset: float | None = None

    # Cookies and storage that a live episode starts with, as Playwright saves them.
    storage_state: dict[str, Any] | None = None

    window: Window
    task: TaskSpec
    seed: int
    t: Locale

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        """Build the start state, and return what the task's `setup` is to change."""
        self.task, self.seed, self.t = task, seed, t
        return self.state()

    @abstractmethod
    def window_options(self, size: Size) -> WindowOptions: ...

    @abstractmethod
    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        """Put the start in the window. `settle()` waits for a page that was navigated to."""

    def state(self) -> Any:
        return None

    def harmless(self) -> tuple[str, ...]:
        """Patterns for what merely looking at its pages changes."""
        return ()

    def steps_owed(self) -> int:
        """What its interruptions have added to the budget."""
        return 0

    def receive(self, messages: list[Any]) -> None:  # noqa: B027 - most pages post nothing
        """Handle what the page sent with `gym.send`."""

    def refresh(self) -> None:  # noqa: B027 - most pages are not drawn from our state
        """Show what has changed in the state."""

    def check(self) -> None:  # noqa: B027 - most stages depend on nothing outside
        """After each step: raise `BackendError` if what serves the pages has gone."""

    def has_ended(self) -> bool:
        return False

    def start_url(self) -> str:
        """Of a live page, once it is prepared."""
        return ""

    def url(self) -> str:
        return self.window.tab.url

    def action_types(self) -> frozenset[ActionType]:
        """Those beyond the pointer and the keyboard."""
        return frozenset()

    def travel(self, steps: int) -> None:
        raise ActionError("This page has no history.")

    def reload(self) -> None:
        raise ActionError("This page cannot be reloaded.")

    def open(self, target: str | None) -> None:
        """Go to what OPEN names, or with None to the start."""
        raise ActionError("No other page can be opened here.")

    def tools(self) -> list[dict[str, Any]]:
        return []

    def call_api(self, call: str) -> str:
        raise ActionError("This page has no API.")

    def save(self) -> Any:
        return None

    def load(self, task: TaskSpec, seed: int, t: Locale, saved: Any) -> None:
        """In place of `prepare`: make the next `show` go to what `save` returned."""
        raise NotImplementedError

    def close(self) -> None:  # noqa: B027 - most stages hold nothing
        """Stop whatever the stage started."""


@dataclass(frozen=True)
class OwnPage:
    """The `stage` of a `web/` task whose page is neither a URL, a service nor an installed site.

    Args:
        make: Makes the `Stage` that shows it. An env keeps one for all tasks whose `make` is equal.
        path: Which page it is, for a stage that has several.
    """

    make: Callable[[], Stage]
    path: str = ""
