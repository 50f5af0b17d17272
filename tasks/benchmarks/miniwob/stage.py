"""Show a MiniWoB++ page, seeded and with no time limit."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from gui_gym import BackendError, Locale, TaskSpec
from gui_gym.core.letterbox import Size
from gui_gym.core.task import Params
from gui_gym.envs.shared.browser.tab import Context, Viewport, gym_call
from gui_gym.envs.shared.browser.window import WindowOptions
from gui_gym.envs.web.stage import OwnPage, Stage
from gui_gym.tasks.benchmarks.miniwob.pages import RESTARTABLE, WATCHED, page_name

_ORIGIN = "http://miniwob.invalid"
_PAGE_SIZE, _FLIGHT_SIZE = (160, 210), (375, 667)

# A tab, its JavaScript context and its URL. A context's id alone may recur in another renderer.
_Document = tuple[str, Context | None, str]


class MiniWobStage(Stage):
    def __init__(self, root: Path) -> None:
        self._root, self._path = root, ""
        self._script = Path(__file__).with_name("episode.js").read_text(encoding="utf-8")
        self._raw_reward: float | None = None
        self._document: _Document | None = None  # where the last episode started

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        assert isinstance(task.stage, OwnPage)
        self._path, self._raw_reward = task.stage.path, None
        self.short_timer_seconds = 0.0 if self._page in WATCHED else Stage.short_timer_seconds
        return super().prepare(task, seed, t)

    def window_options(self, size: Size) -> WindowOptions:
        width, height = _FLIGHT_SIZE if self._page.startswith("flight.") else _PAGE_SIZE
        scale = max(1, min(size[0] / width, size[1] / height))
        return WindowOptions(Viewport(width, height, scale), mount=(_ORIGIN, self._root))

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        tab, url = self.window.tab, f"{_ORIGIN}/{self._path}"
        can_restart = self._page in RESTARTABLE and tab.url == url and self._shown == self._document
        self._document = None  # a start that fails halfway leaves nothing to build on
        if can_restart:
            utterance = tab.evaluate(gym_call("restartMiniWob", self.seed))
        else:
            self.window.navigate(url)
            settle()
            tab.evaluate(self._script)
            utterance = tab.evaluate(gym_call("startMiniWob", self.seed))
        if not utterance:
            raise BackendError(f"{self.task.id} gave no instruction.")
        self._document = self._shown
        return {"utterance": utterance}

    def receive(self, messages: list[Any]) -> None:
        if messages and self._raw_reward is None:
            self._raw_reward = float(messages[0] or 0)  # JSON turns NaN into null

    def state(self) -> dict[str, float | None]:
        return {"raw_reward": self._raw_reward}

    def has_ended(self) -> bool:
        """A page that scored has ended, and so has one that the policy left."""
        return self._raw_reward is not None or self._shown != self._document

    @property
    def _page(self) -> str:
        return page_name(self._path)

    @property
    def _shown(self) -> _Document:
        tab = self.window.tab
        return tab.target, tab.contexts.get(tab.target), urldefrag(tab.url).url
