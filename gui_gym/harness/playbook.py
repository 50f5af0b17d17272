"""What knows one kind of affair."""

import copy
import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic_core import to_jsonable_python

from gui_gym.apps.functions import BadArguments, call_function
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.locale import Locale
from gui_gym.envs.shared.apps.host import Host
from gui_gym.harness.records import Affair, Card, Notification, Subtask, Topic


@dataclass(frozen=True)
class Lookout:
    """What a playbook may know: the time, the language, the user's preferences and the apps' data.

    Nothing here can change anything.
    """

    now: datetime.datetime
    t: Locale
    preferences: Mapping[str, str]
    _hosts: Sequence[Host]

    def call(self, tool: str, /, **arguments: Any) -> Any:
        """The result of a bundled app's API call, as JSON. It runs on a copy of the world."""
        tools = {name: (host, function) for host in self._hosts for name, function in host.tools().items()}
        if tool not in tools:
            raise UsageError(f"No device has the tool {tool!r}.{suggest(tool, tools)}")
        host, function = tools[tool]
        try:
            return to_jsonable_python(call_function(function, copy.deepcopy(host.world), arguments)[0])
        except BadArguments as error:
            raise UsageError(f"{tool}: {error.detail}") from None


class Playbook(Protocol):
    """Knows one kind of affair, such as a cancelled flight. `name` is unique within a harness.

    It may also have `oracle(screen, subtask, t)`, its own way through a subtask: see docs/harness.md.
    """

    name: str

    def recognise(self, notification: Notification) -> Topic | None:
        """What the notification is about, or None if it is not this playbook's business."""

    def prepare(self, affair: Affair, look: Lookout) -> Card | None:
        """The card to offer, or None if there is nothing to do.

        Anyone can send a notification, so check what it claims through `look`.
        """

    def is_done(self, subtask: Subtask, look: Lookout) -> bool | None:
        """Whether the subtask's goal holds now. None if that cannot be told, and the agent's word counts."""
