"""Episodes to imitate, drawn so that no task outweighs another."""

from collections import Counter
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from random import Random
from typing import Any

from gui_gym import FormatError, UsageError, get_task
from gui_gym.agents.policies.interface import Step, Windows
from gui_gym.agents.training.config import Offline
from gui_gym.agents.training.episodes import Episode, recorded, shown
from gui_gym.agents.training.trainer import Trainer, chosen_tasks, seeds_from
from gui_gym.trajectories import Run

_MOST_TRIES = 64  # of the oracles, until one episode can be used


class Balanced:
    """A draw picks a platform, then an app, then a task, then an episode, each with equal chances."""

    def __init__(self, episodes: Iterable[Episode] = ()) -> None:
        self._tree: dict[str, Any] = {}
        self.episodes = self.steps = 0
        for episode in episodes:
            self.add(episode)

    def add(self, episode: Episode) -> None:
        if episode.examples():
            platform, app, _ = episode.task.split("/")
            self._tree.setdefault(platform, {}).setdefault(app, {}).setdefault(episode.task, []).append(
                episode
            )
            self.episodes, self.steps = self.episodes + 1, self.steps + len(episode.steps)

    def draw(self, rng: Random) -> Episode:
        branch: Any = self._tree
        while isinstance(branch, dict):
            branch = rng.choice(list(branch.values()))
        episode: Episode = rng.choice(branch)
        return episode

    def batch(self, rng: Random, size: int, windows: Windows) -> list[Step]:
        """Whole windows, until they hold `size` steps."""
        steps: list[Step] = []
        while self.episodes and len(steps) < size:
            steps += rng.choice(windows_of(self.draw(rng), windows))
        return steps


def windows_of(episode: Episode, windows: Windows) -> list[list[Step]]:
    """The steps that each window trains, so that every example is in just one."""
    trained: dict[int, list[Step]] = {}
    for number, (step, notes) in enumerate(zip(episode.steps, episode.notes, strict=True)):
        if not notes["action_error"]:
            trained.setdefault(windows.first_of(number), []).append(step)
    return list(trained.values())


class Demonstrations(Balanced):
    """The successes of saved runs, or those of the oracles, which are made as training goes.

    The oracles' starts follow from the seed, so a resumed run makes the same ones again.
    """

    def __init__(self, config: Offline, trainer: Trainer) -> None:
        super().__init__()
        self._config, self._trainer, self._made = config, trainer, 0
        self._left_out: Counter[str] = Counter()
        self._rng = Random(f"demonstrations:{config.seed}:{trainer.rank}")
        self._seeds = seeds_from(self._rng)
        self._tasks = [] if config.data else [name for name in chosen_tasks(config) if get_task(name).oracle]
        for run in map(Run, config.data):
            for saved in (saved for saved in run if saved.success and not saved.earlier_steps):
                if any(fnmatchcase(saved.task, pattern) for pattern in config.task or ["*"]):
                    self._try(recorded, run, saved)
        if not self._tasks:
            self._require_some(
                "No success of these tasks is in --data" if config.data else "No task has an oracle"
            )

    def platforms(self) -> set[str]:
        return {*self._tree, *(name.partition("/")[0] for name in self._tasks)}

    def top_up(self) -> None:
        """Call it at each update."""
        config, trainer = self._config, self._trainer
        while self._tasks and (
            trainer.state.setdefault("demonstrations", 0) > self._made or not self.episodes
        ):
            self._make(min(max(trainer.state["demonstrations"] - self._made, 1), 256))
            if self._made >= _MOST_TRIES:
                self._require_some("No episode of the oracles could be used")
        if self._tasks:
            fresh = config.fresh or max(trainer.batch_size * self.episodes // self.steps, 1)
            self._make(min(fresh, config.demonstrations - self._made))
            trainer.state["demonstrations"] = self._made
        trainer.note(demonstrations=self.episodes, left_out=self._left_out.total())

    def _make(self, count: int) -> None:
        starts = [(self._tasks[(self._made + n) % len(self._tasks)], next(self._seeds)) for n in range(count)]
        self._made += len(starts)
        for (rollout,) in self._trainer.rollouts.collect("oracle", starts):
            if rollout.success:
                self._try(shown, rollout)
            else:
                self._left_out[rollout.env_error or "The oracle failed."] += 1

    def _try(self, convert: Callable[..., Episode], *source: object) -> None:
        try:
            self.add(convert(self._trainer.policy, *source))
        except FormatError as error:
            self._left_out[str(error)] += 1

    def _require_some(self, problem: str) -> None:
        if not self.episodes:
            raise UsageError(" ".join([f"{problem}.", *(why for why, _ in self._left_out.most_common(1))]))
