"""Draws and steps that the browser's tasks share."""

import datetime
from random import Random
from typing import Any

from gui_gym.apps import Params, Step, World, look
from gui_gym.tasks.apps.browser import BROWSER
from gui_gym.tasks.apps.browser.content import links
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.picks import named
from gui_gym.tasks.apps.tracker.state import NONE, Issue

_FIRST_ADDED = 701  # above the numbers of all seeded issues


def open_issue(key: str, *texts: str) -> Step:
    """Its title is a clue, so that the oracle searches for it."""

    def title(world: World, **params: Any) -> str:
        return TRACKER.of(world).issues[key.format_map(params)].title

    return look(f"browser:/web/tracker/issue/{key}", *texts, about=title)


OPEN_ISSUE = open_issue("{id}")


def an_open_issue(state: World, rng: Random) -> Params:
    """One in a sprint, with a title of its own and no bookmark."""
    issues, profile = TRACKER.of(state).issues, BROWSER.of(state)
    keys = [page.url.split("/")[-1] for page in links(state, "tracker") if not profile.bookmark_of(page.url)]
    planned = [key for key in keys if issues[key].status != "done" and issues[key].sprint != NONE]
    return named(state, issues[rng.choice(planned)])


def new_keys(state: World, rng: Random, count: int) -> list[str]:
    """Ids for the issues that a task's set-up adds."""
    projects = list(TRACKER.of(state).projects)
    return [f"{rng.choice(projects)}-{number}" for number in rng.sample(range(_FIRST_ADDED, 790), count)]


def add_issue(state: World, key: str, title: str, reporter: str) -> Issue:
    created = state.now.date() - datetime.timedelta(6)
    issue = TRACKER.of(state).issues[key] = Issue(key, title, key.partition("-")[0], reporter, created)
    return issue
