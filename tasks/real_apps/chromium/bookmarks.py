"""Making and removing bookmarks."""

from random import Random

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves, added, same_text
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.real_apps.chromium import moves
from gui_gym.tasks.real_apps.chromium.intranet import (
    POLICIES,
    browser_of,
    intranet,
    policy_path,
    project_page,
)
from gui_gym.tasks.real_apps.chromium.markup import is_address
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, Params, task

_GONE = 2


def _key_of(state: Home, folder: str) -> str:
    return next(key for key, each in browser_of(state).bookmarks.items() if each.name == folder)


def a_policy(state: Home, rng: Random) -> Params:
    policy, folder = rng.choice(POLICIES), rng.choice(("Reference", "Team"))
    name = f"{policy} {rng.choice(('rules', 'guide', 'handbook'))}"
    return {"policy": policy, "name": name, "folder": folder, "parent": _key_of(state, folder)}


def policy_is_bookmarked(e: Evidence) -> bool:
    return any(
        is_address(each.url, policy_path(e.params["policy"]))
        and same_text(each.name, e.params["name"])
        and each.parent == e.params["parent"]
        for each in added(browser_of(e.start).bookmarks, browser_of(e.state).bookmarks)
    )


def bookmark_policy(screen: Screen, policy: str, name: str, folder: str) -> Moves:
    yield from moves.follow(screen, "Policies", f"{policy} policy 2026")
    yield actions.right_click(*screen.center(folder, role="button"))
    yield from screen.click("Add page", role="menuitem")
    yield actions.type(f"{name}\n")
    yield actions.done()


def dead_links(state: Home, rng: Random) -> Params:
    folder = rng.choice(("Projects", "Pitches"))
    inside = {
        key: each.name
        for key, each in browser_of(state).bookmarks.items()
        if each.parent == _key_of(state, folder)
    }
    keys = rng.sample(sorted(inside), _GONE)
    return {
        "folder": folder,
        "keys": keys,
        "gone": [inside[key] for key in keys],
        "names": list(inside.values()),
    }


def take_pages_down(home: Home, rng: Random, folder: str, gone: list[str], names: list[str]) -> None:
    """A page of the other folder goes too, under a name that lives on in this one."""
    other = "pitches" if folder == "Projects" else "projects"
    decoy = project_page(other, rng.choice([name for name in names if name not in gone]))
    for path in [*decoy, *(path for name in gone for path in project_page(folder.lower(), name))]:
        del browser_of(home).pages[path]


def is_removed(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        """From a folder that is still there: a profile that cannot be read lacks the bookmark too."""
        key, now = e.params["keys"][index], browser_of(e.state).bookmarks
        return key not in now and browser_of(e.start).bookmarks[key].parent in now

    return Checkpoint(check, name=f"dead_bookmark_{index + 1}_is_removed")


def remove_dead_links(screen: Screen, folder: str, names: list[str], gone: list[str]) -> Moves:
    for name in names:
        yield from screen.click(folder, role="button")
        yield from screen.click(name, role="menuitem")
        if name in gone:
            yield actions.key("ctrl+d")
            yield from screen.click("Remove", role="button")
    yield actions.done()


TASKS = [
    task(
        "chromium/bookmark-policy",
        'Find the {policy} policy that is in force on the intranet, and bookmark it as "{name}" in the '
        'folder "{folder}" on the bookmarks bar.',
        files=[intranet],
        needs=[CHROMIUM],
        start="chromium",
        params=a_policy,
        checkpoints=[policy_is_bookmarked],
        oracle=bookmark_policy,
        max_steps=20,
        tags=["easy"],
        split="train",
    ),
    task(
        "chromium/dead-bookmarks",
        'Some bookmarks in the folder "{folder}" lead to pages that no longer exist. Delete those, and no '
        "others.",
        files=[intranet],
        needs=[CHROMIUM],
        start="chromium",
        params=dead_links,
        setup=take_pages_down,
        checkpoints=[is_removed(index) for index in range(_GONE)],
        oracle=remove_dead_links,
        max_steps=35,
        tags=["medium"],
        split="test",
    ),
]
