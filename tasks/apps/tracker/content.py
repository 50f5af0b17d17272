"""A seeded workspace."""

import datetime
import itertools
from random import Random

from gui_gym import Locale
from gui_gym.apps.people import colleagues, me
from gui_gym.tasks.apps.tracker import texts
from gui_gym.tasks.apps.tracker.state import (
    ESTIMATES,
    NONE,
    PRIORITIES,
    Issue,
    Label,
    Member,
    Phase,
    Project,
    Sprint,
    Status,
    Workspace,
)

_LAST, _CURRENT, _NEXT = "s1", "s2", "s3"
_UNDER_WAY: tuple[Status, ...] = ("todo", "progress", "review")


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Workspace:
    workspace = Workspace("m0")
    for number, person in enumerate([me(t), *colleagues(t)]):
        job = t(rng.choice(texts.JOBS))
        workspace.members[f"m{number}"] = Member(f"m{number}", person.name, person.email, job)
    rng.choice(list(workspace.members.values())[1:]).active = False
    team = [member.id for member in workspace.members.values() if member.active]
    workspace.labels = {key: Label(key, t(name)) for key, name in texts.LABELS.items()}
    workspace.sprints = {sprint.id: sprint for sprint in _sprints(rng, t, now.date())}
    for (key, (name, about)), lead in zip(texts.PROJECTS.items(), rng.sample(team, 4), strict=True):
        workspace.projects[key] = Project(key, t(name), t(about), lead)
        workspace.issues |= {issue.id: issue for issue in _issues(rng, t, now, key, team)}
    _share_out(rng, list(workspace.issues.values()), team)
    return workspace


def _sprints(rng: Random, t: Locale, today: datetime.date) -> list[Sprint]:
    monday, number = today - datetime.timedelta(today.weekday()), rng.randint(41, 68)
    phases: dict[str, Phase] = {_LAST: "completed", _CURRENT: "active", _NEXT: "planned"}
    sprints = []
    for offset, (key, phase), goal in zip(
        (-1, 0, 1), phases.items(), rng.sample(texts.GOALS, 3), strict=True
    ):
        first = monday + datetime.timedelta(14 * offset)
        name = f"{t('Sprint')} {number + offset}"
        sprints.append(Sprint(key, name, first, first + datetime.timedelta(11), t(goal), phase))
    return sprints


def _places(rng: Random) -> list[tuple[Status, str]]:
    """The status and sprint of each issue of a project. No column of its board is empty."""
    places: list[tuple[Status, str]] = [("done", _LAST), ("done", _CURRENT), ("done", _CURRENT)]
    places += [(status, _CURRENT) for status in (*_UNDER_WAY, *rng.sample(_UNDER_WAY * 2, 3))]
    places += [("todo", _NEXT), ("todo", _NEXT), ("backlog", NONE), ("backlog", NONE), ("backlog", NONE)]
    return places


def _issues(rng: Random, t: Locale, now: datetime.datetime, project: str, team: list[str]) -> list[Issue]:
    titles = rng.sample(texts.TITLES[project], 10) + rng.sample(texts.SHARED_TITLES, 4)
    rng.shuffle(titles)
    places, numbers, today = _places(rng), rng.sample(range(101, 190), len(titles)), now.date()
    # No two issues of a project are due on one day, and the one from the last sprint was due first.
    days_left = [rng.randint(-12, -6), *rng.sample(range(-4, 24), len(titles) - 1)]
    issues = []
    for (kind, title), (status, sprint), number, days in zip(titles, places, numbers, days_left, strict=True):
        created = today - datetime.timedelta(18 + (190 - number) // 2)
        issue = Issue(f"{project}-{number}", t(title), project, rng.choice(team), created)
        issue.description = t(rng.choice(texts.DESCRIPTIONS[kind]))
        issue.status, issue.sprint = status, sprint
        issue.priority = rng.choices(list(PRIORITIES), (1, 3, 4, 2))[0]
        issue.labels = sorted([kind, *rng.sample(list(texts.LABELS)[3:], rng.random() < 0.3)])
        if sprint != NONE:
            issue.estimate, issue.due = rng.choice(ESTIMATES), today + datetime.timedelta(days)
        if status == "progress" or rng.random() < 0.25:
            ticked = 4 if status == "done" else rng.randint(0, 2) if sprint == _CURRENT else 0
            for position, step in enumerate(sorted(rng.sample(range(len(texts.STEPS)), 4))):
                issue.add_item(t(texts.STEPS[step]), position < ticked)
        if rng.random() < 0.4:
            at = now - datetime.timedelta(rng.randint(7, 16), minutes=-rng.randrange(480))
            issue.add_comment(t(rng.choice(texts.REMARKS)), rng.choice(team), at)
        issues.append(issue)
    return sorted(issues, key=lambda issue: issue.id)


def _share_out(rng: Random, issues: list[Issue], team: list[str]) -> None:
    """Deal issues like cards, so that everyone has a finished one and at least three open ones."""
    finished = [issue for issue in issues if issue.status == "done"]
    unowned = {issue.id for issue in rng.sample([issue for issue in issues if issue.sprint == NONE], 6)}
    unfinished = [issue for issue in issues if issue.status != "done" and issue.id not in unowned]
    for pile in (finished, unfinished):
        rng.shuffle(pile)
        for issue, member in zip(pile, itertools.cycle(rng.sample(team, len(team)))):
            issue.assignee = member
