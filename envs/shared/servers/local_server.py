"""A command and a data folder as a task's service."""

import contextlib
import shlex
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from gui_gym.core.checks import check_seconds
from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.task import call_with
from gui_gym.envs.shared.servers.clock import ServerClock
from gui_gym.envs.shared.servers.data_folder import DataFolder
from gui_gym.envs.shared.servers.database import connect
from gui_gym.envs.shared.servers.process import ServerProcess, claim_port
from gui_gym.envs.shared.servers.visitor import Visitor

Folder = str | PathLike[str]


@dataclass(eq=False)
class LocalServer:
    """A web app on this machine, as a `Service`. Each env runs it on its own port and copy of `data`.

        TRAC = LocalServer("tracd -s -b 127.0.0.1 -p {port} {data}", "trac-env", ignore=["session*"])

    Args:
        command: Starts the server on `{port}`, in the copy of the data, whose path is `{data}`.
        data: A folder, or a function that returns one. By default the server starts in an empty one.
        variables: Environment variables, which may also hold `{port}` and `{data}`.
        ready: The server has started once this path answers with a status below 500.
        timeout: The seconds that it may take to start.
        populate: Fills the data at each reset. It names what it needs: `rng`, `db`, `folder` or `server`.
        login: A page and its form's fields, or a function of `server` or `url` that gives a storage state.
        ignore: Globs for what the state leaves out: a table, "table.column", or a database's path.
        files: Globs for the files whose text is in the state.
        keep: Globs for the paths that a reset leaves alone.
        restart: Start the server again at each reset, for an app that holds its data in memory.
    """

    command: str | Sequence[str | PathLike[str]]
    data: Folder | Callable[[], Folder] | None = None
    _: KW_ONLY
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    ready: str = "/"
    timeout: float = 120
    populate: Callable[..., object] | None = None
    login: tuple[str, Mapping[str, str]] | Callable[..., Any] | None = field(default=None, repr=False)
    ignore: Sequence[str] = ()
    files: Sequence[str] = ()
    keep: Sequence[str] = ()
    restart: bool = False

    def __post_init__(self) -> None:
        words = shlex.split(self.command) if isinstance(self.command, str) else self.command
        self._command = list(map(str, words))
        self.variables = {name: str(value) for name, value in self.variables.items()}
        if not any("{port}" in text for text in (*self._command, *self.variables.values())):
            raise UsageError("Write {port} in the command or a variable: each env needs a port of its own.")
        check_seconds("timeout", self.timeout)
        for name in ("ignore", "files", "keep"):
            if isinstance(patterns := getattr(self, name), str):
                setattr(self, name, [patterns])
        match self.login:
            case None | (str(), Mapping()):
                pass
            case other if not callable(other):
                raise UsageError('login is a page and its fields, ("/login", {"user": ...}), or a function.')
        if isinstance(self.data, str | PathLike):  # the current folder may change before an env starts
            self.data = Path(self.data).expanduser().absolute()
        self._offset = 0.0
        self._ending = contextlib.ExitStack()
        self._process: ServerProcess | None = None
        self.storage_state: dict[str, Any] | None = None

    @property
    def url(self) -> str:
        if self._process is None:
            raise UsageError("This LocalServer is not running. A task's `setup` is given the one that is.")
        return self._process.url

    @property
    def folder(self) -> Path:
        """The running server's copy of `data`."""
        return self._data.path

    @contextlib.contextmanager
    def database(self, name: str | None = None) -> Iterator[sqlite3.Connection]:
        """A connection that commits as the block ends. With several databases, `name` is the path of one."""
        known = self._data.databases
        if (name is None and len(known) != 1) or (name is not None and name not in known):
            raise UsageError(f"Name one of the app's SQLite databases, which are {list(known)}.")
        with contextlib.closing(connect(known[name or next(iter(known))].path)) as connection, connection:
            connection.row_factory = sqlite3.Row
            yield connection

    def set_clock(self, offset: float) -> None:
        """From the next `start` or `reset`, run `offset` seconds ahead of the real time."""
        self._offset = offset

    def start(self) -> str:
        if sys.platform == "win32":
            raise SetupError("LocalServer needs Linux or macOS. Use WSL 2, or write a Service of your own.")
        with contextlib.ExitStack() as ending:
            home = Path(tempfile.mkdtemp(prefix="gui-gym-server-"))
            ending.callback(shutil.rmtree, home, ignore_errors=True)
            source = self.data() if callable(self.data) else self.data
            original = None if source is None else Path(source).absolute()
            self._data = DataFolder(original, home, self.keep, self.ignore, time.time() + self._offset)
            ending.callback(self._data.close)
            self._port, claim = claim_port()
            ending.enter_context(claim)
            ending.callback(self._end_process)
            self._clock = ServerClock(home)
            self._clock.set(self._offset)
            self._launch()
            self._data.save()
            self._ending = ending.pop_all()
        return self.url

    def reset(self, seed: int) -> None:
        starts_again = self.restart or (self._offset and not self._has_clock)
        if starts_again:
            self._end_process()
        else:  # a server with one worker answers only once it has finished the last episode's work
            Visitor(self.url, self.timeout).fetch(self.ready, follow=False)
        self._clock.set(self._offset)
        self._data.restore(time.time() + self._offset)
        if self.populate:
            with self.database() if len(self._data.databases) == 1 else contextlib.nullcontext() as db:
                offered = {"db": db} if db else {}
                call_with(self.populate, **offered, server=self, folder=self.folder, rng=Random(seed))
        if starts_again:
            self._launch()
        self.storage_state = self._sign_in()
        self._data.warn_of_changed_original()

    def state(self) -> Any:
        """Each table's rows by their keys, and under "files" the text of those that `files` names."""
        tables: dict[str, Any] = self._data.tables()
        return tables | {"files": self._data.texts(self.files)} if self.files else tables

    def stop(self) -> None:
        self._ending.close()

    def _launch(self) -> None:
        self._has_clock = bool(self._offset)
        # Pages are in UTC too.
        variables = {"TZ": "UTC", **(self._clock.variables() if self._offset else {}), **self.variables}
        self._process = ServerProcess(self._command, variables, self.folder, self._port)
        self._clock.check(self._process.wait_until_ready(self.ready, self.timeout))

    def _end_process(self) -> None:
        if self._process:
            self._process.stop()
        self._process = None

    def _sign_in(self) -> dict[str, Any] | None:
        if self.login is None:
            return None
        if callable(self.login):
            state = call_with(self.login, server=self, url=self.url)
            if not isinstance(state, Mapping):
                raise UsageError(
                    'A login function returns a storage state, {"cookies": [...], "origins": [...]}, '
                    f"and this one returned a {type(state).__name__}."
                )
            return dict(state)
        visitor = Visitor(self.url, self.timeout)
        visitor.sign_in(*self.login)
        return {"cookies": visitor.cookies(), "origins": []}
