"""What a member can do in the tracker."""

import datetime
import re
from collections.abc import Callable
from typing import Any, Literal

from gui_gym.apps import Day, World, require
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.state import (
    ESTIMATES,
    NONE,
    PRIORITIES,
    STATUSES,
    Issue,
    Priority,
    Sprint,
    Status,
    free_id,
)

Order = Literal["id", "title", "status", "priority", "estimate", "due"]
MAX_LINE, MAX_TEXT = 120, 4000

_ORDERS: dict[Order, Callable[[Issue], Any]] = {
    "id": lambda issue: (issue.project, issue.number),
    "title": lambda issue: issue.title.casefold(),
    "status": lambda issue: list(STATUSES).index(issue.status),
    "priority": lambda issue: list(PRIORITIES).index(issue.priority),
    "estimate": lambda issue: issue.estimate,
    "due": lambda issue: issue.due or datetime.date.max,
}


@TRACKER.function
def directory(world: World) -> dict[str, list[Any]]:
    """The projects, members, labels and sprints, with the ids that the other functions take."""
    workspace = TRACKER.of(world)
    return {
        name: list(getattr(workspace, name).values()) for name in ("projects", "members", "labels", "sprints")
    }


@TRACKER.function
def search(
    world: World,
    text: str = "",
    project: str = "",
    status: Status | Literal["open"] | None = None,
    assignee: str = "",
    priority: Priority | None = None,
    label: str = "",
    sprint: str = "",
    order: Order = "id",
    descending: bool = False,
) -> list[Issue]:
    """Issues that hold every word of the text and pass the filters. "open" is any status but done."""
    words = re.findall(r'[^\s"“”]+', text.casefold())
    found = [
        issue
        for issue in TRACKER.of(world).issues.values()
        if project in ("", issue.project)
        and (issue.status != "done" if status == "open" else status in (None, issue.status))
        and assignee in ("", issue.assignee)
        and priority in (None, issue.priority)
        and label in ("", *issue.labels)
        and sprint in ("", issue.sprint)
        and all(word in f"{issue.id} {issue.title} {issue.description}".casefold() for word in words)
    ]
    found = sorted(sorted(found, key=_ORDERS["id"]), key=_ORDERS[order], reverse=descending)
    return sorted(found, key=lambda issue: order == "due" and issue.due is None)  # undated ones go last


@TRACKER.function
def create_issue(
    world: World,
    project: str,
    title: str,
    description: str = "",
    status: Status = "backlog",
    priority: Priority = "medium",
    assignee: str = NONE,
    sprint: str = NONE,
    estimate: int = 0,
    due: Day | None = None,
    labels: list[str] | None = None,
) -> str:
    """Create an issue and return its id."""
    workspace = TRACKER.of(world)
    require(project in workspace.projects, world.t("Choose a project."))
    _check_wording(world, title, description)
    _check_planning(world, assignee, sprint, estimate)
    known_labels = sorted({workspace.labels[key].id for key in labels or ()})
    number = 1 + max((issue.number for issue in search(world, project=project)), default=100)
    issue = Issue(f"{project}-{number}", title, project, workspace.user, world.now.date(), description)
    issue.status, issue.priority, issue.assignee, issue.sprint = status, priority, assignee, sprint
    issue.estimate, issue.due, issue.labels = estimate, due, known_labels
    workspace.issues[issue.id] = issue
    return issue.id


@TRACKER.function
def edit_issue(world: World, issue_id: str, title: str, description: str) -> None:
    """Replace an issue's title and description."""
    issue = TRACKER.of(world).issues[issue_id]
    _check_wording(world, title, description)
    issue.title, issue.description = title, description


@TRACKER.function
def update_issues(
    world: World,
    ids: list[str],
    status: Status | None = None,
    priority: Priority | None = None,
    assignee: str | None = None,
    sprint: str | None = None,
    estimate: int | None = None,
    add_label: str | None = None,
    remove_label: str | None = None,
) -> None:
    """Change the given fields of issues. "none" clears an assignee or a sprint, and 0 an estimate."""
    workspace, t = TRACKER.of(world), world.t
    require(ids, t("Select at least one issue."))
    issues = [workspace.issues[key] for key in ids]
    fields = {"status": status, "priority": priority, "assignee": assignee, "sprint": sprint}
    changes = {name: value for name, value in {**fields, "estimate": estimate}.items() if value is not None}
    require(changes or add_label or remove_label, t("Choose what to change."))
    _check_planning(world, assignee, sprint, estimate)
    extra, dropped = ({workspace.labels[key].id} if key else set() for key in (add_label, remove_label))
    for issue in issues:
        vars(issue).update(changes)
        issue.labels = sorted({*issue.labels, *extra} - dropped)


@TRACKER.function
def set_due(world: World, issue_id: str, due: Day | None = None) -> None:
    """Set an issue's due date or, given no date, clear it."""
    TRACKER.of(world).issues[issue_id].due = due


@TRACKER.function
def delete_issue(world: World, issue_id: str) -> None:
    """Delete an issue for good, with its comments and checklist."""
    del TRACKER.of(world).issues[issue_id]


@TRACKER.function
def comment(world: World, issue_id: str, text: str) -> str:
    """Comment on an issue, and return the comment's id."""
    workspace = TRACKER.of(world)
    require(text, world.t("Write a comment first."))
    _check_length(world, text, MAX_TEXT)
    return workspace.issues[issue_id].add_comment(text, workspace.user, world.now)


@TRACKER.function
def delete_comment(world: World, issue_id: str, comment_id: str) -> None:
    """Delete one of your own comments."""
    workspace = TRACKER.of(world)
    comments = workspace.issues[issue_id].comments
    is_own = comments[comment_id].author == workspace.user
    require(is_own, world.t("You can delete only your own comments."))
    del comments[comment_id]


@TRACKER.function
def add_item(world: World, issue_id: str, text: str) -> str:
    """Add an item to an issue's checklist, and return its id."""
    require(text, world.t("Write the item first."))
    _check_length(world, text, MAX_LINE)
    return TRACKER.of(world).issues[issue_id].add_item(text)


@TRACKER.function
def tick_item(world: World, issue_id: str, item_id: str, done: bool) -> None:
    """Tick an item of a checklist, or untick it."""
    TRACKER.of(world).issues[issue_id].checklist[item_id].done = done


@TRACKER.function
def remove_item(world: World, issue_id: str, item_id: str) -> None:
    """Take an item off a checklist."""
    del TRACKER.of(world).issues[issue_id].checklist[item_id]


@TRACKER.function
def save_sprint(
    world: World, name: str, first_day: Day, last_day: Day, goal: str = "", sprint_id: str = ""
) -> str:
    """Plan a sprint or, given its id, change one. Returns its id."""
    sprints, t = TRACKER.of(world).sprints, world.t
    phase = sprints[sprint_id].phase if sprint_id else "planned"
    require(phase != "completed", t("That sprint is completed."))
    require(name, t("Enter a name."))
    for line in (name, goal):
        _check_length(world, line, MAX_LINE)
    others = {sprint.name.casefold() for sprint in sprints.values() if sprint.id != sprint_id}
    require(name.casefold() not in others, t("A sprint has that name already."))
    require(first_day <= last_day, t("The end date is before the start date."))
    key = sprint_id or free_id(sprints, "s")
    sprints[key] = Sprint(key, name, first_day, last_day, goal, phase)
    return key


@TRACKER.function
def start_sprint(world: World, sprint_id: str) -> None:
    """Start a planned sprint. Only one runs at a time."""
    workspace, t = TRACKER.of(world), world.t
    require(workspace.sprints[sprint_id].phase == "planned", t("It has started before."))
    require(not workspace.active_sprint(), t("Complete the current sprint first."))
    workspace.sprints[sprint_id].phase = "active"


@TRACKER.function
def complete_sprint(world: World, sprint_id: str, move_to: str = NONE) -> None:
    """Complete the current sprint. Its open issues go to a planned sprint, or to "none"."""
    sprints, t = TRACKER.of(world).sprints, world.t
    require(sprints[sprint_id].phase == "active", t("That is not the current sprint."))
    is_planned = move_to == NONE or sprints[move_to].phase == "planned"
    require(is_planned, t("Choose a planned sprint."))
    for issue in search(world, status="open", sprint=sprint_id):
        issue.sprint = move_to
    sprints[sprint_id].phase = "completed"


@TRACKER.function
def delete_sprint(world: World, sprint_id: str) -> None:
    """Delete a planned sprint. Its issues stay, in no sprint."""
    sprints = TRACKER.of(world).sprints
    is_planned = sprints[sprint_id].phase == "planned"
    require(is_planned, world.t("Only a planned sprint can be deleted."))
    for issue in search(world, sprint=sprint_id):
        issue.sprint = NONE
    del sprints[sprint_id]


def _check_length(world: World, text: str, limit: int) -> None:
    require(len(text) <= limit, world.t("Use at most {limit} characters.", limit=limit))


def _check_wording(world: World, title: str, description: str) -> None:
    require(title, world.t("Enter a title."))
    _check_length(world, title, MAX_LINE)
    _check_length(world, description, MAX_TEXT)


def _check_planning(world: World, assignee: str | None, sprint: str | None, estimate: int | None) -> None:
    workspace, t = TRACKER.of(world), world.t
    if assignee is not None and assignee != NONE:
        require(workspace.members[assignee].active, t("That account is deactivated."))
    if sprint is not None and sprint != NONE:
        is_open = workspace.sprints[sprint].phase != "completed"
        require(is_open, t("That sprint is completed."))
    points = ", ".join(map(str, ESTIMATES))
    require(estimate in (None, 0, *ESTIMATES), t("An estimate is one of {points}.", points=points))
