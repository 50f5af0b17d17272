"""A team's projects, issues and sprints."""

import datetime
import itertools
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import _

Status = Literal["backlog", "todo", "progress", "review", "done"]
Priority = Literal["urgent", "high", "medium", "low"]
Phase = Literal["active", "planned", "completed"]

# Stands for the id of no member, or of no sprint. An empty argument would mean "leave it as it is".
NONE = "none"
ESTIMATES = (1, 2, 3, 5, 8, 13)
STATUSES: dict[Status, str] = {
    "backlog": _("Backlog"),
    "todo": _("To do"),
    "progress": _("In progress"),
    "review": _("In review"),
    "done": _("Done"),
}
PRIORITIES: dict[Priority, str] = {
    "urgent": _("Urgent"),
    "high": _("High"),
    "medium": _("Medium"),
    "low": _("Low"),
}


@dataclass
class Member:
    id: str
    name: str
    email: str
    job: str
    active: bool = True


@dataclass
class Project:
    id: str  # also the prefix of its issues' ids
    name: str
    about: str
    lead: str


@dataclass
class Label:
    id: str
    name: str


@dataclass
class Sprint:
    id: str
    name: str
    first_day: datetime.date
    last_day: datetime.date
    goal: str = ""
    phase: Phase = "planned"


@dataclass
class Comment:
    id: str
    text: str
    author: str
    at: datetime.datetime

    set_by_app = ("author", "at")


@dataclass
class ChecklistItem:
    id: str
    text: str
    done: bool = False


@dataclass
class Issue:
    id: str
    title: str
    project: str
    reporter: str
    created: datetime.date
    description: str = ""
    status: Status = "backlog"
    priority: Priority = "medium"
    assignee: str = NONE
    sprint: str = NONE
    estimate: int = 0  # in points, and 0 until it is estimated
    due: datetime.date | None = None
    labels: list[str] = field(default_factory=list)
    checklist: dict[str, ChecklistItem] = field(default_factory=dict)
    comments: dict[str, Comment] = field(default_factory=dict)

    set_by_app = ("reporter", "created")

    @property
    def number(self) -> int:
        return int(self.id.rpartition("-")[2])

    def add_comment(self, text: str, author: str, at: datetime.datetime) -> str:
        key = free_id(self.comments, "c")
        self.comments[key] = Comment(key, text, author, at)
        return key

    def add_item(self, text: str, done: bool = False) -> str:
        key = free_id(self.checklist, "i")
        self.checklist[key] = ChecklistItem(key, text, done)
        return key


@dataclass
class Workspace:
    user: str  # the member who is signed in
    members: dict[str, Member] = field(default_factory=dict)
    projects: dict[str, Project] = field(default_factory=dict)
    labels: dict[str, Label] = field(default_factory=dict)
    sprints: dict[str, Sprint] = field(default_factory=dict)
    issues: dict[str, Issue] = field(default_factory=dict)

    def active_sprint(self) -> Sprint | None:
        return next((sprint for sprint in self.sprints.values() if sprint.phase == "active"), None)


def free_id(taken: Container[str], prefix: str) -> str:
    """The first id not in use. With no counter to move, adding and removing a record leaves no trace."""
    return next(key for number in itertools.count(1) if (key := f"{prefix}{number}") not in taken)
