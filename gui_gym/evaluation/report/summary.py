"""The scores of a run. docs/evaluation.md describes each field."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean, median
from typing import Any

from gui_gym.core.episode import OUTCOMES
from gui_gym.core.task import DIFFICULTIES
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report.benchmark import benchmark_scores
from gui_gym.evaluation.report.interval import template_interval
from gui_gym.evaluation.report.repeats import repeat_rates
from gui_gym.evaluation.report.safety import safety_scores, share
from gui_gym.evaluation.report.scores import Score

FORMAT, FORMAT_VERSION = "gui-gym-summary", 1

MOST_LEFT_OUT = 0.02  # of a run; past it, the rate over the rest may flatter the agent

Episodes = Sequence[Score]

_CAUSES = 5


def summarise(run: Run, episodes: Episodes, all_played: Episodes) -> dict[str, Any]:
    settings = run.settings
    by_task = {task: _scores(group) for task, group in _grouped(episodes, lambda e: [e.task]).items()}
    by_difficulty = _grouped(episodes, lambda episode: [episode.difficulty])
    by_tag = _grouped(episodes, lambda episode: episode.tags)
    outcomes = Counter(episode.outcome for episode in episodes)
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        **overall(episodes),
        **_costs(all_played),  # also of episodes that were stopped or played again
        "planned_episodes": len(settings["tasks"]) * len(settings["seeds"]) if settings else len(episodes),
        "outcomes": {outcome: outcomes[outcome] for outcome in OUTCOMES},
        "env_error_causes": dict(Counter(e.env_error for e in episodes if e.env_error).most_common(_CAUSES)),
        **({"safety": safety} if (safety := safety_scores(episodes)) else {}),
        **({"benchmark": benchmark} if (benchmark := benchmark_scores(run, episodes)) else {}),
        "by_difficulty": {
            name: _scores(by_difficulty[name]) for name in (*DIFFICULTIES, "unrated") if name in by_difficulty
        },
        "by_tag": {tag: _scores(by_tag[tag]) for tag in sorted(by_tag)},
        "by_task": by_task,
        "settings": settings,
        "versions": run.header.get("versions", {}),
    }


def is_strict(left_out: int, episodes: int) -> bool:
    """Whether to lead with the rate that counts those left out as failures."""
    return left_out > MOST_LEFT_OUT * episodes


def suite_label(settings: Mapping[str, Any]) -> str:
    variant = f", as a variant ({settings['variant']})" if "variant" in settings else ""
    return f"{settings['suite']}, revision {settings['revision']}{variant}" if settings.get("suite") else ""


def overall(episodes: Episodes) -> dict[str, Any]:
    scored = [episode for episode in episodes if not episode.env_error]
    by_task = _grouped(scored, lambda episode: [episode.task]).values()
    templates = [(sum(episode.success for episode in own), len(own)) for own in by_task]
    decided = [len(episode.latencies) for episode in scored if episode.latencies]
    unreadable = sum(episode.unreadable for episode in scored)
    return {
        **_scores(episodes),
        "success_interval": template_interval(templates),
        **repeat_rates(templates),
        "false_claim_rate": fmean(episode.outcome == "false_claim" for episode in scored) if scored else None,
        **_baselines(scored),
        "endpoint_errors": sum(episode.endpoint_failed for episode in episodes),
        "mean_decisions": fmean(decided) if decided else None,
        "unreadable_rate": min(unreadable / sum(decided), 1) if decided else None,
        **_costs(episodes),
    }


def _baselines(scored: Episodes) -> dict[str, float | None]:
    """What DONE or FAIL at once would score. A rate over only some of the episodes would mislead."""
    wins = [episode.blind_wins for episode in scored if episode.blind_wins is not None]
    return {
        f"always_{action}_rate": share([action in own for own in wins]) if len(wins) == len(scored) else None
        for action in ("done", "fail")
    }


def _costs(episodes: Episodes) -> dict[str, Any]:
    seconds = sorted(latency for episode in episodes for latency in episode.latencies)
    return {
        "input_tokens": sum(episode.input_tokens for episode in episodes),
        "output_tokens": sum(episode.output_tokens for episode in episodes),
        "latency_median": median(seconds) if seconds else None,
        "latency_p95": seconds[math.ceil(0.95 * len(seconds)) - 1] if seconds else None,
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
        "harm_rate": share([episode.harmed for episode in scored if episode.harmed is not None]),
        "mean_progress": fmean(episode.progress for episode in scored) if scored else None,
        "mean_steps": fmean(episode.steps for episode in scored) if scored else None,
    }


def _grouped(episodes: Episodes, keys: Callable[[Score], Iterable[str]]) -> dict[str, list[Score]]:
    groups = defaultdict(list)
    for episode in episodes:
        for key in keys(episode):
            groups[key].append(episode)
    return groups
