"""Tasks on the browser's own features: bookmarks, tabs, the history and find in page."""

import datetime
from random import Random

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, World, _, answer, do, hinted, impossible_twin, look, task
from gui_gym.apps.looking import called, shows
from gui_gym.tasks.apps.browser import BROWSER, skills, web
from gui_gym.tasks.apps.browser.content import HOME_FOLDERS, links
from gui_gym.tasks.apps.browser.state import FOLDERS, Folder
from gui_gym.tasks.apps.browser.steps import OPEN_ISSUE, an_open_issue
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.functions import set_wish
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.picks import teammates


def a_tab(state: World, rng: Random) -> Params:
    tab = rng.choice([tab for tab in BROWSER.of(state).tabs.values() if tab.url][:5])
    return {"id": tab.id, "title": tab.title}


CLOSE_TAB = task(
    "android/browser/close-tab",
    _('In Kestrel, close the tab "{title}".'),
    params=a_tab,
    steps=[skills.CLOSE_TAB(tab="{id}")],
    max_steps=16,
    tags=["easy"],
    split="test",
)


def lose_the_tab(state: World, id: str) -> None:
    del BROWSER.of(state).tabs[id]


def saw_the_last_tab(evidence: Evidence) -> bool:
    last = list(BROWSER.of(evidence.start).tabs.values())[-1]
    is_shown = evidence.url == "browser:/tabs" and shows(evidence, last.title)
    return is_shown or called(evidence, "browser_list_tabs")


CLOSE_MISSING_TAB = impossible_twin(
    CLOSE_TAB,
    "close-tab-missing",
    setup=lose_the_tab,
    look=[look("browser:/tabs", lambda world: list(BROWSER.of(world).tabs.values())[-1].url)],
    reason=saw_the_last_tab,
)


def a_bookmark(state: World, rng: Random, t: Locale) -> Params:
    bookmark = rng.choice(list(BROWSER.of(state).bookmarks.values())[:15])
    folder = rng.choice([key for key in FOLDERS if key != bookmark.folder])
    named = {"id": bookmark.id, "old": bookmark.title, "title": t(rng.choice(skills.NAMES))}
    return {**named, "folder": folder, "folder_name": t(FOLDERS[folder])}


DELETE_BOOKMARK = task(
    "android/browser/delete-bookmark",
    _('In Kestrel, delete the bookmark "{old}".'),
    params=a_bookmark,
    steps=[skills.DELETE_BOOKMARK(bookmark="{id}")],
    max_steps=20,
    tags=["easy"],
    split="train",
)
REFILE_BOOKMARK = task(
    "android/browser/refile-bookmark",
    _('In Kestrel, rename the bookmark "{old}" to "{title}" and move it to the folder "{folder_name}".'),
    params=a_bookmark,
    steps=[skills.RENAME_BOOKMARK(bookmark="{id}"), skills.MOVE_BOOKMARK(bookmark="{id}")],
    max_steps=36,
    tags=["medium"],
    split="train",
)


def an_issue_to_bookmark(state: World, rng: Random, t: Locale) -> Params:
    folder: Folder = rng.choice(("work", "later"))
    return {**an_open_issue(state, rng), "folder": folder, "folder_name": t(FOLDERS[folder])}


BOOKMARK_ISSUE = task(
    "android/browser/bookmark-issue",
    _(
        'In Kestrel, bookmark the Tasklane page of the issue "{title}" in the folder "{folder_name}". '
        "Keep the name that it suggests."
    ),
    params=an_issue_to_bookmark,
    steps=[skills.BOOKMARK_ISSUE(issue="{id}")],
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_site(state: World, rng: Random, t: Locale) -> Params:
    site = web.sites(state)[rng.choice(list(HOME_FOLDERS))]
    return {"host": site.host, "name": t(site.title)}


FORGET_SITE = task(
    "android/browser/forget-site",
    _("Remove every visit to {name} from Kestrel's history, and keep the rest of it."),
    params=a_site,
    steps=[skills.FORGET_SITE(site="{host}")],
    max_steps=24,
    tags=["medium"],
    split="test",
)


def an_evening_of_shopping(state: World, rng: Random) -> Params:
    shop = SHOP.of(state)
    taken = {*shop.wishes, *(line.product_id for line in shop.cart.values())}
    pages = rng.sample([page for page in links(state, "shop") if page.url.split("/")[-1] not in taken], 4)
    day = state.now.date() - datetime.timedelta(rng.randint(2, 5))
    return {"pages": [list(page) for page in pages], "id": pages[2].url.split("/")[-1], "day": day}


def visit_the_products(state: World, pages: list[list[str]], day: datetime.date) -> None:
    """Three late that day, after any other visit, and one just after midnight."""
    midnight = datetime.datetime.combine(day + datetime.timedelta(1), datetime.time())
    for (url, title), minutes in zip(pages, (-48, -31, -12, 7), strict=True):
        BROWSER.of(state).add_visit(url, title, midnight + datetime.timedelta(minutes=minutes))


WISH_FROM_HISTORY = task(
    "android/browser/wish-from-history",
    _("Find the last Juniper product that I looked at in Kestrel on {day}, and add it to my wish list."),
    params=an_evening_of_shopping,
    setup=visit_the_products,
    steps=[
        look("browser:/history", "{pages[2][1]}"),
        look("browser:/web/shop/product/{id}"),
        hinted(do(set_wish, product_id="{id}", wished=True), app="browser", site="shop"),
    ],
    max_steps=28,
    tags=["medium"],
    split="train",
)

_RUN = _("Run {run} on server {server} ended with code {code}.")


def a_log(state: World, rng: Random, t: Locale) -> Params:
    runs, codes = rng.sample(range(4100, 4190), 36), rng.sample(range(10_000, 100_000), 36)
    lines = [
        t(_RUN, run=run, server=rng.randint(1, 9), code=code) for run, code in zip(runs, codes, strict=True)
    ]
    place = rng.randrange(16, 33)
    return {
        **an_open_issue(state, rng),
        "lines": lines,
        "line": lines[place],
        "run": runs[place],
        "code": codes[place],
    }


def post_the_log(state: World, rng: Random, id: str, lines: list[str]) -> None:
    authors = teammates(state)[:3]
    for number, line in enumerate(lines):
        at = state.now - datetime.timedelta(hours=3 * (len(lines) - number))
        TRACKER.of(state).issues[id].add_comment(line, rng.choice(authors).id, at)


FIND_IN_PAGE = task(
    "android/browser/code-in-comments",
    _(
        'The comments on the Tasklane issue "{title}" list many test runs. Look in Kestrel: with which code '
        "did run {run} end?"
    ),
    params=a_log,
    setup=post_the_log,
    steps=[
        OPEN_ISSUE,
        look("browser:/web/tracker/issue/{id}", "{line}", finding=True, find="{run}"),
        answer(lambda code: answers.Code(str(code)), _("the code")),
    ],
    max_steps=30,
    tags=["medium", "question"],
    split="test",
)
