"""Find the agent that `--agent` names, and hold it to a deadline."""

import inspect
import pkgutil
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Any

from gui_gym import actions
from gui_gym.core import plugins
from gui_gym.core.action import ActionDict
from gui_gym.core.agent import Agent, AgentContext, Usage
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import BackendError, OracleError, UsageError, describe
from gui_gym.core.spaces import Info, Observation
from gui_gym.rollouts.batching import Batcher, Question

ORACLE = "oracle"

AgentFactory = Callable[[], Agent]

_POLL_SECONDS, _CLOSING_SECONDS = 0.1, 1.0


def find_agent(name: str, options: Mapping[str, Any]) -> AgentFactory:
    """The factory of a `gui_gym.agents` entry point, or of `module:attr`, with its keyword arguments."""
    factory: AgentFactory = load_named(agent_path(name), "agent")
    if not callable(factory):
        raise UsageError(f"{name!r} must be a class or a function that makes an agent, not an agent itself.")
    _check_options(name, factory, options)
    return partial(factory, **options)


def agent_path(name: str) -> str:
    entries = {entry.name: entry.value for entry in reversed(plugins.find("gui_gym.agents"))}
    if name not in entries and ":" not in name:
        known = ", ".join([ORACLE, *sorted(entries)])
        raise UsageError(f"--agent is {known}, a checkpoint's folder or module:attr, not {name!r}.")
    return entries.get(name, name)


def module_of(name: str) -> str:
    module = name.rpartition(":")[0]
    return Path(module).stem if module.endswith(".py") else module


def load_named(name: str, kind: str) -> Any:
    """What `module:attr` or `path/file.py:attr` names."""
    module, _, attribute = name.rpartition(":")
    if not module:
        raise UsageError(f"The {kind} is named as module:attr or path/file.py:attr, not as {name!r}.")
    # A console script does not look in the current folder, which is where a user's code usually is.
    is_file = module.endswith(".py")
    sys.path.insert(0, str(Path(module).resolve().parent if is_file else Path.cwd()))
    try:
        return pkgutil.resolve_name(f"{module_of(name)}:{attribute}")
    except Exception as error:
        raise UsageError(f"Cannot load the {kind} {name!r}: {describe(error)}") from error


def _check_options(name: str, factory: Callable[..., Agent], options: Mapping[str, Any]) -> None:
    parameters = inspect.signature(factory).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := [option for option in options if option not in parameters]):
        raise UsageError(f"--agent {name} does not take {_flags(unknown)}.")
    needed = [key for key, p in parameters.items() if p.default is p.empty and p.kind is p.KEYWORD_ONLY]
    if missing := [key for key in needed if key not in options]:
        raise UsageError(f"--agent {name} needs {_flags(missing)}.")


def _flags(options: list[str]) -> str:
    return " and ".join(f"--{option.replace('_', '-')}" for option in options)


class OracleAgent:
    """Plays the task's own solution. If that gets lost, it raises `OracleError`."""

    def __init__(self, env: GuiEnv) -> None:
        self._env = env
        self._moves: Iterator[ActionDict] = iter(())

    def reset(self, context: AgentContext) -> None:
        self._moves = self._env.oracle()

    def act(self, observation: Observation, info: Info) -> ActionDict:
        try:
            return next(self._moves)
        except StopIteration:
            raise OracleError("It has no more actions. It should end with DONE or FAIL.") from None
        except BackendError:
            return actions.wait()  # this step reports the fault


class NoAnswer(Exception):
    """The agent did not answer in time, or its answer is no longer wanted."""


class AgentThread:
    """An agent that is made and called on a thread of its own, which can be left behind if it hangs."""

    def __init__(
        self, factory: AgentFactory, timeout: float, stopping: threading.Event, batcher: Batcher
    ) -> None:
        self._timeout, self._stopping, self._batcher = timeout, stopping, batcher
        self._calls: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="gui-gym-agent", daemon=True)
        self._thread.start()
        self.agent = self._call(factory, float("inf"))  # loading a model may take long
        self._batches = callable(getattr(self.agent, "act_batch", None))
        self._share = Usage() if isinstance(getattr(self.agent, "usage", None), Usage) else None
        needed = ("reset", "act_batch" if self._batches else "act")
        if missing := [name for name in needed if not callable(getattr(self.agent, name, None))]:
            raise UsageError(
                f"An agent has reset(context) and act(observation, info). {self.agent!r} lacks {missing[0]}."
            )

    @property
    def usage(self) -> Usage | None:
        """The agent's usage. If it answers in batches, the share of this thread's episodes."""
        return self._share if self._batches else getattr(self.agent, "usage", None)

    def reset(self, context: AgentContext) -> None:
        if self._batches:
            self._batcher.expect(self)
        self._call(lambda: self.agent.reset(context), self._timeout)

    def act(self, observation: Observation, info: Info) -> Any:
        if not self._batches:
            return self._call(lambda: self.agent.act(observation, info), self._timeout)
        question = Question(self, self.agent, observation, info, self._share)
        return self._call(partial(self._batcher.ask, question), self._timeout, question)

    def end_episode(self) -> None:
        if self._batches:
            self._batcher.forget(self)

    def close(self) -> None:
        if close := getattr(self.agent, "close", None):
            self._calls.put((Future[Any](), close))
        self._calls.put(None)
        # A thread that frees tensors while Python exits aborts the process. One that hangs is left behind.
        self._thread.join(_CLOSING_SECONDS)

    def _call(self, work: Callable[[], Any], seconds: float, question: Question | None = None) -> Any:
        future: Future[Any] = Future()
        self._calls.put((future, work))
        started = time.monotonic()
        while not wait([future], _POLL_SECONDS).done:
            if question:  # its time in the queue is no part of a call
                started = question.taken_at or time.monotonic()
            if self._stopping.is_set() or time.monotonic() > started + seconds:
                raise NoAnswer(f"The agent did not answer within {seconds:g} s.")
        return future.result()

    def _serve(self) -> None:
        while call := self._calls.get():
            future, work = call
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
