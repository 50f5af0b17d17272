"""`gui-gym eval`, `gui-gym report` and `gui-gym demo`."""

import contextlib
import traceback
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from gui_gym import GuiGymError, UsageError
from gui_gym.cli.options import Difficulty, optional, read_difficulty, read_size
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.registry import register_task, select_tasks
from gui_gym.core.trajectory import Run
from gui_gym.core.workers import MAX_WORKERS
from gui_gym.envs.grounding.folder import CONVENTIONS, folder_tasks
from gui_gym.evaluation.agents import ORACLE
from gui_gym.evaluation.play import AgentCrashed, Job
from gui_gym.evaluation.runner import Evaluation
from gui_gym.evaluation.settings import MAX_EPISODES, Settings
from gui_gym.report import write_report
from gui_gym.report.page import percent
from gui_gym.system.needs import try_desktop

_SEEDS, _WORKERS, _AGENT_TIMEOUT = 3, 2, 300.0


def evaluate(
    agent: Annotated[str, typer.Option(help="oracle, random, a plugin's agent, or module:attr.")],
    task: Annotated[
        list[str] | None, optional("An id or a glob. Repeat it for more.", "bundled tasks")
    ] = None,
    suite: Annotated[
        str | None, optional("A frozen set of tasks, seeds and settings, such as desktop-v0.")
    ] = None,
    split: Annotated[str | None, optional("train, test or all. It filters globs.", "test")] = None,
    seeds: Annotated[int | None, optional("Seeds for each task.", _SEEDS, min=1, max=MAX_EPISODES)] = None,
    first_seed: Annotated[int | None, optional("The first seed.", 0, min=0, max=SEED_LIMIT // 2)] = None,
    locale: Annotated[str | None, optional("en or zh.", "en")] = None,
    size: Annotated[str | None, optional("The screenshot, as 1280x720.", "the env's")] = None,
    max_steps: Annotated[int | None, optional("The step budget.", "the task's", min=1)] = None,
    difficulty: Difficulty = None,
    data: Annotated[
        Path | None, optional("Screenshots with boxes, as in ScreenSpot: a folder or a file.")
    ] = None,
    boxes: Annotated[str | None, optional(f"How --data writes a box: {', '.join(CONVENTIONS)}.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Episodes at once.")] = _WORKERS,
    agent_timeout: Annotated[float, typer.Option(min=0.1, help="Seconds for one call.")] = _AGENT_TIMEOUT,
    out: Annotated[Path | None, optional("The run's folder.", "runs/AGENT-HASH")] = None,
) -> None:
    """Score an agent, and write report.html and summary.json. Run it again to resume."""
    choice = {"task": task or None, "split": split, "seeds": seeds, "first-seed": first_seed}
    choice["difficulty"] = difficulty
    if suite:
        fixed = {"locale": locale, "size": size, "max-steps": max_steps, "data": data, "boxes": boxes}
        _refuse({**choice, **fixed}, "A suite fixes its own settings, so --suite")
        settings = Settings.of_suite(suite, agent)
    elif data:
        _refuse(choice, "Each row is played once, so --data")
        tasks = {register_task(row).id: row.version for row in folder_tasks(data, boxes)}
        settings = Settings(agent, tasks, (0,), locale or "en", read_size(size), max_steps)
        settings = replace(settings, data=str(data.resolve()), boxes=boxes)
    else:
        _refuse({"boxes": boxes}, "A run without --data")
        locale, first_seed = locale or "en", first_seed or 0
        tasks = _task_versions(task or None, split or "test", locale, agent)
        chosen_seeds = tuple(range(first_seed, first_seed + (seeds or _SEEDS)))
        settings = Settings(agent, tasks, chosen_seeds, locale, read_size(size), max_steps)
        if not any(name.startswith("captcha/") for name in tasks):
            _refuse({"difficulty": difficulty}, "A run without CAPTCHA tasks")
        settings = replace(settings, difficulty=read_difficulty(difficulty))
    _run(Evaluation(settings, out or settings.default_folder(), agent_timeout), workers)


def report(run: Annotated[Path, typer.Argument(help="A folder of evaluated or recorded episodes.")]) -> None:
    """Write a run's report.html and summary.json."""
    _report(Run(run))


def demo(out: Annotated[Path, typer.Option(help="The run's folder.")] = Path("runs/demo")) -> None:
    """Score the oracle on a test task of each app and site, and write a report."""
    held_out = [task for task in select_tasks(None, None, "test", "en") if task.feasible]
    try:
        try_desktop()
        held_out = [task for task in held_out if not task.unmet_needs()]
    except GuiGymError as error:
        errors.print(f"The desktop is left out. {error}")
        held_out = [task for task in held_out if task.platform != "desktop"]
    longest_last = sorted(held_out, key=lambda task: task.max_steps)
    by_app = {task.id.rpartition("/")[0]: task for task in longest_last}
    tasks = dict(sorted((task.id, task.version) for task in by_app.values()))
    _run(Evaluation(Settings(ORACLE, tasks, (0,)), out, _AGENT_TIMEOUT), _WORKERS)


def _task_versions(patterns: list[str] | None, split: str, locale: str, agent: str) -> dict[str, int]:
    tasks = select_tasks(patterns, None, split, locale)
    playable = [task for task in tasks if task.oracle or agent != ORACLE]
    if not playable:
        raise UsageError(f"No oracle was written for {tasks[0].id}, or any other task that was chosen.")
    if skipped := len(tasks) - len(playable):
        errors.print(f"Left out, for want of an oracle: {skipped} of {len(tasks)} tasks.")
    return dict(sorted((task.id, task.version) for task in playable))


def _refuse(options: Mapping[str, object], subject: str) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise UsageError(f"{subject} does not go with --{given[0]}.")


def _run(evaluation: Evaluation, workers: int) -> None:
    run = evaluation.run
    with evaluation.locked():
        jobs = evaluation.pending()
        if kept := evaluation.planned - len(jobs):
            errors.print(f"{run.folder} already holds {kept} of the {evaluation.planned} episodes.")
        if jobs and run.header.get("versions") != evaluation.versions:
            errors.print("Warning: the run began with other versions than these. Its summary lists those.")
        try:
            _play(evaluation, jobs, workers)
        except AgentCrashed as error:
            errors.print("".join(traceback.format_exception(error.__cause__)))
            raise
        finally:
            _report(run)


def _play(evaluation: Evaluation, jobs: list[Job], workers: int) -> None:
    outcomes: Counter[str] = Counter()
    with progress_bar() as bar, contextlib.closing(evaluation.play(jobs, workers)) as played:
        line = bar.add_task("Episodes", total=evaluation.planned, completed=evaluation.planned - len(jobs))
        for _, outcome in played:
            outcomes[outcome] += 1
            tally = f"Episodes ({outcomes['success']} of {outcomes.total()} passed)"
            bar.update(line, advance=1, description=tally)


def _report(run: Run) -> None:
    summary = write_report(run)
    scored = summary["episodes"] - summary["env_errors"]
    line = f"Success: {percent(summary['success_rate'])} ({summary['successes']} of {scored})"
    if interval := summary["success_interval"]:
        line += f", 95% interval over templates {percent(interval[0])} to {percent(interval[1])}"
    console.print(f"{line}. Progress: {percent(summary['mean_progress'])}.")
    if {"present", "absent"} <= (tags := summary["by_tag"]).keys():
        found, refused = (percent(tags[tag]["success_rate"]) for tag in ("present", "absent"))
        console.print(
            f"Grounding: {found} of the targets were hit, and {refused} of the absent ones refused."
        )
    if summary["env_errors"]:
        console.print(f"Left out for env errors: {summary['env_errors']}. The report names the causes.")
    if left := summary["planned_episodes"] - summary["episodes"]:
        console.print(f"Episodes still to run: {left}. Run the same evaluation again to resume.")
    console.print(f"Report: {(run.folder / 'report.html').resolve()}")
