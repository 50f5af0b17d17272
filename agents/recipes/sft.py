"""Supervised fine-tuning, on the oracles' episodes or on saved ones.

A batch is whole windows of steps, drawn evenly over platforms, apps and tasks. With the tasks of several
platforms, it is the mixed baseline of `mopd`.
"""

from gui_gym.agents.training.config import Offline, option
from gui_gym.agents.training.demonstrations import Demonstrations
from gui_gym.agents.training.losses import Sample, cross_entropy
from gui_gym.agents.training.trainer import Trainer


class Config(Offline):
    batches: int = option(4, "In each update, so about how often a new step is learned.", ge=1)


def train(config: Config) -> None:
    with Trainer("sft", config, supervised=True) as trainer:
        demonstrations = Demonstrations(config, trainer)
        for _ in trainer:
            demonstrations.top_up()
            for _ in range(config.batches):
                steps = demonstrations.batch(trainer.rng, trainer.batch_size, trainer.policy.windows)
                trainer.learn([Sample(step) for step in steps], cross_entropy)
