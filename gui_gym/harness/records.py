"""What the harness, its playbooks and its user pass to one another."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal

from gui_gym.core.errors import UsageError
from gui_gym.core.locale import Locale


@dataclass(frozen=True)
class Notification:
    """`at` is when it was posted, where the device says."""

    app: str
    title: str
    text: str
    at: datetime.datetime | None = None


@dataclass(frozen=True)
class Topic:
    """What a notification is about. Those with one `key`, such as a booking's reference, are one affair."""

    key: str
    entities: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Affair:
    """`state` is later, open, awaiting, executing, done, dismissed or failed, and `note` says why.

    `subtasks` has the state of each that was approved: waiting, running, done, failed or blocked.
    """

    id: int
    playbook: str
    key: str
    state: str
    note: str
    entities: Mapping[str, str]
    events: Sequence[Notification]
    subtasks: Mapping[str, str]


@dataclass(frozen=True)
class Effect:
    """A change that the user approves. On a bundled app, it is exactly what this API call would do."""

    description: str
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Subtask:
    """Work for the agent on one device, `after` the subtasks of those names. `details` are the playbook's."""

    name: str
    device: str
    instruction: str
    effects: Sequence[Effect] = ()
    after: Sequence[str] = ()
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    label: str
    subtasks: Sequence[Subtask]
    cost: str = ""
    conflicts: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.in_order()

    def in_order(self) -> list[Subtask]:
        by_name = {subtask.name: subtask for subtask in self.subtasks}
        try:
            names = list(TopologicalSorter({each.name: each.after for each in self.subtasks}).static_order())
        except CycleError:
            names = []
        if len(by_name) != len(self.subtasks) or sorted(names) != sorted(by_name):
            raise UsageError(
                f"The subtasks of {self.label!r} need different names, and `after` must list some of those "
                "without a cycle."
            )
        return [by_name[name] for name in names]


@dataclass(frozen=True)
class Card:
    """A decision for the user. `recommended` is an index into `options`. The harness sets the last two."""

    situation: str
    options: Sequence[Option]
    expires: datetime.datetime
    recommended: int | None = None
    id: int = 0
    locale: str = "en"

    def __post_init__(self) -> None:
        if not self.options or self.recommended not in (None, *range(len(self.options))):
            raise UsageError("A card needs an option, and `recommended` is the index of one, or None.")

    def __str__(self) -> str:
        t, lines = Locale(self.locale), [self.situation]
        for index, option in enumerate(self.options):
            mark = t("recommended") * (index == self.recommended)
            lines += ["", f"[{index}] " + " · ".join(filter(None, [option.label, option.cost, mark]))]
            lines += [f"    ! {conflict}" for conflict in option.conflicts]
            lines += [f"    - {e.description}" for subtask in option.in_order() for e in subtask.effects]
        lines += ["", t("Expires ") + f"{t.date(self.expires)} {self.expires:%H:%M}"]
        return "\n".join(map(_printable, lines))


@dataclass(frozen=True)
class Handover:
    """What only the user may settle. "retry" is about work that a crash cut short."""

    kind: Literal["payment", "login", "captcha", "control", "question", "retry"]
    device: str
    text: str

    def __str__(self) -> str:
        return _printable(self.text)


def _printable(line: str) -> str:
    """Text from an app must not add lines to a card, or control the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
