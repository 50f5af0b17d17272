"""Rejection fine-tuning: play, keep what the verifier passes, tune on all that was kept, and repeat."""

from gui_gym import SetupError
from gui_gym.agents.training.config import Online, option
from gui_gym.agents.training.episodes import TrainingEpisode
from gui_gym.agents.training.kept import Kept
from gui_gym.agents.training.losses import Sample, cross_entropy
from gui_gym.agents.training.trainer import Trainer


class Config(Online):
    keep: int = option(2, "Of a start's distinct successes, the shortest so many.", ge=1)
    batches: int = option(4, "After each round of episodes.", ge=1)
    patience: int = option(512, "Episodes after which a run that has had no success stops.", ge=1)


def best_of(group: list[TrainingEpisode], count: int) -> list[TrainingEpisode]:
    distinct = {tuple(step.response.tokens for step in e.steps): e for e in group if e.success}
    return sorted(distinct.values(), key=lambda episode: len(episode.steps))[:count]


def train(config: Config) -> None:
    with Trainer("rft", config, supervised=False) as trainer:
        kept = Kept(trainer)
        for _ in trainer:
            tasks = trainer.rng.choices(trainer.tasks, k=trainer.groups)
            groups, _results = trainer.collect([(task, config.group_size) for task in tasks])
            kept.extend([episode for group in groups for episode in best_of(group, config.keep)])
            if not any(trainer.gathered([kept.episodes])) and trainer.totals["episodes"] >= config.patience:
                raise SetupError("No episode has succeeded, so there is nothing to learn. Begin with sft.")
            for _ in range(config.batches):
                steps = kept.batch(trainer.rng, trainer.batch_size, trainer.policy.windows)
                trainer.learn([Sample(step) for step in steps], cross_entropy)
