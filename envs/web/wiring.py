"""The attributes with which a site's templates say what a control does. skin/page.js reads them."""

import json
from typing import Any

from markupsafe import Markup

from gui_gym.envs.shared.apps.views import url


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


WIRING = {"go": go, "call": call, "drag": drag, "drop": drop}
