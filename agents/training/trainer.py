"""All that a recipe is not about: the budget, the optimiser, several processes, logs and resuming."""

import contextlib
import itertools
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch import Tensor

from gui_gym import SetupError, TaskError, UsageError, load_tasks
from gui_gym.agents.policies.agent import PolicyAgent
from gui_gym.agents.policies.checkpoints import best_device, default_policy, load_policy, save_policy
from gui_gym.agents.policies.interface import Policy, PolicyStep
from gui_gym.agents.training.config import PROMPTING, Online, Training
from gui_gym.agents.training.episodes import TrainingEpisode, played
from gui_gym.agents.training.folder import Folder
from gui_gym.agents.training.labels import WithContext
from gui_gym.agents.training.logs import Logs
from gui_gym.agents.training.losses import Loss, Sample
from gui_gym.benchmarks import free_passes, select
from gui_gym.rollouts import Rollouts

FIRST_SEED = 10_000_000  # those below are held out

_DEFAULT_MINUTES, _MAX_NORM, _AGENT_SECONDS = 10, 1.0, 3600
_WARM_UP, _MOST_BROKEN_UPDATES, _DRAWING_SECONDS = 0.1, 5, 120


def chosen_tasks(config: Training) -> list[str]:
    if isinstance(config, Online) and (config.benchmark or config.data or config.subset or config.python):
        return _benchmark_tasks(config)
    if not config.task:
        raise UsageError("Name what to train on with --task, such as grounding/basic/button.")
    world = "hard" if config.difficulty == 1 else "medium"
    return [task.id for task in load_tasks(list(config.task), config.split, config.locale, world)]


def _benchmark_tasks(config: Online) -> list[str]:
    if not config.benchmark:
        raise UsageError("--data, --subset and --python go with --benchmark, in a recipe that plays.")
    if config.ray or config.server:
        raise UsageError("A benchmark's files are on this machine, so it does not go with --ray or --server.")
    options = config.model_dump(include={"subset", "python"}, exclude_none=True)
    selection = select(config.benchmark, config.data, options, config.task)
    selection.require_some()
    if not (names := [task.id for task in selection.tasks if config.split in ("all", task.split)]):
        raise TaskError(
            f"None of these tasks of {config.benchmark} is in the {config.split} split. Give a --subset that "
            "is for training, or --split all, after which a score on these tasks means little."
        )
    free = free_passes(selection)
    if not (names := [name for name in names if name not in free]):
        raise TaskError(f"Each of these tasks of {config.benchmark} passes with no action.")
    return names


def seeds_from(rng: Random) -> Iterator[int]:
    """Seeds in a row from a random start, since neighbouring grounding seeds share their screens."""
    return itertools.count(rng.randrange(FIRST_SEED, 2**30))


class Trainer:
    """`for update in trainer` runs until the budget is spent. `state` is saved with the weights, as JSON.

    Each process plays its own episodes. All must call `learn`, `collect` and `gathered` equally often.
    """

    def __init__(
        self,
        recipe: str,
        config: Training,
        *,
        supervised: bool,
        wrappers: Sequence[Any] = (),
        sources: Sequence[str] = (),
    ) -> None:
        """`sources` are the policies that it reads besides its own."""
        self.config = config = config.model_copy(update={"policy": config.policy or default_policy()})
        if config.episodes and not isinstance(config, Online):
            raise UsageError(f"The policy plays no episodes in {recipe}. Limit it by --minutes or --updates.")
        self.tasks = chosen_tasks(config) if isinstance(config, Online) else []
        self._folder = Folder(recipe, config, [str(config.policy), *sources])
        self._accelerator = Accelerator(cpu=best_device().type == "cpu")
        self.rank, self.device = self._accelerator.process_index, self._accelerator.device
        torch.manual_seed(config.seed)  # the same in each process, so that all begin with the same weights
        prompting = config.model_dump(include=set(PROMPTING), exclude_none=True)
        self.policy = load_policy(str(config.policy), self.device, config.lora_rank, prompting)
        defaults, self._is_supervised = self.policy.defaults, supervised
        self.batch_size = config.batch_size or defaults.steps_per_batch
        self.groups: int = getattr(config, "groups", None) or defaults.groups
        self._rate = config.learning_rate or (
            defaults.supervised_rate if supervised else defaults.reinforced_rate
        )
        self._weights = list(self.policy.trainable().values())
        self._optimiser = torch.optim.AdamW(
            self._weights, self._rate, (0.9, 0.99), weight_decay=0, fused=True
        )
        saved = self._folder.restore(self.policy, self._optimiser)
        self.totals: dict[str, float] = saved.get(
            "totals", dict.fromkeys(("update", "seconds", "episodes", "samples"), 0)
        )
        self.state: dict[str, Any] = saved.get("state", {})
        self.rng = Random()
        self._wrappers, self._agent = [WithContext, *wrappers], partial(PolicyAgent, self.policy, 1.0)
        self._notes: dict[str, list[float]] = defaultdict(list)
        self._logs: Logs | None = None
        self._broken_updates = self._diverged_steps = 0

    def __enter__(self) -> "Trainer":
        config = self.config
        with contextlib.ExitStack() as ending:
            arguments = config.model_dump(
                include={"locale", "size", "max_steps", "difficulty", "ray", "server"}, exclude_none=True
            )
            self.rollouts = ending.enter_context(
                Rollouts(config.workers, wrappers=self._wrappers, agent_timeout=_AGENT_SECONDS, **arguments)
            )
            self._accelerator.wait_for_everyone()
            if not self.rank:
                self._folder.claim()
                ending.callback(self._folder.release)
                self._logs = ending.enter_context(
                    contextlib.closing(Logs(config.out, int(self.totals["update"])))
                )
            self._ending = ending.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        with self._ending:
            if kind is None and not self.rank:
                self._save()
                save_policy(self.policy, self.config.out)

    def __iter__(self) -> Iterator[int]:
        saved_at = drawn_at = time.monotonic()
        while self.share_done() < 1:
            started, self.rng = (
                time.monotonic(),
                Random(f"{self.config.seed}:{self.rank}:{self.totals['update']}"),
            )
            torch.manual_seed(self.rng.getrandbits(63))
            yield int(self.totals["update"])
            # All processes go by one clock, so that all stop at the same update.
            self.totals["seconds"] += self.gathered([time.monotonic() - started])[0]
            self.totals["update"] += 1
            if self._logs:
                self._logs.add(
                    {**self.totals, **{n: fmean(v) for n, v in self._notes.items()}}, self.share_done()
                )
                if time.monotonic() - saved_at >= self.config.save_seconds:
                    self._save()
                    saved_at = time.monotonic()
                if time.monotonic() - drawn_at >= _DRAWING_SECONDS:
                    self._logs.draw()
                    drawn_at = time.monotonic()
            self._notes.clear()

    def share_done(self) -> float:
        config = self.config
        limits = {
            "update": config.updates,
            "episodes": config.episodes,
            "seconds": config.minutes and 60 * config.minutes,
        }
        shares = [
            self.totals[name] / most if most else 1 for name, most in limits.items() if most is not None
        ]
        return max(shares, default=self.totals["seconds"] / (60 * _DEFAULT_MINUTES))

    def note(self, **metrics: float) -> None:
        """Keep these metrics. Their means over the update are logged."""
        for name, value in metrics.items():
            if math.isfinite(value):
                self._notes[name].append(float(value))

    def gathered(self, items: list[Any]) -> list[Any]:
        """These items, and those of all other processes."""
        return list(gather_object(items))

    def collect(
        self, plan: Sequence[tuple[str, int]]
    ) -> tuple[list[list[TrainingEpisode]], list[tuple[str, int]]]:
        """Play each task so many times from one new seed.

        Returns the groups, without env errors, and all processes' results: a task with 1, 0, or -1 for those.
        """
        seeds = seeds_from(self.rng)
        starts = [(task, next(seeds)) for task, _ in plan]
        by_start: dict[object, list[TrainingEpisode]] = {start: [] for start in starts}
        results, cause = [], ""
        repeated = (start for start, (_, count) in zip(starts, plan, strict=True) for _ in range(count))
        for rollout in self.rollouts.play(self._agent, repeated):
            results.append((rollout.info["task"], -1 if rollout.env_error else int(rollout.success)))
            # Some benchmarks have tasks that pass with no action, which would teach a policy to do nothing.
            by_start[rollout.start] += [] if rollout.env_error or rollout.is_free_pass else [played(rollout)]
            cause = rollout.env_error or cause
        groups, results = list(by_start.values()), self.gathered(results)
        self.totals["episodes"] += len(results)
        scored = [result for _, result in results if result >= 0]
        self.note(env_errors=1 - len(scored) / len(results), **({"success": fmean(scored)} if scored else {}))
        self._broken_updates = 0 if scored else self._broken_updates + 1
        if self._broken_updates >= _MOST_BROKEN_UPDATES:
            raise SetupError(f"Every episode of {_MOST_BROKEN_UPDATES} updates was an env error. {cause}")
        return groups, results

    def learn(self, samples: Sequence[Sample], loss: Loss) -> None:
        """One step of the optimiser, on the mean loss of all processes' tokens, if there are any."""
        counts = self.gathered([(len(samples), sum(len(sample.step.response.tokens) for sample in samples))])
        if not (tokens := sum(count for _, count in counts)):
            return
        total = torch.zeros((), device=self.device)
        for chunk in self._passes(samples):
            scores = self.policy.score([sample.step for sample in chunk])
            part = (loss(chunk, scores) * scores.mask).sum() / tokens
            self._accelerator.backward(part)
            total += part.detach()
            self.note(entropy=(scores.entropy.sum() / scores.mask.sum()).item())
        if self._accelerator.num_processes > 1:
            # Not DistributedDataParallel, which needs as many passes, and the same heads, in each process.
            for weight in self._weights:
                own = torch.zeros_like(weight) if weight.grad is None else weight.grad
                weight.grad = self._accelerator.reduce(own, "sum")
        norm = torch.nn.utils.clip_grad_norm_(self._weights, _MAX_NORM).item()
        self._optimiser.param_groups[0]["lr"] = self._rate * self._schedule()
        self._diverged_steps = 0 if math.isfinite(norm) else self._diverged_steps + 1
        if self._diverged_steps >= _MOST_BROKEN_UPDATES:
            raise SetupError(
                f"The gradients are not finite. Begin again with a --learning-rate under {self._rate:g}."
            )
        if not self._diverged_steps:
            self._optimiser.step()
            self.note(loss=self._accelerator.reduce(total, "sum").item(), gradient_norm=norm)
        self._optimiser.zero_grad()
        self.totals["samples"] += sum(count for count, _ in counts)

    @torch.no_grad()
    def log_probs(self, policy: Policy, steps: Sequence[PolicyStep]) -> list[Tensor]:
        rows = (row for chunk in self._passes(steps) for row in policy.score(chunk).log_probs)
        return [row[: len(step.response.tokens)] for row, step in zip(rows, steps, strict=True)]

    def _passes(self, items: Sequence[Any]) -> Iterator[Sequence[Any]]:
        size = self.config.steps_per_pass or self.policy.defaults.steps_per_pass
        return (items[first : first + size] for first in range(0, len(items), size))

    def _schedule(self) -> float:
        """Supervised training warms up, and then falls along a cosine to a tenth."""
        done = min(self.share_done(), 1)
        rising, falling = min(0.2 + 0.8 * done / _WARM_UP, 1), 0.55 + 0.45 * math.cos(math.pi * done)
        return rising * falling if self._is_supervised else 1

    def _save(self) -> None:
        self._folder.save(self.policy, self._optimiser, {"totals": self.totals, "state": self.state})
