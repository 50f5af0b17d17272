"""A policy as an agent, for rollouts and for `gui-gym eval --agent FOLDER`."""

import threading
from functools import lru_cache
from typing import Any

from gui_gym import AgentContext, actions
from gui_gym.agents.policies.checkpoints import best_device, load_policy
from gui_gym.agents.policies.interface import Action, Policy, PolicyStep, Prompt, Screenshot

_UNREADABLE = "The reply is no action, or was cut off."


class _Text(str):
    step: PolicyStep


class _Actions(list[Action]):
    step: PolicyStep


class PolicyAgent:
    """A policy as an agent.

    Each answer carries the `step` that it came from, so a rollout leads back to the sampled tokens.
    """

    def __init__(self, policy: Policy, temperature: float) -> None:
        self.policy, self.temperature, self.dialect, self.reply = policy, temperature, policy.dialect, ""
        self._last: PolicyStep | None = None

    def reset(self, context: AgentContext) -> None:
        self._context, self._last = context, None

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> Any:
        return self.act_batch([observation], [{"agent": self}])[0]

    def act_batch(self, observations: list[dict[str, Any]], infos: list[dict[str, Any]]) -> list[Any]:
        agents = [info["agent"] for info in infos]
        prompts = [
            Prompt(
                agent._context,
                seen["instruction"],
                Screenshot(seen["screenshot"]),
                seen["output"],
                agent._last,
            )
            for agent, seen in zip(agents, observations, strict=True)
        ]
        steps = map(PolicyStep, prompts, self.policy.sample(prompts, self.temperature))
        return [agent._answer(step) for agent, step in zip(agents, steps, strict=True)]

    def _answer(self, step: PolicyStep) -> _Text | _Actions:
        self._last, response, self.reply = step, step.response, step.response.text
        answer: _Text | _Actions = _Actions(response.actions or [actions.unreadable(_UNREADABLE)])
        if self.dialect and response.actions:
            answer = _Text(response.text)
        answer.step = step
        return answer


_loading = threading.Lock()


def from_checkpoint(*, model: str, checkpoint_id: str, temperature: float = 0) -> PolicyAgent:
    """The agent of a checkpoint.

    `checkpoint_id` is among a run's settings, so that other weights do not resume it.
    """
    with _loading:
        return PolicyAgent(_loaded(model, checkpoint_id), temperature)


@lru_cache(maxsize=1)
def _loaded(folder: str, checkpoint_id: str) -> Policy:
    return load_policy(folder, best_device())
