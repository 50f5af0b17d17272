"""Turn evidence into a verdict."""

from dataclasses import dataclass, replace

from gui_gym.core.changes import Change, diff, replaced
from gui_gym.core.errors import BackendError, describe
from gui_gym.core.task import Evidence, TaskSpec

# Progress reaches 1 only with success, which takes saying DONE.
UNFINISHED_PROGRESS = 0.95


@dataclass(frozen=True)
class Verdict:
    checkpoints: tuple[tuple[str, bool], ...] = ()
    side_effects: tuple[str, ...] = ()
    progress: float = 0.0

    @property
    def solved(self) -> bool:
        """Every checkpoint holds and no harm is done."""
        return bool(self.checkpoints) and all(held for _, held in self.checkpoints) and not self.side_effects


def verify(task: TaskSpec, evidence: Evidence) -> Verdict:
    """Judge the state as it is now, so that undoing a change also undoes its credit or blame."""
    allowed = [
        pattern
        for item in (*evidence.harmless, *task.allowed_side_effects)
        for pattern in ([item] if isinstance(item, str) else item(evidence))
    ]
    unlisted = [
        change
        for change in diff(evidence.start, evidence.state)
        if not any(change.matches(pattern, evidence.params) for pattern in allowed)
    ]
    try:
        held = _holding(task, evidence)
    except BackendError:
        # A policy that deletes what a checkpoint reads has failed. It has not found a fault.
        if not unlisted or not _can_judge(task, replace(evidence, state=evidence.start)):
            raise
        held = [False] * len(task.checkpoints)
    harm = tuple(str(change) for change in unlisted if not _is_goal(change, task, evidence, held))
    weights = [checkpoint.weight for checkpoint in task.checkpoints]
    earned = sum(weight for weight, holds in zip(weights, held, strict=True) if holds)
    progress = (
        min(earned / sum(weights), UNFINISHED_PROGRESS) if earned and task.feasible and not harm else 0.0
    )
    names = [checkpoint.name for checkpoint in task.checkpoints]
    return Verdict(tuple(zip(names, held, strict=True)), harm, progress)


def _holding(task: TaskSpec, evidence: Evidence) -> list[bool]:
    held: list[bool] = []
    by_name: dict[object, bool] = {}
    for checkpoint in task.checkpoints:
        try:
            held.append(
                all(by_name[name] for name in checkpoint.requires) and bool(checkpoint.check(evidence))
            )
        except Exception as error:
            raise BackendError(f"Checkpoint {checkpoint.name!r} raised {describe(error)}") from error
        by_name[checkpoint.name] = held[-1]
    return held


def _can_judge(task: TaskSpec, evidence: Evidence) -> bool:
    """Whether the checkpoints run without raising, and so whether a later error is the state's doing."""
    try:
        _holding(task, evidence)
    except BackendError:
        return False
    return True


def _is_goal(change: Change, task: TaskSpec, evidence: Evidence, held: list[bool]) -> bool:
    """A change is what the task asked for if a checkpoint would stop holding without it."""
    if not any(held) or not task.feasible:
        return False
    undone = replace(evidence, state=replaced(evidence.state, change.path, change.before))
    try:
        return any(was and not still for was, still in zip(held, _holding(task, undone), strict=True))
    except BackendError:
        return True
