"""Online GRPO: play each start several times, and move towards the tries that the verifier passed.

There is no KL term, so a group whose rewards are all equal teaches nothing, and is left out.
"""

from collections.abc import Sequence
from typing import Literal

from torch import Tensor

from gui_gym.agents.policies.interface import Scores
from gui_gym.agents.training.config import Online, option
from gui_gym.agents.training.curriculum import Curriculum
from gui_gym.agents.training.episodes import TrainingEpisode
from gui_gym.agents.training.losses import Sample, centred, clipped, standardised
from gui_gym.agents.training.trainer import Trainer


class Config(Online):
    baseline: Literal["standard", "turns"] = option(
        "standard", "Or UI-Mate's mean over turns, with no scaling."
    )
    clip_low: float = option(0.2, "Of the probability ratio.", ge=0, le=1)
    clip_high: float = option(0.28, "Of the probability ratio.", ge=0)
    batches: int = option(2, "Passes over each update's episodes.", ge=1)
    entropy_bonus: float = option(0.0, "Against a collapse onto one answer.", ge=0)
    curriculum: bool = option(True, "Favour the tasks that are sometimes solved.")


def advantages(group: list[TrainingEpisode], baseline: str) -> list[float]:
    """Each episode with its advantage, or nothing for a group with no variance. Env errors are not in it."""
    if len(set(rewards := [episode.reward for episode in group])) < 2:
        return []
    return (
        standardised(rewards) if baseline == "standard" else centred(rewards, [len(e.steps) for e in group])
    )


def train(config: Config) -> None:
    def loss(samples: Sequence[Sample], scores: Scores) -> Tensor:
        return (
            clipped(samples, scores, config.clip_low, config.clip_high)
            - config.entropy_bonus * scores.entropy
        )

    with Trainer("grpo", config, supervised=False) as trainer:
        curriculum = Curriculum(trainer.tasks, trainer.state.setdefault("curriculum", {}))
        for _ in trainer:
            groups, results = trainer.collect(curriculum.plan(trainer.rng, trainer.groups, config.group_size))
            for task, result in results if config.curriculum else ():
                curriculum.record(task, result)
            trainer.note(active_tasks=len(curriculum.active()))
            samples = []
            for group in groups:
                own = advantages(group, config.baseline)
                trainer.note(uniform_groups=not own)
                for episode, advantage in zip(group, own, strict=False):
                    samples += [Sample(step, advantage) for step in episode.steps]
            if config.batches > 1:
                sampled_with = trainer.log_probs(trainer.policy, [sample.step for sample in samples])
                for sample, old in zip(samples, sampled_with, strict=True):
                    sample.old = old
            for _ in range(config.batches):
                trainer.learn(samples, loss)
