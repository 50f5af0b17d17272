"""`gui-gym workflow`."""

import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from gui_gym import UsageError, load_tasks
from gui_gym.cli import model_options as models
from gui_gym.cli.options import optional, refuse
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.free_play import is_free_play
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.demonstrations.workflows.files import (
    checked_length,
    first_problem,
    read_workflows,
    write_workflow,
)
from gui_gym.demonstrations.workflows.narration import narrate
from gui_gym.demonstrations.workflows.outline import from_checkpoints, from_record, has_acted, shown_steps
from gui_gym.demonstrations.workflows.replay import NoReplay, replay
from gui_gym.demonstrations.workflows.workflow import Workflow
from gui_gym.judges import Model


def workflow(
    source: Annotated[Path, typer.Argument(help="A run or a recording. Or a workflow file, to check it.")],
    out: Annotated[Path | None, optional("A .json file, or a folder.", "SOURCE/workflows")] = None,
    task: Annotated[
        str | None, optional("An id, a glob, or the .jsonl file that the tasks came from.", "each task")
    ] = None,
    seed: Annotated[int | None, optional("The episode's seed.", "that of the shortest success")] = None,
    model: models.Model = None,
    base_url: models.BaseUrl = None,
    api_key_env: models.ApiKeyEnv = None,
    max_tokens: models.MaxTokens = None,
    temperature: models.Temperature = None,
    extra_body: models.ExtraBody = None,
    retries: models.Retries = None,
    request_timeout: models.RequestTimeout = None,
) -> None:
    """Turn an episode of each task into a file of subtasks, to edit and give to `eval --demo`."""
    options = models.given(
        base_url=base_url,
        api_key_env=api_key_env,
        max_tokens=max_tokens,
        temperature=temperature,
        extra_body=models.read_extra_body(extra_body),
        retries=retries,
        request_timeout=request_timeout,
    )
    if not model:
        refuse(
            {name.replace("_", "-"): value for name, value in options.items()},
            "A workflow made with no --model",
        )
    if not source.is_dir():
        refuse({"task": task, "seed": seed, "model": model}, "A workflow file")
        return _check(source, out)
    if task and task.lower().endswith(".jsonl"):
        load_tasks([Path(task)])
        task = None
    run, out = Run(source), out or source / "workflows"
    episodes = _demonstrations(run, task or "*", seed)
    if _is_file(out) and len(episodes) > 1:
        raise UsageError(
            f"{source} has {len(episodes)} tasks. Choose one with --task, or make --out a folder."
        )
    paths = {_path_for(episode.task, out): episode for episode in episodes}
    if not (missing := [path for path in paths if not path.exists()]):
        raise _taken(next(iter(paths)))
    for path, episode in paths.items():
        if path in missing:
            _write(_made(run, episode, Model(model, **options) if model else None), path)
        else:
            errors.print(f"{path} exists, and is kept.")
    return None


def _demonstrations(run: Run, pattern: str, seed: int | None) -> list[Trajectory]:
    """For each task, the episode that got furthest in the fewest steps. Of free play, the latest."""

    def rank(episode: Trajectory) -> tuple[float, ...]:
        brevity = (0, 0) if is_free_play(episode.task) else (-len(episode.steps), -episode.seed)
        return has_acted(episode), episode.progress, *brevity

    best: dict[str, Trajectory] = {}
    for episode in run:
        if episode.steps and fnmatchcase(episode.task, pattern) and seed in (None, episode.seed):
            best[episode.task] = max(episode, best.get(episode.task, episode), key=rank)
    if not (usable := [best[task] for task in sorted(best) if has_acted(best[task])]):
        wanted = f" of {pattern}" * (pattern != "*") + f" with seed {seed}" * (seed is not None)
        raise UsageError(f"{run.folder} has no episode{wanted} that acts on the screen.")
    if left_out := len(best) - len(usable):
        errors.print(f"Tasks left out, since no episode of them acts on the screen: {left_out}.")
    return usable


def _made(run: Run, episode: Trajectory, model: Model | None) -> Workflow:
    if not (episode.success or is_free_play(episode.task)):
        errors.print(f"Warning: {episode.task}, seed {episode.seed}, is not a success.")
    try:
        return checked_length(
            _by_model(run, episode, model) if model else _by_rules(run, episode), episode.task
        )
    except ValidationError as error:
        raise UsageError(f"{episode.task} is too long for a workflow. {first_problem(error)}") from None


def _by_model(run: Run, episode: Trajectory, model: Model) -> Workflow:
    with progress_bar() as bar:
        line = bar.add_task("Captioning", total=len(shown_steps(episode)))
        return narrate(run, episode, model, lambda: bar.advance(line))


def _by_rules(run: Run, episode: Trajectory) -> Workflow:
    try:
        return from_checkpoints(run, episode, *replay(run, episode))
    except NoReplay as cause:
        errors.print(
            f"{episode.task} is not replayed. {cause} So nothing is named: edit it, or give --model."
        )
        return from_record(run, episode)


def _check(source: Path, out: Path | None) -> None:
    [found] = read_workflows([source])
    if out:
        if (path := _path_for(source.stem, out)).exists():
            raise _taken(path)
        return _write(found, path)
    for index, subtask in enumerate(found.subtasks):
        lines = [f"{index}. {subtask.goal}", *(f"   - {step}" for step in subtask.steps)]
        console.print("\n".join(map(_printable, [*lines, f"   Done when: {subtask.done_when}"])))
    return None


def _printable(line: str) -> str:
    """A caption quotes pages, which must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def _write(made: Workflow, path: Path) -> None:
    write_workflow(made, path)
    origin = f" from {made.task}, seed {made.seed}" * bool(made.task)
    console.print(f"{path}: {len(made.subtasks)} subtask{'s' * (len(made.subtasks) > 1)}{origin}.")


def _is_file(out: Path) -> bool:
    return out.suffix.lower() == ".json"


def _path_for(name: str, out: Path) -> Path:
    return out if _is_file(out) else out / (re.sub(r"[^\w.-]", ".", name).strip(".") + ".json")


def _taken(path: Path) -> UsageError:
    return UsageError(f"{path} exists, and may have been edited. Delete it, or give another --out.")
