"""How a grounding task is declared."""

from collections.abc import Iterator, Sequence
from typing import Any

from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.screen import Screen
from gui_gym.core.task import Checkpoint, Evidence, TaskSpec
from gui_gym.envs.grounding.backend import NEEDS_BROWSER
from gui_gym.envs.grounding.stage import GroundingStage, Requests
from gui_gym.envs.grounding.studio import Source


def hits_the_target(evidence: Evidence) -> bool:
    return evidence.state.pixel is not None and evidence.state.pixel in evidence.params["target"]


def _point(screen: Screen, aim: Point | None) -> Iterator[ActionDict]:
    yield actions.click(*aim) if aim else actions.fail()


_CHECKPOINTS = (Checkpoint(hits_the_target),)


def grounding_task(
    name: str,
    stage: GroundingStage,
    tags: list[str],
    feasible: bool = True,
    locales: Sequence[str] = (),
    **fields: Any,
) -> TaskSpec:
    """The tags "present" and "absent" give a report the two accuracies. With no `locales`, it has all."""
    return TaskSpec(
        f"grounding/{name}",
        dict.fromkeys(locales, "{request}") or "{request}",
        stage=stage,
        checkpoints=_CHECKPOINTS if feasible else (),
        oracle=_point,
        max_steps=1,
        feasible=feasible,
        tags=list(dict.fromkeys(["present" if feasible else "absent", *tags])),
        **fields,
    )


def tasks_of(source: Source, tags: list[str], **fields: Any) -> list[TaskSpec]:
    """A task for each kind of request that a source of screens has."""

    def task(kind: str) -> TaskSpec:
        stage, all_tags = Requests(source, kind), [kind, *tags, NEEDS_BROWSER]
        return grounding_task(f"{source.name}/{kind}", stage, all_tags, kind != "absent", **fields)

    return list(map(task, source.kinds))
