"""Stable-Baselines3's PPO learns, from pixels and rewards alone, to click the button that is named.

Run: python examples/sb3_ppo.py [--minutes 9]     (needs the `sb3` extra)
"""

import argparse
import time

import gymnasium as gym
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from gui_gym.wrappers import FlatSpaces

COLUMNS, ROWS = 2, 8
HELD_OUT = 1_000_000  # the first seed of the test


def make_env() -> gym.Env:
    env = gym.make("gui_gym:GUI/Grounding-v0", task="grounding/basic/button", size=(128, 128))
    return FlatSpaces(env, types=["click"], grid=(COLUMNS, ROWS), size=(64, 64))


class CellScores(BaseFeaturesExtractor):
    """How well each cell of the grid fits the instruction. All cells share what is learned about a word."""

    def __init__(self, spaces: gym.spaces.Dict, width: int = 64) -> None:
        super().__init__(spaces, COLUMNS * ROWS)
        self.look = nn.Sequential(
            *(nn.Conv2d(1, 16, 5, 2, 2), nn.ReLU()),
            *(nn.Conv2d(16, 32, 3, 2, 1), nn.ReLU()),
            *(nn.Conv2d(32, width, (3, 5), 1, (1, 2)), nn.ReLU()),
            nn.AdaptiveMaxPool2d((ROWS, COLUMNS)),
        )
        self.wanted = nn.Linear(spaces["instruction"].shape[0], width)

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        ink = 1 - observations["screenshot"].amax(1, keepdim=True)
        cells = self.look(4 * ink).flatten(2)
        return torch.einsum("bwc,bw->bc", cells, self.wanted(observations["instruction"]))


class UntilLearned(BaseCallback):
    def __init__(self, minutes: float, enough: float = 0.92) -> None:
        super().__init__()
        self.started, self.seconds, self.enough, self.rate = time.monotonic(), 60 * minutes, enough, 0.0

    def _on_step(self) -> bool:
        return time.monotonic() - self.started < self.seconds and self.rate < self.enough

    def _on_rollout_end(self) -> None:
        self.rate = self.model.rollout_buffer.rewards.mean()
        if self.num_timesteps % 5120 == 0:
            seconds = time.monotonic() - self.started
            print(f"{seconds:4.0f} s {self.num_timesteps:7,} episodes {self.rate:4.0%}", flush=True)


def success_rate(model: PPO, episodes: int) -> float:
    with make_env() as env:
        total = 0.0
        for seed in range(HELD_OUT, HELD_OUT + episodes):
            action, _ = model.predict(env.reset(seed=seed)[0], deterministic=True)
            total += env.step(action)[1]
    return total / episodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=9)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--test-episodes", type=int, default=1000)
    options = parser.parse_args()
    torch.set_num_threads(1)
    model = PPO(
        "MultiInputPolicy",
        make_vec_env(make_env, n_envs=32, seed=options.seed),
        policy_kwargs={"features_extractor_class": CellScores, "net_arch": [], "ortho_init": False},
        **{"n_steps": 16, "batch_size": 128, "n_epochs": 3, "learning_rate": 2e-3, "ent_coef": 0.02},
        vf_coef=0.0,  # an episode is one click, and the batch's mean reward is baseline enough
        seed=options.seed,
    )
    # A cell's score is its logit.
    nn.init.eye_(model.policy.action_net.weight)
    nn.init.zeros_(model.policy.value_net.weight)
    model.policy.action_net.requires_grad_(False)
    print(f"Before: {success_rate(model, options.test_episodes):.1%} on held-out seeds")
    model.learn(10**9, callback=UntilLearned(options.minutes))
    print(f"After: {success_rate(model, options.test_episodes):.1%}, from {model.num_timesteps:,} episodes")


if __name__ == "__main__":
    main()
