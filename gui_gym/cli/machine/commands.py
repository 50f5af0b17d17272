"""`gui-gym setup` and `gui-gym doctor`."""

import contextlib
import os
import shlex
from collections.abc import Sequence
from typing import Annotated

import typer

from gui_gym import GuiGymError, UsageError
from gui_gym.cli.machine import install
from gui_gym.cli.machine.device_checks import DeviceChecks
from gui_gym.cli.machine.needs import (
    BROWSER,
    DESKTOP,
    NEEDS,
    OFFICE,
    Need,
    on_request,
    try_browser,
    try_desktop,
)
from gui_gym.cli.options import optional
from gui_gym.cli.output import console
from gui_gym.envs.adb.env import AdbEnv
from gui_gym.envs.shared.browser.find import BROWSER_SETTING
from gui_gym.tasks.real_apps import web_apps


def setup(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the commands, and run none.")] = False,
    desktop: Annotated[bool, typer.Option(help="Include the desktop and its programs.")] = True,
    office: Annotated[bool, typer.Option(help="Include LibreOffice.")] = True,
    apps: Annotated[
        list[str] | None,
        optional("Real apps to install too, with commas between, or all. `gui-gym doctor` names them."),
    ] = None,
) -> None:
    """Install the browser, the fonts, the desktop's programs and adb, if they are missing."""
    if os.environ.get(BROWSER_SETTING):
        BROWSER.find()  # installing another would not mend a wrong setting
    unwanted = DESKTOP if not desktop else () if office else OFFICE
    chosen = _chosen_apps(apps or ())
    missing = [need for need in (*NEEDS, *chosen.values()) if need not in unwanted and not need.is_met()]
    for need in chosen.values():
        if need in missing and not install.has_package(need, install.distribution()):
            console.print(f"{need.name} needs Debian's packages, which this system lacks.", style="yellow")
    commands = install.commands_for_this_machine(missing)
    for command in commands:
        console.print(f"$ {shlex.join(command)}", style="bold")
        if not dry_run:
            install.run(command)
    if not commands:
        console.print("There is nothing to install.")
    if not dry_run:
        for app in web_apps():
            if app.name in chosen and chosen[app.name].is_met():
                console.print(f"Preparing {app.title}'s database.")
                app.data()
        doctor()


def _chosen_apps(words: Sequence[str]) -> dict[str, Need]:
    known, names = on_request(), " ".join(words).replace(",", " ").lower().split()
    if unknown := [name for name in names if name not in (*known, "all")]:
        raise UsageError(f"--apps takes {', '.join(known)} or all, not {unknown[0]!r}.")
    return {name: need for name, need in known.items() if name in names or "all" in names}


def doctor(
    device: Annotated[
        str | None, optional("An adb serial: try each operation on that device instead.")
    ] = None,
) -> None:
    """Check this machine, and name what is missing."""
    if device is not None:
        raise typer.Exit(0 if _device_works(device) else 1)
    failed = [need for need in NEEDS if not _report(need)]
    for app in on_request().values():
        _report(app, absence="optional")
    if failed or not _report(Need("a first episode", try_browser, ())):
        raise typer.Exit(1)
    _report(Need("a first desktop", try_desktop, (), required=False))


def _device_works(serial: str) -> bool:
    with contextlib.closing(AdbEnv(device=serial, instruction="", channels=["cli"])) as env:
        connection, *operations = DeviceChecks(env).needs()
        return _report(connection, "FAILED") and not [n for n in operations if not _report(n, "FAILED")]


def _report(need: Need, failure: str = "MISSING", absence: str = "warning") -> bool:
    """Print what meets a need. Returns whether the envs can run."""
    try:
        console.print(f"ok       {need.name}: {need.find()}")
    except GuiGymError as error:
        label, style = (failure, "red") if need.required else (absence, "yellow")
        console.print(f"{label:8} {need.name}: {error}", style=style)
        return not need.required
    return True
