"""An app's screens: routes, and the templates that draw them."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urlencode
from zipfile import ZipFile

import jinja2
from markupsafe import Markup

from gui_gym.core.apps import App, Function, Refused

Handler = TypeVar("Handler", bound=Callable[..., Any])

_SVG = (
    '<svg width="{size}" height="{size}" viewBox="0 0 24 24" fill="{fill}" stroke="currentColor" '
    'stroke-width="2" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">'
)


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


@cache
def icon(name: str, size: int = 18, fill: str = "none") -> Markup:
    """A Lucide icon."""
    shapes = _icons().read(f"{name}.svg").decode().partition(">")[2]
    return Markup(_SVG).format(size=size, fill=fill) + Markup(re.sub(r">\s+", ">", shapes.lstrip()))


@cache
def _icons() -> ZipFile:
    """The package's own function opens this archive again for each icon, which takes 10 ms."""
    return ZipFile(io.BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@cache
def source(path: Path) -> str:
    """A style sheet or a script."""
    return path.read_text(encoding="utf-8")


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
    environment.globals.update(url=url, icon=icon)
    return environment
