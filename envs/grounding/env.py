"""The grounding env and its arguments."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.env import SEED_LIMIT, GuiEnv
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.registry import TaskChoice
from gui_gym.core.secrets import revealed, without_secrets
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.core.verifier import Verdict
from gui_gym.envs.grounding.authoring import tasks_of
from gui_gym.envs.grounding.backend import NEEDS_BROWSER, GroundingBackend
from gui_gym.envs.grounding.folder import folder_tasks
from gui_gym.envs.grounding.labelled import Labelled
from gui_gym.envs.grounding.page import Page
from gui_gym.envs.grounding.seeds import GROUP, task_of
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import require_font
from gui_gym.envs.web.env import free_play_at
from gui_gym.envs.web.page_stage import start_url

# A miss has at most this progress, which falls to 1/e over this share of the screen's diagonal.
_NEAREST_MISS, _FALL_OFF = 0.5, 0.1


class GroundingEnv(GuiEnv):
    """See docs/grounding.md. `url`, or `data` with `boxes`, takes the place of the bundled tasks."""

    platform = "grounding"
    default_size = (1280, 720)
    backend: GroundingBackend

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        url: str | Path | None = None,
        hosts: Sequence[str] | None = None,
        data: str | Path | None = None,
        boxes: str | None = None,
        **options: Any,
    ) -> None:
        if sum(choice is not None for choice in (task, url, data)) > 1:
            raise UsageError("task, url and data each say what to show, so give only one of them.")
        if (boxes is not None and data is None) or (hosts is not None and url is None):
            raise UsageError("boxes goes with data=, and hosts with url=.")
        self._url = "" if url is None else start_url(str(revealed(url)))
        self._has_loaded = False
        self._coming_seeds: list[int] = []
        if self._url:
            task = tasks_of(Page(free_play_at(self._url, "", hosts, ())), [], split="train")
        if data is not None and options.get("size") is None:
            options["size"] = self.default_size  # whether or not the images all have one size
        super().__init__(task if data is None else folder_tasks(data, boxes), **options)
        self._has_rows = all(isinstance(task.stage, Labelled) for task in self.tasks)
        if any(NEEDS_BROWSER in task.tags for task in self.tasks):
            find_browser()
            require_font(self.locale)

    def make_backend(self) -> Backend:
        return GroundingBackend(self.size, self.locale)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        if seed is not None:
            self._coming_seeds = []
        observation, info = super().reset(seed=seed, options=options)
        if info["env_error"] and self._url and not self._has_loaded:
            raise BackendError(f"{info['env_error']} Check url={without_secrets('url', self._url)!r}.")
        self._has_loaded = True
        return observation, info

    def alias(self) -> str:
        stage = self.task.stage
        return stage.alias if isinstance(stage, Labelled) and stage.alias else super().alias()

    def _draw_seed(self) -> int:
        """All seeds of a random group, in a random order, so that its screens are labelled once."""
        if self._has_rows:
            return super()._draw_seed()
        if not self._coming_seeds:
            first = GROUP * int(self.np_random.integers(SEED_LIMIT // GROUP))
            self._coming_seeds = (first + self.np_random.permutation(GROUP)).tolist()
        return self._coming_seeds.pop()

    def _draw_task(self, tasks: list[TaskSpec], seed: int) -> TaskSpec:
        return tasks[seed % len(tasks)] if self._has_rows else task_of(seed, tasks)

    def _settings(self) -> dict[str, Any]:
        return {**super()._settings(), "url": without_secrets("url", self._url)}

    def _judge(self, answer: str = "") -> Verdict:
        verdict = super()._judge(answer)
        sample, pixel = self.backend.sample, self.backend.state().pixel
        if pixel and sample.box and not verdict.solved:
            distance = math.dist(pixel, sample.box.nearest(pixel)) / math.hypot(*sample.screen)
            closeness = _NEAREST_MISS * math.exp(-distance / _FALL_OFF)
            self.episode.verdict = replace(verdict, progress=closeness)
        return self.episode.verdict
