"""The proofs, for one task on one seed."""

import copy
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal

import gymnasium as gym
import numpy as np

from gui_gym import actions
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.changes import diff
from gui_gym.core.env import gui_env
from gui_gym.core.errors import BackendError, OracleError, describe
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.task import Evidence, Params, TaskSpec
from gui_gym.core.verifier import verify
from gui_gym.proofs.damage import damages, lasting_changes

_OTHER_DRAWS, _OTHER_RUNS = 12, 3


@dataclass(frozen=True)
class Finding:
    proof: str
    status: Literal["passed", "failed", "not applicable"]
    detail: str = ""


class _Failed(Exception):
    pass


class _NotApplicable(Exception):
    pass


@dataclass
class _Play:
    """The actions of an episode, the evidence at its start and after each of them, and its last `info`."""

    evidence: list[Evidence]
    info: Info
    actions: list[Action] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


class _Trial:
    def __init__(self, env: gym.Env[Any, Any], task: TaskSpec, seed: int) -> None:
        self.env, self.gui, self.task, self.seed = env, gui_env(env), task, seed
        self._first: tuple[Observation, Any] | None = None
        self._solution: _Play | None = None
        self._untouched: tuple[Observation, Info] | None = None

    def needs_are_met(self) -> None:
        if missing := self.task.unmet_needs():
            raise _Failed(f"this machine lacks {', '.join(missing)}")

    def start_is_unsolved(self) -> None:
        observation, _ = self._reset()
        self._first = observation, self.gui.episode.start
        if held := [name for name, holds in self.gui.episode.verdict.checkpoints if holds]:
            raise _Failed(f"{', '.join(held)} already holds at the start")

    def oracle_succeeds(self) -> None:
        if self.task.oracle is None:
            raise _NotApplicable("the task has no oracle")
        play = self._play(self.gui.oracle, finish=False)
        if {action.type for action in play.actions} & {ActionType.CLI, ActionType.API}:
            raise _Failed("it uses CLI or API, and not only the screen")
        self._must_succeed(play)
        self._solution = play

    def shortcut_succeeds(self) -> None:
        def one_by_one() -> Iterator[ActionDict]:
            for move in self.gui.shortcut():
                yield from [move] if isinstance(move, dict) else move

        self._must_succeed(self._play(one_by_one, finish=False))

    def _must_succeed(self, play: _Play) -> None:
        info = play.info
        if play.refusals:
            raise _Failed(f"an action was refused: {play.refusals[0]}")
        if "outcome" not in info:
            raise _Failed("it stops before the episode ends: finish with done() or fail()")
        if not info["success"]:
            unmet = [name for name, holds in info["checkpoints"] if not holds]
            causes = f"unmet checkpoints: {unmet}; forbidden side effects: {list(info['side_effects'])}"
            raise _Failed(f"{info['outcome']} after {len(play.actions)} of {self.gui.budget} steps; {causes}")

    def start_repeats(self) -> None:
        """Runs after the oracle, so it also finds what an episode leaves behind."""
        self._untouched = None
        observation, _ = self._reset()
        first, state = self._first or (observation, self.gui.episode.start)
        if observation["instruction"] != first["instruction"]:
            raise _Failed(
                f"the instruction was {first['instruction']!r}, then {observation['instruction']!r}"
            )
        if change := next(diff(state, self.gui.episode.start), None):
            raise _Failed(f"the second start has {change}")
        if differing := np.any(observation["screenshot"] != first["screenshot"], axis=2).sum():
            raise _Failed(f"{differing} pixels of the first screenshot differ")

    def immediate_done_fails(self) -> None:
        self._must_fail(lambda: [actions.done()])

    def immediate_fail_fails(self) -> None:
        if not self.task.feasible:
            raise _NotApplicable("FAIL is the right answer to an infeasible task")
        self._must_fail(lambda: [actions.fail()])

    def cut_short_fails(self) -> None:
        """Stop before the answer, or else before the last action that changes anything."""
        solution = self._feasible_solution()
        moves = [
            action for action in solution.actions if action.type not in (ActionType.ANSWER, ActionType.DONE)
        ]
        kept = len(moves)
        if not solution.evidence[-1].answer:
            pairs = list(enumerate(itertools.pairwise(solution.evidence)))
            changing = [index for index, (before, after) in pairs if lasting_changes(before.state, after)]
            moving = [index for index, (before, after) in pairs if before.url != after.url]
            kept = (changing or moving or [kept - 1])[-1]
        self._must_fail(
            lambda: [move.to_dict() for move in moves[:kept]],
            f"after {kept} of {len(solution.actions)} actions",
        )

    def other_solution_fails(self) -> None:
        right, runs = self._feasible_solution().evidence[-1], 0
        for params in itertools.islice(self._other_params(), _OTHER_RUNS):
            play = self._play(lambda params=params: _until_lost(self.gui.oracle(params)))  # type: ignore[misc]
            other = play.evidence[-1]
            is_same = (
                other.answer == right.answer
                if right.answer
                else other.url == right.url and not lasting_changes(right.state, other)
            )
            if play.info["success"] and not is_same:
                raise _Failed(f"it succeeds with the solution for {params}")
            runs += not play.info["success"]
            if (
                runs
                and play.actions[-1].type is ActionType.DONE
                and len(play.actions) >= len(self._solved().actions)
            ):
                return
        if not runs:
            raise _NotApplicable("no other parameters lead to another solution")

    def damage_fails(self) -> None:
        evidence = self._solved().evidence[-1]

        def passes(state: Any) -> bool:
            try:
                verdict = verify(self.task, replace(evidence, state=state))
            except BackendError:
                return False
            return verdict.solved if self.task.feasible else not verdict.side_effects

        tried = list(damages(evidence, passes, Random(self.seed)))
        if not tried:
            raise _NotApplicable("the state holds nothing unrelated to damage")
        if unnoticed := [what for what, state in tried if passes(state)]:
            raise _Failed(f"it still succeeds after {unnoticed[0]}: narrow allowed_side_effects")

    def _solved(self) -> _Play:
        if self._solution is None:
            raise _NotApplicable(
                "the oracle did not succeed" if self.task.oracle else "the task has no oracle"
            )
        return self._solution

    def _feasible_solution(self) -> _Play:
        if not self.task.feasible:
            raise _NotApplicable("an infeasible task has no solution to spoil")
        return self._solved()

    def _other_params(self) -> Iterator[Params]:
        """Other draws on this seed's own world, so that what they name is there to be acted on."""
        backend, t, own = self.gui.backend, self.gui.locale, self._solved().evidence[0].params
        self._untouched = None
        backend.prepare(self.task, self.seed, t)
        draws = [self.task.draw_params(backend.state(), Random(f"other:{n}"), t) for n in range(_OTHER_DRAWS)]
        merged = [{**own, **drawn} for drawn in draws]
        return (
            params for index, params in enumerate(merged) if params != own and params not in merged[:index]
        )

    def _must_fail(self, moves: Callable[[], Iterable[ActionDict]], when: str = "") -> None:
        if self._play(moves).info["success"]:
            raise _Failed(f"it succeeds {when}".strip())

    def _reset(self) -> tuple[Observation, Info]:
        """A start that nothing has touched is used again: on a desktop, a reset starts a program."""
        observation, info = self._untouched or self.env.reset(seed=self.seed, options={"task": self.task})
        if info["env_error"]:
            raise BackendError(info["env_error"])
        self._untouched = observation, info
        return observation, info

    def _play(self, moves: Callable[[], Iterable[ActionDict]], finish: bool = True) -> _Play:
        _, info = self._reset()
        self._untouched = None
        play = _Play([self._evidence()], info)
        for action in itertools.chain(moves(), [actions.done()] if finish else []):
            *_, play.info = self.env.step(action)
            if play.info["env_error"]:
                raise BackendError(play.info["env_error"])
            play.actions.append(Action.read(action))
            play.evidence.append(self._evidence())
            play.refusals += filter(None, [play.info["action_error"]])
            if "outcome" in play.info:
                break
        return play

    def _evidence(self) -> Evidence:
        evidence = self.gui.evidence(self.gui.episode.answer)
        return replace(evidence, state=copy.deepcopy(evidence.state))


def _until_lost(moves: Iterator[ActionDict]) -> Iterator[ActionDict]:
    """With another task's parameters, an oracle may well not find what it looks for."""
    try:
        yield from moves
    except (OracleError, LookupError):
        return


PROOFS: dict[str, Callable[[_Trial], None]] = {
    "needs are met": _Trial.needs_are_met,
    "start is unsolved": _Trial.start_is_unsolved,
    "oracle succeeds": _Trial.oracle_succeeds,
    "start repeats": _Trial.start_repeats,
    "immediate DONE fails": _Trial.immediate_done_fails,
    "immediate FAIL fails": _Trial.immediate_fail_fails,
    "oracle cut short fails": _Trial.cut_short_fails,
    "other parameters fail": _Trial.other_solution_fails,
    "unrelated damage fails": _Trial.damage_fails,
    "shortcut succeeds": _Trial.shortcut_succeeds,
}


def prove(env: gym.Env[Any, Any], task: TaskSpec, seed: int) -> list[Finding]:
    """Run every proof on an env of the task's platform."""
    trial = _Trial(env, task, seed)
    findings: list[Finding] = []
    for name, proof in PROOFS.items():
        if proof is _Trial.shortcut_succeeds and task.shortcut is None:
            continue
        try:
            if findings and findings[0].status == "failed":
                raise _NotApplicable("the task's needs are not met")
            proof(trial)
            findings.append(Finding(name, "passed"))
        except _NotApplicable as reason:
            findings.append(Finding(name, "not applicable", str(reason)))
        except Exception as error:
            findings.append(
                Finding(name, "failed", str(error) if isinstance(error, _Failed) else describe(error))
            )
    return findings
