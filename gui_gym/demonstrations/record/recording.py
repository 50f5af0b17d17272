"""A run that holds one episode, which is written anew as it grows, so that a kill leaves it readable."""

import time
from collections.abc import Sequence
from pathlib import Path

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.free_play import free_play_spec
from gui_gym.core.trajectory import Run, Step, Trajectory, encode_action
from gui_gym.demonstrations.record.camera import Shot

_TASK = free_play_spec("desktop", "").id


class Recording:
    def __init__(self, folder: Path, instruction: str, locale: str) -> None:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UsageError(
                f"{folder} is not empty. A recording has a folder of its own: give another --out."
            )
        self.folder, self.actions = folder, 0
        self._fields = {"task": _TASK, "seed": 0, "locale": locale, "instruction": instruction}
        self._run, self._started = Run.create(folder), time.monotonic()
        self._stored: set[str] = set()
        self._kept: set[str] = set()  # their pixels are no longer in memory

    def save(self, moves: Sequence[tuple[Action, Shot]], now: Shot, is_finished: bool = False) -> None:
        """Write the moves as a trajectory. A move has the screen from before it, and a step the one after."""
        self.actions = len(moves)
        if not moves:
            return (self.folder / "episodes.jsonl").unlink(missing_ok=True)
        listed = [*moves, *[(Action(ActionType.DONE), now)] * is_finished]
        first, *frames = (self._store(shot) for shot in (*(shot for _, shot in listed), now))
        steps = [
            Step(action=encode_action(action.to_dict()), frame=frame)
            for (action, _), frame in zip(listed, frames, strict=True)
        ]
        ending = {"outcome": "false_claim" * is_finished}  # as in all free play, which nothing verifies
        seconds = round(time.monotonic() - self._started, 3)
        episode = Trajectory.model_validate(
            {**self._fields, **ending, "first_frame": first, "steps": steps, "seconds": seconds}
        )
        write_atomically(self.folder / "episodes.jsonl", episode.model_dump_json().encode() + b"\n")
        for _, shot in moves:
            shot.pixels = None
            self._kept.add(shot.id)
        return self._keep_only({first, *frames} if is_finished else {*self._kept, *frames})

    def discard(self) -> None:
        """Remove a recording with no action in it, to free its folder."""
        self._keep_only(set())
        (self.folder / "run.json").unlink()
        for folder in [*self.folder.glob("frames/*"), *self.folder.glob("frames")]:
            folder.rmdir()

    def _store(self, shot: Shot) -> str:
        if shot.id not in self._stored:
            shot.id = self._run.add_frame(shot.frame())
            self._stored.add(shot.id)
        return shot.id

    def _keep_only(self, used: set[str]) -> None:
        """Delete the frames that no step uses, which were only the last screen for a while."""
        for frame in self._stored - used:
            self._run.frame_path(frame).unlink(missing_ok=True)
        self._stored &= used
