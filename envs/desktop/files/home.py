"""The home folder: what a desktop task's set-up fills, and what its checkpoints read."""

import datetime
import hashlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from pathlib import PurePosixPath
from typing import Any, ClassVar, TypeVar

from gui_gym.core.errors import TaskError
from gui_gym.envs.desktop.files import archives, pictures
from gui_gym.envs.desktop.files.drawings import Drawing
from gui_gym.envs.desktop.files.models import Deck, Document, Text, Workbook

Model = TypeVar("Model", Text, Workbook, Document, Deck, Drawing)

MAX_LINES = 20_000

# Inkscape leaves this in all that it saves. An SVG file without it is read as the text that it is.
_INKSCAPE = b"//www.inkscape.org/"

# Their libraries are slow to import, so that waits for the first such file.
_FORMATS: dict[str, tuple[str, type]] = {
    ".xlsx": ("xlsx", Workbook),
    ".docx": ("word", Document),
    ".pptx": ("slides", Deck),
}


@dataclass(frozen=True)
class File:
    """`kind` is "file", "folder", "link", "special" or "unreadable". A link's `content` is its target.

    A file's `content` is a model, an archive's digests by member, or else its own digest.
    """

    holds_records: ClassVar[bool] = True

    kind: str = "file"
    content: Any = None
    is_executable: bool = False
    data: bytes = field(default=b"", compare=False, repr=False)

    def since(self, before: "File") -> "File":
        """Ready to be compared with an earlier file, or with the one that it is a copy of."""
        is_alike = type(before.content) is type(self.content) and hasattr(self.content, "since")
        return replace(self, content=self.content.since(before.content)) if is_alike else self

    def __deepcopy__(self, memo: Any) -> "File":
        return self  # never changed, and copied at every step of a proof


FOLDER = File("folder")


@dataclass
class Home:
    """Paths are relative to the home. A reader gives an empty model for what is missing or broken.

    `modes` has the permissions, such as 0o666, of the files and folders that were given unusual ones.
    """

    files: dict[str, File] = field(default_factory=dict)
    # What was drawn for the files, such as the sum on a receipt. It is there only while parameters are drawn.
    facts: dict[str, Any] = field(default_factory=dict, compare=False)
    modes: dict[str, int] = field(default_factory=dict)
    # For set-up in a hard world: when a file was last changed, where that matters. The seed dates the others.
    times: dict[str, datetime.datetime] = field(default_factory=dict, compare=False)
    # By program, what it keeps for itself, such as mail or bookmarks.
    profiles: dict[str, Any] = field(default_factory=dict)

    def write(self, path: str, content: "str | bytes | Model | None", executable: bool = False) -> None:
        """For set-up. None makes a folder."""
        place = PurePosixPath(path)
        if place.is_absolute() or ".." in place.parts or not place.parts:
            raise TaskError(
                f"home.write takes a path inside the home, such as 'Documents/a.txt', not {path!r}."
            )
        self.files.update({str(folder): FOLDER for folder in place.parents if folder.parts})
        if content is None:
            self.files[str(place)] = FOLDER
        elif isinstance(content, str | bytes):
            self.files[str(place)] = parsed(
                path, content.encode() if isinstance(content, str) else content, executable
            )
        elif isinstance(content, _FORMATS.get(place.suffix, ("", ()))[1]):
            self.files[str(place)] = File(content=content, data=_format(place.suffix).write(content))
        else:
            raise TaskError(f"home.write takes text or bytes for {path!r}, not a {type(content).__name__}.")

    def under(self, folder: str) -> dict[str, File]:
        """All that is in a folder, but for folders, by path from there."""
        inside = {
            path.removeprefix(f"{folder}/"): path for path in self.files if path.startswith(f"{folder}/")
        }
        return {name: self.files[path] for name, path in inside.items() if self.files[path].kind != "folder"}

    def data(self, path: str) -> bytes:
        return self.files.get(path, FOLDER).data

    def text(self, path: str) -> Text:
        return self._model(path, Text)

    def workbook(self, path: str) -> Workbook:
        return self._model(path, Workbook)

    def document(self, path: str) -> Document:
        return self._model(path, Document)

    def deck(self, path: str) -> Deck:
        return self._model(path, Deck)

    def drawing(self, path: str) -> Drawing:
        return self._model(path, Drawing)

    def picture(self, path: str) -> pictures.Picture:
        file = self.files.get(path, FOLDER)
        # To learn whether a change was needed, the verifier sets `content` back, and leaves `data`.
        return pictures.read(file.data) if file.content == digest(file.data) else pictures.Picture()

    def _model(self, path: str, kind: type[Model]) -> Model:
        content = self.files.get(path, FOLDER).content
        return content if isinstance(content, kind) else kind()


def parsed(path: str, data: bytes, is_executable: bool = False) -> File:
    name = path.lower()
    suffix = ".tgz" if name.endswith(".tar.gz") else PurePosixPath(name).suffix
    kind, content = (_meaning if len(data) < 1 << 17 else _meaning.__wrapped__)(suffix, data)
    return File(kind, content, is_executable, data)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@lru_cache(maxsize=128)
def _meaning(suffix: str, data: bytes) -> tuple[str, Any]:
    reader = _format(suffix) if suffix in _FORMATS else None
    if suffix == ".svg" and _INKSCAPE in data:
        reader = import_module(f"{__package__}.svg")
    try:
        if reader:
            return "file", reader.read(data)
        if suffix in (".zip", ".tar", ".tgz"):
            members = (
                archives.unzipped(data) if suffix == ".zip" else archives.untarred(data, suffix == ".tgz")
            )
            return "file", {name: digest(content) for name, content in members.items()}
    except Exception:  # whatever a library raises over a broken file, the file is the policy's doing
        return "unreadable", digest(data)
    text = data.decode("utf-8-sig", errors="replace")
    is_text = "\ufffd" not in text and "\0" not in text and len(text.splitlines()) <= MAX_LINES
    return "file", Text.of(text) if is_text else digest(data)


def _format(suffix: str) -> Any:
    return import_module(f"{__package__}.{_FORMATS[suffix][0]}")
