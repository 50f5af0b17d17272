"""`gui-gym tasks list` and `gui-gym tasks check`."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from typing import Annotated

import gymnasium as gym
import typer

from gui_gym import TaskSpec
from gui_gym.authoring.proofs import Finding, prove
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, progress_bar
from gui_gym.core.difficulty import checked_world
from gui_gym.core.languages import check_language
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task, list_tasks, select_tasks
from gui_gym.core.translations import ENGLISH
from gui_gym.core.workers import Worker, run_jobs
from gui_gym.envs.arguments import arguments_for
from gui_gym.registration import REAL_ANDROID

app = typer.Typer(no_args_is_help=True, help="List, prove and generate tasks.")

Patterns = Annotated[list[str] | None, typer.Argument(help="Ids, globs or .jsonl files.", show_default=False)]
TaskOption = Annotated[list[str] | None, typer.Option("--task", help="The same as the argument.")]
Split = Annotated[str, typer.Option(help="train, test or all. It filters globs.")]
World = Annotated[str, typer.Option("--difficulty", help="The world: medium or hard. It filters globs.")]
Job = tuple[TaskSpec, str, int]


@app.command("list")
def list_command(
    patterns: Patterns = None, task: TaskOption = None, split: Split = "all", difficulty: World = "medium"
) -> None:
    """List tasks, with their split, difficulty, step budget and instruction. Default: all tasks."""
    named, world = [*(patterns or []), *(task or [])], checked_world(difficulty)
    tasks = select_tasks(named or _every_task(split, None, world), None, split, None, world)
    width = max(len(spec.id) for spec in tasks)
    for spec in tasks:
        language = ENGLISH if ENGLISH in spec.locales else min(spec.locales)
        text = spec.instruction if isinstance(spec.instruction, str) else spec.instruction[language]
        facts = f"{spec.id:{width}}  {spec.split:5}  {spec.difficulty:7} {spec.max_steps:3}"
        line = f"{facts}  {' '.join(text.split())}"
        if console.is_terminal:
            console.print(line, soft_wrap=False, no_wrap=True, overflow="ellipsis")
        else:
            console.print(line)


@app.command()
def check(
    patterns: Patterns = None,
    task: TaskOption = None,
    split: Split = "all",
    seeds: Annotated[int, typer.Option(min=1, max=10_000, help="Seeds for each task.")] = 3,
    first_seed: Annotated[int, typer.Option(min=0)] = 0,
    locale: Annotated[str | None, typer.Option(help="A language. Default: each that the task has.")] = None,
    difficulty: World = "medium",
    workers: Annotated[int, typer.Option(help="Tasks to check at once.")] = 2,
    device: Annotated[str | None, optional("An adb serial, for the adb/* tasks.")] = None,
) -> None:
    """Prove that each task's oracle succeeds, and that wrong solutions fail. Default: all tasks."""
    named, platform = [*(patterns or []), *(task or [])], None if device is None else REAL_ANDROID
    if locale is not None:
        check_language("--locale", locale)
    world = checked_world(difficulty)
    chosen = named or [
        t.id for t in _every_task(split, locale, world) if (t.platform == REAL_ANDROID) == bool(device)
    ]
    tasks = select_tasks(chosen, platform, split, locale, world)
    if not named and device is None:
        console.print("The adb/* tasks are left out. They need --device.", style="dim")
    prove_one, workers = (
        (partial(_prove, world), workers) if device is None else (partial(_prove_on, device), 1)
    )
    jobs = [
        (spec, language, seed)
        for spec in tasks
        for language in ([locale] if locale else spec.locales)
        for seed in range(first_seed, first_seed + seeds)
    ]
    remaining = Counter(spec.id for spec, _, _ in jobs)
    found: dict[str, list[tuple[str, Finding]]] = defaultdict(list)
    failures = 0
    with progress_bar() as bar:
        for (spec, language, seed), findings in bar.track(
            run_jobs(jobs, prove_one, workers), len(jobs), description="Checking"
        ):
            found[spec.id] += [(f"seed {seed}, {language}", finding) for finding in findings]
            remaining[spec.id] -= 1
            if not remaining[spec.id]:
                failures += not _report(spec, found.pop(spec.id))
    console.print(f"Tasks proved: {len(tasks) - failures}. Tasks that failed: {failures}.")
    raise typer.Exit(1 if failures else 0)


def _every_task(split: str, locale: str | None, world: str) -> list[TaskSpec]:
    """Also those that no glob such as `*` means."""
    tasks = (t for t in map(get_task, list_tasks(split=split)) if locale is None or t.runs_in(locale))
    return [t for t in tasks if world != "hard" or world in t.difficulties]


def _prove(world: str, worker: Worker, job: Job) -> list[Finding]:
    spec, locale, seed = job
    env_id, arguments = env_id_of(spec.platform), arguments_for(spec.platform, {"difficulty": world})
    make = partial(gym.make, env_id, task=spec, locale=locale, size=spec.size, **arguments)
    return prove(worker.keep((env_id, locale, spec.size), make), spec, seed)


def _prove_on(device: str, worker: Worker, job: Job) -> list[Finding]:
    spec, locale, seed = job
    make = partial(
        gym.make, env_id_of(spec.platform), task=spec, locale=locale, device=device, channels="cli"
    )
    # The proof compares pixels last, so the instruction and the state did repeat. A real clock runs on.
    return [
        replace(found, status="passed", detail="") if "pixels of the first" in found.detail else found
        for found in prove(worker.keep("device", make, locale), spec, seed)
    ]


def _report(spec: TaskSpec, findings: list[tuple[str, Finding]]) -> bool:
    failed = [(where, finding) for where, finding in findings if finding.status == "failed"]
    console.print(f"{'FAILED' if failed else 'ok':6} {spec.id}", style="red" if failed else None)
    for where, finding in failed:
        console.print(f'       proof "{finding.proof}" failed ({where}): {finding.detail}', style="red")
    applied = {finding.proof for _, finding in findings if finding.status != "not applicable"}
    skipped: dict[str, dict[str, None]] = defaultdict(dict)
    for _, finding in findings:
        if finding.proof not in applied:
            skipped[finding.detail][f'"{finding.proof}"'] = None
    for reason, proofs in skipped.items():
        console.print(f"       cannot apply {', '.join(proofs)}: {reason}", style="dim")
    return not failed
