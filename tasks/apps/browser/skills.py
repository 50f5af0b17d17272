"""What tasks may ask of the browser, and of the tracker through it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Kind, Option, Skill, Words, World, _, get_app, same_text, skill
from gui_gym.apps.skills import derived
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.browser import BROWSER, functions, web
from gui_gym.tasks.apps.browser.state import FOLDERS, Visit
from gui_gym.tasks.apps.shop.kinds import PRODUCT
from gui_gym.tasks.apps.tracker.kinds import ISSUE

NAMES = (
    _("For Monday"),
    _("Ask about this"),
    _("Keep an eye on"),
    _("Second choice"),
)
# The dialogs of an issue's page, as clues for the planner.
_DIALOGS = {"tracker_edit_issue": "edit", "tracker_delete_issue": "delete"}


@dataclass(frozen=True)
class Site:
    id: str  # its host
    name: str


def _sites(world: World) -> list[Site]:
    return [Site(site.host, world.t(site.title)) for _name, site in sorted(web.sites(world).items())]


def _folders(world: World, t: Locale) -> Iterator[Group]:
    for key, name in FOLDERS.items():
        words = t('every Kestrel bookmark in the folder "{name}"', name=t(name))
        yield words, functions.list_bookmarks(world, folder=key)


def _tabs_by_site(world: World, t: Locale) -> Iterator[Group]:
    for site in _sites(world):
        tabs = [tab for tab in functions.list_tabs(world) if tab.url.startswith(site.id)]
        yield t("every Kestrel tab that shows a page of {site}", site=site.name), tabs


def _past_visits(world: World) -> list[Visit]:
    return [each for each in BROWSER.of(world).history.values() if each.at.date() < world.now.date()]


BOOKMARK = Kind(
    "bookmark",
    functions.list_bookmarks,
    lambda bookmark: bookmark.title,
    _('the bookmark "{}"'),
    again=_("that bookmark"),
    groups=_folders,
)
TAB = Kind(
    "browser tab",
    lambda world: [tab for tab in functions.list_tabs(world) if tab.url],
    lambda tab: tab.title,
    _('the tab "{}"'),
    again=_("that tab"),
    groups=_tabs_by_site,
)
VISIT = Kind(
    "visit to a page",
    _past_visits,
    lambda visit: visit.title,
    _('the earlier visit to "{}"'),
    again=_("that visit"),
)
SITE = Kind("web site", _sites, lambda site: site.name, _("{}"), again=_("that site"))
FOLDER = Option(
    {
        "mobile": _('"Mobile"'),
        "work": _('"Work"'),
        "shopping": _('"Shopping"'),
        "trips": _('"Trips"'),
        "later": _('"Read later"'),
    }
)


def _page_of(url: str) -> str:
    """A colour that was chosen on a product's page, say, makes it no other page."""
    return url.partition("?")[0].casefold()


def _bookmarking(name: str, says: str, site: str, subject: str, kind: Kind) -> Skill:
    def url(world: World, **known: Any) -> str:
        return web.url_of(world, web.address_on(site, f"/{subject}/{known[subject].id}"))

    values: dict[str, Any] = {subject: kind, "folder": FOLDER}
    return skill(
        name,
        functions.add_bookmark,
        says,
        arguments=lambda world, **known: {"url": url(world, **known)},
        when=lambda world, **known: not BROWSER.of(world).bookmark_of(url(world, **known)),
        effect="uses",
        folds={"url": _page_of},
        clues=lambda **known: {"site": site, "searched": kind.title(known[subject])},
        budget=28,
        **values,
    )


BOOKMARK_ISSUE = _bookmarking(
    "browser.bookmark-issue",
    _("bookmark the Tasklane page of {issue} in [Kestrel's ]folder {folder}"),
    "tracker",
    "issue",
    ISSUE,
)
BOOKMARK_PRODUCT = _bookmarking(
    "browser.bookmark-product",
    _("bookmark the Juniper page of {product} in [Kestrel's ]folder {folder}"),
    "shop",
    "product",
    PRODUCT,
)
RENAME_BOOKMARK = skill(
    "browser.rename-bookmark",
    functions.edit_bookmark,
    _("rename {bookmark} to {title}[ in Kestrel]"),
    bookmark=BOOKMARK,
    title=Words(NAMES),
    arguments=lambda bookmark: {"folder": bookmark.folder},
    when=lambda world, title: not any(same_text(b.title, title) for b in functions.list_bookmarks(world)),
    names="title",
)
MOVE_BOOKMARK = skill(
    "browser.move-bookmark",
    functions.edit_bookmark,
    _("move {bookmark} to the folder {folder}[ in Kestrel]"),
    bookmark=BOOKMARK,
    folder=FOLDER,
    arguments=lambda bookmark: {"title": bookmark.title},
    when=lambda bookmark, folder: bookmark.folder != folder,
)
DELETE_BOOKMARK = skill(
    "browser.delete-bookmark",
    functions.delete_bookmark,
    _("delete {bookmark}[ in Kestrel]"),
    bookmark=BOOKMARK,
    effect="removes",
)
CLOSE_TAB = skill(
    "browser.close-tab",
    functions.close_tab,
    _("close {tab}[ in Kestrel]"),
    tab=TAB,
    when=lambda world, tab: tab.id != BROWSER.of(world).current,
    effect="removes",
)
FORGET_VISIT = skill(
    "browser.forget-visit",
    functions.forget_visit,
    _("remove {visit} from [Kestrel's ]history"),
    visit=VISIT,
    effect="removes",
)
FORGET_SITE = skill(
    "browser.forget-site",
    functions.forget_site,
    _("remove all visits to {site} from [Kestrel's ]history"),
    site=SITE,
    arguments=lambda site: {"host": site.id},
    when=lambda world, site: any(each.url.startswith(site.id) for each in _past_visits(world)),
    effect="removes",
)


def _in_the_browser(original: Skill) -> Skill:
    """The same skill, done on its site's page in the browser."""

    def clues(world: World, **known: Any) -> dict[str, Any]:
        searched = ISSUE.title(known["issue"]) if "issue" in known else ""
        dialog = {"dialog": _DIALOGS[original.function]} if original.function in _DIALOGS else {}
        return {"site": original.app, "searched": searched, **dialog, **derived(original.clues, world, known)}

    return replace(
        original,
        name=f"browser.{original.name.replace('.', '-')}",
        clues=clues,
        budget=original.budget + 10,
        only_on="android",
        module=__name__,
        file=Path(__file__),
    )


# The other sites have apps on the phone, with skills of their own.
ON_THE_TRACKER = [_in_the_browser(each) for each in get_app("tracker").contents("skills", Skill)]


def tracker(verb: str) -> Skill:
    """Such as "set-status"."""
    return next(each for each in ON_THE_TRACKER if each.name == f"browser.tracker-{verb}")
