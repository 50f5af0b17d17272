"""Play one episode of an evaluation, and record it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from gui_gym import actions
from gui_gym.core.action import ActionType
from gui_gym.core.agent import Agent, AgentContext, agent_info
from gui_gym.core.env import GuiEnv, gui_env
from gui_gym.core.errors import GuiGymError, SetupError, describe
from gui_gym.core.letterbox import Size
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.core.workers import Env, Worker
from gui_gym.envs.grounding.folder import own_size
from gui_gym.evaluation.agents import AgentFactory, AgentThread, NoAnswer, OracleAgent
from gui_gym.evaluation.settings import Settings
from gui_gym.wrappers import ActionBatch, RecordTrajectory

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

    def __call__(self, worker: Worker, job: Job) -> str:
        """Returns the outcome, or nothing if the run was stopped first."""
        task, seed = job
        env = self._env_for(worker, get_task(task))
        gui = gui_env(env)
        observation, info = env.reset(seed=seed, options={"task": task})
        try:
            if info["env_error"]:
                env.step(actions.wait())  # `reset` cannot truncate, so the first step does
            else:
                self._play(worker, env, observation, info)
        except NoAnswer as error:
            worker.drop("agent")
            if not worker.stopping.is_set():
                gui.episode.end_by_fault(str(error))
                env.get_wrapper_attr("save")()
        except (OSError, SetupError):
            raise
        except Exception as error:
            raise AgentCrashed(f"The agent failed on {task}, seed {seed}: {describe(error)}") from error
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
        agent: Agent = OracleAgent(gui)
        if factory:
            agent = worker.keep("agent", lambda: AgentThread(factory, self.agent_timeout, worker.stopping))
        agent.reset(_context(gui, info))
        while not gui.episode.outcome and not worker.stopping.is_set():
            observation, *_, info = env.step(agent.act(observation, agent_info(info)))


def _context(gui: GuiEnv, info: Info) -> AgentContext:
    allowed = tuple(ActionType(kind) for kind in np.flatnonzero(info["action_mask"]).tolist())
    return AgentContext(gui.platform, gui.size, gui.budget, allowed, gui.tools(), gui.locale.code)
