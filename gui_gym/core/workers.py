"""Spread jobs over threads that each keep their own envs."""

import contextlib
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, TypeVar

import gymnasium as gym

from gui_gym.core.errors import NoRoom, UsageError

logger = logging.getLogger("gui_gym")

MAX_WORKERS = 1024
_CLOSING_AT_ONCE = 16

Job = TypeVar("Job")
Result = TypeVar("Result")
Kept = TypeVar("Kept")
Env = gym.Env[Any, Any]


class Worker:
    """What one thread keeps from job to job. `stopping` is set when its job is no longer wanted."""

    def __init__(self, stopping: threading.Event) -> None:
        self.stopping = stopping
        self._kept: dict[object, tuple[object, Any]] = {}

    def keep(self, key: object, make: Callable[[], Kept], kind: object = None) -> Kept:
        """What `make` gave for this key. It is closed when the worker ends, or another `kind` is wanted."""
        if key not in self._kept or self._kept[key][0] != kind:
            self.drop(key)
            self._kept[key] = kind, make()
        kept: Kept = self._kept[key][1]
        return kept

    def drop(self, key: object) -> None:
        if key in self._kept:
            self._kept.pop(key)[1].close()

    def close(self) -> None:
        for key in list(self._kept):
            self.drop(key)


class Workers:
    """They keep what they made from one `run` to the next, until `close`."""

    def __init__(self, count: int) -> None:
        if not 1 <= count <= MAX_WORKERS:
            raise UsageError(f"workers goes from 1 to {MAX_WORKERS}, not {count}.")
        self._stopping, self._running = threading.Event(), threading.Lock()
        self._workers = [Worker(self._stopping) for _ in range(count)]
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="gui-gym-worker")

    def run(
        self, jobs: Iterable[Job], work: Callable[[Worker, Job], Result]
    ) -> Generator[tuple[Job, Result], None, None]:
        """Yield each job with its result, as they finish. The first error stops the rest, and is raised.

        A job is drawn only when a worker is free. A worker that raises `NoRoom` leaves its job to the others.
        """
        if not self._workers:
            raise UsageError("The workers were closed.")
        if not self._running.acquire(blocking=False):
            raise UsageError("The workers are still busy: finish or close the last iterator first.")
        self._stopping.clear()
        idle, waiting, handed_back = self._workers[::-1], iter(jobs), deque[Job]()
        busy: dict[Future[Result], tuple[Worker, Job]] = {}
        finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()

        def hand_out() -> None:
            while idle and (drawn := [handed_back.popleft()] if handed_back else list(islice(waiting, 1))):
                future = self._threads.submit(work, worker := idle.pop(), drawn[0])
                busy[future] = worker, drawn[0]
                future.add_done_callback(finished.put)

        try:
            hand_out()
            while busy:
                worker, job = busy.pop(future := finished.get())
                if isinstance(future.exception(), NoRoom) and (busy or idle):
                    logger.warning("A worker sits out. %s", future.exception())
                    handed_back.append(job)
                    hand_out()
                    continue
                yield job, future.result()
                idle.append(worker)
                hand_out()
        finally:
            self._stopping.set()
            wait(busy)
            self._running.release()

    def close(self) -> None:
        self._stopping.set()
        self._threads.shutdown()
        with ThreadPoolExecutor(_CLOSING_AT_ONCE) as closers:
            list(closers.map(Worker.close, self._workers))
        self._workers = []


def run_jobs(
    jobs: Iterable[Job], work: Callable[[Worker, Job], Result], workers: int
) -> Generator[tuple[Job, Result], None, None]:
    with contextlib.closing(Workers(workers)) as pool:
        yield from pool.run(jobs, work)
