"""BrowserGym's own environment, under the interpreter that has it. See `gui_gym.envs.outside.bridge`."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import shutil
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import browsergym.core
import gymnasium
from playwright.sync_api import Error

from . import catalog
from .calls import replace_eval
from .controls import INPUT, NAVIGATION, Controls
from .elements import seen_elements
from .errors import Breakage, SetupError
from .goal import Goal
from .outages import is_outage, services_limited


class Driver:
    """Each action is one of BrowserGym's steps, and the score is the sum of their rewards, as in its loop."""

    def __init__(
        self, parent: Callable[..., Any], browser: str | None, panel_width: int, patience: float
    ) -> None:
        if not hasattr(browsergym.core.env.BrowserEnv, "post_step"):
            raise SetupError(f"BrowserGym {browsergym.core.__version__} is too old. Install 0.14.3 or later.")
        if browser and not shutil.which(browser):
            raise SetupError(f"browser is {browser!r}, which is not a program.")
        if os.environ.get("MINIWOB_URL"):  # it is joined to a page's name as it stands
            os.environ["MINIWOB_URL"] = os.environ["MINIWOB_URL"].rstrip("/") + "/"
        self._parent, self._browser, self._panel_width = parent, browser, panel_width
        self._patience = patience
        self._env: Any = None
        self._has_browser = False

    def subsets(self) -> list[str]:
        return list(catalog.subsets())

    def catalog(self, subset: str) -> dict[str, Any]:
        return {**catalog.catalog(subset), "version": browsergym.core.__version__}

    def start(self, seed: int, name: str, can_navigate: bool) -> str:
        self.close()
        _register(name.partition(".")[0])
        self._choose_browser()
        env: Any = gymnasium.make(f"browsergym/{name}", disable_env_checker=True).unwrapped
        self._env = env
        try:
            self._seen: Any = env.reset(seed=seed)[0]
        except Exception:
            if name.startswith("workarena."):
                catalog.check_servicenow_login()
            raise
        replace_eval()
        self._start_url = self._seen["url"]
        if name.startswith("miniwob.") and self._start_url != env.task.url:
            raise SetupError(
                f"MINIWOB_URL leads from {env.task.url} to {self._start_url}, and BrowserGym would fail "
                "every task for leaving its page. Set it to the address as the browser shows it."
            )
        height, width = self._seen["screenshot"].shape[:2]
        self._scale = width / env.page.viewport_size["width"]
        self._goal = Goal(self._seen["goal_object"], (self._panel_width, height))
        self._controls = Controls(
            env, self._scale, can_navigate, self._goal.files, lambda text: self._parent("web_url", text=text)
        )
        self._types = [*INPUT, *NAVIGATION * can_navigate]
        self._reward, self._has_ended, self._tabs = 0.0, False, ""
        return self._goal.text

    def action_types(self) -> list[str]:
        return self._types

    def act(self, action: dict[str, Any]) -> str:
        info, problem = self._env.pre_step()[0], ""
        try:
            self._controls.perform(action)
        except Error as error:  # BrowserGym too reports it, and goes on
            problem = error.message.partition("\n")[0]
        said = self._finish_step(info)
        return "\n".join(
            filter(None, [problem, said, "" if self._has_ended else self._controls.remark(action)])
        )

    def follow_up(self, action: dict[str, Any]) -> str:
        """An ANSWER is a chat message at once, which a WorkArena task may need before its next part."""
        return self._say(action["text"]) if action["type"] == "answer" else ""

    def observe(self) -> tuple[Any, str]:
        titles, front = self._seen["open_pages_titles"], self._seen["active_page_index"][0]
        tabs = ", ".join(
            f"{index + 1} {json.dumps(title[:80], ensure_ascii=False)}" + " (in front)" * int(index == front)
            for index, title in enumerate(titles)
        )
        remark = f"Tabs, which ctrl+1 to ctrl+9 choose: {tabs}" * (len(titles) > 1 and tabs != self._tabs)
        self._tabs = tabs
        return self._goal.beside(self._seen["screenshot"]), remark

    def has_ended(self) -> bool:
        return self._has_ended

    def verdict(self, ending: str, answer: str) -> dict[str, Any]:
        if ending in ("done", "fail") and not self._has_ended:
            self._say(answer, is_giving_up=ending == "fail")
        reward = min(max(self._reward, 0.0), 1.0)
        if reward < 1 and any(url.startswith("chrome-error:") for url in self._seen["open_pages_urls"]):
            self._require_site()
        return {"success": reward == 1, "credit": reward}

    def location(self) -> str:
        return str(self._seen["url"])

    def elements(self) -> list[dict[str, Any]]:
        return seen_elements(self._env.page, self._parent("elements_script"), self._scale)

    def versions(self) -> dict[str, str]:
        return {"browsergym": browsergym.core.__version__, "chromium": self._env.browser.version}

    def close(self) -> None:
        env, self._env = self._env, None
        if env is None:
            return
        try:
            env.close()
        except Exception:  # the last task's clean-up, which is not the next one's fault
            traceback.print_exc()
            env.task = None
            with contextlib.suppress(Error):
                env.close()

    def _choose_browser(self) -> None:
        """Playwright's own, if it has been downloaded. BrowserGym takes no setting for its chat's browser."""
        chromium = browsergym.core._get_global_playwright().chromium
        if self._has_browser or (not self._browser and Path(chromium.executable_path).exists()):
            return
        try:
            program = shutil.which(self._browser) if self._browser else self._parent("find_browser")
        except RuntimeError as error:
            raise SetupError(
                f"Run `playwright install chromium` for BrowserGym's interpreter. {error}"
            ) from None
        chromium.launch, self._has_browser = partial(chromium.launch, executable_path=program), True

    def _say(self, text: str, is_giving_up: bool = False) -> str:
        info, send_message, report_infeasible = self._env.pre_step()
        with contextlib.suppress(Error):  # the message counts even if the chat's window cannot draw it
            (report_infeasible if is_giving_up else send_message)(text)
        return self._finish_step(info)

    def _finish_step(self, info: dict[str, Any]) -> str:
        """Let BrowserGym wait, judge and observe. Returns what the task has said in the chat."""
        heard = len(self._env.chat.messages)
        try:
            with services_limited(self._patience):
                self._seen, reward, has_ended, *_ = self._env.post_step(info)
        except Exception as error:
            if not self._env.browser.is_connected() or is_outage(error):
                raise
            self._require_site()
            raise Breakage(
                f"BrowserGym cannot go on from this page: {type(error).__name__}: {error}"
            ) from error
        self._reward, self._has_ended = self._reward + reward, bool(has_ended)
        # Its last words give the verdict away, and nobody is left to act on them.
        return "" if has_ended else "\n".join(each["message"] for each in self._env.chat.messages[heard:])

    def _require_site(self) -> None:
        """A site that has gone down is not the policy's failure. Any reply will do."""
        if self._start_url.startswith("http"):
            root = urljoin(self._start_url, "/")
            try:
                self._env.context.request.head(root, max_redirects=0)
            except Error:
                raise ConnectionError(f"The site at {root} no longer answers.") from None


def _register(family: str) -> None:
    try:
        importlib.import_module(f"browsergym.{family}")
    except ImportError:
        raise
    except Exception as error:
        raise SetupError(f"browsergym.{family} does not load: {type(error).__name__}: {error}") from error
