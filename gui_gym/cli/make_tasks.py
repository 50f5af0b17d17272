"""`gui-gym tasks generate`."""

import contextlib
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from gui_gym import UsageError
from gui_gym.cli import model_options as models
from gui_gym.cli.options import Platform, optional, read_platform, refuse
from gui_gym.cli.output import console, progress_bar
from gui_gym.core.languages import check_language
from gui_gym.core.registry import is_task_file
from gui_gym.core.trajectory import Run
from gui_gym.judges import Model


def generate(
    out: Annotated[Path, typer.Option(help="A .jsonl file. One that exists is filled up to --count.")],
    platform: Platform = "android",
    device: Annotated[
        str | None, optional("Its apps, such as phone-v0+habits.", "the platform's, with each --skill's app")
    ] = None,
    locale: Annotated[
        list[str] | None, optional("A language besides English. Repeat it for more.", "zh")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=200_000, help="Tasks in the file.")] = 20,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same tasks.")] = 0,
    skill: Annotated[list[str] | None, optional("Only this skill, glob or app. Repeat it for more.")] = None,
    kind: Annotated[
        list[str] | None,
        optional(
            "single, composite, batch or scenario. "
            "With --length: workflow, question, infeasible, detour or ask.",
            "all",
        ),
    ] = None,
    length: Annotated[
        str | None, optional("Long tasks, of so many oracle steps: 3 to 200, or a range such as 20-60.")
    ] = None,
    difficulty: Annotated[str, typer.Option(help="The world: medium or hard.")] = "medium",
    split: Annotated[str, typer.Option(help="train, or all to add the skills of test tasks.")] = "train",
    aim: Annotated[Path | None, optional("A run. What failed in it gets more tasks.")] = None,
    state_only: Annotated[
        bool,
        typer.Option("--state-only", help="Prove each task on the apps' state, and not also on the screen."),
    ] = False,
    model: models.Model = None,
    base_url: models.BaseUrl = None,
    api_key_env: models.ApiKeyEnv = None,
    temperature: models.Temperature = None,
    extra_body: models.ExtraBody = None,
) -> None:
    """Make tasks from the apps' skills. A --model rewords and proposes some."""
    from gui_gym.apps.devices import device_for, get_device
    from gui_gym.authoring.diagnosis import aim_at
    from gui_gym.authoring.generation.generator import Generator
    from gui_gym.authoring.generation.rewording import Writer

    if not is_task_file(str(out)):
        raise UsageError(f"--out is a file that ends in .jsonl and has none of *?[ in its path, not {out}.")
    access = {"base_url": base_url, "api_key_env": api_key_env, "temperature": temperature}
    access = models.given(**access, extra_body=models.read_extra_body(extra_body))
    if not model:
        refuse(
            {name.replace("_", "-"): value for name, value in access.items()}, "Generation without --model"
        )
    skills, kinds = ([name.strip().lower() for name in names or ()] for names in (skill, kind))
    on = get_device(
        device or device_for(read_platform(platform), *(name.partition(".")[0] for name in skills))
    )
    for language in locale or ():
        check_language("--locale", language)
    weights = aim_at(Run(aim), on) if aim else {}
    options: dict[str, Any] = {
        "split": split,
        "difficulty": difficulty.strip().lower(),
        "lengths": _lengths(length),
    }
    generator = Generator(on, seed, skills, kinds, weights, not state_only, **options)
    generator.languages = locale or generator.languages
    with contextlib.ExitStack() as ending:
        if model:
            generator.writer = ending.enter_context(contextlib.closing(Writer(Model(model, **access))))  # type: ignore[arg-type]
        line = (bar := ending.enter_context(progress_bar())).add_task("Generating", total=count)
        records = generator.write(out, count, lambda done: bar.update(line, completed=done))
    combinations = {frozenset(r.on.skills[step["do"]].function for step in r.calls) for r in records}
    console.print(f"{out}: {len(records):,} tasks. Combinations of functions: {len(combinations):,}.")
    lines: dict[str, Counter[str]] = {
        "Kinds": Counter(record.kind or "other" for record in records),
        "Rejected": generator.rejections,
        "Instructions": generator.writer.counts if generator.writer else Counter(),
    }
    for name, counts in lines.items():
        if counts:
            console.print(f"{name}: {', '.join(f'{what} {n:,}' for what, n in counts.most_common())}.")


def _lengths(given: str | None) -> range | None:
    if given is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", given)):
        raise UsageError(f"--length is a number or a range such as 20-60, not {given[:40]!r}.")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
