"""What checkpoints ask of the tracker."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.tasks.apps.tracker.state import NONE, Comment, Issue


def the_issue(evidence: Evidence) -> Issue:
    issue: Issue = evidence.state.tracker.issues[evidence.params["id"]]
    return issue


def new_comment(evidence: Evidence) -> Comment | None:
    """The one comment that the episode posted on the task's issue."""
    before = evidence.start.tracker.issues[evidence.params["id"]].comments
    posted = added(before, the_issue(evidence).comments)
    return posted[0] if len(posted) == 1 else None


def already_set(evidence: Evidence, issue_id: str, **wanted: object) -> Iterator[str]:
    """Patterns for the fields that hold their wanted value: a job half done is no harm, a wrong value is."""
    issue = evidence.state.tracker.issues.get(issue_id)
    for name, value in wanted.items():
        if issue and getattr(issue, name) == value:
            yield f"tracker.issues[{issue_id}].{name}"


def filed(evidence: Evidence) -> Issue | None:
    """The one issue that the episode created, if it has the title and the project that were asked for."""
    created: list[Issue] = added(evidence.start.tracker.issues, evidence.state.tracker.issues)
    params = evidence.params
    if len(created) != 1 or created[0].project != params["project_id"]:
        return None
    return created[0] if same_text(created[0].title, params["title"]) else None


def is_filed(evidence: Evidence) -> bool:
    return filed(evidence) is not None


def has_the_fields(issue: Issue, wanted: Mapping[str, Any]) -> bool:
    """Whether a new issue holds what `picks.new_issue_fields` drew, in the backlog with no comments."""
    return (
        (issue.assignee, issue.priority) == (wanted["member"], wanted["priority_id"])
        and (issue.labels, issue.due) == ([wanted["label_id"]], wanted["due"])
        and (issue.status, issue.sprint, issue.comments) == ("backlog", NONE, {})
    )


def spellings(issue_id: str) -> re.Pattern[str]:
    """An issue's id as a fact: in any case, with a dash, a space or neither."""
    project, _, number = issue_id.partition("-")
    return re.compile(rf"(?<![a-z\d]){project}[ ‐-]*{number}(?![a-z\d])", re.IGNORECASE)
