"""Read a file of tasks: JSON Lines, generated or written by hand."""

import json
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from gui_gym.apps.goals import Mistake
from gui_gym.apps.task_file.parts import first_problem
from gui_gym.apps.task_file.record import FORMAT_VERSION, GENERATED, Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.core.errors import TaskError
from gui_gym.core.task import TaskSpec

MAX_BYTES, MAX_LINE, MAX_TASKS = 256 * 2**20, 2**16, 200_000


def load(path: str) -> list[TaskSpec]:
    try:
        status = (resolved := Path(path).expanduser().resolve()).stat()
    except OSError as error:
        raise TaskError(f"The file of tasks {path} cannot be read: {error.strerror}.") from None
    return _loaded(resolved, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)  # each env of a run asks for it
def _loaded(path: Path, changed: int, size: int) -> list[TaskSpec]:
    tasks, lines = [], dict[str, int]()
    for number, record in read_records(path):
        where = f"{path}, line {number}"
        if (first := lines.setdefault(record.task_id(), number)) != number:
            raise TaskError(f"{where}, id: line {first} is the same task, or has the same id.")
        if not record.task_id().startswith(f"{record.platform}/"):
            raise TaskError(f"{where}, id: it has the form {record.platform}/app/name.")
        try:
            tasks.append(task := spec_of(record, where))
        except TaskError as error:
            raise TaskError(f"{where}, id: {error}") from None
        # Building a world takes long, and a generated line was proved. If edited since, it fails at reset.
        for t in map(record.locale, () if record.provenance.startswith(GENERATED) else task.locales):
            task.draw_params(record.on.world(record.world, t), None, t)  # type: ignore[arg-type]
    if not tasks:
        raise TaskError(f"{path} holds no task.")
    return tasks


def read_records(path: Path) -> Iterator[tuple[int, Record]]:
    """Each with its line's number."""
    if path.stat().st_size > MAX_BYTES:
        raise TaskError(f"{path} is larger than {MAX_BYTES >> 20} MB. Split it.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise TaskError(f"{path} is not UTF-8 ({error.reason} at byte {error.start}): save it so.") from None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MAX_TASKS:
        raise TaskError(f"{path} has more than {MAX_TASKS:,} tasks. Split it.")
    for number, line in lines:
        try:
            yield number, read_record(unicodedata.normalize("NFC", line.strip()))
        except (ValueError, Mistake) as error:
            raise TaskError(f"{path}, line {number}, {error}") from None


def read_record(line: str) -> Record:
    if len(line) > MAX_LINE:
        raise ValueError(f"is longer than {MAX_LINE:,} characters.")
    try:
        data = json.loads(line)
    except (json.JSONDecodeError, RecursionError) as error:
        cause = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too deep"
        )
        raise ValueError(f"is not JSON ({cause}). A task is one object, all on one line.") from None
    if not isinstance(data, dict):
        raise ValueError("is no JSON object. A task is one object, all on one line.")
    if isinstance(version := data.get("version"), int) and version > FORMAT_VERSION:
        raise ValueError(f"version: this gui-gym reads up to {FORMAT_VERSION}, not {version}. Upgrade it.")
    try:
        record = Record.model_validate_json(line)
    except ValidationError as error:
        field, message = first_problem(error)
        raise ValueError(f"{field or 'the task'}: {message}.") from None
    record.check_steps()
    return record
