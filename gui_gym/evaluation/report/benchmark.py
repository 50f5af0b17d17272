"""The official score of a run on a published benchmark, and the tables of its paper."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gui_gym.benchmarks import Result, get_benchmark
from gui_gym.core.errors import UsageError
from gui_gym.core.trajectory import Run
from gui_gym.envs.outside.idle import IN_A_RUN, read_findings
from gui_gym.evaluation.report.scores import Score


def benchmark_scores(run: Run, episodes: Sequence[Score]) -> dict[str, Any] | None:
    """A benchmark's own figures.

    None for another kind of run, and where the benchmark's adapter is not installed.
    """
    if not (stored := run.settings.get("benchmark")):
        return None
    try:
        benchmark = get_benchmark(stored["name"])
    except UsageError:
        return None
    scored = [episode for episode in episodes if not episode.env_error]
    results = [
        Result(e.task, (*e.tags, e.difficulty), e.success, e.credit, e.outcome, e.side_effects)
        for e in scored
    ]
    found = read_findings(run.folder / IN_A_RUN)
    idle = [
        found.get((e.task, e.task_version, e.seed)) if e.blind_wins is None else "done" in e.blind_wins
        for e in scored
    ]
    earned = [result for result, passes in zip(results, idle, strict=True) if not passes]
    return {
        "name": stored["name"],
        "title": benchmark.title,
        "score": benchmark.score(results),
        "score_without_idle": None if None in idle else benchmark.score(earned),
        "idle_tasks": sorted({e.task for e, passes in zip(scored, idle, strict=True) if passes}),
        "unchecked_episodes": idle.count(None) if benchmark.is_checked_with(stored["options"]) else 0,
        "tasks": stored["tasks"],
        "scored_tasks": len({episode.task for episode in scored}),
        "cannot_run": stored["cannot_run"],
        "variant": run.settings.get("variant", ""),
        "comparability": benchmark.comparability_with(stored["options"]),
        "tables": [asdict(table) for table in benchmark.tables(results)] if results else [],
    }


def caveats(scores: dict[str, Any]) -> list[str]:
    """What a reader must know before setting the score beside a published one."""
    lines = []
    if scores["scored_tasks"] < scores["tasks"]:
        lines.append(f"It is over {scores['scored_tasks']:,} of the {scores['tasks']:,} tasks.")
    if absent := sum(scores["cannot_run"].values()):
        lines.append(f"Tasks that could not run: {absent:,}. `gui-gym benchmarks check` says why.")
    if scores["variant"]:
        lines.append(f"This run sets: {scores['variant']}.")
    if scores["unchecked_episodes"]:
        lines.append(
            "For the score without the tasks that pass with no action, run `gui-gym benchmarks check`, and "
            "then this evaluation again."
        )
    return [*lines, scores["comparability"]]
