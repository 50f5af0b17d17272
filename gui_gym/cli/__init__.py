"""The `gui-gym` command."""

import io
import sys

import typer

from gui_gym import GuiGymError, __version__
from gui_gym.cli import (
    benchmarks,
    catalog,
    clean,
    devices,
    diagnose,
    evaluate,
    export,
    generate,
    judge,
    make_tasks,
    mcp,
    play,
    record,
    report,
    serve,
    tasks,
    train,
    translations,
    workflow,
)
from gui_gym.cli.machine import commands as machine
from gui_gym.cli.output import errors

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(machine.setup)
app.command()(machine.doctor)
app.command()(devices.devices)
app.command()(evaluate.demo)
app.command("eval")(evaluate.evaluate)
app.command()(report.report)
app.command()(judge.judge)
app.command()(clean.clean)
app.command()(play.play)
app.command()(record.record)
app.command()(workflow.workflow)
app.command()(mcp.mcp)
app.command()(serve.serve)
app.command()(generate.generate)
app.command()(export.export)
app.command(context_settings=train.SETTINGS, add_help_option=False)(train.train)
app.command()(catalog.catalog)
app.command()(diagnose.diagnose)
app.command()(translations.translations)
tasks.app.command()(make_tasks.generate)
app.add_typer(tasks.app, name="tasks")
app.add_typer(benchmarks.app, name="benchmarks")


@app.callback(invoke_without_command=True)
def _root(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    """Environments, tasks and evaluation for GUI agents."""
    if version:
        typer.echo(__version__)
        raise typer.Exit


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal takes Chinese
    try:
        app()
    except (GuiGymError, OSError) as error:
        errors.print(f"Error: {error}", style="red")
        sys.exit(2)
