"""Keep a folder of the phone's storage and one of the desktop's home the same."""

import io
import os
import tarfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import timezone
from pathlib import PurePosixPath
from typing import ClassVar

from gui_gym.apps.world import World
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.reader import TOO_MUCH
from gui_gym.envs.desktop.sandbox import Sandbox

Listing = Mapping[str, bytes | None]  # by path from the folder, with None for a folder

_SECONDS = 20
_REMOVE = 'cd "$0" && exec xargs -0 rm -df --'  # a folder stays if it holds what only the desktop has
_UNPACK = 'mkdir -p "$0" && cd "$0" && exec tar -x --no-same-owner'


class SharedFolder(ABC):
    """The phone's side, made before a task's set-up. A task names the class among its `apps`."""

    name: ClassVar[str]  # in the desktop's home

    def __init__(self, world: World) -> None:
        self.world = world

    @abstractmethod
    def listing(self) -> Listing: ...

    @abstractmethod
    def apply(self, removed: Sequence[str], written: Listing) -> None:
        """Take over what the desktop did, as far as the phone's storage allows."""


class Sync:
    """Each side is compared with its own last look, so what one side cannot take is not lost on the other."""

    def __init__(self, folder: SharedFolder, home: Home) -> None:
        self._folder = folder
        self._on_phone = self._on_desktop = folder.listing()
        home.write(folder.name, None)
        for path, data in self._on_phone.items():
            home.write(f"{folder.name}/{path}", data)

    def pull(self, home: Home) -> bool:
        """From the desktop, after a push. Returns whether anything had changed."""
        readable, had = self._listing(home), self._on_phone
        found = {**self._out_of_sight(home), **readable}
        (removed, changed), self._on_desktop = _changes(self._on_desktop, found), found
        if not (removed or changed):
            return False
        # What a push has done comes back as a change, and the phone has it already.
        undone, unlike = _changes(had, found)
        removed = sorted({*removed} & {*undone})
        # What the phone has refused is offered again, since the name that was in its way may be free now.
        offered = changed.keys() | (readable.keys() - had.keys())
        written = {path: data for path, data in unlike.items() if path in offered}
        if removed or written:
            self._folder.apply(removed, written)
            self._on_phone = self._folder.listing()
        return self._on_phone != had

    def push(self, sandbox: Sandbox) -> None:
        """To the desktop, by commands in its sandbox: a link that the policy has made leads nowhere else."""
        found = self._folder.listing()
        (removed, written), self._on_phone = _changes(self._on_phone, found), found
        place = f"{sandbox.home}/{self._folder.name}"
        if removed:
            _feed(sandbox, _REMOVE, place, "\0".join(sorted(removed, reverse=True)).encode())
        if written:
            moment = self._folder.world.now.replace(tzinfo=timezone.utc).timestamp()
            _feed(sandbox, _UNPACK, place, _archive(written, moment))

    def rest_of(self, home: Home) -> Home:
        """Without what the phone's storage holds too, so that a change counts once."""
        name, there = self._folder.name, self._listing(home)
        shared = {f"{name}/{path}" for path, data in self._on_phone.items() if there.get(path, 0) == data}
        return Home({path: file for path, file in home.files.items() if path not in shared})

    def _out_of_sight(self, home: Home) -> Listing:
        """What is too big or may not be read has not been deleted, so it counts as it was last seen."""
        if TOO_MUCH in home.files:
            return self._on_desktop
        closed = {
            PurePosixPath(path) for path, f in home.files.items() if f.kind == "unreadable" and not f.data
        }
        places = {path: PurePosixPath(self._folder.name, path) for path in self._on_desktop} if closed else {}
        return {path: self._on_desktop[path] for path, at in places.items() if closed & {at, *at.parents}}

    def _listing(self, home: Home) -> Listing:
        prefix = f"{self._folder.name}/"
        return {
            path.removeprefix(prefix): None if file.kind == "folder" else file.data
            for path, file in home.files.items()
            if path.startswith(prefix) and (file.kind in ("file", "folder") or file.data)
        }


def _changes(before: Listing, after: Listing) -> tuple[list[str], Listing]:
    """The paths that are gone or of another kind, and what is new or different."""
    removed = [
        path for path, data in before.items() if path not in after or (after[path] is None) != (data is None)
    ]
    return removed, {path: data for path, data in sorted(after.items()) if before.get(path, 0) != data}


def _archive(entries: Listing, moment: float) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path, data in entries.items():
            member = tarfile.TarInfo(path)
            member.type, member.mode = (tarfile.DIRTYPE, 0o755) if data is None else (tarfile.REGTYPE, 0o644)
            member.size, member.mtime = len(data or b""), int(moment)
            archive.addfile(member, io.BytesIO(data or b""))
    return packed.getvalue()


def _feed(sandbox: Sandbox, script: str, place: str, data: bytes) -> None:
    """It fails only over what the policy did, such as filling the home, and the files then stay away."""
    with os.fdopen(os.memfd_create("shared"), "w+b") as source:
        source.write(data)
        source.seek(0)
        sandbox.run(["/bin/sh", "-c", script, place], _SECONDS, source.fileno())
