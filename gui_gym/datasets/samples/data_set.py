"""A data set's folder: start or resume it, and fill it from several processes."""

import hashlib
import json
import multiprocessing
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gui_gym.core.env import gui_env
from gui_gym.core.errors import BackendError, UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.secrets import shown
from gui_gym.core.trajectory import mend_tail
from gui_gym.datasets.samples.rows import Recipe, Row, make_rows, start_worker
from gui_gym.envs.grounding.seeds import GROUP

FORMAT, FORMAT_VERSION = "gui-gym-samples", 1
MAX_SAMPLES = 10_000_000

# The seeds that a worker takes at once. For grounding, they are those that share screens.
_BATCH = {"captcha": 50, "grounding": GROUP}
_MOST_REPEATS = GROUP  # in a row


class DataSet:
    """A folder of samples.

    Rows are appended in the order of their seeds, so the result does not depend on workers or kills. Each
    split is a folder of its own, so one data set can hold both.
    """

    def __init__(self, folder: Path, recipe: Recipe) -> None:
        with recipe.make_env() as env:
            chosen = gui_env(env).tasks
        tasks, split = {task.id: task.version for task in chosen}, recipe.arguments["split"]
        # An exact id and a page are in every split, so they could put the same samples in both.
        if split != "all" and (other := [task for task in chosen if task.split != split]):
            raise UsageError(f"{other[0].id} is a {other[0].split} task: give --split {other[0].split}.")
        self._folder = folder / ("test" if split == "test" else "train")
        self._header, self._rows = self._folder / ".recipe.json", self._folder / "metadata.jsonl"
        self._recipe, self._next_seed = recipe, recipe.first_seed
        settings = {**asdict(recipe), "arguments": shown(recipe.arguments), "tasks": tasks}
        self._settings = json.loads(json.dumps(settings))
        self._seen: set[bytes] = set()
        self._lock = FileLock(folder / f".{self._folder.name}.lock")
        self.count = self._absent = 0

    def __enter__(self) -> "DataSet":
        if not self._header.exists() and self._folder.is_dir() and any(self._folder.iterdir()):
            raise UsageError(f"{self._folder} holds other files. Give another --out.")
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"Samples are already being written to {self._folder}.") from None
        self._check_header()
        self._read_rows()
        return self

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def fill(self, count: int, workers: int) -> Generator[int, None, None]:
        """Add samples until there are `count`, or only repeats come. Yields how many there are."""
        repeats = 0
        for rows in self._batches(count, workers):
            with self._rows.open("ab") as file:
                for row in rows:
                    is_new = self._take(row)
                    repeats = 0 if is_new else repeats + 1
                    if repeats >= _MOST_REPEATS:
                        return
                    if is_new:
                        file.write(json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n")
            yield self.count

    def _batches(self, count: int, workers: int) -> Iterator[list[Row]]:
        """No more seeds are under way than rows are missing, so no image is made in vain."""
        size, seed = _BATCH[self._recipe.platform], self._next_seed
        waiting: deque[Future[list[Row]]] = deque()
        lifeline, hold = multiprocessing.Pipe(duplex=False)
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_worker, (lifeline,))
        try:
            while self.count < count:
                while len(waiting) < 2 * workers and (
                    missing := count - self.count - (seed - self._next_seed)
                ):
                    seeds = range(seed, seed := seed + min(missing, size - seed % size))
                    waiting.append(pool.submit(make_rows, self._recipe, self._folder, seeds))
                yield waiting.popleft().result()
        except BrokenProcessPool:
            raise BackendError("A worker was killed, perhaps for memory. Run it again to resume.") from None
        finally:
            with lifeline, hold:
                if self.count < count:  # stopped, so the batches under way are not wanted
                    hold.close()
                pool.shutdown(cancel_futures=True)

    def _take(self, row: Row) -> bool:
        """Whether the row is a new sample."""
        key = hashlib.sha256(ascii((row["file_name"], row["instruction"])).encode()).digest()[:12]
        self._next_seed, is_absent = row["seed"] + 1, row.get("kind") == "absent"
        # A page runs out of targets, but never of things that it lacks.
        is_surplus = is_absent and "url" in self._recipe.arguments and self._absent * 10 >= self.count
        if key in self._seen or is_surplus:
            return False
        self._seen.add(key)
        self.count, self._absent = self.count + 1, self._absent + is_absent
        return True

    def _check_header(self) -> None:
        header: dict[str, Any] = {"format": FORMAT, "version": FORMAT_VERSION, **self._settings}
        if not self._header.exists() or not self._rows.exists():
            text = json.dumps({**header, "gui-gym": version("gui-gym")}, indent=2, ensure_ascii=False)
            write_atomically(self._header, text.encode())
        try:
            stored = dict(json.loads(self._header.read_bytes()))
        except (ValueError, TypeError) as error:
            raise UsageError(f"{self._header} is not a data set's recipe: {error}") from None
        if other := [name for name, value in header.items() if stored.get(name) != value]:
            raise UsageError(
                f"{self._folder} was made with other {' and '.join(other)}: {self._header} has them. "
                "Repeat them to resume, or give another --out."
            )

    def _read_rows(self) -> None:
        if not self._rows.exists():
            return
        with self._rows.open("a+b") as file:
            mend_tail(file)
            file.seek(0)
            for number, line in enumerate(file, 1):
                try:
                    self._take(json.loads(line))
                except (ValueError, LookupError, TypeError):
                    raise UsageError(f"{self._rows}, line {number}, is not a sample: delete it.") from None
