"""Read a home that a policy has written to: no link is followed, and nothing is without a limit."""

import contextlib
import os
import re
import stat
import time
from collections.abc import Generator, Iterator, Sequence

from gui_gym.envs.desktop.files.home import FOLDER, File, Home, parsed
from gui_gym.envs.desktop.program import Program

MAX_ENTRIES = 2000
MAX_DEPTH = 20
MAX_FILE = 8 << 20
MAX_TOTAL = 32 << 20
MAX_NEW_PARSED = 50  # office files and archives, in one step
TOO_MUCH = "(more than can be read)"

# What programs keep beside a file while it is open.
_PASSING = re.compile(r"\.~lock\..*#|\..*\.sw[op]|\.goutputstream-\w+|lu\w+\.tmp|__pycache__")
_SLOW_TO_PARSE = re.compile(r".*\.(xlsx|docx|pptx|svg|zip|tar|tgz|gz)", re.IGNORECASE)
_OPEN, _EXECUTE, _OTHERS = 0o755, 0o111, 0o077
_CLOCK_TICK = 0.02  # a file's times may miss a write that comes this soon after another


class HomeReader:
    """Hidden entries at the top are programs' settings, and are left out unless the start has them."""

    def __init__(self, descriptor: int, start: Home, programs: Sequence[Program] = ()) -> None:
        self._profiles = {program.name: program.profile for program in programs if program.profile}
        self._descriptor, self._hidden = descriptor, set(start.files)
        self._start = Home()
        self._known: dict[str, tuple[object, File]] = {}

    def read(self) -> Home:
        self._room, self._parses = MAX_TOTAL, MAX_NEW_PARSED + (0 if self._start.files else MAX_ENTRIES)
        files = {}
        self._modes: dict[str, int] = {}
        with contextlib.closing(self._walk(self._descriptor, ".", "")) as found:
            for path, file in found:
                files[path] = file
                if len(files) > MAX_ENTRIES:
                    files[TOO_MUCH] = File("unreadable")
                    break
        self._known = {path: self._known[path] for path in files.keys() & self._known.keys()}
        modes = {path: mode for path, mode in self._modes.items() if self._is_unusual(path, mode, files)}
        home = Home(dict(sorted(files.items())), modes=modes)
        home.profiles = {
            name: each.found_in(self._descriptor, self._start.profiles.get(name))
            for name, each in self._profiles.items()
        }
        self._start = self._start if self._start.files else home
        return home

    def _is_unusual(self, path: str, mode: int, files: dict[str, File]) -> bool:
        """Set-up gives 644 or 755. What is made through `mktemp` stays private, and `chmod u+x` gives 744."""
        file, before = files.get(path, FOLDER), FOLDER if path == "." else self._start.files.get(path)
        usual = _OPEN if file.kind == "folder" or file.is_executable else _OPEN & ~_EXECUTE
        if before is None or before.data != file.data:
            return mode | (usual & _OTHERS) != usual
        if file.is_executable and not before.is_executable:
            return mode | _EXECUTE != usual
        return mode != usual

    def _walk(self, parent: int, name: str, prefix: str) -> Generator[tuple[str, File], None, None]:
        try:
            folder = os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
        except OSError:
            yield prefix.rstrip("/") or TOO_MUCH, File("unreadable")
            return
        try:
            facts = os.fstat(folder)
            if facts.st_dev != os.fstat(self._descriptor).st_dev:  # one of the user's mounts
                return
            self._modes[prefix.rstrip("/") or "."] = stat.S_IMODE(facts.st_mode)
            if facts.st_mode & 0o500 != 0o500:
                yield prefix.rstrip("/") or TOO_MUCH, File("unreadable")
                return
            with os.scandir(folder) as entries:
                for count, entry in enumerate(entries):
                    path = prefix + os.fsencode(entry.name).decode(errors="backslashreplace")
                    is_setting = path.startswith(".") and not prefix and path not in self._hidden
                    if count > MAX_ENTRIES or path.count("/") >= MAX_DEPTH:
                        yield TOO_MUCH, File("unreadable")
                        return
                    if is_setting or _PASSING.fullmatch(entry.name):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        yield path, FOLDER
                        yield from self._walk(folder, entry.name, f"{path}/")
                    else:
                        yield from self._entry(folder, entry.name, path)
        finally:
            os.close(folder)

    def _entry(self, folder: int, name: str, path: str) -> Iterator[tuple[str, File]]:
        try:
            facts = os.stat(name, dir_fd=folder, follow_symlinks=False)
            if stat.S_ISLNK(facts.st_mode):
                yield path, File("link", os.readlink(name, dir_fd=folder))
            elif stat.S_ISREG(facts.st_mode):
                self._modes[path] = stat.S_IMODE(facts.st_mode)
                yield path, self._file(folder, name, path, facts)
            else:
                yield path, File("special")
        except FileNotFoundError:
            return
        except OSError:
            yield path, File("unreadable")

    def _file(self, folder: int, name: str, path: str, facts: os.stat_result) -> File:
        # Root could read a file that its owner cannot, and the verdict must not depend on who runs the env.
        if facts.st_size > min(MAX_FILE, self._room) or not facts.st_mode & stat.S_IRUSR:
            return File("unreadable", facts.st_size)
        self._room -= facts.st_size
        version = facts.st_ino, facts.st_size, facts.st_ctime_ns
        seen, file = self._known.get(path, (None, FOLDER))
        if seen == version:
            return file
        is_recent = time.time() - facts.st_ctime < _CLOCK_TICK
        descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        with os.fdopen(descriptor, "rb", 0) as source:
            data = source.read(facts.st_size) or b""
        self._parses -= bool(_SLOW_TO_PARSE.fullmatch(name))
        if self._parses < 0:
            return File("unreadable", facts.st_size)
        file = parsed(path, data, bool(facts.st_mode & stat.S_IXUSR)).since(
            self._start.files.get(path, FOLDER)
        )
        self._known[path] = None if is_recent else version, file
        return file
