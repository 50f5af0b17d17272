"""What the templates of apps are drawn with: Jinja, icons and addresses."""

import io
import re
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode
from zipfile import ZipFile

import jinja2
from markupsafe import Markup

from gui_gym.core.translations import _

_SVG = (
    '<svg width="{size}" height="{size}" viewBox="0 0 24 24" fill="{fill}" stroke="currentColor" '
    'stroke-width="2" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">'
)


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
def style(path: Path) -> str:
    """An app's own style sheet, which it need not have."""
    return source(path) if path.exists() else ""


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
    environment.globals.update(url=url, icon=icon, _=_)
    return environment


class Macros:
    """The macros and names of a template, which see a page's `context`. It runs once one is asked for."""

    def __init__(self, environment: jinja2.Environment, template: str, context: Mapping[str, Any]) -> None:
        self._environment, self._template, self._context = environment, template, context

    @cached_property
    def _names(self) -> dict[str, Any]:
        return vars(self._environment.get_template(self._template).make_module(dict(self._context)))

    def __getitem__(self, name: str) -> Any:
        return self._names[name]


def render(environment: jinja2.Environment, template: str, context: Mapping[str, Any], **macros: str) -> str:
    """Draw an app's `template`, which has the app's `parts.html` as `parts`, and any further `macros`."""
    context = dict(context)
    for name, file in {"parts": "parts.html", **macros}.items():
        context.setdefault(name, Macros(environment, file, context))
    return environment.get_template(template).render(context)
