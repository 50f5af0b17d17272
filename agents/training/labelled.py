"""Draw labelled steps from demonstrations, and sample responses to them."""

from collections.abc import Callable, Sequence

from gui_gym.agents.policies.interface import Policy, Response
from gui_gym.agents.training.demonstrations import Balanced
from gui_gym.agents.training.step_rewards import Label
from gui_gym.agents.training.trainer import Trainer

_MOST_DRAWS = 50


def draw_label(pool: Balanced, trainer: Trainer, wanted: Callable[[Label], bool] = lambda _: True) -> Label:
    """Draw a labelled step that is `wanted`, unless those are too rare to be found."""
    for _ in range(_MOST_DRAWS):
        episode = pool.draw(trainer.rng)
        step = trainer.rng.choice(episode.examples())
        if wanted(label := Label(step, episode.notes[episode.steps.index(step)].get("elements", ()))):
            break
    return label


def responses_to(policy: Policy, labels: Sequence[Label], group_size: int) -> list[list[Response]]:
    sampled = policy.sample([label.step.prompt for label in labels for _ in range(group_size)])
    return [sampled[first : first + group_size] for first in range(0, len(sampled), group_size)]
