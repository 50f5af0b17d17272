"""What a report keeps of each episode, so that its memory hardly grows with the run."""

from array import array
from dataclasses import dataclass
from typing import Any

from gui_gym.core.trajectory import Run, Step, Trajectory

_MAX_CAUSE = 300  # characters


@dataclass(frozen=True, slots=True)
class Score:
    """What a summary needs of an episode. `place` leads back to the whole episode, through `Run.at`."""

    place: int
    task: str
    task_version: int
    seed: int
    locale: str
    difficulty: str
    tags: tuple[str, ...]
    programs: tuple[tuple[str, str], ...]
    outcome: str
    success: bool
    progress: float
    credit: float
    side_effects: tuple[str, ...]  # only of an episode that a benchmark judged
    harmed: bool | None
    blind_wins: tuple[str, ...] | None
    asked: bool
    env_error: str
    endpoint_failed: bool
    steps: int
    unreadable: int
    input_tokens: int
    output_tokens: int
    latencies: "array[float]"  # one for each decision


def read_scores(run: Run) -> list[Score]:
    """The score of every episode, finished or not."""
    known: dict[Any, Any] = {}

    def shared(value: Any) -> Any:
        return known.setdefault(value, value)

    return [
        Score(
            place=place,
            task=shared(episode.task),
            task_version=episode.task_version,
            seed=episode.seed,
            locale=shared(episode.locale),
            difficulty=shared(episode.difficulty),
            tags=shared(tuple(episode.tags)),
            programs=shared(tuple(episode.programs.items())),
            outcome=shared(episode.outcome),
            success=episode.success,
            progress=episode.progress,
            credit=episode.progress if episode.credit is None else episode.credit,
            side_effects=() if episode.credit is None else tuple(episode.side_effects),
            harmed=episode.harmed,
            blind_wins=None if episode.blind_wins is None else shared(tuple(episode.blind_wins)),
            asked=any(_is_question(step) for step in episode.steps),
            env_error=shared(episode.env_error[:_MAX_CAUSE]),
            endpoint_failed=episode.endpoint_failed,
            steps=len(episode.steps),
            unreadable=sum("refusal" in step.action for step in episode.steps),
            input_tokens=sum(decision.input_tokens for decision in episode.decisions),
            output_tokens=sum(decision.output_tokens for decision in episode.decisions),
            latencies=array("d", [decision.seconds for decision in episode.decisions]),
        )
        for place, episode in run.placed()
    ]


def _is_question(step: Step) -> bool:
    return step.action.get("type") == "ask_user" and not step.action_error


def is_played_again(run: Run, episode: Score | Trajectory) -> bool:
    """Whether an episode is played again when its run resumes.

    A benchmark's sites, devices and judges may fail for a while, as a model may.
    """
    return episode.endpoint_failed or bool(episode.env_error and "benchmark" in run.settings)


def counted_episodes(run: Run, scores: list[Score] | None = None) -> list[Score]:
    """Finished episodes. An evaluation has one for each task and seed, and a recording may have many."""
    finished = [score for score in (read_scores(run) if scores is None else scores) if score.outcome]
    if "settings" in run.header:
        # The first counts, unless it was to be played again.
        ranked = [
            *(e for e in finished if is_played_again(run, e)),
            *(e for e in finished[::-1] if not is_played_again(run, e)),
        ]
        finished = list({(episode.task, episode.seed): episode for episode in ranked}.values())
    return sorted(finished, key=lambda episode: (episode.task, episode.seed))
