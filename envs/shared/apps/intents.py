"""What a control does, on the phone and on a site. Templates give a control one of these, or a list.

A list runs in order, and stops at a function that refuses.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote

from gui_gym.envs.shared.apps.views import url


@dataclass(frozen=True)
class Intent:
    verb: str
    target: str = ""
    values: dict[str, Any] = field(default_factory=dict)

    def with_result(self, result: Any) -> "Intent":
        """With what the last call returned in place of `{result}` in its address."""
        if result is None or self.verb not in ("go", "swap"):
            return self
        text = quote(str(result), safe="")
        return replace(self, target=self.target.replace("{result}", text).replace("%7Bresult%7D", text))

    @property
    def shape(self) -> tuple[str, ...]:
        """What is left of it without the ids and texts of one record, and so the same for a list's rows."""
        is_text = self.verb in ("toast", "copy")
        target = "" if is_text else re.sub(r"(?<==)[^&]*|(?<=/)[^/?]*[\d%][^/?]*", "", self.target)
        return self.verb, target, *self.values


Intents = Intent | Sequence["Intents"] | None


def listed(intents: Intents) -> list[Intent]:
    if isinstance(intents, Intent):
        return [intents]
    return [intent for item in intents or () for intent in listed(item)]


def call(function: str, /, **arguments: Any) -> Intent:
    """Call a function of this app, or `app.function`. A refusal shows as a toast."""
    return Intent("call", function, arguments)


def submit(function: str, /, **arguments: Any) -> Intent:
    """Call a function with each field that it has an argument for, and then clear those fields.

    On the phone they are the page's fields and drafts. On a site they are those of the control's form.
    """
    return Intent("submit", function, arguments)


def go(path: str, /, **query: Any) -> Intent:
    """Open `/path` or `app:/path`. `{result}` stands for what the last call returned.

    Another query on the same path keeps what was typed. The phone returns to a page in its back stack.
    """
    return Intent("go", url(path, **query))


def swap(path: str, /, **query: Any) -> Intent:
    """Open a page in place of this one, so that going back skips this one."""
    return Intent("swap", url(path, **query))


def back() -> Intent:
    """Leave this page for the one before it."""
    return Intent("back")


def toast(text: str) -> Intent:
    """Show a short message."""
    return Intent("toast", text)


VERBS = {verb.__name__: verb for verb in (call, submit, go, swap, back, toast)}
