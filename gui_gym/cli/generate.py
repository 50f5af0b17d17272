"""`gui-gym generate`."""

import contextlib
import os
from pathlib import Path
from typing import Annotated

import gymnasium as gym
import typer

from gui_gym import UsageError
from gui_gym.cli.options import Difficulty, optional, read_difficulty, read_size
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.registry import select_tasks
from gui_gym.core.workers import MAX_WORKERS
from gui_gym.datasets.samples.data_set import MAX_SAMPLES, DataSet
from gui_gym.datasets.samples.rows import PLATFORMS, Recipe

_WORKERS = min(os.cpu_count() or 1, 8)


def generate(
    out: Annotated[Path, typer.Option(help="The data set's folder.")],
    env: Annotated[
        str | None, typer.Argument(help="captcha or grounding, or its env id. Default: the task's.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=MAX_SAMPLES, help="Samples, all different.")] = 1000,
    task: Annotated[
        list[str] | None, optional("An id or a glob. Repeat it for more.", "bundled tasks")
    ] = None,
    split: Annotated[str, typer.Option(help="train, test or all. It filters globs.")] = "train",
    first_seed: Annotated[int, typer.Option(min=0, max=SEED_LIMIT // 2)] = 0,
    locale: Annotated[str, typer.Option(help="en, zh or another language.")] = "en",
    size: Annotated[str | None, optional("The screenshot, as 1280x720.", "the env's")] = None,
    difficulty: Difficulty = None,
    url: Annotated[str | None, optional("Label this page, for grounding.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Processes.")] = _WORKERS,
) -> None:
    """Write samples as a data set that Hugging Face datasets loads. Run it again to resume."""
    implied = "grounding" if url else select_tasks(task, None, split, locale)[0].platform if task else None
    platform = gym.spec(env).name.lower() if env and env in gym.registry else (env or implied or "").lower()
    if platform not in PLATFORMS:
        raise UsageError(f"generate makes samples of {' or '.join(PLATFORMS)}: name one of them.")
    for flag, value, own in (("--url", url, "grounding"), ("--difficulty", difficulty, "captcha")):
        if value is not None and platform != own:
            raise UsageError(f"{flag} goes with {own}, not {platform}.")
    given = {
        "task": task or None,
        "size": read_size(size),
        "difficulty": read_difficulty(difficulty),
        "url": url,
    }
    arguments = {name: value for name, value in given.items() if value is not None}
    recipe = Recipe(platform, {"split": split, "locale": locale, **arguments}, first_seed)
    with DataSet(out, recipe) as data_set:
        if data_set.count:
            errors.print(f"{out} already holds {data_set.count:,} samples.")
        with progress_bar() as bar, contextlib.closing(data_set.fill(count, workers)) as counts:
            line = bar.add_task("Samples", total=count, completed=min(data_set.count, count))
            for reached in counts:
                bar.update(line, completed=reached)
    if data_set.count < count:
        console.print(f"Further seeds only repeat samples, so there are fewer than {count:,}.")
    console.print(f"Samples: {data_set.count:,}. Load them with datasets.load_dataset({str(out)!r}).")
