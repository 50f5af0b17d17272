"""A set of apps on one world: calls from their controls and from the API, and the pages that they show."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any
from urllib.parse import parse_qsl

from pydantic_core import to_json

from gui_gym.apps.app import AppBroke
from gui_gym.apps.faces import Face, View
from gui_gym.apps.functions import BadArguments, Function, Refused, call_function, require
from gui_gym.apps.world import World
from gui_gym.core.errors import ActionError, suggest
from gui_gym.core.task import Event

# It sees each call before it runs, from a control or from the API, and may raise `Refused`.
Guard = Callable[["Host", Function, Mapping[str, Any]], None]

_MISHAP_CHANCE = 0.5


@dataclass
class Place:
    app: str
    address: str  # path and query

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.partition("?")[2]))


def split_target(target: str, current_app: str) -> tuple[str, str]:
    """The app and the address of `/path` or `app:/path`."""
    app, _, address = (current_app, "", target) if target.startswith("/") else target.partition(":")
    return app, address or "/"


class Host:
    """`mishaps` has the functions whose mishap is past. It is the session's, so that snapshots keep it."""

    def __init__(self, faces: Mapping[str, Face], world: World, mishaps: set[str]) -> None:
        self.faces, self.world, self._mishaps = faces, world, mishaps
        self.events: list[Event] = []
        self.guard: Guard | None = None

    def view_of(self, place: Place) -> View | None:
        """None if there is no such page."""
        face = self.faces[place.app]
        try:
            route, parts = face.find(place.path)
            with face.naming_its_file():
                view, _ = call_function(route.view, self.world, accepted(route.view, place.query | parts))
                return View(view.template, **{**face.shared(self.world), **view.values})
        except Refused:
            return None

    def arrive(self, place: Place) -> None:
        self.events.append(Event("visit", f"{place.app}:{place.address}"))
        try:
            route, parts = self.faces[place.app].find(place.path)
            if route.on_visit:
                function = self.function_of(place.app, route.on_visit)
                self.call(function, accepted(function, {"address": place.address, **parts}))
        except Refused:
            pass  # there is no such thing, which `view_of` will say

    def call(self, function: Function, arguments: Mapping[str, Any]) -> Any:
        if self.guard:
            self.guard(self, function, arguments)
        self._maybe_fail(function)
        try:
            with self.faces[function.name.partition("_")[0]].naming_its_file():
                result, checked = call_function(function, self.world, arguments)
        except Refused as refusal:
            self.events.append(Event("refusal", str(refusal), dict(arguments)))
            raise
        self.events.append(Event("call", function.name, checked))
        return result

    def _maybe_fail(self, function: Function) -> None:
        """It is no `refusal`, since tasks take one of those as proof that a thing cannot be done."""
        t, (app, _, name) = self.world.t, function.name.partition("_")
        if not t.is_hard or function.name in self._mishaps:
            return
        message = self.faces[app].app.mishaps.get(name)
        if message and Random(f"mishap:{function.name}:{t.hard_seed}").random() < _MISHAP_CHANCE:
            self._mishaps.add(function.name)
            self.events.append(Event("mishap", function.name))
            raise Refused(t(message))

    def tools(self) -> dict[str, Function]:
        faces = self.faces.values()
        return {
            f.name: f for face in faces for name, f in face.functions.items() if name not in face.unlisted
        }

    def installed(self, app: str) -> str:
        """The same name, or a refusal: a control may lead to an app that its own does not require."""
        require(app in self.faces, self.world.t("No app can do this."))
        return app

    def function_of(self, app: str, name: str) -> Function:
        """The function that a control names."""
        if name not in (functions := self.faces[app].functions):
            problem = f"a control calls {name!r}, which is no function of {app}.{suggest(name, functions)}"
            templates = sorted(file for face in self.faces.values() for file in face.folder.glob("*.html"))
            calling = re.compile(rf"(call|submit)\(\s*.(\w+\.)?{re.escape(name)}\b")
            at_fault = (file for file in templates if calling.search(file.read_text(encoding="utf-8")))
            raise AppBroke.at(next(at_fault, self.faces[app].folder), problem)
        return functions[name]

    def call_api(self, text: str) -> str:
        try:
            call = json.loads(text)
            name, arguments = str(call["name"]), dict(call.get("arguments", {}))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ActionError('An API call is JSON: {"name": ..., "arguments": {...}}.') from None
        if name not in (tools := self.tools()):
            raise ActionError(f"There is no tool {name[:80]!r}.{suggest(name[:80], tools)}")
        try:
            return to_json(self.call(tools[name], arguments)).decode()
        except Refused as refusal:
            raise ActionError(refusal.detail if isinstance(refusal, BadArguments) else str(refusal)) from None


def accepted(function: Function, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that a function takes. An empty one is left to its default, unless it is text."""
    declared = function.arguments.model_fields
    return {
        name: value
        for name, value in fields.items()
        if name in declared and (value != "" or declared[name].annotation is str)
    }
