"""Play one episode of an evaluation, and record it."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym import actions
from gui_gym.core.agent import Agent, Usage, agent_info
from gui_gym.core.env import gui_env
from gui_gym.core.errors import EndpointError, GuiGymError, SetupError, describe
from gui_gym.core.letterbox import Size
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.core.workers import Env, Worker
from gui_gym.dialects.reading import MAX_REPLY
from gui_gym.envs.grounding.folder import own_size
from gui_gym.evaluation.agents import AgentFactory, AgentThread, NoAnswer, OracleAgent
from gui_gym.evaluation.limits import Limits
from gui_gym.evaluation.settings import Settings
from gui_gym.wrappers import ActionBatch, RecordTrajectory
from gui_gym.wrappers.text_actions import actions_of

Job = tuple[str, int]  # a task's id and a seed


class AgentCrashed(GuiGymError):
    """The agent raised, or returned what is no action. That is a bug to mend, and not a score."""


def make_env(settings: Settings, task: TaskSpec) -> Env:
    """An env for this task, and for the others of its platform and size."""
    arguments: dict[str, Any] = {"locale": settings.locale, "size": _size(settings, task)}
    if task.platform == "captcha" and settings.difficulty is not None:
        arguments["difficulty"] = settings.difficulty
    return gym.make(env_id_of(task.platform), task=task, max_steps=settings.max_steps, **arguments)


def _size(settings: Settings, task: TaskSpec) -> Size | None:
    return settings.size or own_size(task)


@dataclass(frozen=True)
class Player:
    """With no `factory`, the oracle plays."""

    settings: Settings
    folder: Path
    factory: AgentFactory | None
    agent_timeout: float
    limits: Limits

    def __call__(self, worker: Worker, job: Job) -> str:
        """Returns the outcome, or nothing if the run was stopped first."""
        if self.limits.is_spent:
            return ""
        task, seed = job
        env = self._env_for(worker, get_task(task))
        gui, save, failure = gui_env(env), env.get_wrapper_attr("save"), ""
        observation, info = env.reset(seed=seed, options={"task": task})
        try:
            if info["env_error"]:
                env.step(actions.wait())  # `reset` cannot truncate, so the first step does
            else:
                self._play(worker, env, observation, info)
        except EndpointError as error:
            gui.episode.end_by_fault(failure := str(error))
            save(endpoint_failed=bool(gui.episode.env_error))
        except NoAnswer as error:
            worker.drop("agent")
            if not worker.stopping.is_set():
                failure = str(error) * ("model" in (self.settings.agent_options or {}))
                gui.episode.end_by_fault(str(error))
                save(endpoint_failed=bool(failure and gui.episode.env_error))
        except (OSError, SetupError):
            raise
        except Exception as error:
            raise AgentCrashed(f"The agent failed on {task}, seed {seed}: {describe(error)}") from error
        if gui.episode.outcome:
            self.limits.note_ending(failure)
        elif self.limits.is_spent:
            save()  # it will be played again, but its tokens were spent
        return gui.episode.outcome

    def _env_for(self, worker: Worker, task: TaskSpec) -> Env:
        def recorded() -> Env:
            env = make_env(self.settings, task)
            return ActionBatch(RecordTrajectory(env, self.folder, keep_unfinished=False))

        if _size(self.settings, task) not in (None, gui_env(worker.keep(task.platform, recorded)).size):
            worker.drop(task.platform)
        return worker.keep(task.platform, recorded)

    def _play(self, worker: Worker, env: Env, observation: Observation, info: Info) -> None:
        gui, factory = gui_env(env), self.factory
        caller: Agent = OracleAgent(gui)
        if factory:
            caller = worker.keep("agent", lambda: AgentThread(factory, self.agent_timeout, worker.stopping))
        caller.reset(gui.context())
        while not (gui.episode.outcome or worker.stopping.is_set() or self.limits.is_spent):
            observation, *_, info = env.step(self._decide(env, caller, observation, agent_info(info)))

    def _decide(self, env: Env, caller: Agent, observation: Observation, info: Info) -> Any:
        gui, agent = gui_env(env), caller.agent if isinstance(caller, AgentThread) else caller
        before, started, answer = replace(_usage(agent) or Usage()), time.monotonic(), None
        try:
            answer = caller.act(observation, info)
        finally:
            after, seconds = _usage(agent), round(time.monotonic() - started, 4)
            # An agent that did not ask its model is still running its last decision.
            if after.requests > before.requests if after else answer is not None:
                used_in = (after or before).input_tokens - before.input_tokens
                used_out = (after or before).output_tokens - before.output_tokens
                reply = answer if isinstance(answer, str) else getattr(agent, "reply", "")
                text = reply[:MAX_REPLY] if isinstance(reply, str) and answer is not None else ""
                add_decision = env.get_wrapper_attr("add_decision")
                add_decision(reply=text, seconds=seconds, input_tokens=used_in, output_tokens=used_out)
                self.limits.spend(used_in + used_out)
        self.limits.check_counting()
        if isinstance(answer, str) and (dialect := getattr(agent, "dialect", None)):
            return actions_of(answer, dialect, gui, gui.size, knows_elements=False)
        return answer


def _usage(agent: Agent) -> Usage | None:
    usage = getattr(agent, "usage", None)
    return usage if isinstance(usage, Usage) else None
