"""One user's way through a set of apps: where they are, and what their clicks do."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote

from pydantic_core import to_json

from gui_gym.core.apps import BadArguments, Function, Refused, World, call_function
from gui_gym.core.errors import ActionError, suggest
from gui_gym.core.task import Event
from gui_gym.envs.apps.views import Screens, View, url

MAX_HISTORY = 100


@dataclass
class Place:
    app: str
    address: str  # path and query
    scroll: float = 0

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.partition("?")[2]))


@dataclass
class Session:
    """All that a snapshot needs on the Python side."""

    world: World
    history: list[Place] = field(default_factory=list)
    index: int = -1
    toast: str = ""
    toast_is_error: bool = False

    @property
    def place(self) -> Place:
        return self.history[self.index]


class Navigator:
    def __init__(self, screens: Mapping[str, Screens], session: Session) -> None:
        self.screens, self.session = screens, session
        self.events: list[Event] = []

    def visit(self, target: str) -> None:
        """Go to a path in this app, or to `app:/path`."""
        session = self.session
        app, _, address = (session.place.app, "", target) if target.startswith("/") else target.partition(":")
        place = Place(app, address or "/")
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
            function = self.screens[message["app"]].app.functions[message["call"]]
            try:
                result = self._call(function, {**message["arguments"], **_accepted(function, fields)})
            except Refused as refusal:
                session.toast, session.toast_is_error = str(refusal), True
                return False
            if message.get("then"):
                self.visit(message["then"].replace("{result}", quote(str(result), safe="")))
            session.toast, session.toast_is_error = message.get("toast") or "", False
        return True

    def view(self) -> View | None:
        """The current page, or None if there is no such page."""
        place, world = self.session.place, self.session.world
        try:
            route, parts = self.screens[place.app].find(place.path)
            view: View = call_function(route.view, world, _accepted(route.view, {**place.query, **parts}))[0]
        except Refused:
            return None
        return view

    def tools(self) -> dict[str, Function]:
        return {f.name: f for screens in self.screens.values() for f in screens.app.functions.values()}

    def call_api(self, text: str) -> str:
        try:
            call = json.loads(text)
            name, arguments = str(call["name"]), dict(call.get("arguments", {}))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ActionError('An API call is JSON: {"name": ..., "arguments": {...}}.') from None
        if name not in (tools := self.tools()):
            raise ActionError(f"There is no tool {name[:80]!r}.{suggest(name[:80], tools)}")
        try:
            return to_json(self._call(tools[name], arguments)).decode()
        except Refused as refusal:
            raise ActionError(refusal.detail if isinstance(refusal, BadArguments) else str(refusal)) from None

    def _call(self, function: Function, arguments: Mapping[str, Any]) -> Any:
        result, checked = call_function(function, self.session.world, arguments)
        self.events.append(Event("call", function.name, checked))
        return result

    def _arrive(self) -> None:
        place = self.session.place
        self.session.toast = ""
        self.events.append(Event("visit", f"{place.app}:{place.address}"))
        try:
            route, parts = self.screens[place.app].find(place.path)
            if route.on_visit:
                self._call(route.on_visit, _accepted(route.on_visit, parts))
        except Refused:
            pass  # the page shows that there is no such thing


def _accepted(function: Function, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that a function takes. An empty one is left to its default, unless it is text."""
    declared = function.arguments.model_fields
    return {
        name: value
        for name, value in fields.items()
        if name in declared and (value != "" or declared[name].annotation is str)
    }
