"""What a control does. Templates call these, and give a control one of them or a list.

A list runs in order, and stops at a function that refuses. `phone.py` carries them out.
"""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gui_gym.envs.shared.apps.views import url


@dataclass(frozen=True)
class Intent:
    verb: str
    target: str = ""
    values: dict[str, Any] = field(default_factory=dict)


Intents = Intent | Sequence["Intents"] | None


def listed(intents: Intents) -> list[Intent]:
    if isinstance(intents, Intent):
        return [intents]
    return [intent for item in intents or () for intent in listed(item)]


def call(function: str, /, **arguments: Any) -> Intent:
    """Call a function of this app, or `app.function`. A refusal shows as a toast."""
    return Intent("call", function, arguments)


def submit(function: str, /, **arguments: Any) -> Intent:
    """The same, with each field and draft that the function has an argument for. They are then cleared."""
    return Intent("submit", function, arguments)


def go(path: str, /, **query: Any) -> Intent:
    """Open `/path` or `app:/path`. `{result}` stands for what the last call returned.

    Another query on the same path stays on the page. A page that is in the back stack is returned to.
    """
    return Intent("go", url(path, **query))


def swap(path: str, /, **query: Any) -> Intent:
    """The same, in place of this page."""
    return Intent("swap", url(path, **query))


def back() -> Intent:
    """Leave this page."""
    return Intent("back")


def launch(app: str) -> Intent:
    """Bring an app to the front, as it was left."""
    return Intent("launch", app)


def show(name: str, /, **values: Any) -> Intent:
    """Open the page's dialog, sheet or menu of that name. The template reads the values from `popup`."""
    return Intent("show", name, values)


def close() -> Intent:
    """Close the pop-up. `call`, `submit`, `go`, `copy` and `share` do that too, except in `change=`."""
    return Intent("close")


def put(**drafts: Any) -> Intent:
    """Set fields, or any other values that the template reads with `draft`."""
    return Intent("put", values=drafts)


def toast(text: str) -> Intent:
    return Intent("toast", text)


def copy(text: str) -> Intent:
    return Intent("copy", text)


def share(text: str = "", file: str = "") -> Intent:
    """Open the share sheet for a text, or for the path of a file."""
    return overlay("share", text=text, file=file)


def permit(permission: str) -> Intent:
    """Go on only with this permission, and ask for it if the app lacks it."""
    return Intent("permit", permission)


def pick(field: Any, title: str, options: Mapping[Any, str]) -> Intent:
    """Set a field from a list. `options` maps values to labels."""
    return overlay("choice", name=field.name, value=field.value, title=title, options=dict(options))


def pick_date(field: Any, least: datetime.date | None = None, most: datetime.date | None = None) -> Intent:
    return overlay("date", name=field.name, value=field.value, least=least, most=most)


def pick_time(field: Any) -> Intent:
    return overlay("time", name=field.name, value=field.value)


def overlay(name: str, /, **values: Any) -> Intent:
    """Open one of the system's overlays: a template in `skin/`."""
    return Intent("overlay", name, values)


def system(command: str, /, **values: Any) -> Intent:
    """What only the system's own screens do."""
    return Intent(command, values=values)


_IN_APPS = (call, submit, go, swap, back, launch, show, close, put, toast)
_WITH_THE_SYSTEM = (copy, share, permit, pick, pick_date, pick_time, overlay)
VERBS = {verb.__name__: verb for verb in (*_IN_APPS, *_WITH_THE_SYSTEM)}
