"""Spread jobs over threads that each keep their own envs."""

import queue
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

import gymnasium as gym

from gui_gym.core.errors import UsageError

MAX_WORKERS = 256

Job = TypeVar("Job")
Result = TypeVar("Result")
Kept = TypeVar("Kept")
Env = gym.Env[Any, Any]


class Worker:
    """What one thread keeps from job to job. `stopping` is set when its job is no longer wanted."""

    def __init__(self, stopping: threading.Event) -> None:
        self.stopping = stopping
        self._kept: dict[object, Any] = {}

    def keep(self, key: object, make: Callable[[], Kept]) -> Kept:
        """What `make` gave the first time for this key. It is closed when the worker ends."""
        if key not in self._kept:
            self._kept[key] = make()
        kept: Kept = self._kept[key]
        return kept

    def drop(self, key: object) -> None:
        if key in self._kept:
            self._kept.pop(key).close()

    def close(self) -> None:
        for key in list(self._kept):
            self.drop(key)


def run_jobs(
    jobs: Sequence[Job], work: Callable[[Worker, Job], Result], workers: int
) -> Generator[tuple[Job, Result], None, None]:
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
