"""The losses, each for every token. The trainer takes their mean over the tokens of all responses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

import torch
from torch import Tensor

from gui_gym.agents.policies.interface import PolicyStep, Scores, padded

EPSILON = 1e-6


@dataclass
class Sample:
    """A step to learn from. `old` and `teacher` are log-probabilities, and `weights` are for each token."""

    step: PolicyStep
    advantage: float = 0.0
    old: Tensor | None = None
    teacher: Tensor | None = None
    weights: Tensor | None = None


Loss = Callable[[Sequence[Sample], Scores], Tensor]


def column(samples: Sequence[Sample], name: str, scores: Scores) -> Tensor:
    """One field of the samples, shaped as their scores are."""
    values = [getattr(sample, name) for sample in samples]
    table = padded(values) if isinstance(values[0], Tensor) else torch.tensor(values)[:, None]
    return table.to(scores.log_probs)


def cross_entropy(samples: Sequence[Sample], scores: Scores) -> Tensor:
    return -scores.log_probs


def clipped(
    samples: Sequence[Sample], scores: Scores, low: float = 0.2, high: float = 0.28, dual: float | None = None
) -> Tensor:
    """PPO's clipped loss. Without `old`, the policy has not changed since it was sampled."""
    advantage = column(samples, "advantage", scores)
    old = scores.log_probs.detach() if samples[0].old is None else column(samples, "old", scores)
    ratio = (scores.log_probs - old).clamp(max=20).exp()
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - low, 1 + high) * advantage)
    return -(gain if dual is None else torch.where(advantage < 0, gain.maximum(dual * advantage), gain))


def k3(log_probs: Tensor, teacher: Tensor) -> Tensor:
    """An estimate of the KL divergence from the student to the teacher that is never negative."""
    gap = (teacher - log_probs).clamp(-20, 20)
    return (gap.exp() - gap - 1).clamp(max=10)


def standardised(rewards: Sequence[float]) -> list[float]:
    mean, spread = fmean(rewards), pstdev(rewards)
    return [(reward - mean) / (spread + EPSILON) for reward in rewards]


def centred(rewards: Sequence[float], weights: Sequence[float] | None = None) -> list[float]:
    shares = weights or [1] * len(rewards)
    mean = sum(reward * share for reward, share in zip(rewards, shares, strict=True)) / sum(shares)
    return [reward - mean for reward in rewards]
