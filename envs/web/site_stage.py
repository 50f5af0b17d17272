"""The web skin of the app mechanism: sites under a bookmarks bar, all in one document."""

import copy
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from gui_gym.apps import SiteFace, get_device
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
from gui_gym.envs.web.interruptions import STEPS_OWED, maybe_interrupt
from gui_gym.envs.web.navigator import Navigator, SiteSession, Visit
from gui_gym.envs.web.page_stage import web_url
from gui_gym.envs.web.stage import NAVIGATION, Stage
from gui_gym.envs.web.wiring import SKIN, Drawing, draw

# On a smaller screen the sites are laid out at this size and scaled down.
SMALLEST_LAYOUT = (1280, 720)

_ORIGIN = "http://sites.invalid"


class SiteStage(Stage):
    def __init__(self) -> None:
        self._sites: dict[str, SiteFace] = {}
        self._start = ""
        self._page_state: Any = None  # from a snapshot, for the next `show`
        self._drawn: Visit | None = None
        self._count = 0  # of drawings
        self._drawings: dict[int, Drawing] = {}  # the last two, since a message may cross with a drawing

    @property
    def navigator(self) -> Navigator:
        return self._navigator

    @property
    def drawing(self) -> Drawing:
        """What the window shows."""
        return self._drawings[self._count]

    @property
    def sites(self) -> dict[str, SiteFace]:
        return self._sites

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> World:
        world = get_device(task.device).world(seed, t, task.clock_in(t))
        self._adopt(task, seed, t, SiteSession(world))
        return world

    def window_options(self, size: Size) -> WindowOptions:
        factor = max(1, SMALLEST_LAYOUT[0] / size[0], SMALLEST_LAYOUT[1] / size[1])
        return WindowOptions(
            Viewport(round(size[0] * factor), round(size[1] * factor)), mount=(_ORIGIN, SKIN)
        )

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        if not self.window.tab.url.startswith(_ORIGIN):
            self.window.navigate(f"{_ORIGIN}/shell.html")
            settle()
            self.window.events.clear()  # or the shell would be a visit, and only in a window's first episode
            self.window.tab.evaluate(views.source(SKIN / "page.js"))
        if not self._navigator.session.history:
            self._start = self.task.start.format_map(params) or f"{next(iter(self._sites))}:/"
            self._navigator.visit(self._start)
        self._drawn, self._drawings = None, {}
        self._draw(state=self._page_state)
        self._page_state = None
        return {}

    def state(self) -> World:
        return self._navigator.session.world

    def harmless(self) -> tuple[str, ...]:
        return get_device(self.task.device).harmless

    def steps_owed(self) -> int:
        return STEPS_OWED * len(self._navigator.session.interrupted)

    def url(self) -> str:
        place = self._navigator.session.place
        return f"https://{self._sites[place.app].host}{place.address}"

    def receive(self, messages: list[Any]) -> None:
        if used := [(self._drawings[m["drawing"]], m) for m in messages if m["drawing"] in self._drawings]:
            submitted = [self._handle(drawing, message) for drawing, message in used]
            self._draw(submitted=submitted[-1])

    def refresh(self) -> None:
        # Drawing closes an open list and drops the selection, so it waits for a reason.
        if (drawing := draw(self._navigator)).html != self.drawing.html:
            self._draw()
        else:
            self._drawings[self._count] = drawing  # controls that look the same may have other arguments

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

    def _adopt(self, task: TaskSpec, seed: int, t: Locale, session: SiteSession) -> None:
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

    def _handle(self, drawing: Drawing, message: Mapping[str, Any]) -> bool:
        """Do what a control asked for (see page.js). Returns whether a form went through."""
        gesture, intents = message["gesture"], drawing.wired[message["control"]]
        fields = drawing.dragged[message["dragged"]] if gesture == "drop" else message["fields"]
        self._navigator.session.place.scroll = message["scroll"]
        is_done = self._navigator.perform(drawing.app, gesture, intents, fields)
        return is_done and any(intent.verb == "submit" for intent in intents)

    def _draw(self, state: Any = None, submitted: bool = False) -> None:
        navigator, drawn = self._navigator, self._drawn
        place = self._drawn = navigator.session.place
        site = self._sites[place.app]
        if state is None and (drawn is None or (drawn.app, drawn.path) != (place.app, place.path)):
            state = {"scroll": place.scroll}
            if drawn and self.t.is_hard:
                maybe_interrupt(navigator.session)
        elif state is None and drawn and drawn.query.get("page") != place.query.get("page"):
            state = {}
        style = None if drawn and drawn.app == place.app else views.style(site.folder / "site.css")
        self._drawings.pop(self._count - 1, None)
        self._count += 1
        self._drawings[self._count] = draw(navigator)
        page = {"html": self.drawing.html, "style": style, "state": state, "submitted": submitted}
        page |= {"number": self._count, "lang": self.t.tag}
        self.window.tab.evaluate(gym_call("draw", page))
        self._pass_on_events()

    def _pass_on_events(self) -> None:
        self.window.events += self._navigator.events
        self._navigator.events.clear()
