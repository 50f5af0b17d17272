"""Phones under a policy that taps at random, for the benchmarks of the rollout engine."""

import itertools
import random
import threading
import time

import gymnasium as gym

from gui_gym import actions
from gui_gym.core.registry import select_tasks
from gui_gym.rollouts import Rollouts

STEPS = 15  # of an episode, so resets are part of the cost


class Tapper:
    seconds = 0.0

    def reset(self, context: object) -> None:
        self.rng = random.Random()

    def act(self, observation: dict, info: dict) -> dict:
        time.sleep(self.seconds)
        return self.tap()

    def tap(self) -> dict:
        return actions.click(self.rng.random(), self.rng.uniform(0.1, 0.9))


class Phones:
    def __init__(self, count: int, **where: str) -> None:
        self.steps = steps = []

        class Counted(gym.Wrapper):
            def step(self, action: dict) -> tuple:
                result = super().step(action)
                assert not result[-1]["env_error"]
                steps.append(time.monotonic())
                return result

        self.rollouts = Rollouts(count, wrappers=[Counted], max_steps=STEPS, **where)
        self.tasks = sorted(task.id for task in select_tasks(None, "android", "train", None))
        self.rollouts.collect(Tapper, zip(self.tasks, range(count), strict=False))

    def rate(self, agent: type, seconds: float, warm_up: float = 4) -> float:
        """Steps a second. Every measurement plays the same tasks and seeds."""
        begin = time.monotonic() + warm_up
        tasks = random.Random(0).choices(self.tasks, k=10_000)
        starts = itertools.takewhile(
            lambda _: time.monotonic() < begin + seconds, zip(tasks, itertools.count())
        )
        stop = threading.Timer(warm_up + seconds, self.rollouts._workers._stopping.set)
        stop.start()
        for _ in self.rollouts.play(agent, starts, keep_moves=False):
            pass
        return sum(begin <= moment < begin + seconds for moment in self.steps) / seconds
