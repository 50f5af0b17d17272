"""An app's screens: routes, and the templates that draw them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urlencode

import jinja2
from lucide.jinja import lucide
from markupsafe import Markup

from gui_gym.core.apps import App, Function, Refused

Handler = TypeVar("Handler", bound=Callable[..., Any])


class View:
    """What a page function returns: a template, and the values that it shows."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


@dataclass(frozen=True)
class Route:
    pattern: re.Pattern[str]
    view: Function
    on_visit: Function | None


@dataclass(eq=False)
class Screens:
    """The screens of one app. `folder` holds their templates."""

    app: App[Any]
    folder: Path
    routes: list[Route] = field(default_factory=list, init=False)

    def page(self, path: str, on_visit: Callable[..., Any] | None = None) -> Callable[[Handler], Handler]:
        """Declare a page. Its function takes the `World`, then typed parts of the path and the query.

        The function only reads. `on_visit` is an app function to run on arrival, such as marking as read.
        """

        def declare(view: Handler) -> Handler:
            pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))
            visit = self.app.functions[on_visit.__name__] if on_visit else None
            self.routes.append(Route(pattern, Function(view.__name__, view), visit))
            return view

        return declare

    def find(self, path: str) -> tuple[Route, dict[str, str]]:
        for route in self.routes:
            if match := route.pattern.fullmatch(path.rstrip("/") or "/"):
                return route, {name: unquote(part) for name, part in match.groupdict().items()}
        raise Refused(path)


def url(path: str, /, **query: Any) -> str:
    """A path with a query. Values that are None, empty or false are left out."""
    kept = {name: value for name, value in query.items() if value not in (None, "") and value is not False}
    return f"{path}{'&' if '?' in path else '?'}{urlencode(kept, quote_via=quote)}" if kept else path


def _attribute(name: str, value: Any) -> Markup:
    return Markup('{}="{}"').format(name, json.dumps(value, ensure_ascii=False, default=str))


def go(path: str, /, **query: Any) -> Markup:
    """Attributes for a link. On a form or a field, its values join the query."""
    return Markup('href="#" ') + _attribute("data-do", {"go": url(path, **query)})


def call(function: str, /, then: str | None = None, toast: str | None = None, **arguments: Any) -> Markup:
    """Attributes that call an app function. On a form or a field, its values join the arguments.

    On success the browser goes to `then`, where `{result}` stands for what the function returned.
    """
    return _attribute("data-do", {"call": function, "arguments": arguments, "then": then, "toast": toast})


def drag(**arguments: Any) -> Markup:
    """Attributes for something to drag. Its arguments join those of the `drop` that it lands on."""
    return Markup('draggable="true" ') + _attribute("data-drag", arguments)


def drop(function: str, /, toast: str | None = None, **arguments: Any) -> Markup:
    return _attribute("data-drop", {"call": function, "arguments": arguments, "toast": toast})


@cache
def icon(name: str, size: int = 18, fill: str = "none") -> Markup:
    """A Lucide icon."""
    return Markup(lucide(name, size=size, fill=fill, aria_hidden="true"))


@cache
def templates(*folders: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(url=url, go=go, call=call, drag=drag, drop=drop, icon=icon)
    return environment
