"""What Redmine's checkpoints share."""

import datetime
from collections.abc import Callable, Iterator

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.tasks.real_apps.redmine.state import Row


def the_issue(evidence: Evidence) -> Row:
    return dict(evidence.state["issues"][evidence.params["id"]])


def the_new(evidence: Evidence, table: str) -> Row:
    """The one record that the episode has added. It is empty if there is none, or more than one."""
    records = added(evidence.start[table], evidence.state[table])
    return dict(records[0]) if len(records) == 1 else {}


def holds_only(record: Row, *, besides: tuple[str, ...] = (), **wanted: object) -> bool:
    """Whether a record has these values, and every field that is not named here is empty or off."""
    others = record.keys() - wanted.keys() - {"id", *besides}
    return holds(record, **wanted) and not any(record[name] for name in others)


def holds(record: Row, **wanted: object) -> bool:
    return bool(record) and all(_is_same(record[name], value) for name, value in wanted.items())


def _is_same(stored: object, wanted: object) -> bool:
    if isinstance(wanted, str | datetime.date):
        return isinstance(stored, str) and same_text(stored, str(wanted))
    return stored == wanted


def set_so_far(column: str, parameter: str) -> Callable[[Evidence], Iterator[str]]:
    """For bulk work: it is no harm that only some of the issues `ids` have the new value yet."""

    def patterns(evidence: Evidence) -> Iterator[str]:
        yield f"issues[{{ids}}].{column} -> {evidence.params[parameter]}"

    return patterns
