"""Quillbox on the web."""

from pathlib import Path
from typing import Any

from gui_gym.apps import World, require
from gui_gym.envs.web import Site, View
from gui_gym.tasks.files.app import FILES, ordered
from gui_gym.tasks.files.pictures import picture, thumbnail
from gui_gym.tasks.multi.quillbox.app import BRAND, QUILLBOX
from gui_gym.tasks.multi.quillbox.folder import PATH

SITE = Site(QUILLBOX, Path(__file__).with_name("pages"), "www.quillbox.example", BRAND, "cloud", "#7c3aed")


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
