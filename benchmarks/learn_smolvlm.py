"""SmolVLM on grounding/basic/button: `sft` against a baseline that knows only the format, and then `grpo`."""

import shutil
from pathlib import Path

import gymnasium as gym
from learning import FOLDER, cost, success, trained
from measure import conclude
from scipy.stats import binomtest

from gui_gym import actions, dialects
from gui_gym.agents.training.trainer import FIRST_SEED
from gui_gym.rollouts import Rollouts
from gui_gym.wrappers import RecordTrajectory

TASKS, SIZE, TEST_SEEDS, CHANCE = ["grounding/basic/button"], (256, 256), 200, 0.25
QUARTERS = {"A": (0.25, 0.25), "B": (0.75, 0.25), "C": (0.25, 0.75), "D": (0.75, 0.75)}
MODEL = {
    "policy": "HuggingFaceTB/SmolVLM-256M-Instruct",
    **{"template": "Act.", "max_pixels": 256**2, "max_tokens": 64, "learning_rate": 5e-4},
}


class Shuffled(gym.Wrapper):
    """It shows the next seed's screenshot."""

    def reset(self, *, seed: int, options: dict | None = None) -> tuple[dict, dict]:
        other, _ = self.env.reset(seed=seed + 1, options=options)
        observation, info = self.env.reset(seed=seed, options=options)
        return {**observation, "screenshot": other["screenshot"].copy()}, info


def demonstrations(name: str, count: int, *, shuffled: bool = False) -> Path:
    """A thought reads the buttons and names the right one's quarter, whose centre is then clicked.

    An eighth of those clicks miss, and `sft` leaves them out.
    """
    if (folder := FOLDER / name).exists():
        return folder
    shutil.rmtree(partial := folder.with_suffix(".partial"), ignore_errors=True)
    plain = gym.make("GUI/Grounding-v0", task=TASKS[0], size=SIZE)
    with RecordTrajectory(Shuffled(plain) if shuffled else plain, partial) as env:
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            instruction = env.reset(seed=seed)[0]["instruction"]
            places = dict(zip((button.name for button in env.unwrapped.elements()), QUARTERS, strict=True))
            (wanted,) = (word for word in places if word in instruction)
            listed, point = " ".join(map(" ".join, places.items())), QUARTERS[places[wanted]]
            thought, click = f"{listed} so {wanted} {places[wanted]}{point}", actions.click(*point)
            env.add_decision(reply=dialects.format("native", click, SIZE, thought=thought))
            env.step(click)
    return partial.rename(folder)


def main() -> None:
    with Rollouts(25, size=SIZE) as plain, Rollouts(25, size=SIZE, wrappers=[Shuffled]) as shuffled:

        def scored(name: str, checkpoint: Path, rollouts: Rollouts = plain) -> tuple[float, float]:
            rate = success(rollouts, checkpoint, TASKS, TEST_SEEDS, name=name)
            low, high = binomtest(round(rate * TEST_SEEDS), TEST_SEEDS).proportion_ci(method="wilson")
            print(
                f"  {name}: {rate:.1%} ({low:.1%} to {high:.1%}). The run: {cost([checkpoint])}", flush=True
            )
            return rate, low

        data = demonstrations("smolvlm/data", 600)
        tuned = trained("smolvlm/sft", "sft", data=[data], task=TASKS, updates=36, **MODEL)
        (after, _), (_, least_when_blind) = scored("sft", tuned), scored("shuffled", tuned, shuffled)
        data = demonstrations("smolvlm/shuffled-data", 100, shuffled=True)
        before, _ = scored(
            "format", trained("smolvlm/format", "sft", data=[data], task=TASKS, updates=10, **MODEL)
        )
        budget = {"episodes": 256, "groups": 4, "group_size": 4, "batches": 1}
        scored("grpo", trained("smolvlm/grpo", "grpo", policy=str(tuned), task=TASKS, size=SIZE, **budget))
    conclude(
        "sft gains 20 points, and none without the screen",
        after - before >= 0.2 and least_when_blind <= CHANCE,
    )


if __name__ == "__main__":
    main()
