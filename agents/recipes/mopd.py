"""On-policy distillation from a teacher for each platform, which scores the student's own responses.

The plain form is UI-MOPD's: a step reward, and K3 towards the teacher where the student is still wrong.
The action-aware form is UI-Venus-2's: the teacher is told the right type, and tokens are weighted by role.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from gui_gym import ActionType, UsageError
from gui_gym.agents.policies.checkpoints import load_trained
from gui_gym.agents.policies.interface import Policy, PolicyStep, Response, Scores
from gui_gym.agents.training.config import Offline, option
from gui_gym.agents.training.demonstrations import Demonstrations
from gui_gym.agents.training.labelled import draw_label, responses_to
from gui_gym.agents.training.labels import WithElements
from gui_gym.agents.training.losses import Sample, centred, clipped, column, k3
from gui_gym.agents.training.step_rewards import Label
from gui_gym.agents.training.trainer import Trainer

_DUAL_CLIP, _MAX_GAP = 10, 5


class Config(Offline):
    teacher: list[str] = option(..., "PLATFORM=CHECKPOINT. Repeat it for each platform.")
    action_aware: bool = option(False, "Use the hint and the token weights, in place of the reward and K3.")
    group_size: int = option(8, "Responses to each step.", ge=2, le=1024)
    beta: float = option(0.01, "The weight of K3.", ge=0)
    mask_above: float = option(0.5, "The accuracy above which a group does without its teacher.", ge=0, le=1)


def plain_samples(config: Config, label: Label, group: list[Response]) -> list[Sample]:
    """A group that is all right is left out. One that is all wrong still has its teacher."""
    rewards = [1 if label.matches(response) else -0.5 if response.actions else -1 for response in group]
    accuracy = rewards.count(1) / len(group)
    mask = float(accuracy <= config.mask_above)
    return [
        Sample(
            PolicyStep(label.step.prompt, response),
            advantage,
            weights=torch.full([len(response.tokens)], mask),
        )
        for response, advantage in zip(group, centred(rewards), strict=True)
        if accuracy < 1
    ]


def plain_loss(samples: Sequence[Sample], scores: Scores) -> Tensor:
    distance = k3(scores.log_probs, column(samples, "teacher", scores))
    return clipped(samples, scores, dual=_DUAL_CLIP) + column(samples, "weights", scores) * distance


def weigh_k3(
    samples: Sequence[Sample], beta: float, gathered: Callable[[list[Any]], list[Any]] = list
) -> None:
    """K3 is a mean over the tokens of all processes that the mask lets through, and not over all."""
    masks = [sample.weights for sample in samples if sample.weights is not None]
    counts = gathered([(len(mask), mask.sum().item()) for mask in masks])
    scale = beta * sum(tokens for tokens, _ in counts) / max(sum(through for _, through in counts), 1)
    for mask in masks:
        mask *= scale


def aware_samples(config: Config, label: Label, group: list[Response]) -> list[Sample]:
    def by_role(response: Response) -> tuple[float, float, float]:
        if not response.actions:
            return 1, 1, 1
        return (
            (1, 0, 0) if label.matches(response) else (1, 2, 2) if label.has_type_of(response) else (1, 2, 0)
        )

    return [
        Sample(PolicyStep(label.step.prompt, r), weights=torch.tensor(by_role(r))[list(r.roles)])
        for r in group
    ]


def aware_loss(samples: Sequence[Sample], scores: Scores) -> Tensor:
    gap = (column(samples, "teacher", scores) - scores.log_probs).detach().clamp(-_MAX_GAP, _MAX_GAP)
    return -column(samples, "weights", scores) * gap * scores.log_probs


def load_teachers(config: Config, trainer: Trainer) -> dict[str, Policy]:
    teachers = {}
    for platform, _, name in (given.partition("=") for given in config.teacher):
        if not name or platform in teachers:
            raise UsageError(
                "--teacher is PLATFORM=CHECKPOINT, such as web=runs/web, once for each platform."
            )
        teachers[platform] = load_trained(name, trainer.device)
        if teachers[platform].vocabulary() != trainer.policy.vocabulary():
            raise UsageError(
                f"{name} cannot score the student's tokens: its tokenizer or its dialect differs."
            )
    return teachers


def train(config: Config) -> None:
    samples_of, loss = (aware_samples, aware_loss) if config.action_aware else (plain_samples, plain_loss)
    sources = [given.partition("=")[2] for given in config.teacher]
    with Trainer("mopd", config, supervised=False, wrappers=[WithElements], sources=sources) as trainer:
        teachers, pool = load_teachers(config, trainer), Demonstrations(config, trainer)
        if untaught := pool.platforms() - set(teachers):
            raise UsageError(
                f"There are {min(untaught)} tasks, so give --teacher {min(untaught)}=CHECKPOINT."
            )
        for _ in trainer:
            pool.top_up()
            labels = [draw_label(pool, trainer) for _ in range(trainer.batch_size)]
            routed: dict[str, list[tuple[Sample, PolicyStep]]] = {platform: [] for platform in teachers}
            for label, group in zip(
                labels, responses_to(trainer.policy, labels, config.group_size), strict=True
            ):
                prompt, platform = label.step.prompt, label.step.prompt.context.platform
                accuracy = sum(map(label.matches, group)) / len(group)
                trainer.note(accuracy=accuracy, **{f"accuracy_{platform}": accuracy})
                if config.action_aware:
                    prompt = replace(prompt, hint=ActionType(label.step.response.actions[0]["type"]))
                routed[platform] += [
                    (s, PolicyStep(prompt, s.step.response)) for s in samples_of(config, label, group)
                ]
            for platform, pairs in routed.items():
                scored = trainer.log_probs(teachers[platform], [step for _, step in pairs])
                for (sample, _), log_probs in zip(pairs, scored, strict=True):
                    sample.teacher = log_probs
            samples = [sample for pairs in routed.values() for sample, _ in pairs]
            if not config.action_aware:
                weigh_k3(samples, config.beta, trainer.gathered)
            trainer.learn(samples, loss)
