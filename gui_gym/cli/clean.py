"""`gui-gym clean`."""

from pathlib import Path
from typing import Annotated

import typer

from gui_gym import load_tasks
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, progress_bar
from gui_gym.core.trajectory import Run
from gui_gym.datasets.cleaning.runs import clean_run


def clean(
    run: Annotated[Path, typer.Argument(help="A folder of evaluated or recorded episodes.")],
    out: Annotated[Path, typer.Option(help="The folder of the cleaned copy.")],
    task: Annotated[
        list[Path] | None, optional("The .jsonl file of its tasks, if they came from one.")
    ] = None,
    workers: Annotated[int, typer.Option(help="Episodes to replay at once.")] = 2,
) -> None:
    """Copy a run without the repeated waits, undone scrolls and loops of its successes."""
    if task:
        load_tasks(task)
    with progress_bar() as bar:
        line = bar.add_task("Cleaning", total=None)
        counts = clean_run(Run(run), out, workers, lambda total: bar.update(line, advance=1, total=total))
    if counts["earlier"]:
        console.print(f"Episodes that {out} held already: {counts['earlier']:,}.")
    gone = ", ".join(f"{counts[kind]:,} in {kind}" for kind in ("waits", "scrolls", "loops"))
    console.print(f"Episodes shortened: {counts['shortened']:,} of {counts['episodes']:,}.")
    console.print(f"Steps dropped, of {counts['steps']:,}: {gone}.")
    if counts["unproven"]:
        console.print(f"Successes copied as they are, since they do not replay here: {counts['unproven']:,}.")
