"""The browser in a hard world: weeks of history, many tabs, and bookmarks with almost the same names."""

from random import Random

from gui_gym.apps import World, _
from gui_gym.tasks.apps.browser import BROWSER
from gui_gym.tasks.apps.browser.content import HOME_FOLDERS, add_visits, links

MISHAPS = {"add_bookmark": _("The bookmark was not saved. Try again.")}


def harden(world: World, rng: Random) -> None:
    profile = BROWSER.of(world)
    taken = {each.url for each in profile.bookmarks.values()} | {tab.url for tab in profile.tabs.values()}
    for site, folder in HOME_FOLDERS.items():
        pages = links(world, site)
        add_visits(world, rng, rng.choices(pages, k=70), 7, 45)
        unused = rng.sample([page for page in pages if page.url not in taken], 18)
        for page in unused[:4]:
            profile.add_tab(*page)
        for page in unused[4:16]:
            profile.add_bookmark(*page, rng.choice((folder, folder, "mobile", "later")))
        for page, (_url, title) in zip(unused[16:], unused[4:], strict=False):
            profile.add_bookmark(page.url, world.t("{title} (old)", title=title), folder)
