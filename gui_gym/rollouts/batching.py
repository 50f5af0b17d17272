"""Join the questions of many episodes into calls of `act_batch`."""

import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import Info, Observation

_FIRST_WAIT = 0.05  # seconds, until a call's length is known


@dataclass(eq=False)
class _Question:
    agent: Any
    observation: Observation
    info: Info
    asked_at: float = field(default_factory=time.monotonic)
    answer: "Future[Any]" = field(default_factory=Future)
    is_taken: bool = False


class Batcher:
    """It has no thread: the agent that has waited longest answers for the others.

    A call waits for the episodes that the last one answered, but for at most half of that call's time.
    One that misses a call is not waited for again, so a slow env delays the others only once.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[_Question] = []
        self._expected: set[int] = set()
        self._calls: dict[int, list[_Question]] = {}
        self._patience, self._free_since = _FIRST_WAIT, 0.0

    def expect(self, agent: object) -> None:
        with self._changed:
            self._expected.add(id(agent))

    def forget(self, agent: object) -> None:
        """It will ask no more. If it hangs in a call, the next call need not wait for that."""
        with self._changed:
            self._expected.discard(id(agent))
            self._calls.pop(id(agent), None)
            for question in [question for question in self._waiting if question.agent is agent]:
                self._waiting.remove(question)
                question.is_taken = question.answer.cancel()
            self._changed.notify_all()

    def act(self, agent: Any, observation: Observation, info: Info) -> Any:
        question = _Question(agent, observation, {**info, "agent": agent})
        if batch := self._queue_up(question):
            self._answer(agent, batch)
        return question.answer.result()

    def _queue_up(self, question: _Question) -> list[_Question]:
        """The batch that it is to answer, or none if another agent has taken it."""
        agent = question.agent
        most, at_once = getattr(agent, "max_batch", None), getattr(agent, "concurrent_batches", 1)
        with self._changed:
            self._waiting.append(question)
            self._expected.discard(id(agent))
            if not self._expected or len(self._waiting) == most:
                self._changed.notify_all()
            while not question.is_taken:
                if self._waiting[0] is not question or len(self._calls) >= max(at_once, 1):
                    self._changed.wait()
                    continue
                patience = self._patience if at_once == 1 else min(self._patience, _FIRST_WAIT)
                left = max(question.asked_at, self._free_since) + patience - time.monotonic()
                if self._expected and left > 0 and not (most and len(self._waiting) >= most):
                    self._changed.wait(left)
                    continue
                batch = self._calls[id(agent)] = self._waiting[: most or None]
                for taken in batch:
                    taken.is_taken = True
                del self._waiting[: len(batch)]
                self._expected.clear()
                self._changed.notify_all()
                return batch
        return []

    def _answer(self, agent: Any, batch: list[_Question]) -> None:
        started, answers, failure = time.monotonic(), [], None
        try:
            answers = list(agent.act_batch([q.observation for q in batch], [q.info for q in batch]))
            if len(answers) != len(batch):
                raise UsageError(f"act_batch gave {len(answers)} answers to {len(batch)} observations.")
        except BaseException as error:
            failure = error
        with self._changed:
            if self._calls.pop(id(agent), None):
                self._free_since = time.monotonic()
                self._patience = (self._free_since - started) / 2
                self._expected.update(id(question.agent) for question in batch)
                self._changed.notify_all()
        for index, question in enumerate(batch):
            if failure:
                question.answer.set_exception(failure)
            else:
                question.answer.set_result(answers[index])
