"""Files on the phone."""

from typing import Any, Literal

from gui_gym.apps import PhoneFace, Stored, View, World, _
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.functions import Order, named, ordered
from gui_gym.tasks.apps.files.pictures import picture, thumbnail
from gui_gym.tasks.apps.files.state import File

Category = Literal["images", "audio", "documents"]

_RECENT = 8
_KINDS = {"images": ("image",), "audio": ("audio",), "documents": ("document", "text")}


def _stored(world: World) -> dict[str, Stored]:
    store = FILES.of(world)
    return {
        store.path(file): Stored(
            file.is_folder, file.size, file.modified_at, file.text if file.kind == "text" else None
        )
        for file in store.live()
    }


def _shared(world: World) -> dict[str, Any]:
    return {"store": FILES.of(world), "thumbnail": thumbnail, "picture": picture}


PHONE = PhoneFace(
    FILES, _("Files"), "folder", hue=245, package="com.android.documentsui", storage=_stored, shared=_shared
)


def recent(world: World) -> list[File]:
    """The first page leaves photos to the Images list."""
    return [file for file in FILES.of(world).files() if not file.photo][:_RECENT]


PHONE.show("/", "home.html", files=recent)
PHONE.show("/trash", "trash.html", files=lambda world: FILES.of(world).trash())


@PHONE.page("/view")
def path_page(world: World, path: str, order: Order = "name") -> View:
    return open_page(world, path, order)


@PHONE.page("/folder/{file_id}")
@PHONE.page("/file/{file_id}")
def open_page(world: World, file_id: str, order: Order = "name") -> View:
    store = FILES.of(world)
    file = store.find(file_id)
    if file.is_folder:
        return View("folder.html", folder=file, files=ordered(store.children(file), order), order=order)
    return View("file.html", file=file)


@PHONE.page("/category/{category}")
def category_page(world: World, category: Category, order: Order = "newest") -> View:
    files = [file for file in FILES.of(world).files() if file.kind in _KINDS[category]]
    return View("category.html", category=category, files=ordered(files, order), order=order)


@PHONE.page("/search")
def search_page(world: World) -> View:
    return View("search.html", matching=lambda text: ordered(named(world, text), "name"))


@PHONE.page("/pick")
def pick_page(world: World, ids: str, action: Literal["move", "copy"], folder: str = "sdcard") -> View:
    store = FILES.of(world)
    target = store.find(folder)
    files = ordered(store.children(target), "name")
    return View("pick.html", ids=ids.split(","), action=action, folder=target, files=files)
