"""`gui-gym judge`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from gui_gym import UsageError
from gui_gym.authoring.proofs.calibration import record_set
from gui_gym.cli import model_options
from gui_gym.cli.model_options import MaxTokens, RequestTimeout, Retries, Temperature, read_extra_body
from gui_gym.cli.options import optional, refuse
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.registry import select_tasks
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.report import write_report
from gui_gym.evaluation.report.agreement import SPOILED
from gui_gym.evaluation.report.page import percent
from gui_gym.evaluation.report.scores import counted_episodes
from gui_gym.judges.model import MAX_PIXELS, Model
from gui_gym.judges.panel import REQUESTS
from gui_gym.judges.runs import judge_run
from gui_gym.judges.verdicts import UNDECIDED

_CALIBRATION = Path("runs/calibration")


def _of_a_model(help: str, default: object = None, **limits: Any) -> Any:
    return optional(help, default, rich_help_panel="A model", **limits)


def _of_the_set(help: str, default: object, **limits: Any) -> Any:
    return optional(help, default, rich_help_panel="With --calibrate", **limits)


def judge(
    model: Annotated[list[str], _of_a_model("Its name. Repeat it for a vote.")],
    run: Annotated[Path | None, typer.Argument(help="A folder of episodes, or one for --calibrate.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Label each step too.")] = False,
    calibrate: Annotated[bool, typer.Option("--calibrate", help="Record a labelled set to judge.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Requests at once, for each model.")] = REQUESTS,
    task: Annotated[
        list[str] | None, _of_the_set("An id or a glob.", "the phone's and the web's tests")
    ] = None,
    seeds: Annotated[int | None, _of_the_set("For each task.", 1, min=1, max=1000)] = None,
    locale: Annotated[str | None, _of_the_set("en, zh or another language.", "en")] = None,
    base_url: Annotated[list[str] | None, _of_a_model("One server, or one for each.", "this process")] = None,
    api_key_env: Annotated[list[str] | None, _of_a_model("The key's variable, or one for each.")] = None,
    max_pixels: Annotated[int | None, _of_a_model("Of a screenshot, as it is sent.", MAX_PIXELS)] = None,
    max_tokens: MaxTokens = None,
    temperature: Temperature = None,
    extra_body: model_options.ExtraBody = None,
    retries: Retries = None,
    request_timeout: RequestTimeout = None,
) -> None:
    """Let models judge a run's episodes, or measure them against the exact verifiers."""
    shared = model_options.given(
        max_pixels=max_pixels,
        max_tokens=max_tokens,
        temperature=temperature,
        extra_body=read_extra_body(extra_body),
        retries=retries,
        request_timeout=request_timeout,
    )
    servers = zip(
        model,
        _for_each(model, base_url, "base-url"),
        _for_each(model, api_key_env, "api-key-env"),
        strict=True,
    )
    models = [Model(name, base_url=url, api_key_env=key, **shared) for name, url, key in servers]
    if calibrate:
        opened = _labelled_set(run or _CALIBRATION, task, seeds or 1, locale or "en")
    elif run:
        refuse({"task": task, "seeds": seeds, "locale": locale}, "A saved run, without --calibrate,")
        opened = Run(run)
    else:
        raise UsageError("Name the run to judge, or give --calibrate.")
    if not (places := [score.place for score in counted_episodes(opened)]):
        raise UsageError(f"{opened.folder} has no finished episode.")
    with progress_bar() as bar:
        line = bar.add_task("Judging", total=len(places))
        verdicts, usage = judge_run(opened, places, models, steps, workers, lambda: bar.advance(line))
    rulings = [ruling for judged in verdicts.episodes.values() for ruling in (judged, *judged.step_rulings)]
    if failed := [vote for ruling in rulings for vote in ruling.votes if vote.endpoint_failed]:
        errors.print(f"Votes lost: {len(failed)}. {failed[0].reason} The same command asks for them again.")
    votes = (vote for ruling in rulings for vote in ruling.votes if not vote.endpoint_failed)
    if void := [vote for vote in votes if vote.verdict == UNDECIDED]:
        errors.print(f"Votes with no verdict, which earn nothing: {len(void)}. {void[0].reason}")
    scores = write_report(opened)["judge"]
    if as_json:
        return typer.echo(json.dumps(scores, indent=2))
    _print(scores)
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
    console.print(f"Requests: {usage.requests:,} ({tokens}).")
    return console.print(f"Report: {(opened.folder / 'report.html').resolve()}")


def _for_each(models: list[str], values: list[str] | None, option: str) -> list[str | None]:
    if values and len(values) not in (1, len(models)):
        raise UsageError(f"Give --{option} once, or once for each of the {len(models)} models.")
    return [(values[index % len(values)] or None) if values else None for index in range(len(models))]


def _labelled_set(folder: Path, patterns: list[str] | None, seeds: int, locale: str) -> Run:
    if patterns:
        chosen = select_tasks(patterns, None, "test", locale)
    else:
        chosen = [task for own in ("android", "web") for task in select_tasks(None, own, "test", locale)]
    if not (tasks := [task for task in chosen if task.oracle]):
        raise UsageError("None of these tasks has an oracle, from which the set is made.")
    with progress_bar() as bar:
        line = bar.add_task("Recording", total=len(tasks) * seeds)
        return record_set(folder, tasks, seeds, locale, lambda: bar.advance(line))


def _print(scores: dict[str, Any]) -> None:
    table = Table("", *scores["verdicts"], "passed", box=None, pad_edge=False, collapse_padding=True)
    for name, row in scores["confusion"].items():
        table.add_row(name.removeprefix(SPOILED), *map(str, row.values()))
    console.print(table)
    lost = f" Left out, since a server failed: {scores['left_out']}." * bool(scores["left_out"])
    console.print(f"Passed: {percent(scores['pass_rate'])}.{lost}")
    if scores["accuracy"] is not None:
        names = ("accuracy", "precision", "recall", "false_pass_rate")
        figures = (f"{name.replace('_', ' ')} {percent(scores[name])}" for name in names)
        console.print(f"Against the verifiers: {', '.join(figures)}.")
    if labels := scores["step_labels"]:
        console.print(f"Steps: {', '.join(f'{count} {label}' for label, count in labels.items())}.")
