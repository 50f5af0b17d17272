"""Check the arguments that envs and wrappers are given."""

from collections.abc import Iterable, Sequence

import numpy as np

from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.platforms import keywords_of
from gui_gym.core.registry import TaskChoice
from gui_gym.core.spaces import Info


def read_options(options: Info | None) -> tuple[TaskChoice | None, Snapshot | None]:
    given = options or {}
    if unknown := set(given) - {"task", "snapshot"}:
        raise UsageError(f"reset takes the option 'task' or 'snapshot', not {sorted(unknown)}.")
    if given.get("task") is not None and given.get("snapshot") is not None:
        raise UsageError("A snapshot has its own task, so give reset only one of them.")
    return given.get("task"), given.get("snapshot")


def checked_snapshot(snapshot: object) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise UsageError(f"restore takes what snapshot() returned, not a {type(snapshot).__name__}.")
    return snapshot


def refuse_arguments(kind: type, unknown: Iterable[str]) -> None:
    """Raise a `UsageError`. To a `TypeError`, gymnasium would add every argument, passwords too."""
    for name in unknown:
        known = keywords_of(kind) - {"free_play"}
        raise UsageError(f"{kind.__name__} takes no argument {name!r:.80}.{suggest(name, sorted(known))}")


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise UsageError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_seconds(name: str, value: object) -> None:
    if not (isinstance(value, int | float) and 0 < value <= 3600):
        raise UsageError(f"{name} is a number of seconds above 0 and up to 3600, not {value!r}.")


def checked_budget(max_steps: int | None) -> int | None:
    if max_steps is not None and not (isinstance(max_steps, int | np.integer) and max_steps >= 1):
        raise UsageError(f"max_steps is a whole number of at least 1, not {max_steps!r}.")
    return max_steps
