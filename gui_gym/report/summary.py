"""The scores of a run. docs/evaluation.md describes each field."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from gui_gym.core.episode import OUTCOMES
from gui_gym.core.task import DIFFICULTIES
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.report.interval import template_interval

FORMAT, FORMAT_VERSION = "gui-gym-summary", 1

Episodes = Sequence[Trajectory]


def counted_episodes(run: Run) -> list[Trajectory]:
    """Finished episodes. An evaluation has one for each task and seed, and a recording may have many."""
    finished = [episode for episode in run if episode.outcome]
    if "settings" in run.header:
        finished = list({(episode.task, episode.seed): episode for episode in reversed(finished)}.values())
    return sorted(finished, key=lambda episode: (episode.task, episode.seed))


def summarise(run: Run, episodes: Episodes) -> dict[str, Any]:
    settings = run.header.get("settings", {})
    by_task = {task: _scores(group) for task, group in _grouped(episodes, lambda e: [e.task]).items()}
    by_difficulty = _grouped(episodes, lambda episode: [episode.difficulty])
    by_tag = _grouped(episodes, lambda episode: episode.tags)
    scored = [(row["successes"], row["episodes"] - row["env_errors"]) for row in by_task.values()]
    outcomes = Counter(episode.outcome for episode in episodes)
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        **_scores(episodes),
        "success_interval": template_interval([counts for counts in scored if counts[1]]),
        "planned_episodes": len(settings["tasks"]) * len(settings["seeds"]) if settings else len(episodes),
        "outcomes": {outcome: outcomes[outcome] for outcome in OUTCOMES},
        "by_difficulty": {
            name: _scores(by_difficulty[name]) for name in (*DIFFICULTIES, "unrated") if name in by_difficulty
        },
        "by_tag": {tag: _scores(by_tag[tag]) for tag in sorted(by_tag)},
        "by_task": by_task,
        "settings": settings,
        "versions": run.header.get("versions", {}),
    }


def _scores(episodes: Episodes) -> dict[str, Any]:
    """A rate is None when there is nothing to take it over, which is not the same as 0."""
    scored = [episode for episode in episodes if not episode.env_error]
    successes = sum(episode.success for episode in scored)
    return {
        "episodes": len(episodes),
        "successes": successes,
        "env_errors": len(episodes) - len(scored),
        "success_rate": successes / len(scored) if scored else None,
        "strict_success_rate": successes / len(episodes) if episodes else None,
        "mean_progress": fmean(episode.progress for episode in scored) if scored else None,
        "mean_steps": fmean(len(episode.steps) for episode in scored) if scored else None,
    }


def _grouped(episodes: Episodes, keys: Callable[[Trajectory], list[str]]) -> dict[str, list[Trajectory]]:
    groups = defaultdict(list)
    for episode in episodes:
        for key in keys(episode):
            groups[key].append(episode)
    return groups
