"""The user's Python. It is the sandbox's `python`, and it runs the benchmark's getters and metrics."""

import json
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from gui_gym.core.errors import SetupError, UsageError
from gui_gym.envs.desktop.bubblewrap import is_shown
from gui_gym.envs.outside.bridge import find_python

_SECONDS = 60
_PROBE = """
import importlib.util, json, os, sys
names, first = json.load(sys.stdin)
sys.path[:0] = first
specs = {name: importlib.util.find_spec(name) for name in names}
places = {name: list(spec.submodule_search_locations or []) for name, spec in specs.items() if spec}
home = os.path.dirname(os.path.dirname(os.path.realpath(sys.executable)))
print(json.dumps([sys.executable, [sys.prefix, sys.base_prefix, home], places]))
"""


@dataclass(frozen=True)
class Interpreter:
    """`folders` hold it and its packages, where /usr does not."""

    path: str
    folders: tuple[str, ...]

    @classmethod
    def find(cls, python: str | PathLike[str] | None, secrets: Iterable[Path]) -> "Interpreter":
        """`secrets` are folders with the tasks' answers, which the sandbox must not come to hold."""
        path, prefixes, _ = _probe(find_python(python), [], [])
        places = {each for prefix in map(Path, prefixes) for each in (prefix, prefix.resolve())}
        folders = tuple(sorted(str(place) for place in places if not is_shown(place)))
        for secret in (*secrets, Path.home()):
            if is_shown(secret) or any(map(secret.is_relative_to, folders)):
                raise UsageError(
                    f"A policy could read {secret}, since the sandbox holds /usr and the folders of {path}. "
                    "Move the data out of those, or name another interpreter."
                )
        return cls(path, folders)

    def modules(self, names: Iterable[str], first: Iterable[Path] = ()) -> dict[str, list[str]]:
        """Those of the top-level modules that it has, each with its folders. It imports none."""
        return _probe(self.path, sorted(names), list(map(str, first)))[2]


def _probe(python: str, names: list[str], first: list[str]) -> tuple[str, list[str], dict[str, list[str]]]:
    try:
        asked = json.dumps([names, first])
        said = subprocess.run(
            [python, "-I", "-c", _PROBE], input=asked, capture_output=True, text=True, timeout=_SECONDS
        )
        path, prefixes, places = json.loads(said.stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        raise SetupError(f"{python} is not a working Python 3.") from None
    return path, prefixes, places
