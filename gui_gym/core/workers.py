"""Spread jobs over threads that each keep their own envs."""

import contextlib
import ctypes
import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from itertools import islice
from typing import Any, Generic, TypeVar

import gymnasium as gym

from gui_gym.core.errors import NoRoom, UsageError

logger = logging.getLogger("gui_gym")

MAX_WORKERS = 1024
_CLOSING_AT_ONCE = 16
# A run that stops waits for its jobs before it interrupts them, and after, and longer for `uninterrupted`.
_GRACE_SECONDS, _UNWINDING_SECONDS, _TIDYING_SECONDS = 1.5, 1.0, 8.0
_uninterrupted: set[threading.Thread] = set()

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


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Around tidying that a run which stops should wait for, such as putting a real device back."""
    _uninterrupted.add(threading.current_thread())
    try:
        yield
    finally:
        _uninterrupted.discard(threading.current_thread())


class _Shift(threading.Thread, Generic[Job, Result]):
    """One worker on one job. It is a daemon, since a pool's thread would hold up the exit."""

    def __init__(self, worker: Worker, job: Job, work: Callable[[Worker, Job], Result]) -> None:
        super().__init__(name="gui-gym-worker", daemon=True)
        self.worker, self.job, self._work = worker, job, work
        self.outcome: Future[Result] = Future()
        self._is_interrupted, self._ending = False, threading.Lock()

    def run(self) -> None:
        try:
            result = self._work(self.worker, self.job)
            with self._ending:
                self.outcome.set_result(result)
        except BaseException as error:
            with self._ending, contextlib.suppress(InvalidStateError):
                self.outcome.set_exception(error)
        finally:
            if self._is_interrupted:
                self.worker.close()

    def interrupt(self) -> bool:
        """Raise `KeyboardInterrupt` in a job that still runs, as Ctrl+C does only in the main thread.

        A job that is blocked in a call gets it on its return, so it cannot go on to record anything.
        """
        with self._ending:
            if not self.outcome.done():
                self._is_interrupted = True
                thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(KeyboardInterrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        return self._is_interrupted


class Workers:
    """A pool of threads, which keep what they made from one `run` to the next, until `close`."""

    def __init__(self, count: int) -> None:
        if not 1 <= count <= MAX_WORKERS:
            raise UsageError(f"workers goes from 1 to {MAX_WORKERS}, not {count}.")
        self._stopping, self._running = threading.Event(), threading.Lock()
        self._workers = [Worker(self._stopping) for _ in range(count)]
        self._busy: dict[Future[Any], _Shift[Any, Any]] = {}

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
        busy = self._busy
        finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()

        def hand_out() -> None:
            while idle and (drawn := [handed_back.popleft()] if handed_back else list(islice(waiting, 1))):
                shift = _Shift(idle.pop(), drawn[0], work)
                shift.outcome.add_done_callback(finished.put)
                busy[shift.outcome] = shift
                shift.start()

        try:
            hand_out()
            while busy:
                shift = busy.pop(future := finished.get())
                if isinstance(future.exception(), NoRoom) and (busy or idle):
                    logger.warning("A worker sits out. %s", future.exception())
                    handed_back.append(shift.job)
                    hand_out()
                    continue
                yield shift.job, future.result()
                idle.append(shift.worker)
                hand_out()
        finally:
            try:
                self._stop()
            finally:
                self._running.release()

    def close(self) -> None:
        self._stop()
        workers, self._workers = self._workers, []
        with ThreadPoolExecutor(_CLOSING_AT_ONCE) as closers:
            list(closers.map(Worker.close, workers))

    def _stop(self) -> None:
        """Stop all jobs within seconds. A worker that has to be interrupted is closed and replaced."""
        self._stopping.set()
        shifts, began = list(self._busy.values()), time.monotonic()
        self._busy.clear()
        try:
            _wait_for(shifts, _GRACE_SECONDS, began + _TIDYING_SECONDS)
        finally:
            interrupted = {shift.worker for shift in shifts if shift.interrupt()}
            self._workers = [
                Worker(self._stopping) if each in interrupted else each for each in self._workers
            ]
        _wait_for(shifts, _UNWINDING_SECONDS, began + _TIDYING_SECONDS)


def _wait_for(threads: Sequence[threading.Thread], seconds: float, latest: float) -> None:
    deadline = time.monotonic() + seconds
    for thread in filter(threading.Thread.is_alive, threads):
        thread.join(max(deadline - time.monotonic(), 0))
    while _uninterrupted.intersection(threads) and time.monotonic() < latest:
        time.sleep(0.05)


def run_jobs(
    jobs: Iterable[Job], work: Callable[[Worker, Job], Result], workers: int
) -> Generator[tuple[Job, Result], None, None]:
    with contextlib.closing(Workers(workers)) as pool:
        yield from pool.run(jobs, work)


def in_order(
    function: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Generator[Result, None, None]:
    """A pool's `map`, which stops as a run does."""
    early: dict[int, Result] = {}
    due = 0
    with contextlib.closing(run_jobs(enumerate(jobs), lambda _, job: function(job[1]), workers)) as finished:
        for (number, _), result in finished:
            early[number] = result
            while due in early:
                yield early.pop(due)
                due += 1
