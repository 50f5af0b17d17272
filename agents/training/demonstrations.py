"""Episodes to imitate, drawn so that no task outweighs another."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from random import Random
from typing import Any

from gui_gym import FormatError, UsageError, get_task, list_tasks, load_tasks
from gui_gym.agents.policies.interface import PolicyStep, Windows
from gui_gym.agents.training.config import Offline
from gui_gym.agents.training.episodes import TrainingEpisode, recorded, shown
from gui_gym.agents.training.trainer import FIRST_SEED, Trainer, chosen_tasks, seeds_from
from gui_gym.datasets.export.splits import split_of
from gui_gym.trajectories import Run

_MOST_TRIES = 64  # of the oracles, until one episode can be used
_AT_ONCE = 256


class Balanced:
    """A pool of episodes.

    A draw picks a platform, then an app, then a task, then an episode, each with equal chances. Past its
    size, the task that takes the most room loses its oldest episode, but never its last.
    """

    def __init__(self, episodes: Iterable[TrainingEpisode] = (), gigabytes: float = math.inf) -> None:
        self._tree: dict[str, Any] = {}
        self._bytes: Counter[str] = Counter()
        self._room = gigabytes * 1e9
        self.episodes = self.steps = self.dropped = 0
        for episode in episodes:
            self.add(episode)

    def add(self, episode: TrainingEpisode) -> None:
        if episode.examples():
            self._episodes_of(episode.task).append(episode)
            self._count(episode, 1)
        while self._bytes.total() > self._room:
            largest = (self._episodes_of(task) for task, _ in self._bytes.most_common())
            if not (episodes := next((own for own in largest if len(own) > 1), None)):
                break
            self._count(episodes.pop(0), -1)
            self.dropped += 1

    def draw(self, rng: Random) -> TrainingEpisode:
        branch: Any = self._tree
        while isinstance(branch, dict):
            branch = rng.choice(list(branch.values()))
        episode: TrainingEpisode = rng.choice(branch)
        return episode

    def batch(self, rng: Random, size: int, windows: Windows) -> list[PolicyStep]:
        """Whole windows, until they hold `size` steps."""
        steps: list[PolicyStep] = []
        while self.episodes and len(steps) < size:
            steps += rng.choice(windows_of(self.draw(rng), windows))
        return steps

    def _episodes_of(self, task: str) -> list[TrainingEpisode]:
        platform, app, _ = task.split("/")
        episodes: list[TrainingEpisode] = (
            self._tree.setdefault(platform, {}).setdefault(app, {}).setdefault(task, [])
        )
        return episodes

    def _count(self, episode: TrainingEpisode, sign: int) -> None:
        self.episodes, self.steps = self.episodes + sign, self.steps + sign * len(episode.steps)
        self._bytes[episode.task] += sign * episode.nbytes


def windows_of(episode: TrainingEpisode, windows: Windows) -> list[list[PolicyStep]]:
    """The steps that each window trains, so that every example is in just one."""
    trained: dict[int, list[PolicyStep]] = {}
    for number, (step, notes) in enumerate(zip(episode.steps, episode.notes, strict=True)):
        if not notes["action_error"]:
            trained.setdefault(windows.first_of(number), []).append(step)
    return list(trained.values())


def _chooser(patterns: list[str]) -> Callable[[str], bool]:
    """Which tasks of saved episodes `--task` means. One that is not installed has only its id to go by."""
    installed = set(list_tasks())
    chosen = {name for pattern in patterns for name in list_tasks(pattern)}
    chosen |= {task.id for file in patterns if file.lower().endswith(".jsonl") for task in load_tasks(file)}

    def is_chosen(task: str) -> bool:
        is_alike = task not in installed and any(fnmatchcase(task, pattern) for pattern in patterns)
        return task in chosen or is_alike or not patterns

    return is_chosen


class Demonstrations(Balanced):
    """The successes of saved runs, or those of the oracles, which are made as training goes.

    The oracles' starts follow from the seed, so a resumed run makes the same ones again.
    """

    def __init__(self, config: Offline, trainer: Trainer) -> None:
        super().__init__(gigabytes=config.memory)
        self._config, self._trainer, self._made = config, trainer, 0
        self._left_out: Counter[str] = Counter()
        self._rng = Random(f"demonstrations:{config.seed}:{trainer.rank}")
        self._seeds = seeds_from(self._rng)
        self._tasks = [] if config.data else [name for name in chosen_tasks(config) if get_task(name).oracle]
        for run in map(Run, config.data):
            self._read(run)
        if not self._tasks:
            self._require_some(
                "No success of these tasks is in --data" if config.data else "No task has an oracle"
            )
        while (behind := trainer.state.get("demonstrations", 0) - self._made) > 0:
            self._make(min(behind, _AT_ONCE))

    def platforms(self) -> set[str]:
        return {*self._tree, *(name.partition("/")[0] for name in self._tasks)}

    def top_up(self) -> None:
        """Make more of the oracles' episodes. Call it at each update."""
        config, trainer = self._config, self._trainer
        while not self.episodes:
            self._make(1)
            if self._made >= _MOST_TRIES:
                self._require_some("No episode of the oracles could be used")
        if self._tasks:
            fresh = config.fresh or max(trainer.batch_size * self.episodes // self.steps, 1)
            self._make(min(fresh, config.demonstrations - self._made))
            trainer.state["demonstrations"] = self._made
        trainer.note(demonstrations=self.episodes, left_out=self._left_out.total())

    def _read(self, run: Run) -> None:
        config, is_chosen, held_out = self._config, _chooser(self._config.task), 0
        for saved in (saved for saved in run if saved.success and not saved.earlier_steps):
            if not is_chosen(saved.task):
                continue
            split = split_of(saved)
            if config.split not in (split, "all") and saved.task not in config.task:
                self._left_out[f"{saved.task} counts as a {split} task. `--split all` takes it too."] += 1
                continue
            held_out += saved.seed < FIRST_SEED
            self._try(recorded, run, saved)
            if self.dropped:
                raise UsageError(f"--data holds over {config.memory:g} GB of screenshots. Raise --memory.")
        if held_out:
            logging.getLogger("gui_gym").warning(
                f"{held_out} episodes of {run.folder} have seeds under {FIRST_SEED}, as those of `eval` do. "
                "Score the policy on other seeds than these."
            )

    def _make(self, count: int) -> None:
        starts = [(self._tasks[(self._made + n) % len(self._tasks)], next(self._seeds)) for n in range(count)]
        self._made += len(starts)
        for (rollout,) in self._trainer.rollouts.collect("oracle", starts):
            if rollout.success:
                self._try(shown, rollout)
            else:
                self._left_out[rollout.env_error or "The oracle failed."] += 1

    def _try(self, convert: Callable[..., TrainingEpisode], *source: object) -> None:
        try:
            self.add(convert(self._trainer.policy, *source))
        except FormatError as error:
            self._left_out[str(error)] += 1

    def _require_some(self, problem: str) -> None:
        if not self.episodes:
            raise UsageError(" ".join([f"{problem}.", *(why for why, _ in self._left_out.most_common(1))]))
