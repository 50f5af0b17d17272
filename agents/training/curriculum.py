"""Spend rollouts on the tasks that the policy sometimes solves, and watch the others cheaply."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean

RECENT, MASTERED = 16, 0.9
PROBE_SHARE, PROBE_SIZE = 0.1, 2
WEAK_BY, RELIABLE_AFTER = 0.1, 32


class Curriculum:
    """Chooses the tasks to train on.

    `results` has each task's last successes, and -1 for an env error. It is all the state, and is JSON.
    """

    def __init__(self, tasks: Sequence[str], results: dict[str, list[int]]) -> None:
        self._tasks, self._results = tasks, results

    def record(self, task: str, result: int) -> None:
        self._results[task] = [*self._results.get(task, []), result][-4 * RECENT :]

    def active(self) -> list[str]:
        recent = {task: self._scored(task)[-RECENT:] for task in self._tasks}
        return [task for task, own in recent.items() if not own or 0 < fmean(own) < MASTERED]

    def plan(self, rng: Random, groups: int, group_size: int) -> list[tuple[str, int]]:
        """Each task to play, with its number of episodes."""
        active, weak = self.active() or list(self._tasks), self._weak_apps()
        weights = [2 if _app_of(task) in weak else 1 for task in active]
        monitored = sorted(set(self._tasks) - set(active))
        expected = groups * group_size * PROBE_SHARE / (1 - PROBE_SHARE) / PROBE_SIZE
        probed = rng.choices(monitored, k=int(expected + rng.random())) if monitored else []
        return [(t, group_size) for t in rng.choices(active, weights, k=groups)] + [
            (t, PROBE_SIZE) for t in probed
        ]

    def _scored(self, task: str) -> list[int]:
        return [result for result in self._results.get(task, []) if result >= 0]

    def _weak_apps(self) -> set[str]:
        by_app: dict[str, list[int]] = defaultdict(list)
        for task, results in self._results.items():
            by_app[_app_of(task)] += results
        rates = {
            app: fmean(scored)
            for app, results in by_app.items()
            if len(scored := [r for r in results if r >= 0]) >= max(RELIABLE_AFTER, len(results) / 2)
        }
        mean = fmean(rates.values()) if rates else 0
        return {app for app, rate in rates.items() if mean - rate >= WEAK_BY}


def _app_of(task: str) -> str:
    return task.rpartition("/")[0]
