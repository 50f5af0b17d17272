"""Copy a run, with its successes cleaned."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym.core.action import Action
from gui_gym.core.errors import TaskError, UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.free_play import is_free_play
from gui_gym.core.letterbox import size_of
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task
from gui_gym.core.trajectory import Run, Trajectory, difficulty_of
from gui_gym.core.workers import Worker, run_jobs
from gui_gym.datasets.cleaning.replay import cleaned, shortened
from gui_gym.datasets.cleaning.spans import Moment, Waste, waste
from gui_gym.evaluation.report.scores import counted_episodes
from gui_gym.judges.saved import key_of

_BUDGET = 10**6  # the episode kept to its own


def clean_run(source: Run, folder: Path, workers: int, advance: Callable[[int], None]) -> Counter[str]:
    """Copy a run into `folder` without its wasted steps, and count the episodes and the steps that went.

    A folder that is partly written is finished.
    """

    def clean(worker: Worker, place: int) -> tuple[Trajectory, Counter[str]]:
        (episode,) = source.at([place])
        result, spans, is_replayed = episode, list[Waste](), False
        if is_free_play(episode.task):
            spans = _idle_waits(episode)
            result = shortened(episode, spans)
        elif episode.success and _can_replay(episode):
            platform, arguments = episode.task.partition("/")[0], _arguments(source, episode)
            env = worker.keep(
                platform, lambda: gym.make(env_id_of(platform), task=episode.task, **arguments), arguments
            )
            is_replayed = bool(found := cleaned(env, episode, folder))
            result, spans = found or (episode, [])
        for frame in {result.first_frame, *(step.frame for step in result.steps)}:
            if not (path := target.frame_path(frame)).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, source.frame_path(frame).read_bytes(), target.folder)
        counts = Counter(span.kind for span in spans for _ in span.steps)
        counts.update(episodes=1, steps=len(episode.steps), shortened=bool(spans))
        counts.update(unproven=episode.success and not (is_replayed or is_free_play(episode.task)))
        return result.model_copy(update={"cleaned_from": key_of(episode)}), counts

    origin = {
        "from": key_of(first) if (first := next(iter(source), None)) else "",
        "settings": _settings(source),
    }
    target = Run.create(folder, cleaned=origin)
    if folder.samefile(source.folder) or target.header.get("cleaned") != origin:
        raise UsageError(f"{folder} holds another run. Give another --out.")
    done, places = Counter(episode.cleaned_from for episode in target), []
    scores = counted_episodes(source)
    for score, episode in zip(scores, source.at(score.place for score in scores), strict=True):
        done[key := key_of(episode)] -= 1
        places += [score.place] * (done[key] < 0)
    total = Counter(earlier=len(scores) - len(places))
    for _, (episode, counts) in run_jobs(places, clean, workers):
        target.append(episode)
        total.update(counts)
        advance(len(places))
    return total


def _settings(run: Run) -> dict[str, Any]:
    settings: dict[str, Any] = run.header.get("cleaned", run.header).get("settings", {})
    return settings


def _idle_waits(episode: Trajectory) -> list[Waste]:
    """With no verifier to prove more, only a wait that shows nothing new is safe to drop."""
    seen = [(episode.first_frame, episode.first_output), *((s.frame, s.output) for s in episode.steps)]
    spans = waste([Action.read(step.action) for step in episode.steps], list(map(Moment, seen)))
    return [span for span in spans if span.kind == "waits"]


def _can_replay(episode: Trajectory) -> bool:
    try:
        return not episode.earlier_steps and get_task(episode.task).version == episode.task_version
    except TaskError:
        return False


def _arguments(source: Run, episode: Trajectory) -> dict[str, Any]:
    size = size_of(source.frame(episode.first_frame))
    arguments = {"locale": episode.locale, "size": size, "max_steps": _BUDGET}
    return arguments | difficulty_of(episode, _settings(source))
