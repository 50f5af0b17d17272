"""Kestrel on the phone."""

import re
from functools import cache, partial
from typing import Any

from gui_gym.apps import PhoneFace, Refused, View, World, _, require
from gui_gym.apps.devices import sites_among
from gui_gym.apps.faces import Route
from gui_gym.apps.functions import Function
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.browser import BROWSER, web
from gui_gym.tasks.apps.browser.content import fill_in
from gui_gym.tasks.apps.browser.functions import list_bookmarks, search_history, visit
from gui_gym.tasks.apps.browser.phone.site_page import SitePage
from gui_gym.tasks.apps.browser.phone.styles import sheet_of
from gui_gym.tasks.apps.browser.state import FOLDERS, Folder


class _BrowserFace(PhoneFace):
    def find(self, path: str) -> tuple[Route, dict[str, str]]:
        """Each route of a site is one of the browser's, so that the planner can tell its pages apart."""
        name, inner = web.split(path)
        if not (site := sites_among((name,)).get(name)):
            return super().find(path)
        try:
            route, parts = site.find(inner)
        except Refused:
            return _route(name, "/.*"), {"site": name}
        return _route(name, route.pattern.pattern), {**parts, "site": name}


def site_page(world: World, site: str) -> View:
    require(site in web.sites(world), site)
    return View("site.html", site=web.sites(world)[site], draw_site=partial(SitePage, world))


@cache
def _route(site: str, pattern: str) -> Route:
    return Route(re.compile(web.address_on(site, pattern)), Function("site_page", site_page), visit.__name__)


def _destination(world: World, typed: str) -> str:
    """Where the address bar leads. What is no site's address is searched for."""
    return web.address_of(world, typed) or url("/search", q=typed.strip())


def _shared(world: World) -> dict[str, Any]:
    by_world = (web.url_of, web.title_of, web.site_of, list_bookmarks, search_history)
    return {
        **{function.__name__: partial(function, world) for function in by_world},
        "destination": lambda typed: _destination(world, typed) if typed else "/",
        "profile": BROWSER.of(world),
        "sites": web.sites(world),
        "folders": {key: world.t(name) for key, name in FOLDERS.items()},
        "pictures": pictures,
    }


PHONE = _BrowserFace(
    BROWSER,
    _("Kestrel"),
    "compass",
    hue=55,
    online=True,
    unlisted=["visit"],
    shared=_shared,
    on_boot=fill_in,
    opens_sites=True,
    styles=lambda world: {f"web-{name}": sheet_of(site).css for name, site in web.sites(world).items()},
)
PHONE.show("/tabs", "tabs.html")
PHONE.show("/history", "history.html")


@PHONE.page("/", on_visit=visit)
def start_page(world: World) -> View:
    return View("start.html")


@PHONE.page("/bookmarks")
def bookmarks_page(world: World, folder: Folder | None = None) -> View:
    return View("bookmarks.html", folder=folder)


@PHONE.page("/search")
def search_page(world: World, q: str = "") -> View:
    sites = web.sites(world).values()
    named = [site for site in sites if q.casefold() in f"{world.t(site.title)} {site.host}".casefold()]
    return View("search.html", text=q, named=named, is_a_url=bool(re.fullmatch(r"\S+\.[a-z]{2,}(/\S*)?", q)))
