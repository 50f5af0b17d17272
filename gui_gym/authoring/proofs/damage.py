"""Harm that no task asks for, done to the state that an oracle left behind."""

import copy
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from gui_gym.core.changes import ABSENT, Change, Path, diff, parts, replaced
from gui_gym.core.task import Evidence

Damage = tuple[str, Any]  # what was done, and the state that results

_INNER_EDITS = 40  # of the cells or paragraphs in a file that the task is about


def damages(evidence: Evidence, is_solved: Callable[[Any], bool], rng: Random) -> Iterator[Damage]:
    """Delete and edit a bystander in each collection, and make twice whatever the task asked to make once."""
    state = evidence.state
    changes = lasting_changes(evidence.start, evidence)
    touched = [change.path for change in changes]
    targets = {str(item) for value in evidence.params.values() for item in _listed(value)}

    def is_bystander(path: Path) -> bool:
        overlaps = any(path[: len(other)] == other[: len(path)] for other in touched)
        return not overlaps and str(path[-1]) not in targets and not _is_harmless(path, evidence)

    collections = list(_collections(state, ()))
    for path, records in collections:
        if bystanders := [key for key in records if is_bystander((*path, key))]:
            victim = (*path, rng.choice(bystanders))
            yield f"deleting {_name(victim)}", replaced(state, victim, ABSENT)
            texts = [(at, old) for at, old in _leaves(records[victim[-1]], victim) if isinstance(old, str)]
            for at, old in [(at, old) for at, old in texts if at[-1] != "id" and is_bystander(at)][:1]:
                yield f"editing {_name(at)}", replaced(state, at, f"{old} (edited)")
        for key, record in records.items():
            if getattr(record, "holds_records", False) and not is_bystander((*path, key)):
                inside = [(at, old) for at, old in _leaves(record, (*path, key)) if is_bystander(at)]
                altered = [(at, new) for at, old in inside if (new := _altered(old)) is not ABSENT]
                for at, new in rng.sample(altered, min(len(altered), _INNER_EDITS)):
                    yield f"changing {_name(at)}", replaced(state, at, new)
    for change in changes:
        is_new_record = change.before is ABSENT and parts(change.after) is not None
        if is_new_record and not is_solved(replaced(state, change.path, ABSENT)):
            *collection, key = change.path
            twin_key, twin = key + 10**6 if isinstance(key, int) else f"{key}-2", copy.deepcopy(change.after)
            twin = replaced(twin, ("id",), twin_key) if "id" in (parts(twin) or {}) else twin
            yield f"making {change.label} twice", replaced(state, (*collection, twin_key), twin)
    if not collections:
        for path, old in _leaves(state, ()):
            if path and is_bystander(path) and (new := _altered(old)) is not ABSENT:
                yield f"changing {_name(path)}", replaced(state, path, new)


def lasting_changes(before: Any, evidence: Evidence) -> list[Change]:
    """How the evidence's state differs from another, apart from what the platform holds harmless."""
    changes = diff(before, evidence.state)
    return [change for change in changes if not any(change.matches(each, {}) for each in evidence.harmless)]


def have_one_result(first: Evidence, second: Evidence) -> bool:
    """Whether two plays from one start differ only by looking, and in fields that the app fills in."""
    # Between their ends, a mail that only the first opened would seem to have been marked unread.
    made = [change.path for each in (first, second) for change in lasting_changes(each.start, each)]

    def counts(path: Path) -> bool:
        record = second.state
        for key in path[:-1]:
            record = (parts(record) or {}).get(key)
        is_set_by_app = bool(path) and path[-1] in getattr(record, "set_by_app", ())
        return not is_set_by_app and any(path[: len(own)] == own[: len(path)] for own in made)

    return not any(counts(change.path) for change in lasting_changes(first.state, second))


def _is_harmless(path: Path, evidence: Evidence) -> bool:
    part = Change(path, "", None, None)
    return any(part.is_within(pattern, {}) for pattern in evidence.harmless)


def _collections(value: Any, path: Path) -> Iterator[tuple[Path, Mapping[Any, Any]]]:
    inner = parts(value) or {}
    shapes = {frozenset(parts(item) or ()) for item in inner.values()}
    is_collection = isinstance(value, list) or (isinstance(value, Mapping) and path and len(shapes) == 1)
    if is_collection and inner and frozenset() not in shapes:
        yield path, inner
    else:
        for key, item in inner.items():
            yield from _collections(item, (*path, key))


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if (inner := parts(value)) is None:
        yield path, value
    for key, item in (inner or {}).items():
        yield from _leaves(item, (*path, key))


def _altered(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, str):
        return f"{value} (edited)"
    return value[:-1] if isinstance(value, list) and value else ABSENT


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | set) else [value]


def _name(path: Path) -> str:
    return ".".join(map(str, path))
