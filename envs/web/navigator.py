"""One user's way through a set of sites: their history, and what their clicks do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote

from gui_gym.apps.faces import Face, View
from gui_gym.apps.functions import Refused
from gui_gym.apps.world import World
from gui_gym.envs.shared.apps.host import Host, Place, accepted, split_target
from gui_gym.envs.shared.apps.views import url

MAX_HISTORY = 100


@dataclass
class Visit(Place):
    scroll: float = 0


@dataclass(frozen=True)
class SiteTab:
    """A tab while it is not in front. `page_state` has its drafts and scrolling."""

    history: list[Visit]
    index: int
    page_state: Any = None


@dataclass
class Session:
    """All that a snapshot needs on the Python side. `history` is that of the tab in front."""

    world: World
    history: list[Visit] = field(default_factory=list)
    index: int = -1
    toast: str = ""
    toast_is_error: bool = False
    behind: tuple[SiteTab, ...] = ()
    front: int = 0  # how many of them are left of the tab in front

    @property
    def place(self) -> Visit:
        return self.history[self.index]


class Navigator(Host):
    def __init__(self, faces: Mapping[str, Face], session: Session) -> None:
        super().__init__(faces, session.world)
        self.session = session

    def visit(self, target: str) -> None:
        """Go to a path in this app, or to `app:/path`."""
        session = self.session
        place = Visit(*split_target(target, session.place.app if session.history else ""))
        if not session.history or (session.place.app, session.place.address) != (place.app, place.address):
            session.history = [*session.history[: session.index + 1], place][-MAX_HISTORY:]
            session.index = len(session.history) - 1
        self._arrive()

    def can_travel(self, steps: int) -> bool:
        return 0 <= self.session.index + steps < len(self.session.history)

    def travel(self, steps: int) -> None:
        if self.can_travel(steps):
            self.session.index += steps
            self._arrive()

    def handle(self, message: Mapping[str, Any]) -> bool:
        """Do what a control asked for (see page.js). Returns whether it went through."""
        session, fields = self.session, message.get("fields", {})
        session.place.scroll = message["scroll"]
        if "travel" in message:
            self.travel(message["travel"])
        elif "go" in message:
            path, _, query = message["go"].partition("?")
            self.visit(url(path, **{**dict(parse_qsl(query)), **fields}))
        else:
            function = self.function_of(message["app"], message["call"])
            try:
                result = self.call(function, {**message["arguments"], **accepted(function, fields)})
            except Refused as refusal:
                session.toast, session.toast_is_error = str(refusal), True
                return False
            if message.get("then"):
                self.visit(message["then"].replace("{result}", quote(str(result), safe="")))
            session.toast, session.toast_is_error = message.get("toast") or "", False
        return True

    def view(self) -> View | None:
        return self.view_of(self.session.place)

    def _arrive(self) -> None:
        self.session.toast = ""
        self.arrive(self.session.place)
