"""Several models vote, after Qwen-UI-Agent's AutoJudge. One model is a panel too."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from gui_gym.core.action import Action
from gui_gym.core.errors import EndpointError
from gui_gym.judges.asking import Asker, Unreadable, at_once, is_outage
from gui_gym.judges.cache import Cache
from gui_gym.judges.case import Case
from gui_gym.judges.model import Models, listed
from gui_gym.judges.step import judge_step
from gui_gym.judges.trajectory import TrajectoryJudge
from gui_gym.judges.verdicts import UNDECIDED, PanelRuling, Vote

REQUESTS = 8


def rule(votes: list[Vote]) -> PanelRuling:
    """The verdict of more than half of the whole panel.

    Partial and failed agree that the task was not done.
    """

    def side(vote: Vote) -> str:
        return "failed" if vote.verdict == "partial" else vote.verdict

    sides = Counter(side(vote) for vote in votes if vote.verdict != UNDECIDED)
    if not (majority := [vote for vote in votes if 2 * sides[side(vote)] > len(votes)]):
        said = (f"{v.model}: {v.reason if v.verdict == UNDECIDED else v.verdict}" for v in votes)
        return PanelRuling(verdict=UNDECIDED, reason=f"No majority. {'; '.join(said)}", votes=votes)
    counts = Counter(vote.verdict for vote in majority)
    leader = max(majority, key=lambda vote: (counts[vote.verdict], vote.verdict == "failed"))
    steps = sorted({step for vote in majority for step in vote.steps})
    return PanelRuling(verdict=leader.verdict, reason=leader.reason, steps=steps, votes=votes)


def is_success(case: Case, ruling: PanelRuling | Vote) -> bool:
    """Whether the ruling is a success.

    As with a verifier, the agent must also end the episode the right way.
    """
    return {"completed": case.has_finished, "infeasible": case.has_given_up}.get(ruling.verdict, False)


def is_left_out(case: Case, ruling: PanelRuling) -> bool:
    """Whether the episode has no score, because the votes that servers lost could have made it a success.

    Any other doubt is a failure.
    """
    hopeful = [vote for vote in ruling.votes if vote.endpoint_failed or is_success(case, vote)]
    could_pass = (case.has_finished or case.has_given_up) and 2 * len(hopeful) > len(ruling.votes)
    return could_pass and not is_success(case, ruling)


def lacks_a_label(ruling: PanelRuling) -> bool:
    """Whether the votes on a step that servers lost could have made a majority."""
    lost = sum(vote.endpoint_failed for vote in ruling.votes)
    labels = Counter(vote.verdict for vote in ruling.votes if vote.verdict != UNDECIDED)
    return ruling.verdict == UNDECIDED and 2 * (lost + max(labels.values(), default=0)) > len(ruling.votes)


class Panel:
    """Models that vote. Each has at most `requests` in flight."""

    def __init__(self, models: Models, cache: Cache | None = None, requests: int = REQUESTS) -> None:
        self.models = listed(models)
        names = [model.name for model in self.models]
        self.askers = [
            Asker(model, names[:index].count(model.name), cache, requests)
            for index, model in enumerate(self.models)
        ]
        self._judges = {asker: TrajectoryJudge(asker) for asker in self.askers}

    def judge(self, case: Case) -> PanelRuling:
        if case.env_error or not case.moves:
            cause = case.env_error or "The episode has no step."
            return PanelRuling(verdict="env_error", reason=cause, steps=[len(case.moves)] * bool(case.moves))
        return self._vote(case, lambda asker: self._judges[asker](case))

    def judge_step(self, case: Case, step: int, action: Action, thought: str) -> PanelRuling:
        if action.refusal:
            return PanelRuling(verdict="ineffective", reason="The reply was no action.", steps=[step])
        return self._vote(case, partial(judge_step, case=case, step=step, action=action, thought=thought))

    def stop(self) -> None:
        """Questions that still wait for their turn are not sent."""
        for asker in self.askers:
            asker.is_stopped = True

    def close(self) -> None:
        for asker in self.askers:
            asker.close()

    def _vote(self, case: Case, judge: Callable[[Asker], Vote]) -> PanelRuling:
        def vote_of(asker: Asker) -> Vote:
            try:
                return judge(asker).model_copy(update={"model": asker.name})
            except (Unreadable, EndpointError) as error:
                is_lost = is_outage(error, lambda: self._judges[asker].try_out(case))
                return Vote(model=asker.name, verdict=UNDECIDED, reason=str(error), endpoint_failed=is_lost)

        return rule(at_once(vote_of, self.askers))
