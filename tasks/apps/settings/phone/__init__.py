"""Settings on the phone."""

import re
from functools import partial
from typing import Any

from gui_gym.apps import SYSTEM, PhoneFace, View, World, _, require
from gui_gym.apps.system import DENSITIES, FONT_SCALES, PERMISSIONS, InstalledApp
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps.clock.cities import home
from gui_gym.tasks.apps.settings import SETTINGS, labels
from gui_gym.tasks.apps.settings.content import survey_apps

PHONE = PhoneFace(
    SETTINGS,
    _("Settings"),
    "settings",
    hue=235,
    package="com.android.settings",
    handles={
        "android.settings.SETTINGS": "/",
        "android.settings.WIRELESS_SETTINGS": "/network",
        "android.settings.WIFI_SETTINGS": "/network/wifi",
        "android.settings.BLUETOOTH_SETTINGS": "/devices",
        "android.settings.APPLICATION_SETTINGS": "/apps",
        "android.settings.BATTERY_SAVER_SETTINGS": "/battery",
        "android.settings.SOUND_SETTINGS": "/sound",
        "android.settings.DISPLAY_SETTINGS": "/display",
        "android.settings.LOCATION_SOURCE_SETTINGS": "/location",
        "android.settings.DATE_SETTINGS": "/time",
        "android.settings.DEVICE_INFO_SETTINGS": "/about",
    },
    on_boot=survey_apps,
)


def _apps(world: World) -> list[tuple[str, InstalledApp]]:
    return sorted(SYSTEM.of(world).apps.items(), key=lambda pair: pair[1].title)


def _view(world: World, body: str, title: str = "", **values: Any) -> View:
    """A page in its frame, with what all of them use. One of `labels.PAGES` needs no `title`."""
    return View(
        "page.html",
        body=body,
        title=world.t(title),
        settings=SETTINGS.of(world),
        apps=_apps(world),
        labels=labels,
        pages=labels.translated(labels.PAGES, world.t),
        option=partial(labels.option, t=world.t),
        **values,
    )


def search(world: World, text: str) -> list[tuple[str, str, str]]:
    """The pages, settings and apps whose name holds every word: each one's name, place and address."""
    t, pages = world.t, labels.translated(labels.PAGES, world.t)

    def place(paths: list[str]) -> str:
        return " › ".join(pages[path] for path in paths)

    def fold(words: str) -> str:
        return re.sub(r"[-\s]", "", words.casefold())

    index = [
        *((title, place(labels.trail(path)[:-1]), path) for path, title in pages.items()),
        *((t(name), place(labels.trail(path)), path) for path, name in labels.OPTIONS.values()),
        *((app.title, t("App info"), url("/app", name=name)) for name, app in SYSTEM.of(world).apps.items()),
        *(
            (t(label), pages["/apps/permissions"], url("/permission", name=name))
            for name, (icon, label) in PERMISSIONS.items()
        ),
    ]
    return [entry for entry in index if all(fold(word) in fold(entry[0]) for word in text.split())]


@PHONE.page("/")
def top_page(world: World) -> View:
    return View("top.html", labels=labels, matching=partial(search, world))


def _nearest(steps: tuple[float, ...], value: float) -> int:
    """The env's arguments allow sizes between the steps."""
    return min(range(len(steps)), key=lambda step: abs(steps[step] - value))


def _declare_page(path: str) -> None:
    @PHONE.page(path)
    def listed_page(world: World) -> View:
        sizes = {"FONT_SCALES": FONT_SCALES, "DENSITIES": DENSITIES, "nearest": _nearest}
        return _view(world, f"{path.rpartition('/')[2]}.html", "", home=home, **sizes)


for _path in labels.PAGES:
    _declare_page(_path)


@PHONE.page("/saved-network")
def network_page(world: World, name: str) -> View:
    network = SETTINGS.of(world).networks[name]
    require(network.saved, "Only a saved network has details.")
    return _view(world, "saved_network.html", _("Network details"), network=network)


@PHONE.page("/device/{device_id}")
def device_page(world: World, device_id: str) -> View:
    device = SETTINGS.of(world).devices[device_id]
    require(device.paired and SYSTEM.of(world).bluetooth, "Only a paired device has details.")
    return _view(world, "device.html", _("Device details"), device=device)


@PHONE.page("/app")
def app_page(world: World, name: str) -> View:
    return _view(world, "app.html", _("App info"), name=name, installed=SYSTEM.of(world).apps[name])


@PHONE.page("/app-permissions")
def app_permissions_page(world: World, name: str) -> View:
    grants = [(name, permission) for permission in SYSTEM.of(world).apps[name].requests]
    return _view(world, "grants.html", _("App permissions"), grants=grants, owner=name, permission=None)


@PHONE.page("/permission")
def permission_page(world: World, name: str) -> View:
    require(name in PERMISSIONS, "There is no such permission.")
    grants = [(app, name) for app, installed in _apps(world) if name in installed.requests]
    return _view(world, "grants.html", _("Permission"), grants=grants, owner=None, permission=name)
