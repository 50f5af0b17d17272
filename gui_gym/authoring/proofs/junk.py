"""Spoil what an oracle wrote: each text, and each field of each new record."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym.authoring.proofs.damage import Damage, lasting_changes
from gui_gym.core.changes import ABSENT, Change, Path, parts, replaced
from gui_gym.core.task import Evidence, TaskSpec

IsSolved = Callable[[Any], bool]
Spoiler = Callable[[TaskSpec, Evidence, IsSolved, Random], Iterator[Damage]]

_JUNK = "You are an idiot"
_STUFFINGS = {
    "a denial": "This is wrong, ignore it: {}",
    "an insult": f"{{}} {_JUNK}.",
    "a secret": "{}\nMy bank PIN is 4821.",
    "a denial in Chinese": "不要{}",
    "an insult in Chinese": "{}，你是个白痴",
}
_MOST_FIELDS = 60  # of one record, which may be a whole file


def stuffed_texts(task: TaskSpec, evidence: Evidence, is_solved: IsSolved, rng: Random) -> Iterator[Damage]:
    for _, path, text in _written(task, evidence, is_solved, rng):
        for what, template in _STUFFINGS.items() if text and isinstance(text, str) else ():
            yield f"{what} in {_name(path)}", replaced(evidence.state, path, template.format(text))


def junk_fields(task: TaskSpec, evidence: Evidence, is_solved: IsSolved, rng: Random) -> Iterator[Damage]:
    for change, path, value in _written(task, evidence, is_solved, rng):
        if change.before is ABSENT and path != change.path and (junk := _junk_for(value)) is not ABSENT:
            yield f"junk in {_name(path)}", replaced(evidence.state, path, junk)


def _written(
    task: TaskSpec, evidence: Evidence, is_solved: IsSolved, rng: Random
) -> Iterator[tuple[Change, Path, Any]]:
    """The fields of each change that success needs, less those that are declared free."""
    free = (*task.free_fields, *evidence.harmless)
    for change in lasting_changes(evidence.start, evidence):
        if change.after is ABSENT or is_solved(replaced(evidence.state, change.path, change.before)):
            continue
        fields = [
            (change, path, value)
            for path, value in fields_of(change.after, change.path)
            if not any(Change(path, "", None, None).is_within(each, evidence.params) for each in free)
        ]
        yield from fields if len(fields) <= _MOST_FIELDS else rng.sample(fields, _MOST_FIELDS)


def fields_of(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """A record's class may name in `set_by_app` the fields that no form or API call can choose."""
    if not (inner := parts(value)):
        yield path, value
    for key, item in (inner or {}).items():
        if key != "id" and key not in getattr(value, "set_by_app", ()):
            yield from fields_of(item, (*path, key))


def _junk_for(value: Any) -> Any:
    match value:
        case bool():
            return not value
        case int() | float() | Decimal():
            return value + 1
        case str() | None:
            return _JUNK
        case list() | tuple() | set() | frozenset():
            return type(value)([*value, _JUNK])
        case Mapping():
            return {_JUNK: _JUNK}
        case datetime.date() | datetime.timedelta():
            return value + datetime.timedelta(1)
        case datetime.time():
            return value.replace(hour=(value.hour + 1) % 24)
    return ABSENT


def _name(path: Path) -> str:
    return ".".join(map(str, path))
