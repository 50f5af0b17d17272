"""The web env and its arguments."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.env import GuiEnv, check_seconds, free_play_spec
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.registry import TaskChoice
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import DEFAULT_CLOCK, TaskSpec
from gui_gym.envs.browser.access import checked_hosts
from gui_gym.envs.browser.find import find_browser
from gui_gym.envs.browser.fonts import require_chinese_font
from gui_gym.envs.web.backend import WebBackend
from gui_gym.envs.web.page_stage import start_url


class WebEnv(GuiEnv):
    """See docs/web.md. `url` with no task is free play; with a task, it is where that task starts."""

    platform = "web"
    default_size = (1280, 720)
    server_arguments = (*GuiEnv.server_arguments, "step_timeout")

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        url: str | Path | None = None,
        instruction: str | None = None,
        hosts: Sequence[str] | None = None,
        files: Sequence[str | Path] = (),
        step_timeout: float = 15.0,
        check_certificates: bool = True,
        **options: Any,
    ) -> None:
        check_seconds("step_timeout", step_timeout)
        if (task is not None or url is None) and (instruction is not None or hosts is not None or files):
            raise UsageError("instruction, hosts and files go with url= and no task. A task sets its own.")
        self._step_timeout, self._check_certificates = step_timeout, check_certificates
        self._has_loaded = False
        start = "" if url is None else start_url(str(url))
        free_play = free_play_at(start, instruction or "", hosts, files) if start and task is None else None
        super().__init__(task, free_play=free_play, **options)
        if start and not free_play:
            if own := [task.id for task in self.tasks if task.apps or task.service or task.stage]:
                raise UsageError(f"{own[0]!r} brings its own pages, so it cannot start at url=.")
            self.tasks = [replace(task, start=start) for task in self.tasks]
            self.task = self.tasks[0]
        find_browser()
        if self.locale.code == "zh":
            require_chinese_font()

    def make_backend(self) -> Backend:
        return WebBackend(self.size, self._step_timeout, self._check_certificates)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        observation, info = super().reset(seed=seed, options=options)
        # A page that has never loaded is far more likely a wrong URL than a passing fault.
        if info["env_error"] and self.task is self._free_play and not self._has_loaded:
            raise BackendError(f"{info['env_error']} Check url={self.task.start!r}.")
        self._has_loaded = True
        return observation, info


def free_play_at(
    url: str, instruction: str, hosts: Sequence[str] | None, files: Sequence[str | Path]
) -> TaskSpec:
    spec = free_play_spec(
        "web",
        instruction,
        start=url,
        hosts=("*",) if hosts is None else hosts,
        files=files,
        clock=DEFAULT_CLOCK if url.startswith("file:") else None,
    )
    checked_hosts(spec.hosts)
    if missing := spec.unmet_needs():
        raise UsageError(f"files names {missing[0]}, which does not exist.")
    return spec
