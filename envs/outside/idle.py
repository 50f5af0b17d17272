"""Which of a benchmark's tasks pass with no action, as `gui-gym benchmarks check` has found.

Many verifiers change what they judge, so an evaluation cannot ask them at the start of its own episodes.
"""

import contextlib
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from gui_gym.core.caches import cache_folder
from gui_gym.core.trajectory import mend_tail
from gui_gym.envs.outside.selection import Selection

IN_A_RUN = "idle.jsonl"

Key = tuple[str, int, int]  # a task, its version and a seed


class IdleFinding(BaseModel):
    task: str
    version: int
    seed: int
    passes: bool


def findings_file(selection: Selection) -> Path:
    """Where the verdicts of doing nothing are cached.

    In the user's cache. A subset shares its findings with the whole, and other options do not.
    """
    options = {name: value for name, value in selection.stored_options().items() if name != "subset"}
    digest = hashlib.sha256(json.dumps(options, sort_keys=True).encode()).hexdigest()
    return cache_folder() / "checks" / f"{selection.name}-{digest[:8]}.jsonl"


def read_findings(file: Path) -> dict[Key, bool]:
    found = {}
    for line in file.read_bytes().splitlines() if file.exists() else ():
        with contextlib.suppress(ValidationError):  # a kill has cut it off
            finding = IdleFinding.model_validate_json(line)
            found[finding.task, finding.version, finding.seed] = finding.passes
    return found


def free_passes(selection: Selection) -> set[str]:
    """The ids of those tasks that are known to pass with no action, on some seed."""
    passing = {key[:2] for key, passes in read_findings(findings_file(selection)).items() if passes}
    return {task.id for task in selection.tasks if (task.id, task.version) in passing}


def add_findings(file: Path, findings: Iterable[tuple[Key, bool]]) -> None:
    lines = [
        IdleFinding(task=task, version=version, seed=seed, passes=passes).model_dump_json().encode() + b"\n"
        for (task, version, seed), passes in findings
    ]
    if lines:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name(f".{file.stem}.lock")), file.open("a+b") as opened:
            mend_tail(opened)
            opened.writelines(lines)


def copy_findings(selection: Selection, folder: Path) -> None:
    """Copy the findings into a run, so that its report does not depend on this machine."""
    held, versions = read_findings(folder / IN_A_RUN), {(task.id, task.version) for task in selection.tasks}
    known = read_findings(findings_file(selection)).items()
    add_findings(folder / IN_A_RUN, [(k, v) for k, v in known if k[:2] in versions and held.get(k) != v])
