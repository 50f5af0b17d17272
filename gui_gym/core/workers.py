"""Spread jobs over threads that each keep their own envs."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import gymnasium as gym

from gui_gym.core.errors import UsageError

MAX_WORKERS = 256

Job = TypeVar("Job")
Result = TypeVar("Result")
Env = gym.Env[Any, Any]


class Worker:
    """What one thread keeps from job to job. `stopping` is set when its job is no longer wanted."""

    def __init__(self, stopping: threading.Event) -> None:
        self.stopping = stopping
        self.kept: dict[object, Any] = {}
        self._envs: dict[object, Env] = {}

    def env(self, key: object, make: Callable[[], Env]) -> Env:
        if key not in self._envs:
            self._envs[key] = make()
        return self._envs[key]

    def close(self) -> None:
        for env in self._envs.values():
            env.close()


def run_jobs(
    jobs: Sequence[Job], work: Callable[[Worker, Job], Result], workers: int
) -> Iterator[tuple[Job, Result]]:
    """Yield each job with its result, as they finish. The first error stops the rest, and is raised."""
    if not 1 <= workers <= MAX_WORKERS:
        raise UsageError(f"workers goes from 1 to {MAX_WORKERS}, not {workers}.")
    waiting = iter(list(jobs))  # a list's iterator hands each item to one thread
    finished: queue.SimpleQueue[tuple[Job, Result] | BaseException] = queue.SimpleQueue()
    stopping = threading.Event()

    def serve() -> None:
        worker = Worker(stopping)
        try:
            for job in waiting:
                if stopping.is_set():
                    return
                finished.put((job, work(worker, job)))
        except BaseException as error:
            finished.put(error)
        finally:
            worker.close()

    threads = [threading.Thread(target=serve, name="gui-gym-worker", daemon=True) for _ in jobs[:workers]]
    for thread in threads:
        thread.start()
    try:
        for _ in jobs:
            if isinstance(item := finished.get(), BaseException):
                raise item
            yield item
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
