"""What a user can do with their files. A file or a folder is named by its id or by its absolute path."""

import copy as copying
import datetime
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from gui_gym.apps import World, require
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.state import DOWNLOAD, ROOT, ROOT_ID, File, Kind

MAX_NAME, MAX_TEXT, MAX_RECORDS, MAX_DEPTH = 100, 100_000, 600, 16

Order = Literal["name", "newest", "oldest", "largest", "smallest"]
Several = Annotated[list[str], Field(min_length=1, max_length=MAX_RECORDS)]


@dataclass(frozen=True)
class Entry:
    """A file as tools describe it: with nothing of what a photo shows."""

    id: str
    path: str
    kind: Kind
    size: int
    modified_at: datetime.datetime


def ordered(files: list[File], order: Order) -> list[File]:
    """Folders come first."""
    # This encoding puts common Chinese characters in the order of their pinyin.
    files = sorted(files, key=lambda file: file.name.casefold().encode("gb18030", "replace"))
    if order in ("newest", "oldest"):
        files.sort(key=lambda file: file.modified_at, reverse=order == "newest")
    elif order != "name":
        files.sort(key=lambda file: file.size, reverse=order == "largest")
    return sorted(files, key=lambda file: not file.is_folder)


def named(world: World, text: str) -> list[File]:
    live = FILES.of(world).live()
    return [file for file in live if file.id != ROOT_ID and text.strip().casefold() in file.name.casefold()]


@FILES.function
def list_folder(world: World, folder: str = ROOT, order: Order = "name") -> list[Entry]:
    """What a folder holds. Here and in the other tools, give a file or folder by its id or its path."""
    return _entries(world, ordered(FILES.of(world).children(_folder(world, folder)), order))


@FILES.function
def search(world: World, text: str = "", kind: Kind | None = None, order: Order = "name") -> list[Entry]:
    """The files and folders, outside the trash, whose name holds the text."""
    return _entries(world, ordered([file for file in named(world, text) if kind in (None, file.kind)], order))


@FILES.function
def list_trash(world: World) -> list[Entry]:
    """What is in the trash, with the paths that it had."""
    return _entries(world, FILES.of(world).trash())


@FILES.function
def read(world: World, file: str) -> str:
    """The text of a text file or a document. A photo can only be looked at."""
    text = FILES.of(world).find(file).text
    require(text is not None, world.t("That file holds no text."))
    return text or ""


@FILES.function
def save(
    world: World, name: str, text: Annotated[str, Field(max_length=MAX_TEXT)], folder: str = DOWNLOAD
) -> str:
    """Save a text as a new file, and return its path. A name that is taken gets a number."""
    store, parent = FILES.of(world), _folder(world, folder)
    _check_name(world, name)
    _check_room(world, 1)
    return store.path(store.add(parent, store.free_name(parent, name), world.now, text))


@FILES.function
def new_folder(world: World, parent: str, name: str) -> str:
    """Make a folder, at most 16 deep, and return its id. A name has up to 100 characters."""
    store, folder = FILES.of(world), _folder(world, parent)
    _check_name(world, name)
    _check_free(world, folder, name)
    _check_room(world, 1)
    _check_depth(world, len(store.trail(folder)))
    return store.add(folder, name, world.now, is_folder=True).id


@FILES.function
def rename(world: World, file: str, name: str) -> None:
    """Give a file or a folder another name, of up to 100 characters with its extension."""
    (found,) = _movable(world, [file])
    _check_name(world, name)
    if name.casefold() != found.name.casefold():
        _check_free(world, FILES.of(world).records[found.parent], name)
    found.name = name


@FILES.function
def move(world: World, files: Several, folder: str) -> None:
    """Move files and folders into a folder that has none of their names."""
    target = _folder(world, folder)
    moved = [file for file in _movable(world, files) if file.parent != target.id]
    _check_destination(world, moved, target)
    for file in moved:
        _check_free(world, target, file.name)
    check_distinct(world, moved)
    for file in moved:
        file.parent = target.id


@FILES.function
def copy(world: World, files: Several, folder: str) -> list[str]:
    """Copy files and folders, and return the copies' ids. A name that is taken gets a number."""
    store, target, originals = FILES.of(world), _folder(world, folder), _outermost(world, files)
    _check_destination(world, originals, target)
    _check_room(world, sum(len(list(store.within(file))) for file in originals))

    def duplicate(file: File, parent: File) -> File:
        name, photo = store.free_name(parent, file.name), copying.copy(file.photo)
        twin = store.add(parent, name, file.modified_at, file.text, photo, file.size, file.is_folder)
        twin.data = file.data
        for child in store.children(file):
            duplicate(child, twin)
        return twin

    return [duplicate(file, target).id for file in originals]


@FILES.function
def trash(world: World, files: Several) -> None:
    """Move files and folders to the trash, from where they can be restored."""
    for file in _movable(world, files):
        file.trashed = True


@FILES.function
def restore(world: World, file_ids: Several) -> None:
    """Put things in the trash back where they were. A name that has since been taken gets a number."""
    store, files = FILES.of(world), _in_trash(world, file_ids)
    can_return = all(each.id in file_ids or not each.trashed for file in files for each in store.trail(file))
    require(can_return, world.t("Restore its folder first."))
    for file in files:
        file.name, file.trashed = store.free_name(store.records[file.parent], file.name), False


@FILES.function
def delete_forever(world: World, file_ids: Several) -> None:
    """Delete things in the trash for good, and with a folder all that was in it."""
    store = FILES.of(world)
    for key in {inner.id for file in _in_trash(world, file_ids) for inner in store.within(file)}:
        del store.records[key]


def check_distinct(world: World, files: list[File]) -> None:
    are_distinct = len({file.name.casefold() for file in files}) == len(files)
    require(are_distinct, world.t("Two of them have the same name."))


def _entries(world: World, files: list[File]) -> list[Entry]:
    store = FILES.of(world)
    return [Entry(file.id, store.path(file), file.kind, file.size, file.modified_at) for file in files]


def _folder(world: World, folder: str) -> File:
    found = FILES.of(world).find(folder)
    require(found.is_folder, world.t("That is not a folder."))
    return found


def _outermost(world: World, files: list[str]) -> list[File]:
    """Each once, and without those that a folder among them takes along."""
    store = FILES.of(world)
    found = {file.id: file for file in map(store.find, files)}
    return [file for file in found.values() if not any(each.id in found for each in store.trail(file)[:-1])]


def _movable(world: World, files: list[str]) -> list[File]:
    found = _outermost(world, files)
    are_own = not any(file.is_standard for file in found)
    require(are_own, world.t("System folders cannot be changed."))
    return found


def _in_trash(world: World, file_ids: list[str]) -> list[File]:
    files = [FILES.of(world).records[key] for key in dict.fromkeys(file_ids)]
    require(all(file.trashed for file in files), world.t("That is not in the trash."))
    return files


def _check_name(world: World, name: str) -> None:
    t = world.t
    require(name, t("Type a name first."))
    require(len(name) <= MAX_NAME, t("That name is too long."))
    is_valid = name.strip(".") and not any(letter in '/\\:*?"<>|' or letter < " " for letter in name)
    require(is_valid, t("That name has characters that are not allowed."))


def _check_free(world: World, folder: File, name: str) -> None:
    is_free = FILES.of(world).child(folder, name) is None
    require(is_free, world.t('"{name}" already exists there.', name=name))


def _check_room(world: World, count: int) -> None:
    has_room = len(FILES.of(world).records) + count <= MAX_RECORDS * (3 if world.t.is_hard else 1)
    require(has_room, world.t("The storage is full."))


def _check_depth(world: World, depth: int) -> None:
    require(depth <= MAX_DEPTH, world.t("Folders cannot be nested that deep."))


def _check_destination(world: World, files: list[File], target: File) -> None:
    store = FILES.of(world)
    above = store.trail(target)
    for folder in (file for file in files if file.is_folder):
        is_outside = all(each is not folder for each in above)
        require(is_outside, world.t("A folder cannot go into itself."))
        deepest = max(len(store.trail(inner)) for inner in store.within(folder) if inner.is_folder)
        _check_depth(world, len(above) + deepest - len(store.trail(folder)))
