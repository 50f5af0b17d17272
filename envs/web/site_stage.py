"""The web skin of the app mechanism: sites under a bookmarks bar, all in one document."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gui_gym.apps import SiteFace, View, get_device
from gui_gym.apps.world import World
from gui_gym.core.action import ActionType
from gui_gym.core.errors import ActionError, TaskError
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.task import Params, TaskSpec
from gui_gym.core.translations import spellings
from gui_gym.envs.shared.apps import views
from gui_gym.envs.shared.browser.tab import Viewport, gym_call
from gui_gym.envs.shared.browser.window import WindowOptions
from gui_gym.envs.web.navigator import Navigator, Session, Visit
from gui_gym.envs.web.page_stage import web_url
from gui_gym.envs.web.stage import NAVIGATION, Stage
from gui_gym.envs.web.wiring import WIRING

# On a smaller screen the sites are laid out at this size and scaled down.
SMALLEST_LAYOUT = (1280, 720)

_SKIN = Path(__file__).with_name("skin")
_ORIGIN = "http://sites.invalid"


class SiteStage(Stage):
    def __init__(self) -> None:
        self._sites: dict[str, SiteFace] = {}
        self._start = ""
        self._page_state: Any = None  # from a snapshot, for the next `show`
        self._drawn: Visit | None = None
        self._html = ""

    @property
    def navigator(self) -> Navigator:
        return self._navigator

    @property
    def sites(self) -> dict[str, SiteFace]:
        return self._sites

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> World:
        world = get_device(task.device).world(seed, t, task.clock)
        self._adopt(task, seed, t, Session(world))
        return world

    def window_options(self, size: Size) -> WindowOptions:
        factor = max(1, SMALLEST_LAYOUT[0] / size[0], SMALLEST_LAYOUT[1] / size[1])
        return WindowOptions(
            Viewport(round(size[0] * factor), round(size[1] * factor)), mount=(_ORIGIN, _SKIN)
        )

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        if not self.window.tab.url.startswith(_ORIGIN):
            self.window.navigate(f"{_ORIGIN}/shell.html")
            settle()
            self.window.tab.evaluate(views.source(_SKIN / "page.js"))
        if not self._navigator.session.history:
            self._start = self.task.start.format_map(params) or f"{next(iter(self._sites))}:/"
            self._navigator.visit(self._start)
        self._drawn = None
        self._draw(state=self._page_state)
        self._page_state = None
        return {}

    def state(self) -> World:
        return self._navigator.session.world

    def harmless(self) -> tuple[str, ...]:
        return get_device(self.task.device).harmless

    def url(self) -> str:
        place = self._navigator.session.place
        return f"https://{self._sites[place.app].host}{place.address}"

    def receive(self, messages: list[Any]) -> None:
        if messages:
            accepted = [self._navigator.handle(message) for message in messages]
            self._draw(accepted=accepted[-1] and "call" in messages[-1])

    def refresh(self) -> None:
        # Drawing closes an open list and drops the selection, so it waits for a reason.
        if self._render(self._sites[self._navigator.session.place.app]) != self._html:
            self._draw()

    def redraw(self, page_state: Any) -> None:
        """Show the session's place, with the drafts and scrolling that the page's `capture` gave."""
        self._draw(state=page_state)

    def action_types(self) -> frozenset[ActionType]:
        return NAVIGATION | {ActionType.API, ActionType.ASK_USER}

    def travel(self, steps: int) -> None:
        if not self._navigator.can_travel(steps):
            raise ActionError(f"There is no page to go {'forward' if steps > 0 else 'back'} to.")
        self._navigator.session.place.scroll = self.window.tab.evaluate("scrollY")
        self._navigator.travel(steps)
        self._draw()

    def reload(self) -> None:
        self._navigator.travel(0)
        self._draw(state={})

    def open(self, target: str | None) -> None:
        self._navigator.visit(self._start if target is None else self._resolve(target.strip()))
        self._draw(state={})

    def tools(self) -> list[dict[str, Any]]:
        return [function.schema() for function in self._navigator.tools().values()]

    def call_api(self, call: str) -> str:
        try:
            result = self._navigator.call_api(call)
        finally:
            self._pass_on_events()  # a refusal draws nothing
        self._draw()
        return result

    def save(self) -> Any:
        page_state = self.window.tab.evaluate(gym_call("capture"))
        return page_state and (copy.deepcopy(self._navigator.session), self._start, page_state)

    def load(self, task: TaskSpec, seed: int, t: Locale, saved: Any) -> None:
        session, start, page_state = saved
        self._adopt(task, seed, t, copy.deepcopy(session))
        self._start, self._page_state = start, page_state

    def _adopt(self, task: TaskSpec, seed: int, t: Locale, session: Session) -> None:
        self.task, self.seed, self.t = task, seed, t
        if (device := get_device(task.device)).platform != "web":
            raise TaskError(f"The device {task.device!r} has no sites.")
        self._sites = {name: face for name, face in device.faces.items() if isinstance(face, SiteFace)}
        self._navigator = Navigator(self._sites, session)

    def _resolve(self, target: str) -> str:
        address = urlsplit(web_url(target) or "")
        for name, site in self._sites.items():
            if target.casefold() in (name, *map(str.casefold, spellings(site.title))):
                return f"{name}:/"
            if address.hostname == site.host:
                return f"{name}:{address.path or '/'}{'?' if address.query else ''}{address.query}"
        choices = ", ".join(f"{self.t(site.title)} ({site.host})" for site in self._sites.values())
        raise ActionError(f"OPEN takes one of these sites: {choices}.")

    def _draw(self, state: Any = None, accepted: bool = False) -> None:
        navigator, drawn = self._navigator, self._drawn
        place = self._drawn = navigator.session.place
        site = self._sites[place.app]
        if state is None and (drawn is None or (drawn.app, drawn.path) != (place.app, place.path)):
            state = {"scroll": place.scroll}
        elif state is None and drawn and drawn.query.get("page") != place.query.get("page"):
            state = {}
        style = None if drawn and drawn.app == place.app else views.style(site.folder / "site.css")
        self._html = self._render(site)
        page = {"html": self._html, "style": style, "state": state, "accepted": accepted}
        self.window.tab.evaluate(gym_call("draw", {**page, "app": place.app, "lang": self.t("en", "zh-CN")}))
        self._pass_on_events()

    def _pass_on_events(self) -> None:
        self.window.events += self._navigator.events
        self._navigator.events.clear()

    def _render(self, site: SiteFace) -> str:
        navigator = self._navigator
        session, view = navigator.session, navigator.view() or View("not_found.html")
        place, environment = session.place, views.templates(site.folder, _SKIN)
        shared = {
            **WIRING,
            "t": self.t,
            "world": session.world,
            "site": site,
            "query": place.query,
            "path": place.path,
            "here": lambda **changes: views.url(place.path, **{**place.query, **changes}),
        }
        content = environment.get_template(view.template).render({**shared, **view.values})
        frame = {"content": content, "sites": self._sites, "navigator": navigator, "session": session}
        return environment.get_template("browser.html").render({**shared, **frame})
