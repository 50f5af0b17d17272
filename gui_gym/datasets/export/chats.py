"""A folder of chats with images. docs/data-sets.md describes it."""

import contextlib
import json
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from filelock import FileLock, Timeout

from gui_gym import dialects
from gui_gym.core.action import ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.errors import FormatError, UsageError
from gui_gym.core.frames import frame_path, store_frame
from gui_gym.core.letterbox import resized, size_of
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.datasets.export.replies import replies_of
from gui_gym.datasets.export.splits import split_of
from gui_gym.dialects.prompts import shown_turns
from gui_gym.dialects.registry import get_dialect
from gui_gym.evaluation.report.scores import counted_episodes

FORMAT, FORMAT_VERSION = "gui-gym-chats", 1

_ROWS = "metadata.jsonl"


@dataclass
class Tally:
    rows: Counter[str] = field(default_factory=Counter)  # by their split
    episodes: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # episodes, by their reason

    def reasons(self) -> str:
        return "; ".join(f"{count:,} {reason}" for reason, count in self.left_out.most_common())


@dataclass(frozen=True)
class Export:
    dialect: str
    template: str | None = None
    with_failures: bool = False
    train_on_test: bool = False

    def write(self, runs: Sequence[Run], out: Path, advance: Callable[[int], None]) -> Tally:
        """Export the runs as a data set.

        `out` appears only when it is whole. `advance` is told of each episode, with their number.
        """
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UsageError(f"{out} is not empty. Give another --out.")
        tally, listed = Tally(), [(run, counted_episodes(run)) for run in runs]
        with _staging(out) as partial, contextlib.ExitStack() as opened:
            files: dict[str, BinaryIO] = {}
            for run, scores in listed:
                for episode in run.at(score.place for score in scores):
                    split = "train" if self.train_on_test else split_of(episode)
                    for row in self._rows(run, episode, partial / split, tally):
                        if split not in files:
                            files[split] = opened.enter_context((partial / split / _ROWS).open("wb"))
                        files[split].write(
                            json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n"
                        )
                        tally.rows[split] += 1
                    advance(sum(len(own) for _, own in listed))
            opened.close()
            if not files:
                raise UsageError(f"There is nothing to export: {tally.reasons() or 'no episode has ended'}.")
            header = {
                "format": FORMAT,
                "version": FORMAT_VERSION,
                **vars(self),
                "gui-gym": version("gui-gym"),
            }
            for split in files:
                (partial / split / ".recipe.json").write_text(json.dumps(header, indent=2))
            out.mkdir(exist_ok=True)
            for split in files:
                (partial / split).rename(out / split)
        return tally

    def _rows(self, run: Run, episode: Trajectory, folder: Path, tally: Tally) -> Iterator[dict[str, Any]]:
        if episode.env_error or not (episode.success or self.with_failures):
            tally.left_out[
                "with an env error" if episode.env_error else "that failed (--all keeps them)"
            ] += 1
            return
        if episode.earlier_steps:
            tally.left_out["that began at a snapshot, and so lack their history"] += 1
            return
        platform, size = episode.task.partition("/")[0], size_of(run.frame(episode.first_frame))
        dialect = get_dialect(self.dialect).on(platform)
        try:
            replies = replies_of(episode, dialect, size)
        except FormatError as error:
            tally.left_out[f"with {error}, which {dialect.name} cannot say"] += 1
            return
        tally.episodes += 1
        allowed = tuple(ActionType[name.upper()] for name in episode.allowed_types) or tuple(ActionType)
        context = AgentContext(platform, size, len(episode.steps), allowed, episode.tools, episode.locale)
        # Only its size is read, so that each frame is scaled once, and not for every prompt that shows it.
        blank, turns, files = np.zeros((size[1], size[0], 3), np.uint8), [], []
        for reply in replies:
            scaled = resized(run.frame(reply.frame), dialect.resize(size))
            files.append(frame_path(Path(), store_frame(folder, scaled)).as_posix())
            seen = {"screenshot": blank, "instruction": episode.instruction, "output": reply.output}
            turns.append(dialects.Turn(seen, reply.text))
            if reply.is_example:
                yield {
                    "file_names": [files[turn] for turn in sorted(shown_turns(dialect, len(turns)))],
                    "prompt": dialects.messages(
                        self.dialect, turns, context, template=self.template, images="placeholder"
                    ),
                    "completion": [{"role": "assistant", "content": [{"type": "text", "text": reply.text}]}],
                    **{"task": episode.task, "seed": episode.seed, "step": reply.step},
                    "success": episode.success,
                }


@contextlib.contextmanager
def _staging(out: Path) -> Iterator[Path]:
    """An empty folder beside `out`. It is named after that, so the next try clears what a kill has left."""
    home = out.resolve().parent / f".{out.resolve().name}.gui-gym-export"
    home.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(home / "lock").acquire(blocking=False)
    except Timeout:
        raise UsageError(f"Another export is writing {out}.") from None
    try:
        with held:
            shutil.rmtree(home / "chats", ignore_errors=True)
            yield home / "chats"
    finally:
        shutil.rmtree(home)
