"""Join the questions of many episodes into calls of `act_batch`."""

import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any

from gui_gym.core.agent import Usage
from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import Info, Observation

_FIRST_WAIT = 0.05  # seconds, until a call's length is known


@dataclass(eq=False)
class Question:
    """One observation to answer. `asker` stands for its episode, and `usage` gets its share of tokens."""

    asker: object
    agent: Any
    observation: Observation
    info: Info
    usage: Usage | None
    asked_at: float = field(default_factory=time.monotonic)
    taken_at: float | None = None
    answer: "Future[Any]" = field(default_factory=Future)


class Batcher:
    """Gathers questions into batches. It has no thread: the agent that has waited longest answers all.

    A call waits for the episodes that the last one answered, but for at most half of that call's time.
    One that misses a call is not waited for again, so a slow env delays the others only once.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[Question] = []
        self._expected: set[object] = set()
        self._answering: set[object] = set()
        self._patience, self._free_since = _FIRST_WAIT, 0.0

    def expect(self, asker: object) -> None:
        with self._changed:
            self._expected.add(asker)

    def forget(self, asker: object) -> None:
        """Stop waiting for an asker. If it hangs in a call, the next call need not wait for that."""
        with self._changed:
            self._expected.discard(asker)
            self._answering.discard(asker)
            for question in [question for question in self._waiting if question.asker is asker]:
                self._waiting.remove(question)
                question.taken_at = time.monotonic()
                question.answer.cancel()
            self._changed.notify_all()

    def ask(self, question: Question) -> Any:
        if batch := self._queue_up(question):
            self._answer(batch)
        return question.answer.result()

    def _queue_up(self, question: Question) -> list[Question]:
        """The batch that it is to answer, or none if another agent has taken it."""
        agent = question.agent
        most, at_once = getattr(agent, "max_batch", None), getattr(agent, "concurrent_batches", 1)
        with self._changed:
            self._waiting.append(question)
            self._expected.discard(question.asker)
            if not self._expected or len(self._waiting) == most:
                self._changed.notify_all()
            while question.taken_at is None:
                if self._waiting[0] is not question or len(self._answering) >= max(at_once, 1):
                    self._changed.wait()
                    continue
                patience = self._patience if at_once == 1 else min(self._patience, _FIRST_WAIT)
                left = max(question.asked_at, self._free_since) + patience - time.monotonic()
                if self._expected and left > 0 and not (most and len(self._waiting) >= most):
                    self._changed.wait(left)
                    continue
                batch = self._waiting[: most or None]
                for taken in batch:
                    taken.taken_at = time.monotonic()
                del self._waiting[: len(batch)]
                self._answering.add(question.asker)
                self._expected.clear()
                self._changed.notify_all()
                return batch
        return []

    def _answer(self, batch: list[Question]) -> None:
        started, first, answers, failure = time.monotonic(), batch[0], [], None
        before = replace(first.agent.usage) if first.usage else None
        try:
            infos = [{**question.info, "agent": question.agent} for question in batch]
            answers = list(first.agent.act_batch([question.observation for question in batch], infos))
            if len(answers) != len(batch):
                raise UsageError(f"act_batch gave {len(answers)} answers to {len(batch)} observations.")
        except BaseException as error:
            failure = error
        with self._changed:
            if first.asker in self._answering:
                self._answering.remove(first.asker)
                self._free_since = time.monotonic()
                self._patience = (self._free_since - started) / 2
                self._expected.update(question.asker for question in batch)
                self._changed.notify_all()
        for index, question in enumerate(batch):
            if before and question.usage and (not failure or first.agent.usage != before):
                used = (
                    getattr(first.agent.usage, n) - getattr(before, n)
                    for n in ("input_tokens", "output_tokens")
                )
                question.usage.add(*((tokens + index) // len(batch) for tokens in used))
            if failure:
                question.answer.set_exception(failure)
            else:
                question.answer.set_result(answers[index])
