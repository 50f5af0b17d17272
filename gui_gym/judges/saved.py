"""A run's verdicts.json. See docs/judges.md."""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError, model_validator

from gui_gym.core.errors import UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.judges.verdicts import UNDECIDED, PanelRuling

FORMAT, FORMAT_VERSION, FILE = "gui-gym-verdicts", 1, "verdicts.json"


class Judged(PanelRuling):
    task: str
    seed: int
    success: bool
    left_out: bool = False
    step_rulings: list[PanelRuling] = Field(default_factory=list)

    @model_validator(mode="after")
    def _default_left_out(self) -> "Judged":
        if "left_out" not in self.model_fields_set:
            self.left_out = self.verdict == UNDECIDED and any(vote.endpoint_failed for vote in self.votes)
        return self


class Verdicts(BaseModel):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    models: list[dict[str, Any]]
    episodes: dict[str, Judged]


def key_of(episode: Trajectory) -> str:
    """A key by which a verdict stays with its episode when lines of the run are added, moved or deleted."""
    steps = [(step.action, step.frame, step.output) for step in episode.steps]
    replies = [(decision.step, decision.reply) for decision in episode.decisions]
    what = [episode.task, episode.seed, episode.instruction, episode.first_frame, episode.outcome]
    return hashlib.sha256(json.dumps([what, steps, replies], sort_keys=True).encode()).hexdigest()[:32]


def write_verdicts(run: Run, verdicts: Verdicts) -> None:
    text = json.dumps(verdicts.model_dump(), indent=1, ensure_ascii=False)
    write_atomically(run.folder / FILE, text.encode(errors="replace"))


def read_verdicts(run: Run) -> Verdicts | None:
    if not (path := run.folder / FILE).exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if data["format"] == FORMAT and data["version"] <= FORMAT_VERSION:
            return Verdicts.model_validate(data)
    except (ValueError, KeyError, TypeError) as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else repr(error)
        raise UsageError(f"{path} holds no verdicts ({cause}). Run `gui-gym judge` again.") from None
    raise UsageError(
        f"{path} has format {data['format']!r}, version {data['version']}. This gui-gym reads {FORMAT!r} "
        f"up to version {FORMAT_VERSION}: upgrade it."
    )
