"""`gui-gym diagnose`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from gui_gym.cli.output import console
from gui_gym.core.trajectory import Run

_ROWS = 15


def diagnose(
    run: Annotated[Path, typer.Argument(help="A folder of evaluated or recorded episodes.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print all of it as JSON.")] = False,
) -> None:
    """Sort a run's failures by pattern, app and function."""
    from gui_gym.authoring import diagnosis

    found = diagnosis.diagnose(Run(run))
    if as_json:
        return typer.echo(json.dumps(found, indent=2))
    console.print(
        f"Failures: {found['failures']:,} of {found['episodes']:,} episodes that a verifier scored."
    )
    if not found["failures"]:
        return None
    table = Table("Pattern", "Failures", "For example", box=None)
    for pattern, count in found["patterns"].items():
        table.add_row(pattern, str(count), "{task}, seed {seed}".format_map(found["examples"][pattern]))
    console.print("", table)
    for name in ("app", "function", "skill"):
        rows = [(key, row) for key, row in found[f"by_{name}"].items() if row["failures"]]
        table = Table(name.title(), "Failures", "Patterns", box=None)
        for key, row in rows[:_ROWS]:
            patterns = ", ".join(f"{count} {pattern}" for pattern, count in row["patterns"].items())
            table.add_row(key, f"{row['failures']} of {row['episodes']}", patterns)
        if rows:
            console.print(
                "", table, *[f" and {len(rows) - _ROWS} more, which --json lists"] * (len(rows) > _ROWS)
            )
    failed = {app.partition("/")[0] for app, row in found["by_app"].items() if row["failures"]}
    for platform in sorted(failed & {"android", "web"}) if found["by_function"] else ():
        command = (
            f"gui-gym tasks generate --platform {platform} --aim {shlex.quote(str(run))} --out more.jsonl"
        )
        console.print(f"\nTo practise those that are not test tasks: {command}")
    return None
