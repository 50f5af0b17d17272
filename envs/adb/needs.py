"""What a task asks of a real device."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gui_gym.core.errors import TaskError
from gui_gym.core.task import TaskSpec

AREAS = ("settings", "contacts", "events", "files", "foreground")


@dataclass(frozen=True, kw_only=True)
class Needs:
    """The `apps` of an `adb/` task. docs/real-android.md describes each field."""

    apps: Sequence[str] = ()
    reads: Sequence[str] = ()
    account: str = ""
    types: bool = False
    wired: bool = False
    writes_contacts: bool = False
    wipes: Sequence[str] = ()
    installs: Mapping[str, str | Path] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("apps", "reads", "wipes"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))
        if unknown := set(self.reads) - set(AREAS):
            raise TaskError(f"reads are among {AREAS}, not {sorted(unknown)}.")


def needs_of(task: TaskSpec) -> Needs:
    return task.apps if isinstance(task.apps, Needs) else Needs()
