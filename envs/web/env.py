"""The web env and its arguments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gui_gym.apps.devices import get_device
from gui_gym.core.action import ActionDict
from gui_gym.core.backend import Backend
from gui_gym.core.checks import check_seconds
from gui_gym.core.difficulty import checked_world
from gui_gym.core.env import GuiEnv
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.free_play import free_play_spec
from gui_gym.core.registry import TaskChoice
from gui_gym.core.screen import Screen
from gui_gym.core.secrets import revealed
from gui_gym.core.spaces import Info, Observation, StepResult
from gui_gym.core.task import DEFAULT_CLOCK, TaskSpec
from gui_gym.envs.shared.browser.access import checked_hosts
from gui_gym.envs.shared.browser.credentials import split_credentials
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import require_font
from gui_gym.envs.web.browsing import Browsing
from gui_gym.envs.web.page_stage import start_url
from gui_gym.envs.web.screen import SiteScreen
from gui_gym.envs.web.toolbar.backend import BrowserBackend, check_toolbar

if TYPE_CHECKING:
    from playwright.sync_api import Page


class WebEnv(GuiEnv):
    """See docs/web.md. `url` with no task is free play; with a task, it is where that task starts.

    `apps` with no task is free play on the sites of the device of that name, such as "sites-v0+habits".
    """

    platform = "web"
    default_size = (1280, 720)
    server_arguments = (*GuiEnv.server_arguments, "difficulty", "apps", "step_timeout", "toolbar")
    backend: BrowserBackend

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        url: str | Path | None = None,
        apps: str | None = None,
        instruction: str | None = None,
        difficulty: str = "medium",
        hosts: Sequence[str] | None = None,
        files: Sequence[str | Path] = (),
        step_timeout: float = 15.0,
        check_certificates: bool = True,
        toolbar: bool = False,
        storage_state: str | Path | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
        http_credentials: Mapping[str, str] | Sequence[Mapping[str, str]] | None = None,
        proxy: str | Mapping[str, str] | None = None,
        user_agent: str | None = None,
        emulate: str | None = None,
        cdp_url: str | None = None,
        **options: Any,
    ) -> None:
        self.difficulty = checked_world(difficulty)
        check_seconds("step_timeout", step_timeout)
        if apps is not None:
            if task is not None or url is not None or hosts is not None or files:
                raise UsageError(
                    "apps starts free play on a device's sites, and goes with no task, url, hosts or files."
                )
            if (
                not isinstance(apps, str)
                or get_device(apps).platform != self.platform
                or not get_device(apps).apps
            ):
                raise UsageError(
                    f"apps names a device with sites, such as 'sites-v0+habits', not {apps!r:.80}."
                )
        elif (task is not None or url is None) and (instruction is not None or hosts is not None or files):
            raise UsageError(
                "instruction, hosts and files go with url= and no task, and instruction also with apps=. "
                "A task sets its own."
            )
        self._apps = apps
        self._step_timeout, self._check_certificates = step_timeout, check_certificates
        self._toolbar, self._has_loaded = toolbar, False
        start, login = split_credentials("" if url is None else start_url(str(revealed(url))))
        browsing = Browsing.read(
            storage_state=storage_state,
            http_credentials=http_credentials,
            proxy=proxy,
            user_agent=user_agent,
            emulate=emulate,
            cdp_url=cdp_url,
        )
        self._browsing = replace(browsing, http_credentials=(*browsing.http_credentials, *login))
        if browsing.emulate and options.get("size") is None:
            options["size"] = browsing.emulate.size
        free_play = free_play_at(start, instruction or "", hosts, files) if start and task is None else None
        if free_play and self.difficulty == "hard":
            raise UsageError("Only the bundled sites have a hard world, and not url=.")
        if apps:
            free_play = free_play_spec("web", instruction or "", self.difficulty, device=apps)
        super().__init__(task, free_play=free_play, **options)
        if start and not free_play:
            if own := [task.id for task in self.tasks if task.device or task.service or task.stage]:
                raise UsageError(f"{own[0]!r} brings its own pages, so it cannot start at url=.")
            self.tasks = [replace(task, start=start) for task in self.tasks]
            self.task = self.tasks[0]
        check_toolbar(toolbar, self.size, self.tasks, emulate)
        for each in self.tasks:
            self._browsing.check_task(each)
        if not cdp_url:
            find_browser()
        require_font(self.locale)

    def make_backend(self) -> Backend:
        arguments = self.size, self._step_timeout, self._check_certificates, self._browsing
        return BrowserBackend(*arguments, toolbar=self._toolbar)

    def screen(self) -> Screen:
        return SiteScreen(self, self.backend) if self.task.device else super().screen()

    def playwright_page(self) -> "Page":
        """A Playwright `Page` on the tab in front, until the next `reset`. See docs/live-sites.md."""
        return self.backend.playwright_page(self.episode.params)

    def step(self, action: ActionDict) -> StepResult:
        with self.backend.lender.env_at_work():
            return super().step(action)

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        with self.backend.lender.env_at_work():
            return super().restore(snapshot)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        with self.backend.lender.env_at_work():
            observation, info = super().reset(seed=seed, options=options)
        # A page that has never loaded is far more likely a wrong URL than a passing fault.
        if info["env_error"] and self.task is self._free_play and not (self._has_loaded or self._apps):
            raise BackendError(f"{info['env_error']} Check url={self.task.start!r}.")
        self._has_loaded = True
        return observation, info

    def _follow(self, solution: Iterator[ActionDict]) -> Iterator[ActionDict]:
        if self.task.device:
            solution = SiteScreen(self, self.backend).past_interruptions(solution)
        return super()._follow(solution)

    def _settings(self) -> dict[str, Any]:
        extras = {"toolbar": self._toolbar, "emulate": self._browsing.emulate and self._browsing.emulate.name}
        extras["apps"] = self._apps
        return super()._settings() | {name: value for name, value in extras.items() if value}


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
