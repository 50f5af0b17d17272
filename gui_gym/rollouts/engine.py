"""The rollout engine."""

import contextlib
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.core.vector import Wrap
from gui_gym.core.workers import Worker, Workers
from gui_gym.rollouts.agents import ORACLE, AgentFactory
from gui_gym.rollouts.batching import Batcher
from gui_gym.rollouts.envs import Envs
from gui_gym.rollouts.limits import Limits, NoLimits
from gui_gym.rollouts.player import Player
from gui_gym.rollouts.results import Rollout, Start
from gui_gym.serving.remote.cluster import Cluster
from gui_gym.serving.remote.link import Machines
from gui_gym.serving.remote.servers import Servers


class Rollouts:
    """Plays `workers` episodes at once, each at its own pace. Envs and agents are kept until `close`.

    Agents always run in this process. Envs do too, unless `ray` or `server` names other machines.

    Args:
        workers: How many episodes run at once.
        ray: Ray's address, "auto" for the cluster that this machine is in, or "local" to start one.
        server: The URL of a `gui-gym serve`, or several.
        token: What those servers ask for.
        wrappers: Functions that each env is passed through, in order.
        folder: Where the episodes are also saved as trajectories.
        agent_timeout: Seconds for one call of the agent. Past it, the episode is a failure.
        arguments: They go to `gym.make`. An env does not get those that only other platforms take.
    """

    def __init__(
        self,
        workers: int = 2,
        *,
        ray: str | None = None,
        server: str | Sequence[str] | None = None,
        token: str | None = None,
        wrappers: Sequence[Wrap] = (),
        folder: str | Path | None = None,
        agent_timeout: float = 300,
        **arguments: Any,
    ) -> None:
        if ray and server:
            raise UsageError("The envs run either on Ray or on servers, so give only one of them.")
        if "task" in arguments:
            raise UsageError("Each start names its own task: pass (task, seed) to play or collect.")
        self._workers, self._batcher, self._agent_timeout = Workers(workers), Batcher(), agent_timeout
        machines: Machines | None = Cluster(ray) if ray else Servers(server, token) if server else None
        self._envs = Envs(arguments, wrappers, None if folder is None else Path(folder), machines)

    def play(
        self, agent: AgentFactory | str, starts: Iterable[Start], *, keep_moves: bool = True
    ) -> Generator[Rollout, None, None]:
        """Yield an episode for each start, as they end. A start is drawn only when a worker is free.

        `agent` is a factory, or "oracle". Moves hold screenshots, so leave them out where they are not used.
        """
        with contextlib.closing(self._play(agent, starts, keep_moves)) as played:
            yield from (rollout for _, rollout in played)

    def collect(
        self, agent: AgentFactory | str, starts: Iterable[Start], group_size: int = 1
    ) -> list[list[Rollout]]:
        """For each start, in their order, a group of `group_size` episodes from it."""
        if group_size < 1:
            raise UsageError(f"group_size is at least 1, not {group_size}.")
        repeated = (start for start in starts for _ in range(group_size))
        ordered = [rollout for _, rollout in sorted(self._play(agent, repeated, True), key=lambda r: r[0])]
        return [ordered[first : first + group_size] for first in range(0, len(ordered), group_size)]

    def close(self) -> None:
        try:
            self._workers.close()
        finally:
            if self._envs.machines:
                self._envs.machines.close()

    def __enter__(self) -> "Rollouts":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _play(
        self,
        agent: AgentFactory | str,
        starts: Iterable[Start],
        keep_moves: bool,
        limits: Limits | None = None,
    ) -> Generator[tuple[int, Rollout], None, None]:
        if agent != ORACLE and not callable(agent):
            raise UsageError(f"agent is 'oracle', or a class or function that makes one, not {agent!r:.80}.")
        factory, limits = None if isinstance(agent, str) else agent, limits or NoLimits()
        player = Player(self._envs, factory, self._agent_timeout, self._batcher, limits, keep_moves)

        def work(worker: Worker, job: tuple[int, Start]) -> Rollout | None:
            return player(worker, job[1])

        with contextlib.closing(self._workers.run(enumerate(starts), work)) as played:
            yield from ((number, rollout) for (number, _), rollout in played if rollout)
