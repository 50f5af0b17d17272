"""Play one task on one seed, rightly or wrongly, and keep the evidence of each step."""

import copy
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import gymnasium as gym

from gui_gym import actions
from gui_gym.apps.world import World
from gui_gym.authoring.proofs.damage import lasting_changes
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.changes import ABSENT
from gui_gym.core.env import gui_env
from gui_gym.core.errors import BackendError, OracleError
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import Evidence, Params, TaskSpec

_OTHER_DRAWS = 12


@dataclass
class Play:
    """The actions of an episode, the evidence at its start and after each of them, and its last `info`."""

    evidence: list[Evidence]
    info: Info
    actions: list[Action] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    def cut_short(self) -> list[ActionDict]:
        """The actions before the answer, or else before the last one that changes anything."""
        moves = [action for action in self.actions if action.type not in (ActionType.ANSWER, ActionType.DONE)]
        kept = len(moves)
        if not self.evidence[-1].answer:
            pairs = list(enumerate(itertools.pairwise(self.evidence)))
            changing = [index for index, (before, after) in pairs if lasting_changes(before.state, after)]
            moving = [index for index, (before, after) in pairs if before.url != after.url]
            kept = (changing or moving or [kept - 1])[-1]
        return [move.to_dict() for move in moves[:kept]]


class Player:
    def __init__(self, env: gym.Env[Any, Any], task: TaskSpec, seed: int) -> None:
        self.env, self.gui, self.task, self.seed = env, gui_env(env), task, seed
        self._untouched: tuple[Observation, Info] | None = None

    def other_params(self, own: Mapping[str, Any]) -> Iterator[Params]:
        """Other draws on this seed's own world, so that what they name is there to be acted on."""
        backend, t = self.gui.backend, self.gui.locale
        self._untouched = None
        backend.prepare(self.task, self.task.world_for(self.seed), t)
        draws = [self.task.draw_params(backend.state(), Random(f"other:{n}"), t) for n in range(_OTHER_DRAWS)]
        merged = [{**own, **drawn} for drawn in draws]
        return (
            params for index, params in enumerate(merged) if params != own and params not in merged[:index]
        )

    def reset(self) -> tuple[Observation, Info]:
        """A start that nothing has touched is used again: on a desktop, a reset starts a program."""
        observation, info = self._untouched or self.env.reset(seed=self.seed, options={"task": self.task})
        if info["env_error"]:
            raise BackendError(info["env_error"])
        self._untouched = observation, info
        return observation, info

    def play(self, moves: Callable[[], Iterable[ActionDict]], finish: bool = True) -> Play:
        _, info = self.reset()
        self._untouched = None
        play = Play([self._evidence()], info)
        for action in itertools.chain(moves(), [actions.done()] if finish else []):
            *_, play.info = self.env.step(action)
            effects = self.gui.episode.verdict.side_effects
            if fault := self.gui.episode.fault or "".join(e for e in effects if e.startswith("unreadable: ")):
                raise BackendError(fault)
            play.actions.append(Action.read(action))
            play.evidence.append(self._evidence(play.evidence[-1]))
            play.refusals += filter(None, [play.info["action_error"]])
            if "outcome" in play.info:
                break
        return play

    def _evidence(self, last: Evidence | None = None) -> Evidence:
        evidence = self.gui.evidence(self.gui.episode.answer)
        return replace(evidence, state=_copied(evidence.state, last.state if last else evidence.start))


def _copied(state: Any, earlier: Any) -> Any:
    """A world shares its unchanged apps with an `earlier` copy, so it is quick to copy and compare."""
    if not (isinstance(state, World) and isinstance(earlier, World)):
        return copy.deepcopy(state)
    same = {name: part for name, part in vars(earlier).items() if part == vars(state).get(name, ABSENT)}
    changed = copy.deepcopy(World(**{name: part for name, part in vars(state).items() if name not in same}))
    return World(**vars(state) | same | vars(changed))


def until_lost(moves: Iterator[ActionDict]) -> Iterator[ActionDict]:
    """With another task's parameters, an oracle may well not find what it looks for."""
    try:
        yield from moves
    except (OracleError, LookupError, ValueError):
        return
    except RuntimeError as error:
        if not isinstance(error.__cause__, StopIteration):  # as from a `next` that finds no record
            raise
