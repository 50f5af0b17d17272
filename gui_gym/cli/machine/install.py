"""The commands that install what is missing."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence

from gui_gym.cli.machine import apt
from gui_gym.cli.machine.apt import Command
from gui_gym.cli.machine.needs import BROWSER, Need
from gui_gym.core.errors import SetupError

_SNAPS = {"chromium", "chromium-headless-shell", "thunderbird"}


def distribution() -> list[str]:
    """This Linux distribution, then those that it derives from. Empty on other systems."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return [release["ID"], *release.get("ID_LIKE", "").split()]


def has_package(need: Need, family: Sequence[str]) -> bool:
    """Whether the distribution has a usable package for a need.

    Ubuntu has some programs only as snaps, which cannot run in a sandbox or over our pipe.
    """
    if "ubuntu" in family:
        return not _SNAPS & set(need.packages)
    return "debian" in family


def install_commands(missing: Sequence[Need], family: Sequence[str], is_root: bool) -> list[Command]:
    """The commands that install what is missing.

    Debian has a package for everything. Ubuntu's Chromium is a snap, so it takes Playwright's.
    """
    has_apt = bool({"debian", "ubuntu"} & set(family))
    packages = {package for need in missing if has_package(need, family) for package in need.packages}
    sudo = [] if is_root else ["sudo"]
    commands = [[*sudo, *command] for command in apt.commands(packages)] if packages else []
    if BROWSER in missing and not has_package(BROWSER, family):
        libraries = ["--with-deps"] if has_apt else []
        commands.append(
            [sys.executable, "-m", "playwright", "install", *libraries, "--only-shell", "chromium"]
        )
    return commands


def commands_for_this_machine(missing: Sequence[Need]) -> list[Command]:
    is_root = sys.platform != "win32" and os.geteuid() == 0
    return install_commands(missing, distribution(), is_root)


def run(command: Command) -> None:
    if not shutil.which(command[0]):
        raise SetupError(f"{command[0]} was not found. Run `gui-gym setup` as root.")
    # One broken source makes `update` fail, though the others may have all that we need.
    if (status := subprocess.run(command).returncode) and command[-1] != "update":
        raise SetupError(f"That command failed with status {status}. Its output above says why.")
