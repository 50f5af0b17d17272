"""What checkpoints ask of the tracker."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from gui_gym import Evidence, answers
from gui_gym.tasks.authoring import added, same_text
from gui_gym.tasks.tracker.state import NONE, Issue
from gui_gym.tasks.tracker.texts import PROJECTS

_ISSUE_ID = re.compile(rf"(?<![a-z])({'|'.join(PROJECTS)})[\s‐–—-]*(\d{{3}})(?!\d)", re.IGNORECASE)


def the_issue(evidence: Evidence) -> Issue:
    issue: Issue = evidence.state.tracker.issues[evidence.params["id"]]
    return issue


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


def has_the_fields(issue: Issue, wanted: Mapping[str, Any]) -> bool:
    """Whether a new issue holds what `picks.new_issue_fields` drew, in the backlog with no comments."""
    return (
        (issue.assignee, issue.priority) == (wanted["member"], wanted["priority_id"])
        and (issue.labels, issue.due) == ([wanted["label_id"]], wanted["due"])
        and (issue.status, issue.sprint, issue.comments) == ("backlog", NONE, {})
    )


def names_only(text: str, issue_id: str) -> bool:
    """Whether the text gives this issue's id, with any dash or none, and no other issue's."""
    plain = _ISSUE_ID.sub(r"\1-\2", unicodedata.normalize("NFKC", text))
    # A bare number hedges too, as in "WEB-104 or 105".
    numbers = set(re.findall(r"\d{3}", plain)) - {issue_id.rpartition("-")[2]}
    return answers.text(plain, issue_id, [*numbers, *(match[0] for match in _ISSUE_ID.finditer(plain))])
