"""What the `setup` of an `adb/` task is given."""

import posixpath
import re
from collections.abc import Sequence

from gui_gym.core.errors import TaskError, suggest
from gui_gym.envs.adb import folder, settings, state
from gui_gym.envs.adb.faults import APP
from gui_gym.envs.adb.folder import OUR_PATH
from gui_gym.envs.adb.lease import Lease
from gui_gym.envs.adb.outputs import Row


def insertion(uri: str, **values: str | int) -> list[str]:
    """The command that adds a row."""
    return ["content", "insert", "--uri", uri, *bindings(**values)]


def bindings(**values: str | int) -> list[str]:
    if any(set(str(value)) & set(":\\") for value in values.values()):
        raise TaskError(f"Versions of `content` disagree on a colon or a backslash in a value: {values}")
    typed = (f"{name}:{'s' if isinstance(value, str) else 'l'}:{value}" for name, value in values.items())
    return [word for binding in typed for word in ("--bind", binding)]


class Staging:
    def __init__(self, lease: Lease, reads: Sequence[str]) -> None:
        self._lease, self._link, self._reads = lease, lease.link, reads
        self._has_folder = False

    def set(self, name: str, value: str) -> None:
        """One of the watched settings. It is put back after the episode."""
        if name not in settings.SETTINGS or "settings" not in self._reads:
            hint = suggest(name, settings.SETTINGS.keys() - {name})
            raise TaskError(f"A task sets a watched setting, and reads 'settings'. It set {name!r}.{hint}")
        settings.apply(self._link, name, value)

    def write(self, path: str, data: bytes | None) -> None:
        """A file, or with None a folder, in Download/GuiGym, which is removed after the episode."""
        full = posixpath.normpath(posixpath.join(OUR_PATH, path))
        if not full.startswith(f"{OUR_PATH}/") or "files" not in self._reads:
            raise TaskError(f"A task writes inside {OUR_PATH}, and reads 'files'. It wrote {path!r}.")
        if not self._has_folder and folder.exists(self._link):
            raise self._link.fault(f"{OUR_PATH} is not ours to remove. Move it away.", APP)
        self._lease.undo.add_file(data)
        self._has_folder = True
        self.run(["mkdir", "-p", full if data is None else posixpath.dirname(full)])
        if data is not None:
            self._link.write(full, data, APP)

    def run(self, *commands: Sequence[str]) -> str:
        """Lists of words. `content` and others exit with 0 after an error, so their words count too."""
        reply = self._link.run(*map(_words, commands))
        if reply.status or re.search(r"^(Error|\[ERROR\])", reply.said, re.M):
            raise self._link.fault(f"`{' '.join(commands[0][:4])}` failed: {reply.brief}", APP)
        return reply.text

    def query(self, uri: str, columns: Sequence[str], where: str = "") -> list[Row]:
        """Only the last column may hold free text."""
        return state.query(self._link, uri, columns, where)

    def undo_with(self, command: Sequence[str]) -> None:
        """Call it before the change."""
        self._lease.undo.add(_words(command))


def _words(command: Sequence[str]) -> Sequence[str]:
    """A string would be taken for a list of letters, and an undo would fail only after the change."""
    if isinstance(command, str) or not command or not all(isinstance(word, str) for word in command):
        raise TaskError(f"A command is a list of words, such as ['svc', 'wifi', 'enable'], not {command!r}.")
    return command
