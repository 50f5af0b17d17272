"""The records of Tasklane that generated tasks name."""

from collections.abc import Iterator

from gui_gym import Locale, Screen
from gui_gym.apps import World
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.values import Group, Kind
from gui_gym.tasks.tracker import moves
from gui_gym.tasks.tracker.app import TRACKER, search
from gui_gym.tasks.tracker.state import NONE, PRIORITIES, STATUSES, Issue
from gui_gym.tasks.tracker.texts import SHARED_TITLES

_SHARED = {title for _, *titles in SHARED_TITLES for title in titles}


def _groups(world: World, t: Locale) -> Iterator[Group]:
    workspace = TRACKER.of(world)
    for key, project in workspace.projects.items():
        every = t(f"every {project.name} issue", f"{project.name}项目中")
        for status, (name, chinese) in STATUSES.items():
            phrase = t(f'{every} with the status "{name}"', f"{every}状态为“{chinese}”的每个事项")
            yield phrase, search(world, project=key, status=status)
        for priority, (name, chinese) in PRIORITIES.items():
            phrase = t(
                f"every unfinished {project.name} issue of {name.lower()} priority",
                f"{every}优先级为“{chinese}”的每个未完成事项",
            )
            yield phrase, search(world, project=key, status="open", priority=priority)
        for label in workspace.labels.values():
            phrase = t(f'{every} labelled "{label.name}"', f"{every}带“{label.name}”标签的每个事项")
            yield phrase, search(world, project=key, label=label.id)
        phrase = t(f"every unassigned {project.name} issue", f"{every}没有负责人的每个事项")
        yield phrase, search(world, project=key, assignee=NONE)
    for member in workspace.members.values():
        whom = t("me", "我") if member.id == workspace.user else member.name
        phrase = t(f"every unfinished issue that is assigned to {whom}", f"{whom}负责的每个未完成事项")
        yield phrase, search(world, status="open", assignee=member.id)


def _open_issue(screen: Screen, t: Locale, issue: Issue) -> Moves:
    yield from moves.go_to_tracker(screen, t)
    yield from moves.open_by_id(screen, t, issue.id)


def open_sprints(screen: Screen, t: Locale) -> Moves:
    yield from moves.go_to_tracker(screen, t)
    yield from moves.go_to(screen, t("Sprints", "迭代"))


ISSUE = Kind(
    "issue",
    lambda world: TRACKER.of(world).issues.values(),
    # A title that several projects use would not say which is meant.
    lambda issue: issue.id if issue.title in _SHARED else issue.title,
    ('the issue "{}"', "事项“{}”"),
    again=("the issue", "该事项"),
    open=_open_issue,
    groups=_groups,
)
SPRINT = Kind(
    "sprint",
    lambda world: TRACKER.of(world).sprints.values(),
    lambda sprint: sprint.name,
    ('the sprint "{}"', "迭代“{}”"),
    again=("that sprint", "该迭代"),
    open=lambda screen, t, sprint: open_sprints(screen, t),
)
PROJECT = Kind(
    "project",
    lambda world: TRACKER.of(world).projects.values(),
    lambda project: project.name,
    ("the {} project", "{}项目"),
    again=("that project", "该项目"),
)
MEMBER = Kind(
    "team member",
    lambda world: TRACKER.of(world).members.values(),
    lambda member: member.name,
    ("{}", "{}"),
    again=("them", "对方"),
    pronoun=("them", "对方"),
)
LABEL = Kind(
    "label for issues",
    lambda world: TRACKER.of(world).labels.values(),
    lambda label: label.name,
    ('the label "{}"', "标签“{}”"),
    again=("that label", "这个标签"),
)
ITEM = Kind(
    "checklist item",
    lambda issue: issue.checklist.values(),
    lambda item: item.text,
    ('"{}"', "“{}”"),
    again=("that item", "那一项"),
)
