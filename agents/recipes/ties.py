"""TIES: merge experts that were tuned from one base, with no training. It is a baseline of `mopd`.

A checkpoint has its LoRA merged in, so what is merged here are the products, and not their factors.
"""

import math

import torch
from torch import Tensor

from gui_gym import UsageError
from gui_gym.agents.policies.checkpoints import load_trained, save_policy
from gui_gym.agents.training.config import Base, option
from gui_gym.agents.training.folder import Folder


class Config(Base):
    policy: str = option(..., "The model or checkpoint that all experts began with.")
    expert: list[str] = option(..., "A checkpoint. Repeat it for each.", min_length=2)
    density: float = option(0.2, "The share of each tensor's changes that is kept.", gt=0, le=1)
    scale: float = option(1.0, "Of the merged change.")


def trimmed(change: Tensor, density: float) -> Tensor:
    largest = change.abs().flatten().topk(math.ceil(density * change.numel())).indices
    return torch.zeros_like(change).put_(largest, change.take(largest))


def merged(changes: Tensor) -> Tensor:
    """For each entry, the mean of the changes that have the sign of their sum."""
    agreeing = (changes.sign() == changes.sum(0).sign()) & (changes != 0)
    return (changes * agreeing).sum(0) / agreeing.sum(0).clamp(min=1)


@torch.no_grad()
def train(config: Config) -> None:
    folder, cpu = Folder("ties", config, [config.policy, *config.expert]), torch.device("cpu")
    base, *experts = (load_trained(name, cpu) for name in (config.policy, *config.expert))
    weights, *tuned = (dict(policy.named_parameters()) for policy in (base, *experts))
    for name, own in zip(config.expert, tuned, strict=True):
        if {key: w.shape for key, w in own.items()} != {key: w.shape for key, w in weights.items()}:
            raise UsageError(f"{name} was not tuned from {config.policy}: their weights have other shapes.")
    for name, weight in weights.items():
        changes = torch.stack([trimmed(own[name] - weight, config.density) for own in tuned])
        weight.add_(merged(changes), alpha=config.scale)
    # It is prompted as the experts are.
    experts[0].load_state_dict(base.state_dict())
    folder.claim()
    save_policy(experts[0], config.out)
    folder.release()
