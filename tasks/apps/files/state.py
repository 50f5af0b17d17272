"""The phone's storage. A record names its folder by id, so that a move or a rename is one change."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from gui_gym.apps import new_id

ROOT = "/sdcard"
DOWNLOAD, DOCUMENTS, PICTURES = f"{ROOT}/Download", f"{ROOT}/Documents", f"{ROOT}/Pictures"
CAMERA = f"{ROOT}/DCIM/Camera"
ROOT_ID = "sdcard"
# The folders in the root that always exist, by id.
STANDARD = {
    name.lower(): name
    for name in ("DCIM", "Documents", "Download", "Movies", "Music", "Pictures", "Recordings")
}

Kind = Literal["folder", "image", "text", "document", "audio", "archive", "other"]

_KINDS: dict[str, Kind] = {".mp3": "audio", ".m4a": "audio", ".zip": "archive"}
_PAGE_FORMATS = (".pdf", ".docx")
_PAGE_BYTES = 48_000


@dataclass
class Photo:
    """What `pictures.py` draws. No tool returns the first five fields: only the picture tells them."""

    scene: str
    variant: int = 0
    lines: tuple[str, ...] = ()  # the text in it, with a tab between columns
    total: int = 0  # of a receipt, in cents
    lean: int = 0  # how the camera was held, in degrees clockwise
    rotation: int = 0  # how the user has turned it since
    place: str = ""
    favourite: bool = False

    set_by_app = ("scene", "variant", "lines", "total", "lean", "place")


@dataclass
class File:
    """A file or a folder. A photo was taken at `modified_at`."""

    id: str
    parent: str
    name: str
    modified_at: datetime.datetime
    size: int = 0
    text: str | None = None  # of a text file or a document
    photo: Photo | None = None
    is_folder: bool = False
    trashed: bool = False  # what is in a trashed folder goes with it, and is not marked
    data: bytes = b""  # of a file from another device, which is neither text nor one of our photos

    set_by_app = ("modified_at", "size")

    @property
    def kind(self) -> Kind:
        if self.is_folder or self.photo:
            return "folder" if self.is_folder else "image"
        suffix = PurePosixPath(self.name).suffix.lower()
        if self.text is None:
            return _KINDS.get(suffix, "other")
        return "document" if suffix in _PAGE_FORMATS else "text"

    @property
    def is_standard(self) -> bool:
        return self.id == ROOT_ID or self.id in STANDARD

    @property
    def size_text(self) -> str:
        if self.size < 1000:
            return f"{self.size} B"
        return f"{self.size // 1000} kB" if self.size < 10**6 else f"{self.size / 10**6:.1f} MB"


@dataclass
class Store:
    records: dict[str, File] = field(default_factory=dict)

    def at(self, path: str) -> File | None:
        """What is at an absolute path, and not in the trash. Case does not matter, as on a real phone."""
        names = PurePosixPath(path).parts
        found = self.records.get(ROOT_ID) if names[:2] == ("/", ROOT_ID) else None
        for name in names[2:]:
            found = found and self.child(found, name)
        return found

    def find(self, id_or_path: str) -> File:
        """Raises `KeyError`, which a function's caller sees as a refusal, if it is gone or in the trash."""
        found = self.at(id_or_path) or self.records.get(id_or_path)
        if found is None or not self.is_live(found):
            raise KeyError(id_or_path)
        return found

    def path(self, file: File) -> str:
        return "/" + "/".join(each.name for each in self.trail(file))

    def trail(self, file: File) -> list[File]:
        """The folders from the root down, and then the file."""
        trail = [file]
        while parent := self.records.get(trail[-1].parent):
            trail.append(parent)
        return trail[::-1]

    def is_live(self, file: File) -> bool:
        return not any(each.trashed for each in self.trail(file))

    def children(self, folder: File) -> list[File]:
        return [file for file in self.records.values() if file.parent == folder.id and not file.trashed]

    def child(self, folder: File, name: str) -> File | None:
        return next((file for file in self.children(folder) if file.name.casefold() == name.casefold()), None)

    def within(self, folder: File) -> Iterator[File]:
        """The folder and all below it, in the trash or not."""
        return (file for file in self.records.values() if any(each is folder for each in self.trail(file)))

    def live(self) -> list[File]:
        """All files and folders that are not in the trash."""
        return [file for file in self.records.values() if self.is_live(file)]

    def files(self) -> list[File]:
        """What another app may attach: all files that are not in the trash, newest first."""
        files = (file for file in self.live() if not file.is_folder)
        return sorted(files, key=lambda file: file.modified_at, reverse=True)

    def photos(self) -> list[File]:
        return [file for file in self.files() if file.photo]

    def trash(self) -> list[File]:
        trashed = (file for file in self.records.values() if file.trashed)
        return sorted(trashed, key=lambda file: file.modified_at, reverse=True)

    def add(
        self,
        folder: File,
        name: str,
        at: datetime.datetime,
        text: str | None = None,
        photo: Photo | None = None,
        size: int = 0,
        is_folder: bool = False,
    ) -> File:
        """The name must be free. With no `size`, a text has its own."""
        file = File(new_id(self.records, folder.id, name), folder.id, name, at, size, text, photo, is_folder)
        if text is not None and not size:
            file.size = len(text.encode()) + (_PAGE_BYTES if name.endswith(_PAGE_FORMATS) else 0)
        self.records[file.id] = file
        return file

    def save(
        self,
        path: str,
        at: datetime.datetime,
        text: str | None = None,
        photo: Photo | None = None,
        size: int = 0,
    ) -> File:
        """Other apps and tasks put files in this way. Missing folders are made; a taken name is numbered."""
        *folders, name = PurePosixPath(path).relative_to(ROOT).parts
        folder = self.records[ROOT_ID]
        for each in folders:
            found = self.child(folder, each)
            is_there = found is not None and found.is_folder
            folder = (is_there and found) or self.add(
                folder, self.free_name(folder, each), at, is_folder=True
            )
        return self.add(folder, self.free_name(folder, name), at, text, photo, size)

    def free_name(self, folder: File, name: str) -> str:
        taken = {file.name.casefold() for file in self.children(folder)}
        parts, free, number = PurePosixPath(name), name, 0
        while free.casefold() in taken:
            number += 1
            free = f"{parts.stem} ({number}){parts.suffix}"
        return free
