"""Steps through Tasklane that oracles share."""

from collections.abc import Mapping
from typing import Any

from gui_gym import Locale, Screen
from gui_gym.apps import Moves
from gui_gym.tasks.apps.tracker.texts import POINTS


def go_to_tracker(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Tasklane"), css=".bookmarks a")


def go_to_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox"), css=".bookmarks a")


def go_to(screen: Screen, name: str) -> Moves:
    """Open a section or a project's board from the sidebar."""
    yield from screen.click(name, css=".side a")


def open_card(screen: Screen, project: str, title: str) -> Moves:
    yield from go_to(screen, project)
    yield from screen.click(title, role="link")


def open_by_id(screen: Screen, t: Locale, issue_id: str) -> Moves:
    yield from screen.fill(t("Search issues"), f"{issue_id}\n")
    yield from screen.click(issue_id, role="link")


def only_open(screen: Screen, t: Locale) -> Moves:
    yield from screen.choose(t("Filter by status"), t("Not done"))


def open_issues_of(screen: Screen, t: Locale, person: str) -> Moves:
    """List someone's unfinished issues in all projects."""
    yield from go_to(screen, t("All issues"))
    yield from screen.choose(t("Filter by assignee"), person)
    yield from only_open(screen, t)


def describe_issue(screen: Screen, t: Locale, description: str, fields: Mapping[str, Any]) -> Moves:
    """Open the form for a new issue, and fill in all but its status, sprint and estimate."""
    yield from screen.click(t("New issue"))
    yield from screen.choose(t("Project"), fields["project"])
    yield from screen.fill(t("Title"), fields["title"])
    yield from screen.fill(t("Description"), description)
    yield from screen.choose(t("Assignee"), fields["person"])
    yield from screen.choose(t("Priority"), fields["priority"])
    yield from screen.fill(t("Due date"), fields["due"].isoformat())
    yield from screen.click(fields["label"], role="checkbox")


def choose_estimate(screen: Screen, t: Locale, points: int) -> Moves:
    yield from screen.choose(t("Estimate"), t(POINTS[points]))
