"""What must hold for a step to count as done."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from gui_gym.apps.forms import Forms, at
from gui_gym.core.changes import ABSENT, Change, Path

# A balance or an event's end may rightly change at several steps.
_SET_ONCE = (str, bool, datetime.time, datetime.date)


class Mistake(Exception):
    """A step cannot be done, or checked."""

    def __init__(self, step: int, field: str, cause: object) -> None:
        super().__init__(f"steps[{step}]{f'.{field}' * bool(field)}: {str(cause).rstrip('.。')}.")
        self.step = step


@dataclass(frozen=True)
class Goal:
    """The part at `path` has one of `forms` or, if `is_new`, one of its added entries has.

    They are the forms that it has once this step is done. Only the last of them meets all steps' goals.
    """

    path: Path
    is_new: bool
    forms: frozenset[str]

    def is_met(self, forms: Forms) -> bool:
        return self.met_at(forms) is not None

    def met_at(self, forms: Forms) -> Path | None:
        """The path of a part that meets it."""
        if not self.is_new:
            return self.path if forms.of_part(self.path) in self.forms else None
        return next(
            ((*self.path, key) for key, form in forms.of_new(self.path).items() if form in self.forms), None
        )


Goals = tuple[tuple[Goal, ...], ...]


def goals_of(
    changes: Sequence[Sequence[Change] | None],
    forms: Sequence[Forms],
    out_of_order: Callable[[], Mapping[frozenset[int], Forms]],
) -> Goals:
    """For each step, from its `changes`, or none for a step whose changes are None.

    `forms` are of the start and after each step, and `out_of_order` gives them after each set of steps.
    """
    goals = [
        list(dict.fromkeys(_goal(c, index, forms) for c in own or ())) for index, own in enumerate(changes)
    ]
    for index, own in enumerate(goals):
        if changes[index] is None:
            continue
        for path in {goal.path for goal in own if goal.is_new}:
            if len(made := forms[index + 1].of_new(path)) > len(set(made.values())):
                raise Mistake(index, "", "it makes two records alike, and one would pass for both")
        if all(goal.is_met(forms[index]) for goal in own) or all(goal.is_met(forms[0]) for goal in own):
            raise Mistake(index, "", "it changes nothing that can be checked")
    # Not for new records, where two that are each half right would then pass for one.
    counts = Counter(goal.path for own in goals for goal in own if not goal.is_new)
    shared = [path for path, count in counts.items() if count > 1]
    others = out_of_order() if shared else {}
    for path in shared:
        steps = [n for n, own in enumerate(goals) if any(g.path == path and not g.is_new for g in own)]
        found = {done: each.of_part(path) for done, each in others.items()}
        for index in steps:
            # A form that it could also have without this step proves nothing.
            more = {f for done, f in found.items() if index in done} - {
                f for done, f in found.items() if index not in done
            }
            goals[index] = [
                replace(goal, forms=goal.forms | more) if (goal.path, goal.is_new) == (path, False) else goal
                for goal in goals[index]
            ]
    return tuple(map(tuple, goals))


def goal_of(change: Change, later: Sequence[Forms]) -> Goal:
    """That the part which changed has the form that it has in one of these later states."""
    if root := _new_root(later[0].start, change.path):
        return Goal(root[:-1], True, frozenset(each.of_new(root[:-1]).get(root[-1], "") for each in later))
    return Goal(change.path, False, frozenset(each.of_part(change.path) for each in later))


def _new_root(start: object, path: Path) -> Path | None:
    """The path of the new entry that a part is in, if it is in one."""
    return next((path[:n] for n in range(1, len(path) + 1) if at(start, path[:n]) is ABSENT), None)


def _goal(change: Change, index: int, forms: Sequence[Forms]) -> Goal:
    start, later, path = forms[0].start, forms[index + 1 :], change.path
    last, root = at(later[-1].state, path), _new_root(start, path)
    is_overwritten = last != change.after and (last is ABSENT or type(last) in _SET_ONCE)
    if is_overwritten or (change.after is ABSENT and root and at(later[-1].state, root) is ABSENT):
        raise Mistake(index, "", f"a later step undoes or replaces what it does to {change.label}")
    if _reorders_new_items(change, at(start, path), last):
        raise Mistake(index, "", f"the order of several new items in {change.label} cannot be checked")
    return goal_of(change, later)


def _reorders_new_items(change: Change, first: object, last: object) -> bool:
    if not (isinstance(last, list) and isinstance(change.before, list) and isinstance(change.after, list)):
        return False
    is_reordering = sorted(map(str, change.before)) == sorted(map(str, change.after))
    return is_reordering and sum(not isinstance(first, list) or item not in first for item in last) > 1
