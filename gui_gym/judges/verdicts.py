"""What judges say."""

from typing import Literal, get_args

from pydantic import BaseModel

Decided = Literal["completed", "partial", "infeasible", "failed", "env_error"]
Label = Literal["correct", "exploratory", "ineffective", "incorrect"]

UNDECIDED: Literal["undecided"] = "undecided"
VERDICTS, LABELS = (*get_args(Decided), UNDECIDED), (*get_args(Label), UNDECIDED)


class Keypoint(BaseModel):
    text: str
    status: Literal["met", "undone", "unseen"] = "unseen"
    step: int | None = None


class Vote(BaseModel):
    """One model's opinion of an episode or of a step. `undecided` is an abstention."""

    model: str = ""
    verdict: Decided | Label | Literal["undecided"]
    reason: str = ""
    steps: list[int] = []
    keypoints: list[Keypoint] = []
    endpoint_failed: bool = False


class PanelRuling(BaseModel):
    """The panel's opinion. `steps` are those that its majority cites."""

    verdict: Decided | Label | Literal["undecided"]
    reason: str = ""
    steps: list[int] = []
    votes: list[Vote] = []
