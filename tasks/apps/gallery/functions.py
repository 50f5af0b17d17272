"""What a user can do with their photos. They are files, so Files' functions trash and restore them."""

import datetime
from dataclasses import dataclass
from typing import Literal

from gui_gym.apps import World, require
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files import functions as files
from gui_gym.tasks.apps.files.functions import Several
from gui_gym.tasks.apps.files.photos import photo_of
from gui_gym.tasks.apps.files.state import PICTURES, File
from gui_gym.tasks.apps.gallery import GALLERY


@dataclass(frozen=True)
class PhotoEntry:
    id: str
    path: str
    taken_at: datetime.datetime
    place: str
    size: int
    favourite: bool


@dataclass(frozen=True)
class Album:
    id: str
    name: str
    path: str
    photo_ids: list[str]  # newest first


@GALLERY.function
def list_photos(world: World, album_id: str = "") -> list[PhotoEntry]:
    """All photos, or an album's, newest first. What they show is only on the screen.

    Photos are files: the tools of Files rename, trash and restore them.
    """
    store = FILES.of(world)
    album = store.find(album_id).id if album_id else ""
    return [
        PhotoEntry(file.id, store.path(file), file.modified_at, photo.place, file.size, photo.favourite)
        for file in store.photos()
        if (photo := file.photo) and album in ("", file.parent)
    ]


@GALLERY.function
def list_albums(world: World) -> list[Album]:
    """The folders that hold photos, and those in /sdcard/Pictures."""
    store = FILES.of(world)
    held: dict[str, list[str]] = {
        folder.id: [] for folder in store.children(store.find(PICTURES)) if folder.is_folder
    }
    for file in store.photos():
        held.setdefault(file.parent, []).append(file.id)
    folders = sorted(map(store.find, held), key=lambda folder: (folder.parent != "dcim", folder.name))
    return [Album(folder.id, folder.name, store.path(folder), held[folder.id]) for folder in folders]


@GALLERY.function
def set_favourite(world: World, photo_ids: Several, favourite: bool = True) -> None:
    """Add photos to the favourites, or take them out."""
    for file in _photos(world, photo_ids):
        photo_of(file).favourite = favourite


@GALLERY.function
def rotate(world: World, photo_id: str, degrees: Literal[90, 180, 270] = 90) -> None:
    """Turn a photo clockwise."""
    photo = photo_of(*_photos(world, [photo_id]))
    photo.rotation = (photo.rotation + degrees) % 360


@GALLERY.function
def move_to_album(world: World, photo_ids: Several, album_id: str) -> None:
    """Move photos into an album's folder."""
    _photos(world, photo_ids)
    files.move(world, photo_ids, album_id)


@GALLERY.function
def move_to_new_album(world: World, photo_ids: Several, name: str) -> str:
    """Make a folder in /sdcard/Pictures and move photos into it. Returns its id."""
    files.check_distinct(world, _photos(world, photo_ids))
    album_id = files.new_folder(world, PICTURES, name)
    files.move(world, photo_ids, album_id)
    return album_id


def _photos(world: World, photo_ids: list[str]) -> list[File]:
    found = {file.id: file for file in map(FILES.of(world).find, photo_ids)}
    require(all(file.photo for file in found.values()), world.t("That is not a photo."))
    return list(found.values())
