"""What a demonstration was worth: a guided run against the same episodes with no guidance."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gui_gym.core.errors import UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.trajectory import Run
from gui_gym.demonstrations.workflows.workflow import Workflow, workflow_for
from gui_gym.evaluation.report.page import percent
from gui_gym.evaluation.report.scores import Score

KINDS = {"same_task": "The same task, on another seed", "variant": "A variant: another task"}
SAME_SEED, UNGUIDED = "same_seed", "unguided"

Pair = tuple[Score, Score]


def workflows_of(run: Run) -> list[Workflow]:
    try:
        return [
            Workflow.model_validate({key: stored[key] for key in Workflow.model_fields})
            for stored in run.header.get("workflows", ())
        ]
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"The workflows in {run.folder / 'run.json'} cannot be read.") from None


def by_kind(a: Run, b: Run, pairs: Sequence[Pair]) -> dict[str, list[Pair]]:
    """The gains, sorted by how the demonstration stands to the episode.

    Of two guided runs, the closer counts.
    """
    guides, groups = [workflows_of(run) for run in (a, b)], defaultdict(list)
    plain = int(bool(guides[0]))  # its instructions are the task's alone
    instructions = (e.instruction for e in (a, b)[plain].at(pair[plain].place for pair in pairs))
    for pair, instruction in zip(pairs, instructions, strict=True):
        kinds = [_kind(workflow_for(workflows, pair[0].task), pair[0], instruction) for workflows in guides]
        groups[min(kinds, key=[SAME_SEED, *KINDS, UNGUIDED].index)].append(pair)
    return groups


def write_page(figures: dict[str, Any], a: Run, b: Run) -> Path:
    """Write the comparison's page into the guided run's folder. `figures` are those of `compare`."""
    is_b = figures["demonstration"]["guided"] == "b"
    plain, guided = (a, b) if is_b else (b, a)
    templates = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=templates, autoescape=True, undefined=StrictUndefined)
    environment.filters.update(percent=percent, points=points)
    page = environment.get_template("demonstration.html").render(
        figures=figures["demonstration"],
        warnings=figures["warnings"],
        kinds=KINDS,
        workflows=workflows_of(guided),
        plain=plain.folder,
        guided=guided.folder,
    )
    write_atomically(path := guided.folder / "demonstration.html", page.encode(errors="replace"))
    return path


def points(difference: float) -> str:
    return f"{difference * 100:+.1f}"


def _kind(workflow: Workflow | None, episode: Score, instruction: str) -> str:
    if workflow is None:
        return UNGUIDED
    if workflow.is_of(episode.task):
        return SAME_SEED if workflow.seed == episode.seed else "same_task"
    # A recording has no task's id, only the words that it was given.
    is_same = workflow.instruction.casefold().split() == instruction.casefold().split()
    return "same_task" if is_same else "variant"
