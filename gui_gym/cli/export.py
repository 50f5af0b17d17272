"""`gui-gym export`."""

from pathlib import Path
from typing import Annotated

import typer

from gui_gym.cli.model_options import read_template
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, errors, progress_bar
from gui_gym.core.trajectory import Run
from gui_gym.datasets.export.chats import Export
from gui_gym.dialects.registry import get_dialect


def export(
    runs: Annotated[list[Path], typer.Argument(help="Folders of evaluated or recorded episodes.")],
    out: Annotated[Path, typer.Option(help="The data set's folder.")],
    dialect: Annotated[str, typer.Option(help="How the replies are written, such as qwen3-vl.")] = "native",
    template: Annotated[Path | None, optional("A text file with your own prompt.")] = None,
    with_failures: Annotated[bool, typer.Option("--all", help="Keep the episodes that failed too.")] = False,
    train_on_test: Annotated[
        bool, typer.Option("--train-on-test", help="Put the episodes of test tasks in train/, not in test/.")
    ] = False,
) -> None:
    """Turn trajectories into chats with images, for Hugging Face datasets and TRL's SFTTrainer."""
    chats = Export(get_dialect(dialect).name, read_template(template), with_failures, train_on_test)
    opened = [Run(folder) for folder in {folder.resolve(): folder for folder in runs}.values()]
    with progress_bar() as bar:
        line = bar.add_task("Episodes", total=None)
        tally = chats.write(opened, out, lambda total: bar.update(line, advance=1, total=total))
    if tally.left_out:
        errors.print(f"Episodes left out: {tally.reasons()}.")
    if held_out := tally.rows["test"]:
        errors.print(
            f"Chats in test/, since their tasks are not known to be train tasks: {held_out:,}. "
            "Evaluate with --split train for training data, or export with --train-on-test."
        )
    console.print(
        f"Chats: {tally.rows.total():,}, from {tally.episodes:,} episodes. "
        f"Load them with datasets.load_dataset({str(out)!r})."
    )
