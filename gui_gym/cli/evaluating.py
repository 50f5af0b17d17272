"""Run an evaluation at the terminal: its progress, its summary, and why it stopped."""

import contextlib
import traceback
from collections import Counter

import typer

from gui_gym import SetupError
from gui_gym.cli.output import errors, progress_bar
from gui_gym.cli.report import print_summary
from gui_gym.dialects.fitting import WrongDialect
from gui_gym.evaluation.report import write_report
from gui_gym.evaluation.runner import Evaluation, Job
from gui_gym.rollouts.player import AgentCrashed

_BUDGET_SPENT = 3  # an exit status


def run_evaluation(evaluation: Evaluation, watches_dialect: bool = False) -> None:
    with contextlib.closing(evaluation), evaluation.locked():
        run, limits, is_void = evaluation.run, evaluation.limits, False
        jobs, is_new = evaluation.pending(), evaluation.is_empty()
        if kept := evaluation.planned - len(jobs):
            errors.print(f"{run.folder} already holds {kept} of the {evaluation.planned} episodes.")
        if jobs and run.header.get("versions") != evaluation.versions:
            errors.print("Warning: the run began with other versions than these. Its summary lists those.")
        if watches_dialect:
            evaluation.watch_dialect()
        try:
            _play(evaluation, jobs)
        except AgentCrashed as error:
            errors.print("".join(traceback.format_exception(error.__cause__)))
            if not evaluation.is_empty():
                errors.print(f"If the mend changes no decision, resume with --out {run.folder} --same-agent.")
            raise
        except SetupError as error:
            is_void = evaluation.is_empty() or (is_new and isinstance(error, WrongDialect))
            raise
        finally:
            if is_void:
                evaluation.discard()
            else:
                print_summary(summary := write_report(run), run.folder)
        if limits.last_failure:
            errors.print(f"The last failure to answer: {limits.last_failure}")
        if limits.is_spent and (left := evaluation.pending()):
            errors.print(f"Stopped by --max-total-tokens, after {limits.tokens:,}.")
            if len(left) == len(jobs):
                errors.print("That finished no episode. Before you resume, raise it or lower --workers.")
            raise typer.Exit(_BUDGET_SPENT)
        if summary["success_rate"] is None:
            raise SetupError("No episode was scored.")


def _play(evaluation: Evaluation, jobs: list[Job]) -> None:
    outcomes: Counter[str] = Counter()
    with progress_bar() as bar, contextlib.closing(evaluation.play(jobs)) as played:
        line = bar.add_task("Episodes", total=evaluation.planned, completed=evaluation.planned - len(jobs))
        for outcome in played:
            outcomes[outcome] += 1
            tally = f"Episodes ({outcomes['success']} of {outcomes.total()} passed)"
            bar.update(line, advance=1, description=tally)
