"""The trajectory format: a folder with run.json, episodes.jsonl and frames/. See docs/trajectories.md."""

import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from filelock import FileLock
from PIL import Image
from pydantic import BaseModel, StringConstraints, ValidationError

from gui_gym.core.action import FIELDS, Action, ActionDict
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import frame_path, store_frame, write_atomically
from gui_gym.core.platforms import PLATFORMS
from gui_gym.core.spaces import Frame, clip_text

FORMAT = "gui-gym-trajectories"
FORMAT_VERSION = 1

FrameId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]


class Step(BaseModel):
    """An action, and the observation that followed it."""

    action: dict[str, Any]
    frame: FrameId
    output: str = ""
    reward: float = 0.0
    progress: float = 0.0
    action_error: str = ""

    def to_action(self) -> ActionDict:
        """The action as `env.step` takes it."""
        return Action.read(self.action).to_dict()


class Decision(BaseModel):
    """One answer of the agent. It gave the actions from number `step`, from 0, until the next decision's."""

    step: int
    reply: str = ""
    seconds: float = 0.0
    input_tokens: int = 0
    output_tokens: int = 0


class Trajectory(BaseModel):
    """One episode. `outcome` is empty if it was reset or closed before its end."""

    task: str
    task_version: int = 1
    split: str = ""
    seed: int
    locale: str = "en"
    in_hard_world: bool = False
    difficulty: str = "unrated"
    tags: list[str] = []
    programs: dict[str, str] = {}
    allowed_types: list[str] = []
    tools: list[dict[str, Any]] = []
    instruction: str
    earlier_steps: int = 0
    first_frame: FrameId
    first_output: str = ""
    steps: list[Step] = []
    decisions: list[Decision] = []
    outcome: str = ""
    success: bool = False
    progress: float = 0.0
    credit: float | None = None
    checkpoints: list[tuple[str, bool]] = []
    side_effects: list[str] = []
    harmed: bool | None = None
    blind_wins: list[str] | None = None
    env_error: str = ""
    endpoint_failed: bool = False
    cleaned_from: str = ""
    seconds: float = 0.0


def difficulty_of(episode: Trajectory, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The argument of `gym.make`, if any, that gives an episode of a run with these `settings` again."""
    platform = PLATFORMS.get(episode.task.partition("/")[0])
    if platform and platform.has_levels and settings.get("difficulty") is not None:
        return {"difficulty": settings["difficulty"]}
    return {"difficulty": "hard"} if episode.in_hard_world else {}


def encode_action(action: ActionDict) -> dict[str, Any]:
    """An action as JSON, with only the keys that its type reads."""
    read = Action.read(action)
    fields = {name: getattr(read, name) for name in FIELDS[read.type]}
    encoded = {name: clip_text(v) if isinstance(v, str) else _numbers(v) for name, v in fields.items()}
    return {"type": read.type.name.lower(), **encoded, **({"refusal": read.refusal} if read.refusal else {})}


def _numbers(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_numbers(number) for number in value]
    # The shortest decimal that gives this float32 back. JSON has no NaN, so that stays text.
    return float(str(np.float32(value))) if np.isfinite(value) else str(value)


class Run:
    """A folder of episodes. Threads and processes may append to one at the same time."""

    def __init__(self, folder: str | Path) -> None:
        """Open the run in `folder`, which holds its run.json. `create` starts one."""
        self.folder = Path(folder)
        self._episodes = self.folder / "episodes.jsonl"
        header = self.folder / "run.json"
        try:
            self.header: dict[str, Any] = json.loads(header.read_bytes())
            known, version = self.header["format"] == FORMAT, int(self.header["version"])
        except (FileNotFoundError, NotADirectoryError):
            raise UsageError(f"{self.folder} is not a run: it has no run.json.") from None
        except (ValueError, KeyError, TypeError) as error:
            raise UsageError(f"{header} is not the header of a run: {error!r}") from None
        if not known or version > FORMAT_VERSION:
            raise UsageError(
                f"{header} has format {self.header['format']!r}, version {version}. This gui-gym reads "
                f"{FORMAT!r} up to version {FORMAT_VERSION}: upgrade it."
            )

    @classmethod
    def create(cls, folder: str | Path, **header: Any) -> "Run":
        """Start a run with these header fields, or open the one that is there, to add episodes to it."""
        path = Path(folder) / "run.json"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot make the folder {folder}: {error.strerror}.") from None
        if not path.exists():
            fields = {"format": FORMAT, "version": FORMAT_VERSION, **header}
            write_atomically(path, json.dumps(fields, indent=2, ensure_ascii=False).encode())
        run = cls(folder)
        if "settings" in run.header and "settings" not in header:
            raise UsageError(
                f"{folder} holds an evaluation, and other episodes would change its score. "
                "Give another folder."
            )
        return run

    @property
    def settings(self) -> dict[str, Any]:
        """The run's settings, if it is an evaluation. A suite with no stored revision is in its first."""
        stored: dict[str, Any] = self.header.get("settings", {})
        return {**stored, "revision": stored.get("revision", 1)} if stored.get("suite") else stored

    def frame_path(self, frame_id: str) -> Path:
        return frame_path(self.folder, frame_id)

    def frame(self, frame_id: str) -> Frame:
        with Image.open(self.frame_path(frame_id)) as image:
            return np.array(image)

    def add_frame(self, frame: Frame) -> str:
        return store_frame(self.folder, frame)

    def append(self, trajectory: Trajectory) -> None:
        line = json.dumps(trajectory.model_dump(), ensure_ascii=False).encode(errors="replace") + b"\n"
        with FileLock(self.folder / ".append.lock"), self._episodes.open("a+b") as file:
            mend_tail(file)
            file.write(line)

    def __iter__(self) -> Iterator[Trajectory]:
        """The episodes in the order that they ended. A last record that a kill cut off is left out."""
        return (episode for _, episode in self.placed())

    def at(self, places: Iterable[int]) -> Iterator[Trajectory]:
        """The episodes at these places, as `placed` gave them."""
        for place in places:
            with self._episodes.open("rb") as file:
                file.seek(place)
                yield Trajectory.model_validate(json.loads(file.readline()))

    def placed(self) -> Iterator[tuple[int, Trajectory]]:
        """Each episode, after its place in the file, so that a reader need not keep it."""
        if not self._episodes.exists():
            return
        with self._episodes.open("rb") as file:
            for number, line in enumerate(file, 1):
                if _is_torn(line) or not line.strip():
                    continue
                try:
                    yield file.tell() - len(line), Trajectory.model_validate(json.loads(line))
                except ValueError as error:
                    cause = error.errors()[0] if isinstance(error, ValidationError) else None
                    detail = f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" if cause else error
                    raise UsageError(
                        f"{self._episodes}, line {number}, is not an episode ({detail}). "
                        "Mend or delete that line."
                    ) from None


def _is_torn(line: bytes) -> bool:
    if line.endswith(b"\n"):
        return False
    try:
        json.loads(line)
    except ValueError as error:
        return getattr(error, "msg", "") != "Extra data"  # which would hold a whole record
    return False


def mend_tail(file: io.BufferedRandom) -> None:
    """Leave the file ending in a whole line."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - 1, 0))
    if file.read(1) in (b"", b"\n"):
        return
    file.seek(0)
    for line in file:
        last = line
    if _is_torn(last):
        file.truncate(size - len(last))
    else:
        file.write(b"\n")
