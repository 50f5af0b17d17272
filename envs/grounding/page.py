"""Screens of the user's own page."""

import time
from dataclasses import dataclass
from http import HTTPStatus

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.secrets import without_secrets
from gui_gym.core.task import TaskSpec
from gui_gym.core.translations import _
from gui_gym.envs.grounding.labels import Scene, label, text_decoys
from gui_gym.envs.grounding.studio import ANY_TARGET, Studio
from gui_gym.envs.web.backend import WebBackend

STEP_TIMEOUT = 30.0
# Words of many sites, for none of which an icon commonly stands.
STOCK_WORDS = (
    *(_("Careers"), _("Warranty"), _("Press kit"), _("Pricing")),
    *(_("Investors"), _("Case studies"), _("Affiliates")),
    *(_("Changelog"), _("Sitemap"), _("Webinars"), _("Glossary")),
)

# Many apps scroll a pane of their own, and not the document.
_SCROLL = """(() => {{
    const panes = [...document.querySelectorAll('*')]
        .filter((pane) => /auto|scroll/.test(getComputedStyle(pane).overflowY))
        .sort((one, other) => other.clientWidth * other.clientHeight - one.clientWidth * one.clientHeight);
    const pane = [document.scrollingElement, ...panes].find((p) => p?.scrollHeight > p?.clientHeight * 1.01);
    const top = {number} % Math.ceil(pane?.scrollHeight / pane?.clientHeight - 0.01) * pane?.clientHeight;
    pane?.scrollTo({{top, behavior: 'instant'}});
}})()"""
_LOADING = "[document.readyState, performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0]"


@dataclass(frozen=True)
class Page:
    """Each further screen is one window lower on the page, and then it starts over."""

    spec: TaskSpec
    name = "page"
    kinds = (ANY_TARGET, "absent")

    def scene(self, studio: Studio, number: int, attempt: int) -> Scene:
        if attempt > 1:  # the second was of the page's top
            url = without_secrets("url", self.spec.start)
            raise UsageError(f"{url} shows no text or control that a request could single out.")
        browser = studio.tool(self.name, lambda: WebBackend(studio.size, STEP_TIMEOUT, True))
        browser.prepare(self.spec, 0, studio.t)
        browser.show({})
        self._await_load(browser)
        with browser.page() as tab:
            tab.evaluate(_SCROLL.format(number=0 if attempt else number))
        browser.observe()
        with browser.page() as tab:
            scene = label(tab)
        scene.decoys += text_decoys([studio.t(word) for word in STOCK_WORDS])
        return scene

    def _await_load(self, browser: WebBackend) -> None:
        """A step gives up on a slow page sooner, since a policy can wait."""
        deadline = time.monotonic() + STEP_TIMEOUT
        while True:
            browser.observe()
            with browser.page() as tab:
                state, status = tab.evaluate(_LOADING)
            if status >= HTTPStatus.BAD_REQUEST:
                raise BackendError(f"The server answered with HTTP {status}.")
            if state == "complete" or (state == "interactive" and time.monotonic() > deadline):
                return
            if time.monotonic() > deadline:
                raise BackendError(f"The page did not load in {STEP_TIMEOUT:.0f} s.")
            browser.act(Action(ActionType.WAIT, duration=0.2))
