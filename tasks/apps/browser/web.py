"""The sites that the browser reaches. Its page `/web/tracker/sprints` shows `/sprints` of the tracker."""

import re

import lxml.html

from gui_gym.apps import SiteFace, World
from gui_gym.apps.devices import sites_among
from gui_gym.apps.world import Draft
from gui_gym.envs.web.navigator import Navigator, SiteSession, Visit
from gui_gym.envs.web.wiring import Drawing, draw

_ADDRESS = re.compile(r"/web/(\w+)(.*)", re.DOTALL)
_URL = re.compile(r"(?:https?://)?([^/?#]*)([^#]*)", re.IGNORECASE)
MAX_TITLE = 120


def sites(world: World) -> dict[str, SiteFace]:
    whole = world.original if isinstance(world, Draft) else world
    return sites_among(tuple(vars(whole)))


def address_on(site: str, address: str) -> str:
    """The browser's own address for one within a site."""
    return f"/web/{site}{address}"


def split(address: str) -> tuple[str, str]:
    """The site that an address of the browser shows, if any, and the address within it."""
    found = _ADDRESS.fullmatch(address)
    return (found[1], f"/{found[2].removeprefix('/')}") if found else ("", address)


def url_of(world: World, address: str) -> str:
    """Empty for one of the browser's own pages."""
    site, inner = split(address)
    return sites(world)[site].host + inner.removesuffix("/") if site in sites(world) else ""


def address_of(world: World, url: str) -> str:
    """Empty if no site has that host. A host may be typed without its "www."."""
    host, rest = _URL.findall(url.strip())[0]
    for name, site in sites(world).items():
        if host.casefold().removeprefix("www.") == site.host.removeprefix("www."):
            return address_on(name, f"/{rest.removeprefix('/')}")
    return ""


def site_of(world: World, url: str) -> SiteFace:
    return sites(world)[split(address_of(world, url))[0]]


def navigator_at(world: World, address: str) -> Navigator:
    return Navigator(sites(world), SiteSession(world, [Visit(*split(address))], 0))


def drawing_of(world: World, address: str) -> Drawing:
    return draw(navigator_at(world, address))


def titled(world: World, site: str, heading: str) -> str:
    """The title of a page that has this first heading."""
    name = world.t(sites(world)[site].title)
    return f"{heading[: MAX_TITLE - len(name) - 3]} - {name}" if heading else name


def title_of(world: World, address: str) -> str:
    heading = lxml.html.fragment_fromstring(drawing_of(world, address).html, create_parent=True).find(".//h1")
    return titled(
        world, split(address)[0], "" if heading is None else " ".join(heading.text_content().split())
    )
