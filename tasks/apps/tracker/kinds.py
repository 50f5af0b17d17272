"""The records of Tasklane that skills name."""

from collections.abc import Iterator
from functools import cache

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.values import Group
from gui_gym.core.translations import spellings
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES, STATUSES, Issue
from gui_gym.tasks.apps.tracker.texts import SHARED_TITLES


@cache
def _shared_titles() -> set[str]:
    return {spelling for _kind, title in SHARED_TITLES for spelling in spellings(title)}


def _title(issue: Issue) -> str:
    """An issue whose title may be in several projects goes by its id."""
    return issue.id if issue.title in _shared_titles() else issue.title


def _groups(world: World, t: Locale) -> Iterator[Group]:
    workspace = TRACKER.of(world)
    for key, project in workspace.projects.items():
        name = project.name
        for status, shown in STATUSES.items():
            phrase = t('every {name} issue with the status "{status}"', name=name, status=t(shown))
            yield phrase, search(world, project=key, status=status)
        for priority, shown in PRIORITIES.items():
            phrase = t("every unfinished {name} issue of {level} priority", name=name, level=t(shown).lower())
            yield phrase, search(world, project=key, status="open", priority=priority)
        for label in workspace.labels.values():
            phrase = t('every {name} issue labelled "{label}"', name=name, label=label.name)
            yield phrase, search(world, project=key, label=label.id)
        yield t("every unassigned {project} issue", project=name), search(world, project=key, assignee=NONE)
    for member in workspace.members.values():
        whom = t("me") if member.id == workspace.user else member.name
        phrase = t("every unfinished issue that is assigned to {whom}", whom=whom)
        yield phrase, search(world, status="open", assignee=member.id)


ISSUE = Kind(
    "issue",
    lambda world: TRACKER.of(world).issues.values(),
    _title,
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
