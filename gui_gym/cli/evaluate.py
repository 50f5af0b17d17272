"""`gui-gym eval`, `gui-gym report` and `gui-gym demo`."""

import contextlib
import re
import traceback
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from gui_gym import GuiGymError, UsageError
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.registry import select_tasks
from gui_gym.core.trajectory import Run
from gui_gym.core.workers import MAX_WORKERS
from gui_gym.evaluation.agents import ORACLE
from gui_gym.evaluation.play import AgentCrashed, Job
from gui_gym.evaluation.runner import Evaluation
from gui_gym.evaluation.settings import MAX_EPISODES, Settings
from gui_gym.report import write_report
from gui_gym.report.page import percent
from gui_gym.system.needs import try_desktop

_SEEDS, _WORKERS, _AGENT_TIMEOUT = 3, 2, 300.0


def _option(help: str, default: object = None, **limits: Any) -> Any:
    """These default to None, so that a suite can tell which of them were given."""
    return typer.Option(help=help, show_default=False if default is None else str(default), **limits)


def evaluate(
    agent: Annotated[str, typer.Option(help="oracle, random, a plugin's agent, or module:attr.")],
    task: Annotated[
        list[str] | None, _option("An id or a glob. Repeat it for more.", "bundled tasks")
    ] = None,
    suite: Annotated[
        str | None, _option("A frozen set of tasks, seeds and settings, such as desktop-v0.")
    ] = None,
    split: Annotated[str | None, _option("train, test or all. It filters globs.", "test")] = None,
    seeds: Annotated[int | None, _option("Seeds for each task.", _SEEDS, min=1, max=MAX_EPISODES)] = None,
    first_seed: Annotated[int | None, _option("The first seed.", 0, min=0, max=SEED_LIMIT // 2)] = None,
    locale: Annotated[str | None, _option("en or zh.", "en")] = None,
    size: Annotated[str | None, _option("The screenshot, as 1280x720.", "the env's")] = None,
    max_steps: Annotated[int | None, _option("The step budget.", "the task's", min=1)] = None,
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Episodes at once.")] = _WORKERS,
    agent_timeout: Annotated[float, typer.Option(min=0.1, help="Seconds for one call.")] = _AGENT_TIMEOUT,
    out: Annotated[Path | None, _option("The run's folder.", "runs/AGENT-HASH")] = None,
) -> None:
    """Score an agent, and write report.html and summary.json. Run it again to resume."""
    if suite:
        fixed = {"task": task or None, "split": split, "seeds": seeds, "first-seed": first_seed}
        fixed |= {"locale": locale, "size": size, "max-steps": max_steps}
        if given := [name for name, value in fixed.items() if value is not None]:
            raise UsageError(f"A suite fixes its own settings, so --suite does not go with --{given[0]}.")
        settings = Settings.of_suite(suite, agent)
    else:
        locale, first_seed = locale or "en", first_seed or 0
        tasks = _task_versions(task or None, split or "test", locale, agent)
        chosen_seeds = tuple(range(first_seed, first_seed + (seeds or _SEEDS)))
        settings = Settings(agent, tasks, chosen_seeds, locale, _read_size(size), max_steps)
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


def _read_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"\s*(\d{1,6})\s*[xX×,]\s*(\d{1,6})\s*", text)):
        raise UsageError(f"--size is a width and a height, such as 1280x720, not {text!r}.")
    return int(sides[1]), int(sides[2])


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
    if summary["env_errors"]:
        console.print(f"Left out for env errors: {summary['env_errors']}. The report names the causes.")
    if left := summary["planned_episodes"] - summary["episodes"]:
        console.print(f"Episodes still to run: {left}. Run the same evaluation again to resume.")
    console.print(f"Report: {(run.folder / 'report.html').resolve()}")
