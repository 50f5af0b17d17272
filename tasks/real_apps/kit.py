"""What the real web apps share: their packages, their empty data, and how a task is declared."""

import hashlib
import inspect
import os
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from gui_gym import SetupError, TaskSpec
from gui_gym.apps.authoring import in_english
from gui_gym.core.caches import cache_folder
from gui_gym.core.task import Service
from gui_gym.envs.desktop.versions import versions_of


@dataclass(frozen=True)
class WebApp:
    """`parts` maps each program or file under /usr that it needs to its Debian package, its own first.

    `build` fills a folder with what the app needs before it has any content, such as its empty database.
    """

    name: str
    title: str
    parts: Mapping[str, str]
    build: Callable[[Path], None]

    @property
    def program(self) -> str:
        """The file whose package gives the app's version."""
        return f"/usr/{next(iter(self.parts))}"

    def data(self) -> Path:
        """Built once for each version of the app, of `build`'s module and of the `instance` folder by it."""
        module = Path(inspect.getfile(self.build))
        recipe = hashlib.sha256(repr(versions_of([self.program])).encode())
        for file in (module, *sorted(module.parent.glob("instance/**/*"))):
            recipe.update(file.read_bytes() if file.is_file() and file.suffix != ".pyc" else b"")
        cache = cache_folder()
        cache.mkdir(parents=True, exist_ok=True)
        folder, draft = cache / f"{self.name}-{recipe.hexdigest()[:12]}", cache / f"{self.name}-draft"
        with FileLock(cache / f"{self.name}.lock"):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                self.build(draft)
                draft.rename(folder)
        return folder

    def task(self, name: str, words: str, service: Service, *, form: str = "", **fields: Any) -> TaskSpec:
        """A question has the `form` of its answer, such as "the number"."""
        fields = {"service": service, "needs": [self.program], "provenance": "gui-gym", **fields}
        return TaskSpec(f"web/{self.name}/{name}", in_english(words, form), **fields)


def run(command: Sequence[str | Path], folder: Path, **variables: str) -> None:
    """One step of a `build`."""
    done = subprocess.run(
        command, cwd=folder, env={**os.environ, **variables}, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise SetupError(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-1500:]}")
