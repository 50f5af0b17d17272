"""Seeded tabs, bookmarks and history. They lead to what the sites hold in this world."""

import datetime
from collections import Counter
from random import Random
from typing import NamedTuple

from gui_gym.apps import World
from gui_gym.tasks.apps.browser import BROWSER, web
from gui_gym.tasks.apps.browser.state import Folder
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.hotels import hotels_in

HOME_FOLDERS: dict[str, Folder] = {"tracker": "work", "shop": "shopping", "travel": "trips"}


class Link(NamedTuple):
    url: str
    title: str


def link(world: World, site: str, path: str, heading: str) -> Link:
    return Link(web.url_of(world, web.address_on(site, path)), web.titled(world, site, heading))


def links(world: World, site: str) -> list[Link]:
    """To a site's issues, products or hotels: those whose name is theirs alone."""
    if site == "tracker":
        names = {f"/issue/{each.id}": each.title for each in TRACKER.of(world).issues.values()}
    elif site == "shop":
        names = {f"/product/{each.id}": each.name for each in SHOP.of(world).products.values()}
    else:
        market = TRAVEL.of(world).market
        names = {f"/hotel/{each.id}": each.name for city in CITIES for each in hotels_in(market, city)}
    counts = Counter(names.values())
    return [link(world, site, path, name) for path, name in names.items() if counts[name] == 1]


def add_visits(world: World, rng: Random, pages: list[Link], first_day: int, last_day: int) -> None:
    """Each page is visited once, between so many days ago."""
    midnight = datetime.datetime.combine(world.now, datetime.time())
    for page in pages:
        ago = datetime.timedelta(rng.randint(first_day, last_day), minutes=-rng.randrange(8 * 60, 23 * 60))
        BROWSER.of(world).add_visit(*page, midnight - ago)


def fill_in(world: World) -> None:
    profile = BROWSER.of(world)
    rng, in_tabs = Random(profile.seed), []
    for site, folder in HOME_FOLDERS.items():
        pages = rng.sample(links(world, site), 12)
        for page, own in zip(pages, (folder, folder, folder, "mobile", "later"), strict=False):
            profile.add_bookmark(*page, own)
        in_tabs += pages[5:7]
        add_visits(world, rng, pages[4:], 1, 6)
    for page in rng.sample(in_tabs, len(in_tabs)):
        profile.add_tab(*page)
    inbox = link(world, "mail", "/", "")
    profile.add_bookmark(*inbox, "mobile")
    add_visits(world, rng, [inbox] * 3, 1, 6)
