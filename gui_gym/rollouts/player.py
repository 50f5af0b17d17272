"""Play one episode, and record it."""

import contextlib
import logging
import time
from dataclasses import dataclass, replace
from typing import Any

from gui_gym import actions
from gui_gym.core.agent import Agent, Usage, agent_info
from gui_gym.core.env import gui_env
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import (
    EndpointError,
    GuiGymError,
    NoRoom,
    OracleError,
    SetupError,
    SnapshotError,
    UsageError,
    describe,
)
from gui_gym.core.letterbox import size_of
from gui_gym.core.trajectory import Trajectory
from gui_gym.core.workers import Env, Worker
from gui_gym.dialects.fitting import Sample
from gui_gym.dialects.reading import MAX_REPLY
from gui_gym.rollouts.agents import AgentFactory, AgentThread, NoAnswer, OracleAgent
from gui_gym.rollouts.batching import Batcher
from gui_gym.rollouts.envs import Envs, Recorder
from gui_gym.rollouts.limits import Limits
from gui_gym.rollouts.results import Move, Rollout, Start
from gui_gym.serving.remote.env import RemoteEnv
from gui_gym.wrappers.text_actions import actions_of

logger = logging.getLogger("gui_gym")

_PAUSES = (0, 1, 2, 4, 8)  # seconds before each new try of an episode whose machine was lost
_DYING_SECONDS = 1


class AgentCrashed(GuiGymError):
    """The agent raised, or returned what is no action. That is a bug to mend, and not a score."""


@dataclass(frozen=True)
class Player:
    """Plays one episode on a worker's env. With no `factory`, the oracle plays."""

    envs: Envs
    factory: AgentFactory | None
    agent_timeout: float
    batcher: Batcher
    limits: Limits
    keeps_moves: bool

    def __call__(self, worker: Worker, start: Start) -> Rollout | None:
        """The finished episode, or None if the run was stopped before its end."""
        if self.limits.is_spent:
            return None
        env = self.envs.kept_by(worker, start)
        gui, recorder, pauses = gui_env(env), _recorder_of(env), iter(_PAUSES)
        if isinstance(gui, RemoteEnv):
            gui.carries_on = bool(self.factory)  # the oracle's place in its solution is lost with the machine
        while True:
            rollout, endpoint_failure = self._tries(worker, env, start)
            if not (isinstance(gui, RemoteEnv) and (loss := _loss_of(gui, rollout))):
                break
            if (pause := next(pauses, None)) is None:
                if not (rollout and gui.episode.instruction):
                    raise NoRoom(loss)
                break  # each time midway, so the episode itself may be the cause
            _write(recorder, "")
            if worker.stopping.wait(pause):
                return None
            logger.warning("An episode starts again. %s", loss)
        assert rollout
        rollout.info = {**rollout.info, **gui.episode.info()}
        rollout.reward = None if rollout.env_error else rollout.reward
        rollout.is_free_pass = "done" in (gui.episode.blind_wins or ())
        rollout.trajectory = _write(recorder, rollout.outcome)
        if rollout.outcome:
            self.limits.note_ending(endpoint_failure)
        if self.limits.watch and rollout.outcome:
            self.limits.watch.note_ending(rollout.success)
        return rollout if rollout.outcome else None

    def _tries(self, worker: Worker, env: Env, start: Start) -> tuple[Rollout | None, Exception | None]:
        """The last of as many tries as the env asks for."""
        with gui_env(env).tries(worker.stopping) as goes_again:
            while True:
                rollout, failure = self._try(worker, env, start)
                if not (rollout and goes_again(rollout.info)):
                    return rollout, failure
                _write(_recorder_of(env), "")

    def _try(self, worker: Worker, env: Env, start: Start) -> tuple[Rollout | None, Exception | None]:
        """The episode as far as it got, and why its model gave no answer, if so."""
        gui = gui_env(env)
        failure: Exception | None = None
        try:
            if isinstance(start, Snapshot):
                rollout = Rollout(start, *env.reset(options={"snapshot": start}))
            else:
                rollout = Rollout(start, *env.reset(seed=start[1], options={"task": start[0]}))
        except SnapshotError:
            if isinstance(gui, RemoteEnv) and gui.loss:
                return None, None
            raise
        if rollout.outcome:
            raise UsageError(f"A snapshot of an episode that has ended ({rollout.outcome}) is no start.")
        try:
            if rollout.env_error:
                env.step(actions.wait())  # `reset` cannot truncate, so the first step does
            else:
                self._play(worker, env, rollout)
        except EndpointError as error:
            gui.episode.end_by_fault(str(failure := error))
        except NoAnswer as error:
            worker.drop("agent")
            if not worker.stopping.is_set():
                failure = self._end_late(env, error)
        except (OSError, SetupError):
            raise
        except Exception as error:
            where = f"{gui.episode.task}, seed {gui.episode.seed}"
            raise AgentCrashed(f"The agent failed on {where}: {describe(error)}") from error
        if recorder := _recorder_of(env):
            recorder.save(endpoint_failed=bool(failure and gui.episode.env_error))
        return rollout, failure

    def _end_late(self, env: Env, error: NoAnswer) -> Exception | None:
        """An agent that hangs has failed, unless it may be waiting for its server."""
        episode = gui_env(env).episode
        if self.limits.asks_server:
            episode.end_by_fault(str(error))
            return error
        _end_in_failure(env, "out_of_steps", str(error))
        return None

    def _play(self, worker: Worker, env: Env, rollout: Rollout) -> None:
        gui, factory = gui_env(env), self.factory
        with contextlib.ExitStack() as ending:
            caller: Agent = OracleAgent(gui)
            if factory:
                thread = worker.keep(
                    "agent",
                    lambda: AgentThread(factory, self.agent_timeout, worker.stopping, self.batcher),
                    factory,
                )
                ending.callback(thread.end_episode)
                caller = thread
            caller.reset(replace(gui.context(), size=size_of(rollout.observation["screenshot"])))
            alias = gui.alias()
            while not (gui.episode.outcome or worker.stopping.is_set() or self.limits.is_spent):
                try:
                    self._move(env, caller, rollout, alias)
                except OracleError as error:
                    if factory:
                        raise
                    _end_in_failure(env, "gave_up", f"The oracle got lost: {error}")

    def _move(self, env: Env, caller: Agent, rollout: Rollout, alias: str) -> None:
        seen, agent = rollout.observation, caller.agent if isinstance(caller, AgentThread) else caller
        gui = gui_env(env)
        chosen = answer = self._ask(env, caller, agent, rollout, alias)
        if isinstance(answer, str) and (dialect := getattr(agent, "dialect", None)):
            size = size_of(seen["screenshot"])
            chosen = actions_of(answer, dialect, gui, size, knows_elements=False)
            if watch := self.limits.watch:
                watch.note_reply(
                    dialect, Sample(answer, size, gui.platform, (gui.episode.task, gui.episode.seed))
                )
        rollout.observation, reward, terminated, truncated, rollout.info = env.step(chosen)
        rollout.reward = (rollout.reward or 0) + float(reward)
        if (terminated or truncated) and not gui.episode.outcome:
            gui.run_out()  # a wrapper of the user's ended it
        if self.keeps_moves:
            listed = list(chosen) if isinstance(chosen, list | tuple) else [chosen]
            run = listed[: rollout.info["actions_run"]]
            rollout.moves.append(Move(seen, answer, run, float(reward), rollout.info))

    def _ask(self, env: Env, caller: Agent, agent: Agent, rollout: Rollout, alias: str) -> Any:
        before, started, answer = replace(_usage(caller) or Usage()), time.monotonic(), None
        try:
            answer = caller.act(rollout.observation, agent_info(rollout.info, alias))
        finally:
            after, seconds = _usage(caller), round(time.monotonic() - started, 4)
            # An agent that did not ask its model is still running its last decision.
            if after.requests > before.requests if after else answer is not None:
                used_in = (after or before).input_tokens - before.input_tokens
                used_out = (after or before).output_tokens - before.output_tokens
                reply = answer if isinstance(answer, str) else getattr(agent, "reply", "")
                text = reply[:MAX_REPLY] if isinstance(reply, str) and answer is not None else ""
                gui_env(env).episode.reply = text
                if recorder := _recorder_of(env):
                    costs = {"seconds": seconds, "input_tokens": used_in, "output_tokens": used_out}
                    recorder.add_decision(reply=text, **costs)
                self.limits.spend(used_in + used_out)
        self.limits.check_counting()
        return answer


def _end_in_failure(env: Env, outcome: str, cause: str) -> None:
    episode = gui_env(env).episode
    if not episode.outcome:
        env.step(actions.unreadable(cause))  # so that the record says why
    episode.outcome = episode.outcome or outcome
    logger.warning("%s, seed %d, counts as a failure. %s", episode.task, episode.seed, cause)


def _loss_of(gui: RemoteEnv, rollout: Rollout | None) -> str:
    """Why the episode has no verdict, if its machine is the cause."""
    if rollout and not rollout.env_error:
        return ""
    if not gui.loss:
        time.sleep(_DYING_SECONDS)  # a dying machine may lose its browser first
        gui.check_link()
    return gui.loss


def _recorder_of(env: Any) -> Recorder | None:
    return env.env if isinstance(env.env, Recorder) else None


def _write(recorder: Recorder | None, outcome: str) -> Trajectory | None:
    """An episode with no outcome will be played again, so it is written only for the tokens that it spent."""
    if not (recorder and (trajectory := recorder.finished)):
        return None
    recorder.finished = None
    trajectory.outcome = outcome
    if outcome or any(d.input_tokens or d.output_tokens for d in trajectory.decisions):
        recorder.run.append(trajectory)
    return trajectory


def _usage(agent: Agent) -> Usage | None:
    usage = getattr(agent, "usage", None)
    return usage if isinstance(usage, Usage) else None
