"""`gui-gym setup` and `gui-gym doctor`."""

import contextlib
import os
import shlex
from typing import Annotated

import typer

from gui_gym import GuiGymError
from gui_gym.cli.options import optional
from gui_gym.cli.output import console
from gui_gym.envs.adb.env import AdbEnv
from gui_gym.envs.browser.find import BROWSER_SETTING
from gui_gym.system import install
from gui_gym.system.device_checks import DeviceChecks
from gui_gym.system.needs import BROWSER, DESKTOP, NEEDS, OFFICE, Need, try_browser, try_desktop


def setup(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the commands, and run none.")] = False,
    desktop: Annotated[bool, typer.Option(help="Include the desktop and its programs.")] = True,
    office: Annotated[bool, typer.Option(help="Include LibreOffice.")] = True,
) -> None:
    """Install the browser, the fonts, the desktop's programs and adb, if they are missing."""
    if os.environ.get(BROWSER_SETTING):
        BROWSER.find()  # installing another would not mend a wrong setting
    unwanted = DESKTOP if not desktop else () if office else OFFICE
    commands = install.commands_for_this_machine([n for n in NEEDS if n not in unwanted and not n.is_met()])
    for command in commands:
        console.print(f"$ {shlex.join(command)}", style="bold")
        if not dry_run:
            install.run(command)
    if not commands:
        console.print("There is nothing to install.")
    if not dry_run:
        doctor()


def doctor(
    device: Annotated[
        str | None, optional("An adb serial: try each operation on that device instead.")
    ] = None,
) -> None:
    """Check this machine, and name what is missing."""
    if device is not None:
        raise typer.Exit(0 if _device_works(device) else 1)
    failed = [need for need in NEEDS if not _report(need)]
    if failed or not _report(Need("a first episode", try_browser, ())):
        raise typer.Exit(1)
    _report(Need("a first desktop", try_desktop, (), required=False))


def _device_works(serial: str) -> bool:
    with contextlib.closing(AdbEnv(device=serial, instruction="", channels=["cli"])) as env:
        connection, *operations = DeviceChecks(env).needs()
        return _report(connection, "FAILED") and not [n for n in operations if not _report(n, "FAILED")]


def _report(need: Need, failure: str = "MISSING") -> bool:
    """Print what meets a need. Returns whether the envs can run."""
    try:
        console.print(f"ok       {need.name}: {need.find()}")
    except GuiGymError as error:
        label, style = (failure, "red") if need.required else ("warning", "yellow")
        console.print(f"{label:8} {need.name}: {error}", style=style)
        return not need.required
    return True
