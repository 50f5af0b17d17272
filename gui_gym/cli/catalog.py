"""`gui-gym catalog`."""

import json
from typing import Annotated, Any

import typer

from gui_gym import UsageError
from gui_gym.cli.options import Platform, optional, read_platform
from gui_gym.cli.output import console


def catalog(
    platform: Platform = "android",
    app: Annotated[list[str] | None, optional("Only this app. Repeat it for more.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """List the installed apps' functions: signatures, preconditions, what composes, and their skills."""
    from gui_gym.apps.devices import fullest_device
    from gui_gym.authoring import catalog as derived

    entries, wanted = (
        derived.catalog(fullest_device(platform := read_platform(platform))),
        {name.lower() for name in app or ()},
    )
    if unknown := wanted - (apps := {entry["app"] for entry in entries}):
        raise UsageError(f"There is no app {min(unknown)!r}. Choose from {', '.join(sorted(apps))}.")
    entries = [entry for entry in entries if entry["app"] in (wanted or apps)]
    if as_json:
        header = {"format": derived.FORMAT, "version": derived.FORMAT_VERSION, "platform": platform}
        typer.echo(json.dumps({**header, "functions": entries}, indent=2))
    for entry in () if as_json else entries:
        _print(entry)


def _print(entry: dict[str, Any]) -> None:
    console.print(entry["signature"], style="bold")
    lines = [entry["description"].partition("\n")[0]]
    lines += [f"requires {each['holds']}, or: {each['or_else']}" for each in entry["preconditions"]]
    for key in ("takes", "gives", "composes_with", "templates"):
        lines += [f"{key.replace('_', ' ')}: {', '.join(entry[key])}"] * bool(entry[key])
    for skill in entry["skills"]:
        values = "; ".join(f"{name}: {described}" for name, described in skill["values"].items())
        lines.append(f"skill {skill['do']}: {skill['says']}{f' ({values})' * bool(values)}")
    console.print("".join(f"    {line}\n" for line in lines))
