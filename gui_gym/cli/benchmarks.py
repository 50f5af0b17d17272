"""`gui-gym benchmarks`, and the options that name a benchmark."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from gui_gym.benchmarks import list_benchmarks
from gui_gym.cli.env_options import read_pairs, taken_from
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.workers import MAX_WORKERS
from gui_gym.envs.outside.idle import findings_file, read_findings
from gui_gym.envs.outside.registry import options_of
from gui_gym.envs.outside.selection import Selection, select
from gui_gym.evaluation.checking import play_idle

app = typer.Typer(no_args_is_help=True, help="List the published benchmarks, and check one on this machine.")


def _option(help: str) -> Any:
    return optional(help, rich_help_panel="A published benchmark")


Name = Annotated[str | None, _option("Its name, as `gui-gym benchmarks list` shows it. It goes with --data.")]
Python = Annotated[str | None, _option("The interpreter that has its libraries.")]
Subset = Annotated[str | None, _option("Another set of its tasks than the published one.")]
Option = Annotated[list[str] | None, _option("KEY=VALUE for load_benchmark, as JSON or text. Repeat it.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print it as JSON.")]


def read_options(python: str | None, subset: str | None, pairs: Sequence[str] | None) -> dict[str, Any]:
    options = read_pairs(pairs, "--option")
    named = {"python": python, "subset": subset}
    own = {name: taken_from(options, name, value, "--option") for name, value in named.items()}
    return options | {name: value for name, value in own.items() if value is not None}


@app.command("list")
def list_command(as_json: AsJson = False) -> None:
    """Each benchmark: its tasks, needs and licence, how far its score compares, and what has been run."""
    facts = {
        name: {
            "title": benchmark.title,
            "tasks": benchmark.tasks,
            "needs": benchmark.needs,
            "options": ", ".join(options_of(benchmark)) or "None.",
            "licence": benchmark.licence,
            "comparability": benchmark.comparability_with({}),
            "has_run": benchmark.has_run,
        }
        for name, benchmark in list_benchmarks().items()
    }
    if as_json:
        return typer.echo(json.dumps(facts, indent=2, ensure_ascii=False))
    for name, own in facts.items():
        console.print(f"{name}: {own.pop('title')}", style="bold")
        table = Table(box=None, show_header=False)
        table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        for heading, text in own.items():
            table.add_row(heading.replace("_", " ").capitalize(), text)
        console.print(table, "", soft_wrap=False)
    return None


@app.command()
def check(
    name: Annotated[str, typer.Argument(help="The benchmark.")],
    data: Annotated[Path | None, optional("Your checkout of it, or its file.")] = None,
    task: Annotated[list[str] | None, optional("An id or a glob. Repeat it for more.", "all")] = None,
    python: Python = None,
    subset: Subset = None,
    option: Option = None,
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Episodes at once.")] = 2,
    again: Annotated[
        bool, typer.Option("--again", help="Also start those that were checked before.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the tasks that cannot run here, and those that pass with no action. Run it again to resume."""
    selection = select(name, data, read_options(python, subset, option), task or ())
    is_started = selection.benchmark.is_checked_with(selection.options)
    faults, idle = _start_each(selection, workers, again) if is_started else ({}, [])
    cannot_run = {**selection.obstacles, **faults}
    total = len(selection.tasks) + len(selection.obstacles)
    if as_json:
        found = {"cannot_run": cannot_run, "pass_with_no_action": idle if is_started else None}
        return typer.echo(json.dumps({"tasks": total, **found}, indent=2, ensure_ascii=False))
    _print_by_cause(cannot_run)
    if idle:
        console.print("These pass with no action:", *(f"  {each}" for each in idle), sep="\n")
    line = f"{total - len(cannot_run):,} of {total:,} tasks"
    if is_started:
        console.print(f"{line} set up and get a verdict here, and {len(idle):,} of them pass with no action.")
    else:
        console.print(
            f"{line} have what they need. None was started, since they run on other people's sites."
        )
    return None


def _start_each(selection: Selection, workers: int, again: bool) -> tuple[dict[str, str], list[str]]:
    """The tasks that met a fault, each with its cause, and those that passed."""
    file, seeds = findings_file(selection), range(selection.benchmark.seeds)
    keys = [(task.id, task.version, seed) for task in selection.tasks for seed in seeds]
    known = {} if again else read_findings(file)
    pending = [key for key in keys if key not in known]
    faults: dict[str, str] = {}
    if kept := len(keys) - len(pending):
        errors.print(f"{kept:,} of the {len(keys):,} were checked before. --again starts them too.")
    with progress_bar() as bar, contextlib.closing(play_idle(selection, pending, workers)) as played:
        line = bar.add_task("Tasks", total=len(keys), completed=kept)
        for key, fault in played:
            faults |= {key[0]: fault} if fault else {}
            bar.advance(line)
    known = read_findings(file)
    return faults, list(dict.fromkeys(key[0] for key in keys if known.get(key) and key[0] not in faults))


def _print_by_cause(obstacles: Mapping[str, str]) -> None:
    by_cause = defaultdict(list)
    for task, cause in obstacles.items():
        by_cause[cause].append(task)
    for cause, tasks in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        console.print(f"{len(tasks):,} cannot run. {cause}", *(f"  {each}" for each in tasks), sep="\n")
