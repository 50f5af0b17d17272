"""Tasklane on the web."""

import datetime
from collections import Counter
from typing import Any, Literal

from gui_gym.apps import SiteFace, View, World, _, require
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.drawings import TIMELINE_DAYS, drawings, first_monday, takers
from gui_gym.tasks.apps.tracker.functions import Order, search
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES, STATUSES, Member, Priority, Status
from gui_gym.tasks.apps.tracker.texts import POINTS

SITE = SiteFace(
    TRACKER,
    _("Tasklane"),
    "square-kanban",
    host="northwind.tasklane.example",
    colour="#6d4ae0",
    layout="layout.html",
)


def _caption(member: Member, names: Counter[str]) -> str:
    return member.name if names[member.name] == 1 else f"{member.name} ({member.email})"


def _choices(world: World) -> dict[str, dict[Any, str]]:
    """For each field of an issue, the values that it can be given, with their captions."""
    workspace, t = TRACKER.of(world), world.t
    members = sorted(workspace.members.values(), key=lambda member: member.email)
    sprints = [sprint for sprint in workspace.sprints.values() if sprint.phase != "completed"]
    names = Counter(member.name for member in members)
    return {
        "project": {project.id: project.name for project in workspace.projects.values()},
        "status": {key: t(name) for key, name in STATUSES.items()},
        "priority": {key: t(name) for key, name in PRIORITIES.items()},
        "assignee": {NONE: t("Unassigned"), **{m.id: _caption(m, names) for m in members if m.active}},
        "sprint": {NONE: t("No sprint"), **{sprint.id: sprint.name for sprint in sprints}},
        "estimate": {0: t("No estimate"), **{points: t(name) for points, name in POINTS.items()}},
        "label": {label.id: label.name for label in workspace.labels.values()},
    }


def _view(world: World, template: str, section: str, **values: Any) -> View:
    workspace, choices = TRACKER.of(world), _choices(world)
    # A completed sprint takes no more issues, but it can be shown and filtered by.
    sprint_names = {NONE: choices["sprint"][NONE]} | {key: s.name for key, s in workspace.sprints.items()}
    shared = {"workspace": workspace, "choices": choices, "sprint_names": sprint_names}
    return View(template, section=section, **shared, **values)


@SITE.page("/")
def projects_page(world: World) -> View:
    workspace = TRACKER.of(world)
    issues = {
        key: [each for each in workspace.issues.values() if each.project == key] for key in workspace.projects
    }
    mine = search(world, status="open", assignee=workspace.user, order="due")
    return _view(world, "projects.html", "projects", issues=issues, mine=mine)


@SITE.page("/board/{project}")
def board_page(world: World, project: str, assignee: str = "", label: str = "", sprint: str = "") -> View:
    shown = TRACKER.of(world).projects[project]
    issues = search(world, project=project, assignee=assignee, label=label, sprint=sprint, order="priority")
    return _view(world, "board.html", project, project=shown, issues=issues)


@SITE.page("/issues")
def list_page(
    world: World,
    q: str = "",
    project: str = "",
    status: Status | Literal["open"] | None = None,
    assignee: str = "",
    priority: Priority | None = None,
    label: str = "",
    sprint: str = "",
    order: Order = "id",
    descending: bool = False,
) -> View:
    workspace = TRACKER.of(world)
    issues = search(world, q, project, status, assignee, priority, label, sprint, order, descending)
    shown = workspace.projects[project] if project else None
    section = project or ("mine" if assignee == workspace.user else "issues")
    return _view(
        world, "list.html", section, project=shown, issues=issues, order=order, descending=descending
    )


@SITE.page("/issue/{issue_id}")
def issue_page(world: World, issue_id: str, dialog: str = "") -> View:
    issue = TRACKER.of(world).issues[issue_id.upper()]
    return _view(world, "issue.html", issue.project, issue=issue, dialog=dialog)


@SITE.page("/new")
def new_issue_page(world: World, project: str = "") -> View:
    return _view(world, "new.html", project)


@SITE.page("/sprints")
def sprints_page(world: World, edit: str = "", complete: str = "") -> View:
    sprints = TRACKER.of(world).sprints
    listed = sorted(sprints.values(), key=lambda sprint: (sprint.phase == "completed", sprint.first_day))
    return _view(
        world,
        "sprints.html",
        "sprints",
        sprints=[(sprint, search(world, sprint=sprint.id)) for sprint in listed],
        edit=edit,
        editing=sprints[edit] if edit not in ("", "new") else None,
        completing=sprints[complete] if complete else None,
    )


@SITE.page("/members")
def members_page(world: World) -> View:
    members = sorted(TRACKER.of(world).members.values(), key=lambda member: member.email)
    loads = Counter(issue.assignee for issue in search(world, status="open"))
    workloads = [(member, loads[member.id]) for member in members]
    return _view(world, "members.html", "members", workloads=workloads)


@SITE.page("/timeline")
def timeline_page(world: World) -> View:
    require(world.t.is_hard, "Only a hard world has it.")
    issues, monday = TRACKER.of(world).issues, first_monday(world.t)
    bars = [(issues[key], bar) for key, bar in drawings(world.t).bars.items() if key in issues]
    mondays = [monday + datetime.timedelta(day) for day in range(0, TIMELINE_DAYS, 7)]
    return _view(world, "timeline.html", "timeline", bars=bars, mondays=mondays)


@SITE.page("/whiteboard/{board}")
def whiteboard_page(world: World, board: Literal["ideas", "owners"], idea: str = "") -> View:
    require(world.t.is_hard, "Only a hard world has it.")
    workspace = TRACKER.of(world)
    values = {"drawn": drawings(world.t), "takers": takers(workspace), "picked": workspace.issues.get(idea)}
    return _view(world, "whiteboard.html", "whiteboard", board=board, **values)
