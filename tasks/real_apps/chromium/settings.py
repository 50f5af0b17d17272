"""Chromium's settings."""

from random import Random

from gui_gym import Evidence, Screen, actions
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.chromium import moves
from gui_gym.tasks.real_apps.chromium.intranet import SITES, browser_of, intranet, site
from gui_gym.tasks.real_apps.chromium.markup import SECTIONS, address, is_address
from gui_gym.tasks.real_apps.desktop_kit import CHROMIUM, Params, task


def a_site_and_a_page(rng: Random) -> Params:
    name, path = rng.choice(SITES), rng.choice(list(SECTIONS.values()))
    host = f"{name}.northwind.example"
    # The site's own rule, and then ever wider ones that "Add" makes of what may be typed for it.
    rules = [f"notifications {each}" for each in (site(name), f"https://{host}", host, f"[*.]{host}")]
    return {"name": name, "rules": rules, "path": path, "url": address(path)}


def notifications_are_blocked(e: Evidence) -> bool:
    """The most exact rule is the one that holds."""
    rulings = map(browser_of(e.state).permissions.get, e.params["rules"])
    return next(filter(None, rulings), "") == "block"


def home_button_opens_the_page(e: Evidence) -> bool:
    settings = browser_of(e.state).settings
    return is_address(settings["homepage"], e.params["path"]) and not settings["homepage_is_newtabpage"]


def change_settings(screen: Screen, name: str, url: str) -> Moves:
    yield from moves.visit("chrome://settings/appearance")
    yield from screen.click("Enter custom web address", role="radio")
    yield from moves.enter(screen, "Enter custom web address", f"{url}\n")
    yield from moves.visit("chrome://settings/content/notifications")
    yield actions.scroll(0.5, 0.7, dy=20)
    yield from screen.click(f"More options for {site(name)}", role="button")
    yield from screen.click("Block", role="menuitem")
    yield actions.done()


TASKS = [
    task(
        "chromium/settings",
        "In Chromium, make the Home button open {url}, and block notifications from "
        "https://{name}.northwind.example.",
        files=[intranet],
        needs=[CHROMIUM],
        start="chromium",
        params=a_site_and_a_page,
        checkpoints=[home_button_opens_the_page, notifications_are_blocked],
        allowed_side_effects=["profiles[chromium].permissions[{rules}] -> block"],
        oracle=change_settings,
        max_steps=30,
        tags=["medium"],
        split="train",
    )
]
