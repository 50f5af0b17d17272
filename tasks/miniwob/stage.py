"""Show a MiniWoB++ page, seeded and with no time limit."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from gui_gym import BackendError, Locale, TaskSpec
from gui_gym.core.letterbox import Size
from gui_gym.core.task import Params
from gui_gym.envs.browser.tab import Viewport, gym_call
from gui_gym.envs.browser.window import WindowOptions
from gui_gym.envs.web.stage import Stage

_ORIGIN = "http://miniwob.invalid"
_PAGE_SIZE, _FLIGHT_SIZE = (160, 210), (375, 667)
# These pages are about watching something move, so a step must not run ahead to where it ends.
_WATCHED = re.compile(r"button-delay|chase-circle|hover-shape|moving-items|simon-says|stock-market")
# Code that may keep state outside the page's own elements and globals.
_KEEPS_STATE = re.compile(
    r"\$[(.]|jQuery|jscolor|addEventListener|\b(?:document|body)\.on|window\.on(?!load)|d3\.(?:timer|behavior|drag)|transition\(|<script src=\"(?!\.\./co)|special/"
)


@cache
def restarts_in_place(page: Path) -> bool:
    """Whether rebuilding the body and running the page's script again is as good as loading it.

    That takes a quarter of the time, because the libraries are not parsed again.
    """
    return page.name != "wrapper.html" and not _KEEPS_STATE.search(page.read_text(encoding="utf-8"))


class MiniWobStage(Stage):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._raw_reward: float | None = None
        self._script = Path(__file__).with_name("episode.js").read_text(encoding="utf-8")

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        self._raw_reward = None
        self.short_timer_seconds = 0.0 if _WATCHED.search(task.start) else Stage.short_timer_seconds
        return super().prepare(task, seed, t)

    def window_options(self, size: Size) -> WindowOptions:
        width, height = _FLIGHT_SIZE if self.task.start.startswith("flight") else _PAGE_SIZE
        scale = max(1, min(size[0] / width, size[1] / height))
        return WindowOptions(Viewport(width, height, scale), mount=(_ORIGIN, self._root))

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        tab, url = self.window.tab, f"{_ORIGIN}/{self.task.start}"
        utterance = None
        if tab.url == url and restarts_in_place(self._root / self.task.start):
            utterance = tab.evaluate(gym_call("restartMiniWob?.", self.seed))
        if utterance is None:
            self.window.navigate(url)
            settle()
            tab.evaluate(self._script)
            utterance = tab.evaluate(gym_call("startMiniWob", self.seed))
        if not utterance:
            raise BackendError(f"{self.task.id} gave no instruction.")
        self._document = tab.contexts[tab.target]
        return {"utterance": utterance}

    def receive(self, messages: list[Any]) -> None:
        if messages and self._raw_reward is None:
            self._raw_reward = float(messages[0] or 0)

    def state(self) -> dict[str, float | None]:
        return {"raw_reward": self._raw_reward}

    def has_ended(self) -> bool:
        """A page that scored has ended, and so has one that the policy left."""
        tab = self.window.tab
        return self._raw_reward is not None or tab.contexts.get(tab.target) != self._document
