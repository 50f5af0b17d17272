"""Group relative self-distillation: where a failure left the path of a success, teach the success's action.

The rule is UI-Voyager's. Its SSIM overlooks a flipped switch, and would then teach DONE before the flip, so
screens match by their pixels unless it is asked for. Each update measures both against the exact state.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import Literal

from gui_gym.agents.policies.interface import PolicyStep, Prompt
from gui_gym.agents.training import screens
from gui_gym.agents.training.config import Online, option
from gui_gym.agents.training.episodes import TrainingEpisode
from gui_gym.agents.training.labels import WithElements, WithState
from gui_gym.agents.training.losses import Sample, cross_entropy
from gui_gym.agents.training.step_rewards import Label
from gui_gym.agents.training.trainer import Trainer

Similarity = Callable[[Prompt, Prompt], float]
MATCHERS: dict[str, Similarity] = {"ssim": screens.ssim, "pixels": screens.equal_pixels}


class Config(Online):
    matcher: Literal["ssim", "pixels"] = option("pixels", "Equal pixels, or the published rule.")
    all_pairs: bool = option(False, "Pair each failure with every success, not only the shortest.")
    batches: int = option(2, "Passes over each update's forks.", ge=1)
    measured_pairs: int = option(16, "Of screens in each group, on which the matchers are measured.", ge=0)


def forks(
    success: TrainingEpisode, failure: TrainingEpisode, similarity: Similarity
) -> Iterator[tuple[int, int]]:
    """Each step of the failure, with the step of the success that teaches it."""
    good, bad, lowest = success.steps, failure.steps, 0

    @cache
    def alike(i: int, j: int) -> float:
        return similarity(good[i].prompt, bad[j].prompt) if i < len(good) and j < len(bad) else 0.0

    for j, step in enumerate(bad):
        same = [i for i in range(lowest, len(good)) if alike(i, j) >= screens.THRESHOLD]
        if in_step := [i for i in same if alike(i + 1, j + 1) >= screens.THRESHOLD]:
            lowest = in_step[0] + 1
            continue
        elements = failure.notes[j].get("elements", ())
        # A refused action changes nothing, so it would only teach a detour.
        taught = {i: Label(good[i], elements) for i in same if not success.notes[i]["action_error"]}
        if others := [i for i in taught if not taught[i].matches(step.response, to_the_letter=True)]:
            lowest = max(others, key=lambda i: (alike(i, j), -i))
            yield j, lowest


def measure(group: list[TrainingEpisode], rng: Random, pairs: int) -> Counter[str]:
    """Counts of the pairs that each matcher calls the same, of those that are, and of both."""
    counts: Counter[str] = Counter()
    for _ in range(pairs if len(group) > 1 else 0):
        (a, state), (b, other) = (
            rng.choice(list(zip(e.steps, e.notes, strict=True))) for e in rng.sample(group, 2)
        )
        if state["state"] is not None and other["state"] is not None:
            is_same = state["state"] == other["state"]
            counts.update(pairs=1, same=is_same)
            for name, similarity in MATCHERS.items():
                matched = similarity(a.prompt, b.prompt) >= screens.THRESHOLD
                counts.update({f"{name}_matched": matched, f"{name}_right": matched and is_same})
    return counts


def train(config: Config) -> None:
    with Trainer("grsd", config, supervised=False, wrappers=[WithElements, WithState]) as trainer:
        for _ in trainer:
            tasks = trainer.rng.choices(trainer.tasks, k=trainer.groups)
            groups, _results = trainer.collect([(task, config.group_size) for task in tasks])
            samples, counts = [], Counter(trainer.state.get("matchers", {}))
            for group in groups:
                successes = sorted((e for e in group if e.success), key=lambda e: len(e.steps))
                for success in successes if config.all_pairs else successes[:1]:
                    for failure in (episode for episode in group if not episode.success):
                        for j, i in forks(success, failure, MATCHERS[config.matcher]):
                            samples.append(
                                Sample(PolicyStep(failure.steps[j].prompt, success.steps[i].response))
                            )
                counts.update(measure(group, trainer.rng, config.measured_pairs))
            trainer.state["matchers"] = counts
            trainer.note(forks=len(samples))
            for name in (name for name in MATCHERS if counts["same"] and counts[f"{name}_matched"]):
                right, matched = counts[f"{name}_right"], counts[f"{name}_matched"]
                trainer.note(
                    **{f"{name}_precision": right / matched, f"{name}_recall": right / counts["same"]}
                )
            for _ in range(config.batches):
                trainer.learn(samples, cross_entropy)
