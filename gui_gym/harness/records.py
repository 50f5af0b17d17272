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
    """A message that `app` has posted. `at` is when, if the device says so."""

    app: str
    title: str
    text: str
    at: datetime.datetime | None = None


@dataclass(frozen=True)
class Topic:
    """What a notification is about.

    Those with one `key`, such as a booking's reference, are one affair. `entities` are the facts that the
    playbook has read from it, by name.
    """

    key: str
    entities: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Affair:
    """The notifications about one matter, as `events`, and how far the harness has got with it.

    `state` is later, open, awaiting, executing, done, dismissed or failed, and `note` says why.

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
    """A change that the user approves, in the words of `description`.

    On a bundled app, it is exactly what a call of the API's `tool` with `arguments` would do.
    """

    description: str
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Subtask:
    """Work for the agent on one device.

    Args:
        name: Unique within its option.
        device: The name of the device to do it on.
        instruction: What the agent is told.
        effects: The changes that it may make.
        after: The names of the subtasks that come first.
        details: Anything that the playbook needs later, in `is_done` or `oracle`.
    """

    name: str
    device: str
    instruction: str
    effects: Sequence[Effect] = ()
    after: Sequence[str] = ()
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """One choice on a card. The user sees its `label`, `cost`, `conflicts` and its subtasks' effects."""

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
    """A decision for the user.

    Args:
        situation: What has happened, in words.
        options: What can be done about it.
        expires: When the card is void, by the devices' clock.
        recommended: An index into `options`, or None.
        id: Set by the harness. `approve` and `refuse` take it.
        locale: Set by the harness. The language in which the card prints.
    """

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
    """What only the user may settle, with the `text` to show.

    "retry" is about work that a crash cut short.
    """

    kind: Literal["payment", "login", "captcha", "control", "question", "retry"]
    device: str
    text: str

    def __str__(self) -> str:
        return _printable(self.text)


def _printable(line: str) -> str:
    """Text from an app must not add lines to a card, or control the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
