"""What the benchmarks of learning share. They keep their runs in runs/learning, and resume."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from statistics import fmean, stdev

import torch

from gui_gym.agents.policies.agent import PolicyAgent
from gui_gym.agents.policies.checkpoints import load_policy
from gui_gym.agents.policies.interface import Policy
from gui_gym.rollouts import Rollouts

FOLDER = Path("runs/learning")
SEEDS = (0, 1, 2)
TEST, VALIDATION = 0, 1_000_000  # first seeds, both held out from training

_STUDENT_T = 4.303  # 95%, for three seeds

torch.set_num_threads(1)  # the envs need the other core


def trained(name: str, recipe: str, **options: object) -> Path:
    if not ((out := FOLDER / name) / "policy.json").exists():
        module = import_module(f"gui_gym.agents.recipes.{recipe}")
        module.train(module.Config(out=out, **options))
    return out


def last_metrics(checkpoint: Path) -> dict[str, float]:
    return json.loads((checkpoint / "metrics.jsonl").read_text().splitlines()[-1])


@lru_cache(maxsize=1)
def _loaded(checkpoint: Path) -> Policy:
    return load_policy(str(checkpoint), torch.device("cpu"))


def success(
    rollouts: Rollouts, checkpoint: Path, tasks: Sequence[str], seeds: int, first: int = TEST, name: str = ""
) -> float:
    """Of the likeliest actions, without env errors. A `name` tells other rollouts of these tasks apart."""
    if not (
        kept := checkpoint / f"success-{name or tasks[0].partition('/')[0]}-{first}-{seeds}.json"
    ).exists():
        agent = partial(PolicyAgent, _loaded(checkpoint), 0)
        starts = [(task, seed) for task in tasks for seed in range(first, first + seeds)]
        played = rollouts.play(agent, starts, keep_moves=False)
        kept.write_text(json.dumps(fmean(rollout.success for rollout in played if not rollout.env_error)))
    return json.loads(kept.read_text())


def weak_checkpoint(
    rollouts: Rollouts, name: str, stops: Sequence[int], least: float, seeds: int, **options: object
) -> Path:
    """The earliest stop of `sft` that passes `least` of the validation seeds. No method has run by then."""
    for updates in stops:
        checkpoint = trained(f"{name}-{updates}", "sft", policy="tiny", updates=updates, **options)
        if (rate := success(rollouts, checkpoint, options["task"], seeds, VALIDATION)) >= least:
            print(
                f"  the weak checkpoint has {updates} updates, and {rate:.1%} on validation seeds", flush=True
            )
            return checkpoint
    raise SystemExit(f"No early stop reached {least:.0%}.")


def interval(rates: Sequence[float]) -> str:
    margin = _STUDENT_T * stdev(rates) / math.sqrt(len(rates))
    return f"{fmean(rates):.1%} ± {100 * margin:.1f} ({', '.join(f'{rate:.1%}' for rate in rates)})"


def cost(checkpoints: Sequence[Path]) -> str:
    means = {
        key: fmean(last_metrics(run)[key] for run in checkpoints)
        for key in ("seconds", "episodes", "samples")
    }
    return "{seconds:.0f} s, {episodes:,.0f} episodes played, {samples:,.0f} steps learned".format(**means)


def report(name: str, rates: Sequence[float], checkpoints: Sequence[Path]) -> float:
    print(f"  {name}: {interval(rates)}. A run: {cost(checkpoints)}", flush=True)
    return fmean(rates)
