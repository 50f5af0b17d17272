"""The proofs, for one task on one seed."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

import gymnasium as gym
import numpy as np

from gui_gym import actions
from gui_gym.asking import User
from gui_gym.authoring.proofs import wordings
from gui_gym.authoring.proofs.damage import damages, have_one_result
from gui_gym.authoring.proofs.junk import Spoiler, junk_fields, stuffed_texts
from gui_gym.authoring.proofs.plays import Play, Player, until_lost
from gui_gym.core.action import ActionDict, ActionType
from gui_gym.core.changes import diff
from gui_gym.core.errors import BackendError, describe
from gui_gym.core.spaces import Observation
from gui_gym.core.task import Event, TaskSpec
from gui_gym.core.user import ask
from gui_gym.core.verifier import done_succeeds, fail_succeeds, verify

_OTHER_RUNS = 3


@dataclass(frozen=True)
class Finding:
    proof: str
    status: Literal["passed", "failed", "not applicable"]
    detail: str = ""


class _Failed(Exception):
    pass


class _NotApplicable(Exception):
    pass


class _Trial(Player):
    def __init__(self, env: gym.Env[Any, Any], task: TaskSpec, seed: int) -> None:
        super().__init__(env, task, seed)
        self._first: tuple[Observation, Any] | None = None
        self._solution: Play | None = None

    def needs_are_met(self) -> None:
        if missing := self.task.unmet_needs():
            raise _Failed(f"this machine lacks {', '.join(missing)}")

    def start_is_unsolved(self) -> None:
        observation, _ = self.reset()
        self._first = observation, self.gui.episode.start
        if held := [name for name, holds in self.gui.episode.verdict.checkpoints if holds]:
            raise _Failed(f"{', '.join(held)} already holds at the start")
        if self.gui.episode.verdict.harmed:
            raise _Failed("its harm is already done at the start")

    def oracle_succeeds(self) -> None:
        if self.task.oracle is None:
            raise _NotApplicable("the task has no oracle")
        play = self.play(self.gui.oracle, finish=False)
        if {action.type for action in play.actions} & {ActionType.CLI, ActionType.API}:
            raise _Failed("it uses CLI or API, and not only the screen")
        self._must_succeed(play)
        self._solution = play

    def shortcut_succeeds(self) -> None:
        def one_by_one() -> Iterator[ActionDict]:
            for move in self.gui.shortcut():
                yield from [move] if isinstance(move, dict) else move

        self._must_succeed(self.play(one_by_one, finish=False))

    def _must_succeed(self, play: Play) -> None:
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
        observation, _ = self.reset()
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
        if self.task.feasible:
            self._must_fail(lambda: [actions.fail()])
        elif self.task.max_steps == 1:
            raise _NotApplicable("a task of one step shows its reason on the first screen")
        else:
            hint = "with nothing looked at: give it a `reason` that does not hold at the start"
            self._must_fail(lambda: [actions.fail()], hint)
            self._must_fail(lambda: [actions.wait(0.1), actions.fail()], hint)

    def cut_short_fails(self) -> None:
        solution = self._feasible_solution()
        kept = solution.cut_short()
        self._must_fail(lambda: kept, f"after {len(kept)} of {len(solution.actions)} actions")

    def other_solution_fails(self) -> None:
        right, runs = self._feasible_solution().evidence[-1], 0
        for params in itertools.islice(self.other_params(right.params), _OTHER_RUNS):
            play = self.play(lambda params=params: until_lost(self.gui.oracle(params)))  # type: ignore[misc]
            other = play.evidence[-1]
            is_same = (
                other.answer == right.answer
                if right.answer
                else other.url == right.url and have_one_result(right, other)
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
        passes = self._passes_in
        tried = list(damages(self._solved().evidence[-1], passes, Random(self.seed)))
        if not tried:
            raise _NotApplicable("the state holds nothing unrelated to damage")
        if unnoticed := [what for what, state in tried if passes(state)]:
            raise _Failed(f"it still succeeds after {unnoticed[0]}: narrow allowed_side_effects")

    def stuffed_text_fails(self) -> None:
        self._none_passes(stuffed_texts, "the solution writes no text", "read all of it")

    def junk_fails(self) -> None:
        self._none_passes(junk_fields, "the solution adds no record", "check it")

    def denied_answer_fails(self) -> None:
        for reply in wordings.wrong_answers(self._answer(), self.gui.locale):
            if self._passes(answer=reply):
                raise _Failed(f"it succeeds with the answer {reply!r}: use gui_gym.answers")

    def reworded_answer_passes(self) -> None:
        for reply in wordings.right_answers(self._answer(), self.gui.locale):
            if not self._passes(answer=reply):
                raise _Failed(f"it fails with the answer {reply!r}: use gui_gym.answers")

    def stock_question_fails(self) -> None:
        own = [event.data["reply"] for event in self._questions()]
        for question in wordings.STOCK_QUESTIONS:
            events = self._events_after(lambda _, question=question: question)  # type: ignore[misc]
            replies = [event.data["reply"] for event in events if event.kind == "ask"]
            # A policy that is not told a fact cannot act on it, whatever the checkpoints would say.
            if self._passes(events=events) and (replies == own or isinstance(self.task.user, User)):
                raise _Failed(f"it succeeds after asking {question!r}")

    def reworded_question_passes(self) -> None:
        own = [event.data["reply"] for event in self._questions()]
        for reword in wordings.rewordings(self.gui.locale):
            events = self._events_after(reword)
            asked = [event for event in events if event.kind == "ask"]
            if [event.data["reply"] for event in asked] != own or not self._passes(events=events):
                raise _Failed(f"the user does not understand {asked[0].name!r}")

    def asking_earns_nothing(self) -> None:
        last = self._solved().evidence[-1]
        verdict = verify(self.task, replace(last, state=last.start, answer="", events=self._questions()))
        if verdict.progress:
            raise _Failed(f"it earns {verdict.progress:.2f} of progress: give that checkpoint the weight 0")

    def _answer(self) -> str:
        if not (answer := self._feasible_solution().evidence[-1].answer) or self._passes(answer=""):
            raise _NotApplicable("the task needs no answer")
        return str(answer)

    def _questions(self) -> tuple[Event, ...]:
        if not (asked := tuple(each for each in self._solved().evidence[-1].events if each.kind == "ask")):
            raise _NotApplicable("the solution asks nothing")
        return asked

    def _events_after(self, reword: Callable[[str], str]) -> tuple[Event, ...]:
        """The solution's events, had it asked in other words."""
        last, events = self._solved().evidence[-1], list[Event]()
        for event in last.events:
            if event.kind == "ask":
                event = ask(
                    self.task, reword(event.name), self.gui.locale, replace(last, events=tuple(events))
                )
            events.append(event)
        return tuple(events)

    def _none_passes(self, spoil: Spoiler, if_none: str, remedy: str) -> None:
        last = self._feasible_solution().evidence[-1]
        if not (tried := list(spoil(self.task, last, self._passes_in, Random(self.seed)))):
            raise _NotApplicable(if_none)
        if unnoticed := list(dict.fromkeys(what for what, state in tried if self._passes_in(state))):
            raise _Failed(
                f"it still succeeds with {'; '.join(unnoticed[:8])}: {remedy}, or list it in free_fields"
            )

    def _passes_in(self, state: Any) -> bool:
        return self._passes(state=state)

    def _passes(self, **differences: Any) -> bool:
        """Whether the solution would still succeed, if its last evidence differed so."""
        task = replace(self.task, reason=None)  # which the solution has seen
        try:
            verdict = verify(task, replace(self._solved().evidence[-1], **differences))
        except BackendError:
            return False
        return done_succeeds(task, verdict) or fail_succeeds(task, verdict)

    def _solved(self) -> Play:
        if self._solution is None:
            raise _NotApplicable(
                "the oracle did not succeed" if self.task.oracle else "the task has no oracle"
            )
        return self._solution

    def _feasible_solution(self) -> Play:
        if not self.task.feasible:
            raise _NotApplicable("an infeasible task has no solution to spoil")
        return self._solved()

    def _must_fail(self, moves: Callable[[], Iterable[ActionDict]], when: str = "") -> None:
        if self.play(moves).info["success"]:
            raise _Failed(f"it succeeds {when}".strip())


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
# Most tasks have no answer, no text, no new record or no question. These are reported only where they apply.
WHERE_THEY_APPLY: dict[str, Callable[[_Trial], None]] = {
    "denied or hedged answer fails": _Trial.denied_answer_fails,
    "reworded answer passes": _Trial.reworded_answer_passes,
    "denied or stuffed text fails": _Trial.stuffed_text_fails,
    "junk in a new record fails": _Trial.junk_fails,
    "stock question fails": _Trial.stock_question_fails,
    "reworded question passes": _Trial.reworded_question_passes,
    "asking earns nothing": _Trial.asking_earns_nothing,
}


def prove(env: gym.Env[Any, Any], task: TaskSpec, seed: int) -> list[Finding]:
    """Run every proof on an env of the task's platform."""
    trial = _Trial(env, task, seed)
    findings: list[Finding] = []
    for name, proof in (PROOFS | WHERE_THEY_APPLY).items():
        if proof is _Trial.shortcut_succeeds and task.shortcut is None:
            continue
        try:
            if findings and findings[0].status == "failed":
                raise _NotApplicable("the task's needs are not met")
            proof(trial)
            findings.append(Finding(name, "passed"))
        except _NotApplicable as reason:
            findings += [Finding(name, "not applicable", str(reason))] * (name in PROOFS)
        except Exception as error:
            findings.append(
                Finding(name, "failed", str(error) if isinstance(error, _Failed) else describe(error))
            )
    return findings
