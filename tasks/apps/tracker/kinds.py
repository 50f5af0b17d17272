"""The records of Tasklane that generated tasks name."""

from collections.abc import Iterator

from gui_gym import Locale, Screen
from gui_gym.apps import Kind, Moves, World, _
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.tracker import TRACKER, moves
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES, STATUSES, Issue
from gui_gym.tasks.apps.tracker.texts import SHARED_TITLES

_SHARED = {title for _, *titles in SHARED_TITLES for title in titles}


def _groups(world: World, t: Locale) -> Iterator[Group]:
    workspace = TRACKER.of(world)
    for key, project in workspace.projects.items():
        every = t("every {name} issue", name=project.name)
        for status, (name, chinese) in STATUSES.items():
            phrase = t('{every} with the status "{name}"', every=every, name=name, chinese=chinese)
            yield phrase, search(world, project=key, status=status)
        for priority, (name, chinese) in PRIORITIES.items():
            phrase = t(
                "every unfinished {name} issue of {name2} priority",
                name=project.name,
                name2=name.lower(),
                every=every,
                chinese=chinese,
            )
            yield phrase, search(world, project=key, status="open", priority=priority)
        for label in workspace.labels.values():
            phrase = t('{every} labelled "{name}"', every=every, name=label.name)
            yield phrase, search(world, project=key, label=label.id)
        phrase = t("every unassigned {name} issue", name=project.name, every=every)
        yield phrase, search(world, project=key, assignee=NONE)
    for member in workspace.members.values():
        whom = t("me") if member.id == workspace.user else member.name
        phrase = t("every unfinished issue that is assigned to {whom}", whom=whom)
        yield phrase, search(world, status="open", assignee=member.id)


def _open_issue(screen: Screen, t: Locale, issue: Issue) -> Moves:
    yield from moves.go_to_tracker(screen, t)
    yield from moves.open_by_id(screen, t, issue.id)


def open_sprints(screen: Screen, t: Locale) -> Moves:
    yield from moves.go_to_tracker(screen, t)
    yield from moves.go_to(screen, t("Sprints"))


ISSUE = Kind(
    "issue",
    lambda world: TRACKER.of(world).issues.values(),
    lambda issue: issue.id if issue.title in _SHARED else issue.title,
    _('the issue "{}"'),
    again=_("the issue"),
    groups=_groups,
)
SPRINT = Kind(
    "sprint",
    lambda world: TRACKER.of(world).sprints.values(),
    lambda sprint: sprint.name,
    _('the sprint "{}"'),
    again=_("that sprint"),
)
PROJECT = Kind(
    "project",
    lambda world: TRACKER.of(world).projects.values(),
    lambda project: project.name,
    _("the {} project"),
    again=_("that project"),
)
MEMBER = Kind(
    "team member",
    lambda world: TRACKER.of(world).members.values(),
    lambda member: member.name,
    _("{}"),
    again=_("them"),
    pronoun=_("them"),
)
LABEL = Kind(
    "label for issues",
    lambda world: TRACKER.of(world).labels.values(),
    lambda label: label.name,
    _('the label "{}"'),
    again=_("that label"),
)
ITEM = Kind(
    "checklist item",
    lambda issue: issue.checklist.values(),
    lambda item: item.text,
    _('"{}"'),
    again=_("that item"),
)
