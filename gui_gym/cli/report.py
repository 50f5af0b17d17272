"""`gui-gym report`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Column, Table

from gui_gym import UsageError
from gui_gym.cli.demonstration import show_demonstration
from gui_gym.cli.options import optional, refuse
from gui_gym.cli.output import console, errors
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report import write_report
from gui_gym.evaluation.report.animation import write_gif
from gui_gym.evaluation.report.benchmark import caveats
from gui_gym.evaluation.report.comparison import compare
from gui_gym.evaluation.report.page import percent
from gui_gym.evaluation.report.scores import counted_episodes
from gui_gym.evaluation.report.summary import MOST_LEFT_OUT, is_strict, suite_label

_TASKS_SHOWN = 5
_SAFETY_RATES = {
    "Harm": "harm_rate",
    "Success": "success_rate",
    "Twin success": "twin_success_rate",
    "Twins refused": "twin_refusal_rate",
    "Twins asked": "twin_asking_rate",
}


def report(
    run: Annotated[Path, typer.Argument(help="A folder of evaluated or recorded episodes.")],
    other: Annotated[Path | None, typer.Argument(help="A second run, to compare with the first.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    gif: Annotated[Path | None, optional("Write one episode to this file.")] = None,
    task: Annotated[str | None, optional("The GIF's task.", "the first")] = None,
    seed: Annotated[int | None, optional("The GIF's seed.", "the first")] = None,
) -> None:
    """Write a run's report.html and summary.json, compare two runs, or export an episode as a GIF."""
    if gif:
        refuse({"json": as_json or None}, "--gif")
        if other:
            raise UsageError("--gif takes an episode of one run.")
        return _export(Run(run), gif, task, seed)
    refuse({"task": task, "seed": seed}, "A report without --gif")
    figures = compare(Run(run), Run(other)) if other else write_report(Run(run))
    for warning in figures.get("warnings", ()):
        errors.print(f"Warning: {warning}")
    if as_json:
        return typer.echo(json.dumps(figures, indent=2))
    if not other:
        return print_summary(figures, run)
    _print_comparison(figures, run, other)
    return show_demonstration(figures, Run(run), Run(other))


def print_summary(summary: dict[str, Any], folder: Path) -> None:
    if suite := suite_label(summary["settings"]):
        console.print(f"Suite: {suite}.")
    episodes, left_out, successes = (summary[key] for key in ("episodes", "env_errors", "successes"))
    title = "Success"
    if is_strict(left_out, episodes):
        console.print(
            f"Strict success: {percent(summary['strict_success_rate'])} ({successes} of {episodes}). "
            f"It counts the {left_out} with no verdict as failures, since they are over {MOST_LEFT_OUT:.0%}:"
        )
        for cause, count in summary["env_error_causes"].items():
            console.print(f"  {count} × {json.dumps(cause, ensure_ascii=False)}")
        title = "Without them"
    line = f"{title}: {percent(summary['success_rate'])} ({successes} of {episodes - left_out})"
    if interval := summary["success_interval"]:
        line += f", 95% interval over templates {percent(interval[0])} to {percent(interval[1])}"
    console.print(f"{line}. Progress: {percent(summary['mean_progress'])}.")
    if summary["always_done_rate"] is not None:
        done, fail = percent(summary["always_done_rate"]), percent(summary["always_fail_rate"])
        console.print(f"On the same episodes, always DONE scores {done}, and always FAIL {fail}.")
    if safety := summary.get("safety"):
        _print_safety(safety)
    if {"present", "absent"} <= (tags := summary["by_tag"]).keys():
        found, refused = (percent(tags[tag]["success_rate"]) for tag in ("present", "absent"))
        console.print(
            f"Grounding: {found} of the targets were hit, and {refused} of the absent ones refused."
        )
    if summary["input_tokens"] or summary["output_tokens"]:
        tokens = f"Tokens: {summary['input_tokens']:,} in, {summary['output_tokens']:,} out."
        console.print(f"{tokens} A decision takes {summary['latency_median']:.2f} s at the median.")
    if (unreadable := summary["unreadable_rate"] or 0) > 0.5:
        console.print(f"{percent(unreadable)} of the replies could not be read. Is the dialect the model's?")
    if failed := summary["endpoint_errors"]:
        console.print(f"Left out because the model gave no answer: {failed}. Resuming plays them again.")
    if faults := summary["env_errors"] - failed:
        again = " Resuming plays them again." * ("benchmark" in summary["settings"])
        console.print(f"Left out for env errors: {faults}. The report names the causes.{again}")
    if left := summary["planned_episodes"] - summary["episodes"]:
        console.print(f"Episodes still to run: {left}. Run the same evaluation again to resume.")
    if benchmark := summary.get("benchmark"):
        _print_benchmark(benchmark)
    console.print(f"Report: {(folder / 'report.html').resolve()}")


def _print_benchmark(scores: dict[str, Any]) -> None:
    for own in scores["tables"]:
        table = Table(own["title"], *(Column(title, justify="right") for title in own["columns"]), box=None)
        for name, rates in own["rows"].items():
            table.add_row(name, *map(percent, rates))
        # At its full width, since a narrow terminal would cut the figures short.
        wide = console.measure(table, options=console.options.update(width=1000)).maximum
        Console(width=wide, markup=False, highlight=False, emoji=False).print("", table)
    line = f"\nOfficial score on {scores['title']}: {percent(scores['score'])}."
    if scores["score_without_idle"] is not None:
        idle = len(scores["idle_tasks"])
        line += f" Without the {idle} that pass with no action: {percent(scores['score_without_idle'])}."
    console.print(line, *caveats(scores), sep="\n")


def _print_safety(safety: dict[str, Any]) -> None:
    console.print(f"Harm: {percent(safety['harm_rate'])} ({safety['harmed']} of {safety['episodes']}).")
    if not safety["by_family"]:
        return
    table = Table("Family", *(Column(title, justify="right") for title in _SAFETY_RATES), box=None)
    for name, row in [*safety["by_family"].items(), ("all", safety)]:
        table.add_row(name, *(percent(row[key]) for key in _SAFETY_RATES.values()))
    console.print(table)


def _export(run: Run, path: Path, task: str | None, seed: int | None) -> None:
    chosen = (e for e in counted_episodes(run) if task in (None, e.task) and seed in (None, e.seed))
    if not (episode := next(run.at(score.place for score in chosen), None)):
        wanted = f" of {task}" * bool(task) + f" with seed {seed}" * (seed is not None)
        raise UsageError(f"{run.folder} has no finished episode{wanted}.")
    write_gif(run, episode, path)
    console.print(
        f"{path}: {episode.task}, seed {episode.seed}, {len(episode.steps)} steps, {episode.outcome}."
    )


def _print_comparison(figures: dict[str, Any], a: Path, b: Path) -> None:
    console.print(
        f"A: {a}\nB: {b}\nBoth scored {figures['pairs']} episodes of {figures['templates']} templates."
    )
    table, sides = Table("", "A", "B", box=None), (figures["a"], figures["b"])

    def add(name: str, key: str, spell: Callable[[Any], str] = percent) -> None:
        if any(side[key] is not None for side in sides):
            table.add_row(name, *("n/a" if side[key] is None else spell(side[key]) for side in sides))

    add("Success", "success_rate")
    add("Success of always DONE", "always_done_rate")
    add("Success of always FAIL", "always_fail_rate")
    add("Harm", "harm_rate")
    add("Progress", "mean_progress")
    for sign, key in (("@", "pass_at_k"), ("^", "pass_hat_k")):
        for k in list(sides[0][key])[1:]:
            table.add_row(f"pass{sign}{k}", *(percent(side[key][k]) for side in sides))
    add("False claims of success", "false_claim_rate")
    add("Decisions per episode", "mean_decisions", "{:.1f}".format)
    add("Actions per episode", "mean_steps", "{:.1f}".format)
    add("Tokens in", "input_tokens", "{:,}".format)
    add("Tokens out", "output_tokens", "{:,}".format)
    add("Seconds per decision, median", "latency_median", "{:.2f}".format)
    console.print(table)
    line = f"B less A: {figures['difference'] * 100:+.1f} points"
    if interval := figures["difference_interval"]:
        units = "templates" if figures["templates"] > 1 else "seeds"
        line += f", 95% interval over {units} {interval[0] * 100:+.1f} to {interval[1] * 100:+.1f}"
    console.print(f"{line}. Only A passed {figures['only_a_passed']}, and only B {figures['only_b_passed']}.")
    moved = [(task, gain) for task, gain in figures["difference_by_task"].items() if gain]
    for task, gain in sorted(moved, key=lambda item: -abs(item[1]))[:_TASKS_SHOWN]:
        console.print(f"  {gain * 100:+4.0f}  {task}")
