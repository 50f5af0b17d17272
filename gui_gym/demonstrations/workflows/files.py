"""Read and write workflow files."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gui_gym.core.errors import UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.demonstrations.workflows.guidance import MAX_GUIDANCE, guidance
from gui_gym.demonstrations.workflows.ui_mate import from_ui_mate, is_ui_mate
from gui_gym.demonstrations.workflows.workflow import FORMAT, FORMAT_VERSION, Workflow

MAX_BYTES, MAX_FILES = 5_000_000, 1000


def read_workflows(paths: Iterable[str | Path]) -> list[Workflow]:
    """The workflows in these files. A folder stands for its .json files."""
    files = list(dict.fromkeys(file for path in paths for file in _files_in(Path(path))))
    if not 1 <= len(files) <= MAX_FILES:
        raise UsageError(f"Give 1 to {MAX_FILES:,} workflow files, not {len(files):,}.")
    by_task: dict[str, Path] = {}
    workflows = list(map(read_workflow, files))
    for file, workflow in zip(files, workflows, strict=True):
        if len(files) > 1 and not workflow.task:
            raise UsageError(f'{file} has no "task". Of several workflows, each names the task it guides.')
        if (first := by_task.setdefault(workflow.task, file)) != file:
            raise UsageError(f"{first} and {file} are both for {workflow.task}. Give only one of them.")
    return workflows


def read_workflow(path: Path) -> Workflow:
    """The workflow in a file of ours, or in a captioned trajectory of UI-Mate."""
    if not isinstance(given := _json_in(path), dict):
        raise UsageError(f"{path} is not a workflow: that is one JSON object, with a list of subtasks.")
    try:
        workflow = from_ui_mate(given) if is_ui_mate(given) else _ours(given, path)
    except ValidationError as error:
        raise UsageError(f"{path}: {first_problem(error)}") from None
    return checked_length(workflow, str(path))


def write_workflow(workflow: Workflow, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(workflow.to_json(), indent=2, ensure_ascii=False).encode() + b"\n")


def checked_length(workflow: Workflow, name: str) -> Workflow:
    for index in range(len(workflow.subtasks)):
        if (length := len(guidance(workflow, index))) > MAX_GUIDANCE:
            raise UsageError(
                f"{name}: at subtasks[{index}], an agent would read {length:,} characters, and the limit "
                f"is {MAX_GUIDANCE:,}. Shorten the goals, or that subtask's steps."
            )
    return workflow


def first_problem(error: ValidationError) -> str:
    first = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    cause = "it is a JSON object" if first["type"] == "model_type" else first["msg"]
    return f"{place.lstrip('.') or 'at the top'}: {cause.removeprefix('Value error, ').rstrip('.')}" + (
        "" if cause.endswith("?") else "."
    )


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / "run.json").exists():
        raise UsageError(f"{path} is a run. `gui-gym workflow {path}` makes a workflow of it.")
    found = sorted(path.glob("trajectory_captioned*.json")) or sorted(path.glob("[!.]*.[jJ][sS][oO][nN]"))
    if not found:
        raise UsageError(f"{path} holds no .json file.")
    return found


def _json_in(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES:,} bytes, which is no workflow.")
    try:
        return json.loads(data, object_pairs_hook=_plain_keys, strict=False)
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 ({error.reason} at byte {error.start}): save it so.") from None
    except json.JSONDecodeError as error:
        raise UsageError(
            f"{path}, line {error.lineno}, column {error.colno}, is not JSON: {error.msg}. JSON has straight "
            "double quotes, no comments, and no comma before a closing bracket."
        ) from None
    except RecursionError:
        raise UsageError(f"{path} is nested too deeply to be a workflow.") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}.") from None


def _plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = ["_".join(key.lower().replace("-", " ").split()) for key, _ in pairs]
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise ValueError(f"an object has the key {repeated[0][:40]!r} twice")
    return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}


def _ours(given: dict[str, Any], path: Path) -> Workflow:
    name, version = (str(given.get(key)).strip().lower() for key in ("format", "version"))
    if name != FORMAT or "version" not in given:
        header = f'"format": "{FORMAT}", "version": {FORMAT_VERSION}'
        raise UsageError(f"{path} is not a workflow: it lacks {header}, and is no file of UI-Mate's.")
    if version.removesuffix(".0") != str(FORMAT_VERSION):
        raise UsageError(f"{path} has version {version:.20}. This gui-gym reads version {FORMAT_VERSION}.")
    return Workflow.model_validate({key: given[key] for key in given if key not in ("format", "version")})
