"""What a user can do with the browser itself. The sites have their own functions."""

from gui_gym.apps import World, require
from gui_gym.tasks.apps.browser import BROWSER, web
from gui_gym.tasks.apps.browser.state import Bookmark, Folder, Tab, Visit

MAX_TABS = 60


@BROWSER.function
def visit(world: World, address: str) -> None:
    """Note that the tab in front has come to one of the browser's pages."""
    profile, url = BROWSER.of(world), web.url_of(world, address)
    tab = profile.tabs[profile.current]
    if url:
        navigator = web.navigator_at(world, address)
        navigator.arrive(navigator.session.place)
    title = web.title_of(world, address) if url else ""
    # A dialog or a filter is no further page.
    if url and url.partition("?")[0] != tab.url.partition("?")[0]:
        profile.add_visit(url, title, world.now)
    tab.url, tab.title = url, title


@BROWSER.function
def list_tabs(world: World) -> list[Tab]:
    """The open tabs. One with no URL shows the start page."""
    return list(BROWSER.of(world).tabs.values())


@BROWSER.function
def new_tab(world: World) -> str:
    """Open a tab on the start page, and return its id."""
    profile = BROWSER.of(world)
    require(len(profile.tabs) < MAX_TABS, world.t("Too many tabs are open."))
    profile.current = profile.add_tab().id
    return profile.current


@BROWSER.function
def switch_tab(world: World, tab_id: str) -> None:
    """Bring a tab to the front."""
    profile = BROWSER.of(world)
    profile.current = profile.tabs[tab_id].id


@BROWSER.function
def close_tab(world: World, tab_id: str) -> None:
    """Close a tab. If it was in front, the last of the others takes its place."""
    profile = BROWSER.of(world)
    del profile.tabs[tab_id]
    if profile.current == tab_id:
        profile.current = next(reversed(profile.tabs), "") or profile.add_tab().id


@BROWSER.function
def list_bookmarks(world: World, text: str = "", folder: Folder | None = None) -> list[Bookmark]:
    """The bookmarks whose title or URL holds the text."""
    bookmarks = BROWSER.of(world).bookmarks.values()
    return [each for each in bookmarks if folder in (None, each.folder) and _holds(each, text)]


@BROWSER.function
def add_bookmark(world: World, url: str, title: str = "", folder: Folder = "mobile") -> str:
    """Bookmark a page, by default under its own title. Returns the bookmark's id."""
    profile, t = BROWSER.of(world), world.t
    url = web.url_of(world, web.address_of(world, url))
    require(url, t("No site has that address."))
    require(not profile.bookmark_of(url), t("That page has a bookmark already."))
    title = title or web.title_of(world, web.address_of(world, url))
    _check_title(world, title)
    return profile.add_bookmark(url, title, folder).id


@BROWSER.function
def edit_bookmark(world: World, bookmark_id: str, title: str, folder: Folder) -> None:
    """Give a bookmark this title and this folder."""
    bookmark = BROWSER.of(world).bookmarks[bookmark_id]
    _check_title(world, title)
    bookmark.title, bookmark.folder = title, folder


@BROWSER.function
def delete_bookmark(world: World, bookmark_id: str) -> None:
    """Delete a bookmark."""
    del BROWSER.of(world).bookmarks[bookmark_id]


@BROWSER.function
def search_history(world: World, text: str = "") -> list[Visit]:
    """The visits whose title or URL holds the text, newest first."""
    return [each for each in BROWSER.of(world).newest_first() if _holds(each, text)]


@BROWSER.function
def forget_visit(world: World, visit_id: str) -> None:
    """Remove one visit from the history."""
    del BROWSER.of(world).history[visit_id]


@BROWSER.function
def forget_site(world: World, host: str) -> None:
    """Remove all visits to a host, such as "www.juniper.example", from the history."""
    history = BROWSER.of(world).history
    visits = [each for each in history.values() if each.url.partition("/")[0] == host]
    require(visits, world.t("The history has no visit to that site."))
    for each in visits:
        del history[each.id]


def _holds(page: Bookmark | Visit, text: str) -> bool:
    return text.strip().casefold() in f"{page.title} {page.url}".casefold()


def _check_title(world: World, title: str) -> None:
    require(title, world.t("Give the bookmark a name."))
    require(len(title) <= web.MAX_TITLE, world.t("The name is too long."))
