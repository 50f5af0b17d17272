"""What only the phone's controls do, besides the intents that sites have too. `phone.py` carries them out."""

import datetime
from collections.abc import Mapping
from typing import Any

from gui_gym.envs.shared.apps import intents as shared
from gui_gym.envs.shared.apps.intents import Intent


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


def focus(name: str) -> Intent:
    """Give the focus to the page's text field of that name, which may be about to appear."""
    return Intent("focus", name)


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


_IN_APPS = (launch, show, close, put, focus)
_WITH_THE_SYSTEM = (copy, share, permit, pick, pick_date, pick_time, overlay)
VERBS = shared.VERBS | {verb.__name__: verb for verb in (*_IN_APPS, *_WITH_THE_SYSTEM)}
