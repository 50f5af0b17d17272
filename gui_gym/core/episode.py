"""The state of one episode, and its snapshot."""

from dataclasses import dataclass, field
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.spaces import Info, clip_text
from gui_gym.core.task import Event, Params
from gui_gym.core.verifier import Verdict

OUTCOMES = ("success", "false_claim", "gave_up", "out_of_steps", "env_error")


@dataclass
class Episode:
    task: str
    seed: int
    instruction: str = ""
    briefing: str = ""  # the end of the instruction, which is the platform's and not the task's
    params: Params = field(default_factory=dict)
    start: Any = None
    is_midway: bool = False  # whether the task's `meanwhile` has happened
    actions: list[Action] = field(default_factory=list)
    reply: str = ""  # a model's text, with its reasoning, from which the next actions come
    answer: str = ""
    output: str = ""
    action_error: str = ""
    env_error: str = ""
    breakage: str = ""  # a crash or a hang that the policy can have caused
    verdict: Verdict = field(default_factory=Verdict)
    events_judged: int = 0  # how many events there were at that verdict
    credit: float | None = None  # an outside benchmark's own score
    outcome: str = ""
    # "done" or "fail", if that would succeed as the first action. None if the verifier cannot be asked.
    blind_wins: tuple[str, ...] | None = ()

    @property
    def steps(self) -> int:
        return len(self.actions)

    @property
    def progress(self) -> float:
        return 1.0 if self.outcome == "success" else self.verdict.progress

    @property
    def is_zoomed(self) -> bool:
        refused = self.action_error or self.env_error
        return bool(self.actions) and self.actions[-1].type is ActionType.ZOOM and not refused

    @property
    def fault(self) -> str:
        """Why there is no screen to read any more, whoever is to blame."""
        return self.env_error or self.breakage

    def end_by_breakage(self, message: str) -> None:
        """End as a scored failure. Otherwise a policy could escape one by breaking what it works on."""
        self.breakage, self.outcome = message, "out_of_steps"
        self.action_error = self.output = clip_text(f"The episode cannot go on. {message}")

    def end_by_fault(self, message: str) -> None:
        self.output = clip_text(message)
        if self.verdict.side_effects:
            # Scores leave faults out, and harm already done must not be left out with them.
            self.outcome = "out_of_steps"
        else:
            self.outcome, self.env_error = "env_error", self.output

    def info(self) -> Info:
        info: Info = {
            "task": self.task,
            "seed": self.seed,
            "success": self.outcome == "success",
            "progress": self.progress,
            "action_error": self.action_error,
            "env_error": self.env_error,
        }
        if self.outcome:
            verdict = self.verdict
            info.update(
                checkpoints=verdict.checkpoints, side_effects=verdict.side_effects, outcome=self.outcome
            )
            if self.credit is not None:
                info["credit"] = self.credit
            if verdict.harmed is not None:
                info["harmed"] = verdict.harmed
        return info


@dataclass(frozen=True)
class Snapshot:
    """An episode at one moment, for `restore`. Treat it as opaque: it holds the answer key.

    It can be sent to another process that runs the same version. It is not a storage format.
    """

    episode: Episode
    settings: dict[str, Any]
    events: tuple[Event, ...]
    saved: Any
    handle: str = ""  # under which a server keeps the real one
