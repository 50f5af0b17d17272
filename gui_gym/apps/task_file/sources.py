"""Where a long task's facts are: texts that are planted in an app, and what a record's own page shows."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from gui_gym.apps.app import held_by, modules_in
from gui_gym.apps.devices import Device, get_app
from gui_gym.apps.skills import Skill
from gui_gym.apps.values import Kind
from gui_gym.apps.world import World


@dataclass(frozen=True)
class Writing:
    """A text in an app. An `author` of "" is the user."""

    author: str
    title: str
    text: str
    at: datetime.datetime
    is_archived: bool = False


@dataclass(frozen=True, eq=False)
class Carrier:
    """How an app holds a writing. A later one under the same title is an update, such as a reply.

    Args:
        app: Its name.
        noun: How a text points to one, with a blank for its `title` and, if it has one, its `author`.
        plant: Adds a writing to a world, and gives the "app:/path" that shows it.
        read: Given a world and a title, gives each writing under it with its place, oldest first.
        authors: Gives those who may write one, in an order that all languages share.
        is_short: It holds a few lines, and no list or rules.
        has_archive: Whether a writing can be archived.
    """

    app: str
    noun: str
    plant: Callable[[World, Writing], str]
    read: Callable[[World, str], list[tuple[str, Writing]]]
    authors: Callable[[World], Sequence[str]] = lambda world: [""]
    is_short: bool = False
    has_archive: bool = False


@dataclass(frozen=True, eq=False)
class Trait:
    """Something that a record's page shows, and that rules may depend on.

    Args:
        app: That has the page.
        kind: Of the record.
        name: What a rule calls it, such as "due date".
        value: Given the world and a record: a date, a time, a whole number, an amount as a `Decimal` or a
            text. None if the record has none, or if it would be open to doubt.
        path: Given a record, that of its page.
        is_written_out: Whether the page spells it as rules do, so that the oracle can scroll to it.
        heading: Given a record, a text on its page by which a search finds it, if that is not its title.
    """

    app: str
    kind: Kind
    name: str
    value: Callable[[World, Any], Any]
    path: Callable[[Any], str]
    is_written_out: bool = True
    heading: Callable[[Any], str] | None = None


@dataclass(frozen=True)
class Manner:
    """How some apps' skills behave in a long task.

    Args:
        alone: Names or globs of skills that get in the way of others, as by going offline.
        steps: By platform and difficulty, how many steps the oracle takes for a skill or a look.
    """

    alone: Sequence[str] = ()
    steps: dict[str, dict[str, float]] = field(default_factory=dict)


@cache
def carriers(device: Device) -> dict[str, Carrier]:
    return {each.app: each for each in _declared(device, Carrier) if each.app in device.faces}


@cache
def traits(device: Device) -> list[Trait]:
    return [each for each in _declared(device, Trait) if each.app in device.faces]


@cache
def manners(device: Device) -> list[Manner]:
    return _declared(device, Manner)


def _declared(device: Device, kind: type[Any]) -> list[Any]:
    """In the package that the device names as its `briefs`, and beside the skills of its apps."""
    modules = modules_in(device.briefs) if device.briefs else []
    modules += [module for app in device.faces for module in get_app(app).holders("skills", Skill)]
    return held_by(modules, kind)
