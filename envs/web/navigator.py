"""One user's way through a set of sites: their history, and what their clicks do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from gui_gym.apps.faces import Face, View
from gui_gym.apps.functions import Refused
from gui_gym.apps.world import World
from gui_gym.envs.shared.apps.host import Host, Place, accepted, split_target
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.shared.apps.views import url

MAX_HISTORY = 100


@dataclass
class Visit(Place):
    scroll: float = 0
    has_dialog: bool = False  # as it was last drawn


@dataclass(frozen=True)
class SiteTab:
    """A tab while it is not in front. `page_state` has its drafts and scrolling."""

    history: list[Visit]
    index: int
    page_state: Any = None


@dataclass
class SiteSession:
    """All that a snapshot needs on the Python side. `history` is that of the tab in front."""

    world: World
    history: list[Visit] = field(default_factory=list)
    index: int = -1
    toast: str = ""
    toast_is_error: bool = False
    behind: tuple[SiteTab, ...] = ()
    front: int = 0  # how many of them are left of the tab in front
    mishaps: set[str] = field(default_factory=set)
    loads: int = 0  # of pages, in a hard world
    interruptions: dict[str, str] = field(default_factory=dict)  # the kind that covers each site
    interrupted: list[tuple[str, str]] = field(default_factory=list)  # all so far, by site and kind

    @property
    def place(self) -> Visit:
        return self.history[self.index]


class Navigator(Host):
    def __init__(self, faces: Mapping[str, Face], session: SiteSession) -> None:
        super().__init__(faces, session.world, session.mishaps)
        self.session = session

    def visit(self, target: str, replacing: bool = False) -> None:
        """Go to a path in this app, or to `app:/path`. With `replacing`, this page leaves the history."""
        session = self.session
        place = Visit(*split_target(target, session.place.app if session.history else ""))
        if self._is_in_a_passing_dialog() and session.index:
            session.history, session.index = session.history[: session.index], session.index - 1
            replacing = False
        if not session.history or (session.place.app, session.place.address) != (place.app, place.address):
            session.history = [*session.history[: session.index + (not replacing)], place][-MAX_HISTORY:]
            session.index = len(session.history) - 1
        self._arrive()

    def can_travel(self, steps: int) -> bool:
        return 0 <= self.session.index + steps < len(self.session.history)

    def travel(self, steps: int) -> None:
        if self.can_travel(steps):
            if steps < 0 and self._is_in_a_passing_dialog():
                self.session.history = self.session.history[: self.session.index]
            self.session.index += steps
            self._arrive()

    def perform(self, app: str, gesture: str, intents: Sequence[Intent], fields: Mapping[str, Any]) -> bool:
        """Carry out what a control asks for, and return whether it went through.

        Args:
            app: The site that drew the control.
            gesture: How it was used.
            intents: What it does then.
            fields: The values of its form, of the field that changed, or of what was dropped on it.
        """
        session, result = self.session, None
        try:
            for intent in intents:
                match intent.verb:
                    case "call" | "submit":
                        is_given = intent.verb == "submit" or gesture in ("change", "drop")
                        result = self._call(app, intent, fields if is_given else {})
                    case "go" | "swap":
                        other, address = split_target(intent.with_result(result).target, app)
                        if intent is intents[0]:
                            address = _joined(address, fields if gesture in ("change", "enter") else {})
                        self.visit(f"{self.installed(other)}:{address}", replacing=intent.verb == "swap")
                    case "back" | "forward":
                        self.travel(-1 if intent.verb == "back" else 1)
                    case "dismiss":
                        session.interruptions.pop(app, None)
                    case "toast":
                        session.toast, session.toast_is_error = intent.target, False
        except Refused as refusal:
            session.toast, session.toast_is_error = str(refusal), True
            return False
        return True

    def view(self) -> View | None:
        return self.view_of(self.session.place)

    def _call(self, app: str, intent: Intent, fields: Mapping[str, Any]) -> Any:
        other, _, name = intent.target.rpartition(".")
        function = self.function_of(self.installed(other or app), name)
        result = self.call(function, {**accepted(function, fields), **intent.values})
        self.session.toast = ""
        return result

    def _is_in_a_passing_dialog(self) -> bool:
        """In a hard world a dialog leaves the history as it closes, so that Back does not open it again."""
        return self.world.t.is_hard and bool(self.session.history) and self.session.place.has_dialog

    def _arrive(self) -> None:
        self.session.toast = ""
        self.arrive(self.session.place)


def _joined(address: str, fields: Mapping[str, Any]) -> str:
    path, _, query = address.partition("?")
    return url(path, **{**dict(parse_qsl(query)), **fields})
