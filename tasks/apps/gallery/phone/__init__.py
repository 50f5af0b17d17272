"""Gallery on the phone."""

import datetime
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.photos import photo_of
from gui_gym.tasks.apps.files.pictures import picture, shape, thumbnail
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.gallery import GALLERY
from gui_gym.tasks.apps.gallery.functions import list_albums

FAVOURITES = "favourites"


def _media_rows(world: World) -> Iterator[dict[str, object]]:
    store = FILES.of(world)
    numbers = {key: number for number, key in enumerate(store.records, 1)}
    for file in store.photos():
        seconds = int(file.modified_at.replace(tzinfo=datetime.timezone.utc).timestamp())
        yield {
            "_id": numbers[file.id],
            "_display_name": file.name,
            "_data": store.path(file),
            "_size": file.size,
            "mime_type": "image/png" if file.name.lower().endswith(".png") else "image/jpeg",
            "bucket_display_name": store.records[file.parent].name,
            "datetaken": seconds * 1000,
            "date_modified": seconds,
            "orientation": photo_of(file).rotation,
            "is_favorite": int(photo_of(file).favourite),
        }


def _shared(world: World) -> dict[str, Any]:
    drawing = {"picture": picture, "thumbnail": thumbnail, "shape": shape}
    return {"store": FILES.of(world), "albums": lambda: list_albums(world), **drawing}


PHONE = PhoneFace(
    GALLERY,
    _("Gallery"),
    "image",
    hue=335,
    package="com.android.gallery3d",
    providers={"content://media/external/images/media": _media_rows},
    shared=_shared,
)
PHONE.show("/albums", "albums.html")
PHONE.show(
    "/trash", "trash.html", photos=lambda world: [file for file in FILES.of(world).trash() if file.photo]
)


def _photos(world: World, within: str) -> list[File]:
    """All, the favourites, or an album's."""
    photos = FILES.of(world).photos()
    if within == FAVOURITES:
        return [file for file in photos if photo_of(file).favourite]
    return [file for file in photos if within in ("", file.parent)]


@PHONE.page("/")
@PHONE.page("/album/{within}")
def grid_page(world: World, within: str = "") -> View:
    titles = {"": world.t("Photos"), FAVOURITES: world.t("Favourites")}
    title, photos = titles.get(within) or FILES.of(world).find(within).name, _photos(world, within)
    days = [(day, list(taken)) for day, taken in groupby(photos, lambda file: file.modified_at.date())]
    return View("grid.html", title=title, within=within, photos=photos, days=days)


@PHONE.page("/photo")
def photo_page(world: World, id: str, within: str = "", zoom: bool = False) -> View:
    file = FILES.of(world).find(id)
    # It keeps its neighbours when it has just left the album or the favourites.
    keys = {file.id, *(each.id for each in _photos(world, within))}
    row = [each for each in FILES.of(world).photos() if each.id in keys]
    photo, index = photo_of(file), row.index(file)
    neighbours = {"newer": row[:index][-1:], "older": row[index + 1 :][:1]}
    return View("photo.html", file=file, photo=photo, zoom=zoom, **neighbours)
