"""Which build of each program a task ran on."""

import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH


def versions_of(names: Iterable[str]) -> dict[str, str]:
    return {Path(name).name: version for name in names if (version := _version(name))}


@cache
def _version(name: str) -> str:
    """Its package's version, or a digest of a file that no package owns."""
    path = Path(shutil.which(name, path=SYSTEM_PATH) or shutil.which(name) or name)
    if not path.is_file():
        return ""
    if package := dpkg_query("--search", str(path)).partition(": ")[0]:
        return dpkg_query("--show", "--showformat=${Version}", package)
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            digest.update(piece)
    return f"sha256:{digest.hexdigest()[:16]}"


def dpkg_query(*arguments: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout
