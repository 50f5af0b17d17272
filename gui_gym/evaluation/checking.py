"""Start each task of a benchmark, and say DONE at once."""

import contextlib
from collections.abc import Generator, Sequence

from gui_gym import actions
from gui_gym.core.action import ActionDict
from gui_gym.core.agent import AgentContext
from gui_gym.core.spaces import Info, Observation
from gui_gym.envs.outside.idle import Key, add_findings, findings_file
from gui_gym.envs.outside.selection import Selection
from gui_gym.rollouts import Rollouts


class IdleAgent:
    def reset(self, context: AgentContext) -> None:
        """It has nothing to forget."""

    def act(self, observation: Observation, info: Info) -> ActionDict:
        return actions.done()


def play_idle(
    selection: Selection, keys: Sequence[Key], workers: int
) -> Generator[tuple[Key, str], None, None]:
    """Yield each episode with its env error, or with "" once its verdict is on disk."""
    file, by_start = findings_file(selection), {(key[0], key[2]): key for key in keys}
    with (
        Rollouts(workers) as rollouts,
        contextlib.closing(rollouts.play(IdleAgent, by_start, keep_moves=False)) as played,
    ):
        for rollout in played:
            key = by_start[rollout.info["task"], rollout.info["seed"]]
            # With no action taken, what breaks is no policy's doing either.
            fault = rollout.env_error or rollout.info["action_error"]
            if not fault:
                add_findings(file, [(key, rollout.success)])
            yield key, fault
