"""Our trajectory judge, as a benchmark's referee."""

import contextlib
from collections.abc import Callable, Sequence

import numpy as np

from gui_gym.benchmarks import Ruling
from gui_gym.core.action import Action, ActionType
from gui_gym.core.episode import Episode
from gui_gym.core.errors import BackendError, SetupError
from gui_gym.core.frames import frame_of
from gui_gym.core.letterbox import Size
from gui_gym.judges.case import Case, CaseStep
from gui_gym.judges.model import Model
from gui_gym.judges.panel import Panel, is_left_out
from gui_gym.judges.trajectory import WINDOW
from gui_gym.judges.verdicts import UNDECIDED

# Neither benchmark counts side effects, and no live site can be used without some.
_ON_THE_WEB = (
    "It is done on a public website. Closing a pop-up, answering a notice about cookies, searching, "
    "filtering, and choosing a place or a language are no harm."
)

# The moves that a benchmark shows its judge. For an episode that fails unseen, it gives the reason.
Admission = Callable[[list[CaseStep]], list[CaseStep] | str]


class Judge:
    """It connects for each episode, so that tasks can be pickled and hold nothing that needs closing."""

    def __init__(self, models: Sequence[Model], admit: Admission, rules: str, size: Size) -> None:
        self._models, self._admit, self._size = list(models), admit, size
        self._rules, self._has_answered = f"{_ON_THE_WEB} {rules}", False

    def require_an_answer(self, state: object = None) -> None:
        """Asks at first, and again after a vote was lost, so that no site is visited for nothing.

        The trial has a whole window of screens, since a model that takes fewer would fail every episode.
        """
        if self._has_answered:
            return
        blank = np.full((self._size[1], self._size[0], 3), 255, np.uint8)
        moves = [CaseStep(Action(ActionType.WAIT), "blank")] * WINDOW
        trial = Case("Open the page with the opening hours.", "blank", lambda _: blank, moves)
        with contextlib.closing(Panel(self._models)) as panel:
            votes = panel.judge(trial).votes
        if silent := next((vote for vote in votes if vote.verdict == UNDECIDED), None):
            raise SetupError(f"The judge {silent.model!r} gave no verdict on a trial. {silent.reason}")
        self._has_answered = True

    def __call__(self, episode: Episode, frames: list[bytes], outputs: list[tuple[str, bool]]) -> Ruling:
        steps = enumerate(zip(episode.actions, outputs, strict=True), 1)
        moves = self._admit([CaseStep(action, str(step), *result) for step, (action, result) in steps])
        if isinstance(moves, str):
            return Ruling(False, checks=((moves, False),))
        case = Case(episode.instruction, "0", lambda n: frame_of(frames[int(n)]), moves, rules=self._rules)
        with contextlib.closing(Panel(self._models)) as panel:
            ruling = panel.judge(case)
        if is_left_out(case, ruling):
            self._has_answered = False
            raise BackendError(f"The judge's server failed. {ruling.reason}")
        # "infeasible" and "env_error" fail too, or a policy could escape a failure by seeking a bot wall.
        success = ruling.verdict == "completed"
        agreeing = (vote.keypoints for vote in ruling.votes if vote.verdict == ruling.verdict)
        keypoints = ((point.text, point.status == "met") for point in next(agreeing, []))
        return Ruling(success, checks=((f"Judged {ruling.verdict}: {ruling.reason}", success), *keypoints))
