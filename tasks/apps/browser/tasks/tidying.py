"""Hard tasks in which each of many bookmarks or tabs must be judged by the page that it leads to."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do, look, on_the_way, step, task
from gui_gym.tasks.apps.browser import BROWSER, skills
from gui_gym.tasks.apps.browser.content import link, links
from gui_gym.tasks.apps.browser.functions import list_bookmarks, list_tabs, switch_tab
from gui_gym.tasks.apps.browser.steps import add_issue, new_keys, open_issue
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import COLOURS
from gui_gym.tasks.apps.shop.state import sku
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.picks import teammates

Case = dict[str, Any]

_AREAS = _("Courier chat|Gift wrap|Price alerts|Split payment|Pickup slots|Damage photos")
_JOBS = _("first draft|second draft|translations|error texts|metrics")
# The issue that a bookmark leads to, and after each "duplicate" the one that it points to.
_CHAINS = (
    *(
        ("done",),
        ("done",),
        ("done mine",),
        ("duplicate", "done"),
        ("duplicate mine", "duplicate", "done mine"),
    ),
    *(("mine",), ("reopened mine",), ("duplicate", "mine"), ("duplicate", "duplicate", "mine")),
    *(("open",), ("reopened",), ("duplicate", "open"), ("duplicate mine", "open"), ("open",)),
)
_CHANGED = 9  # the first of them


def stale_bookmarks(state: World, rng: Random, t: Locale) -> Params:
    count = sum(map(len, _CHAINS))
    pairs = [(area, job) for area in t(_AREAS).split("|") for job in t(_JOBS).split("|")]
    titles = (t("{area}: {job}", area=area, job=job) for area, job in rng.sample(pairs, count))
    keys = iter(new_keys(state, rng, count))
    chains = [
        [{"id": next(keys), "title": next(titles), "kind": kind} for kind in kinds] for kinds in _CHAINS
    ]
    return {"changed": rng.sample(chains[:_CHANGED], _CHANGED), "kept": chains[_CHANGED:]}


def bookmark_the_issues(
    state: World, rng: Random, t: Locale, changed: list[list[Case]], kept: list[list[Case]]
) -> None:
    profile, user = BROWSER.of(state), TRACKER.of(state).user
    team = [member.id for member in teammates(state)]
    for bookmark in list_bookmarks(state, folder="work"):
        del profile.bookmarks[bookmark.id]
    for chain in rng.sample([*changed, *kept], len(_CHAINS)):
        for case, following in zip(chain, [*chain[1:], None], strict=True):
            issue, kind = add_issue(state, case["id"], case["title"], rng.choice(team)), case["kind"]
            issue.assignee = user if "mine" in kind else rng.choice(team)
            issue.status = (
                "done" if following or "done" in kind else rng.choice(("todo", "progress", "review"))
            )
            said = [t("The first version is ready for a look.")]
            if following:
                said.append(t("Closed as a duplicate of {id}.", id=following["id"]))
            elif "reopened" in kind:
                said += [t("This is done."), t("Reopened: it broke again.")]
            for number, text in enumerate(said):
                issue.add_comment(text, rng.choice(team), state.now - datetime.timedelta(4 - number))
        profile.add_bookmark(*link(state, "tracker", f"/issue/{chain[0]['id']}", chain[0]["title"]), "work")


def _following(chain: list[Case]) -> list[Step]:
    return [look("browser:/bookmarks?folder=work"), *(open_issue(case["id"]) for case in chain)]


def _tidying(number: int) -> Callable[..., list[Step]]:
    def steps(world: World, changed: list[list[Case]]) -> list[Step]:
        chain = changed[number]
        key = list_bookmarks(world, f"/issue/{chain[0]['id']}")[0].id
        is_done = "done" in chain[-1]["kind"]
        change = (
            skills.DELETE_BOOKMARK(bookmark=key)
            if is_done
            else skills.MOVE_BOOKMARK(bookmark=key, folder="later")
        )
        return [*_following(chain), change]

    return steps


TIDY_BOOKMARKS = task(
    "android/browser/tidy-work-bookmarks",
    _(
        'Tidy the bookmarks in Kestrel\'s folder "Work", which lead to Tasklane issues. Delete a bookmark if '
        'its issue is done, move it to "Read later" if the issue is unfinished and assigned to me, and leave '
        "the others. An issue that was closed as a duplicate does not count: go by the issue in which the "
        "work went on."
    ),
    params=stale_bookmarks,
    setup=bookmark_the_issues,
    steps=[
        on_the_way(lambda kept: [each for chain in kept for each in _following(chain)]),
        *(step(_tidying(number), name=f"bookmark_{number + 1}") for number in range(_CHANGED)),
    ],
    max_steps=360,
    difficulties=["hard"],
    tags=["hard"],
    split="test",
)

_LIST = _("Gift list")
# Why the tab of each gift goes, or why it only seems to.
_GOING = ("dear", "dear", "lowered", "gone", "gone", "gone", "recoloured")
_STAYING = ("exact", "fine", "raised", "raised", "other gone", "other gone", "swapped")


def gifts(state: World, rng: Random) -> Params:
    shop = SHOP.of(state)
    bought = [*shop.cart.values(), *(line for order in shop.orders.values() for line in order.lines.values())]
    taken = {*(line.product_id for line in bought), *(tab.url.split("/")[-1] for tab in list_tabs(state))}
    named = [shop.products[page.url.split("/")[-1]] for page in links(state, "shop")]
    fitting = [each for each in named if each.id not in taken and len(each.colours) > 1 and not each.sizes]
    cases = []
    for product, kind in zip(rng.sample(fitting, len(_GOING + _STAYING)), _GOING + _STAYING, strict=True):
        enough, short = product.price + rng.randint(1, 12) * 50, product.price - rng.choice((9, 40, 90))
        budget = short if kind in ("dear", "lowered") else product.price if kind == "exact" else enough
        first_budget = {"lowered": enough, "raised": short}.get(kind, budget)
        colour, other = rng.sample(product.colours, 2)
        sold_out = (
            colour if kind in ("gone", "recoloured") else other if kind in ("other gone", "swapped") else ""
        )
        first_colour = other if kind in ("recoloured", "swapped") else colour
        wishes = {
            "budget": budget,
            "colour": colour,
            "first_budget": first_budget,
            "first_colour": first_colour,
        }
        cases.append({"id": product.id, "name": product.name, "sold_out": sold_out, **wishes})
    return {"going": cases[: len(_GOING)], "staying": cases[len(_GOING) :]}


def open_the_gifts(state: World, rng: Random, t: Locale, going: list[Case], staying: list[Case]) -> None:
    products, cases = SHOP.of(state).products, [*going, *staying]
    for case in rng.sample(cases, len(cases)):
        product = products[case["id"]]
        supply = {
            sku(product.id, each, ""): rng.randint(2, 30) * (each != case["sold_out"])
            for each in product.colours
        }
        products[product.id] = replace(product, supply=supply)
        BROWSER.of(state).add_tab(*link(state, "shop", f"/product/{product.id}", product.name))
    lines, changes = [], []
    for case in rng.sample(cases, len(cases)):
        name, colour, amount = case["name"], t(COLOURS[case["first_colour"]]), t.money(case["first_budget"])
        lines.append(t("{name}, {colour}, up to {amount}", name=name, colour=colour, amount=amount))
        if case["budget"] != case["first_budget"]:
            changes.append(t("{name}: now up to {amount}", name=name, amount=t.money(case["budget"])))
        if case["colour"] != case["first_colour"]:
            changes.append(t("{name}: {colour} instead", name=name, colour=t(COLOURS[case["colour"]])))
    body = [*lines, "", t("Changes since:"), *rng.sample(changes, len(changes))]
    NOTES.of(state).add(t(_LIST), "\n".join(body), state.now - datetime.timedelta(1))


def _tab_of(world: World, case: Case) -> str:
    return next(tab.id for tab in list_tabs(world) if tab.url.endswith(f"/product/{case['id']}"))


def read_the_list_and_the_tabs(world: World, going: list[Case], staying: list[Case]) -> list[Step]:
    note = next(note for note in NOTES.of(world).notes.values() if note.title == world.t(_LIST))
    steps: list[Step] = [look(f"notes:/note/{note.id}")]
    order = list(BROWSER.of(world).tabs)
    for case in sorted([*going, *staying], key=lambda case: order.index(_tab_of(world, case))):
        page = f"browser:/web/shop/product/{case['id']}"
        is_first = case["colour"] == SHOP.of(world).products[case["id"]].colours[0]
        shown = look(page if is_first else f"{page}?colour={case['colour']}", world.t("Quantity"))
        steps += [do(switch_tab, tab_id=_tab_of(world, case)), shown]
    return steps


def _closing(number: int) -> Callable[..., list[Step]]:
    return lambda world, going: [skills.CLOSE_TAB(tab=_tab_of(world, going[number]))]


PRUNE_TABS = task(
    "android/browser/prune-gift-tabs",
    _(
        'I have a Kestrel tab open for each Juniper product in my note "Gift list". Close the tab of each '
        "one that is sold out in the colour that I want, or whose price is above my limit for it. Leave all "
        "other tabs open."
    ),
    params=gifts,
    setup=open_the_gifts,
    steps=[
        on_the_way(read_the_list_and_the_tabs),
        *(step(_closing(number), name=f"tab_{number + 1}") for number in range(len(_GOING))),
    ],
    max_steps=220,
    difficulties=["hard"],
    tags=["hard", "cross-app"],
    split="train",
)
