"""Try many changes on one world, and copy only the records that they touch."""

import copy
import operator
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any

from gui_gym.apps import World
from gui_gym.apps.calls import Call, carry_out
from gui_gym.apps.devices import Device


class Scratch:
    """Changes are made in a working copy of each app. The worlds that it gives share all that is alike."""

    def __init__(self) -> None:
        self._working: dict[str, Any] = {}
        self._equal_to: dict[str, Any] = {}  # the shared state that each working copy now equals

    def changed(self, world: World, change: Callable[[World], object]) -> World:
        """The world after a change. It must be the first world of this scratch, or follow from that."""
        opened = _Opened(t=world.t, now=world.now, fetch=lambda app: self._working_copy(world, app))
        try:
            change(opened)
        finally:
            used = [app for app in vars(opened) if app in self._working]
            for app in used:
                self._equal_to[app] = _shared(self._equal_to[app], self._working[app], levels=2)
        return World(**vars(world) | {"now": opened.now} | {app: self._equal_to[app] for app in used})

    def world_after(self, device: Device, world: World, call: Call, index: int = 0) -> World:
        return self.changed(world, lambda opened: carry_out(device, opened, call, index))

    def _working_copy(self, world: World, app: str) -> Any:
        wanted = getattr(world, app)
        self._working[app] = _turned_into(wanted, self._working.get(app), self._equal_to.get(app))
        self._equal_to[app] = wanted
        return self._working[app]


class _Opened(World):
    def __getattr__(self, name: str) -> Any:
        setattr(self, name, self.fetch(name))
        return getattr(self, name)


def _parts(first: Any, second: Any) -> tuple[dict[Any, Any], dict[Any, Any]] | None:
    """Of two dicts, or of two records of one class."""
    if type(first) is type(second) is dict:
        return first, second
    is_record = type(first) is type(second) and is_dataclass(first) and hasattr(first, "__dict__")
    return (vars(first), vars(second)) if is_record else None


def _with_parts(like: Any, parts: dict[Any, Any]) -> Any:
    if type(like) is dict:
        return parts
    vars(made := object.__new__(type(like))).update(parts)
    return made


def _shared(old: Any, working: Any, levels: int) -> Any:
    """A copy of `working` that reuses the equal parts of `old`. It goes down `levels` before it compares."""
    if not levels and old == working:
        return old
    if not (both := _parts(old, working)):
        return old if levels and old == working else copy.deepcopy(working)
    before, now = both
    if levels > 1:
        parts = {key: _shared(before.get(key), part, levels - 1) for key, part in now.items()}
    else:
        parts = {
            key: was if (was := before.get(key)) is part or was == part else _shared(was, part, 1)
            for key, part in now.items()
        }
    is_same = list(parts) == list(before) and all(map(operator.is_, parts.values(), before.values()))
    return old if is_same else _with_parts(old, parts)


def _turned_into(wanted: Any, working: Any, current: Any) -> Any:
    """`working` equals `current`, so its parts serve wherever `wanted` has those of `current`."""
    if wanted is current:
        return working
    if not (both := _parts(wanted, current)):
        return copy.deepcopy(wanted)
    (goal, now), own = both, working if type(working) is dict else vars(working)
    parts = {
        key: own[key] if key in now and now[key] is part else _turned_into(part, own.get(key), now.get(key))
        for key, part in goal.items()
    }
    return _with_parts(wanted, parts)
