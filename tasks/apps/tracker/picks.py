"""Seeded choices that several tracker tasks make."""

import datetime
from collections import Counter
from random import Random

from gui_gym.apps import Params, World
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES, Issue, Member, Project


def named(state: World, issue: Issue) -> Params:
    return {"id": issue.id, "title": issue.title, "project": TRACKER.of(state).projects[issue.project].name}


def teammates(state: World, *but: str) -> list[Member]:
    """The active members among the user's colleagues, without those whose ids are given."""
    close = {person.email for person in colleagues(state.t)}
    return [
        m for m in TRACKER.of(state).members.values() if m.active and m.email in close and m.id not in but
    ]


def namesakes(state: World, issue: Issue) -> list[Issue]:
    """The issues with the same title, which are in other projects."""
    issues = TRACKER.of(state).issues.values()
    return [other for other in issues if other.title == issue.title and other is not issue]


def with_a_namesake(state: World, rng: Random) -> Issue:
    """A teammate's unfinished issue, whose title someone else has in another project."""
    counts = Counter(issue.title for issue in TRACKER.of(state).issues.values())
    return rng.choice(
        [
            issue
            for issue in search(state, status="open")
            if counts[issue.title] > 1
            and issue.assignee not in (NONE, TRACKER.of(state).user)
            and any(other.assignee not in (NONE, issue.assignee) for other in namesakes(state, issue))
        ]
    )


def workdays(state: World, rng: Random, count: int, but: datetime.date | None = None) -> list[datetime.date]:
    """Different weekdays in the coming weeks."""
    days = [state.now.date() + datetime.timedelta(offset) for offset in range(4, 40)]
    return rng.sample([day for day in days if day.weekday() < 5 and day != but], count)


def new_issue_fields(state: World, rng: Random, project: Project, member: Member, label: str) -> Params:
    """What a new issue should hold, by id and by name. The priority is not the form's default."""
    priority = rng.choice([key for key in PRIORITIES if key != "medium"])
    return {
        "project_id": project.id,
        "project": project.name,
        "member": member.id,
        "person": member.name,
        "priority_id": priority,
        "priority": state.t(PRIORITIES[priority]),
        "label_id": label,
        "label": TRACKER.of(state).labels[label].name,
        "due": workdays(state, rng, 1)[0],
    }
