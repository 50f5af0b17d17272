"""Quillbox on the web."""

from typing import Any

from gui_gym.apps import SiteFace, View, World, _, require
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.functions import ordered
from gui_gym.tasks.apps.files.pictures import picture, thumbnail
from gui_gym.tasks.apps.quillbox import QUILLBOX
from gui_gym.tasks.apps.quillbox.state import PATH

SITE = SiteFace(QUILLBOX, _("Quillbox"), "cloud", host="www.quillbox.example", colour="#7c3aed")


def _view(world: World, template: str, **values: Any) -> View:
    account = QUILLBOX.of(world)
    return View(template if account.signed_in else "sign_in.html", account=account, **values)


@SITE.page("/")
def files_page(world: World, id: str = "") -> View:
    store = FILES.of(world)
    top = store.at(PATH)
    file = store.find(id) if id else top
    require(file is None or any(each is top for each in store.trail(file)), id)
    inside = ordered(store.children(file), "name") if file else []
    return _view(world, "files.html", file=file, inside=inside, picture=picture, thumbnail=thumbnail)


@SITE.page("/devices")
def devices_page(world: World, unlink: str = "") -> View:
    return _view(world, "devices.html", doomed=QUILLBOX.of(world).devices.get(unlink))
