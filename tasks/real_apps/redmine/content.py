"""Fill an empty Redmine from a seed: the company, then each issue with its history and its time."""

import datetime
import sqlite3
from random import Random

from gui_gym.tasks.real_apps.redmine import texts
from gui_gym.tasks.real_apps.redmine.backlog import Plan, plan_issues
from gui_gym.tasks.real_apps.redmine.company import add_people, add_projects
from gui_gym.tasks.real_apps.redmine.state import CLOSED, TODAY
from gui_gym.tasks.real_apps.redmine.writer import Writer

# The statuses that lead to each, after New.
_PATHS = {
    "New": (),
    "In Progress": ("In Progress",),
    "Feedback": ("In Progress", "Feedback"),
    "Resolved": ("In Progress", "Resolved"),
    "Closed": ("In Progress", "Resolved", "Closed"),
    "Rejected": ("Rejected",),
}
_DONE = {"In Progress": (10, 30, 50, 70), "Feedback": (60, 80), "Resolved": (100,), "Closed": (100,)}


def populate(db: sqlite3.Connection, rng: Random) -> None:
    out = Writer(db, rng)
    projects = add_projects(out, add_people(out))
    # They are close together, so that a code must be read to its end.
    base = rng.randrange(100, 990) * 100
    codes = [f"E{number}" for number in rng.sample(range(base, base + 300), 80)]
    plans = sorted((plan for each in projects for plan in plan_issues(out, each, codes)), key=_age)
    ids = {plan: key for key, plan in enumerate(plans, rng.randint(100, 800))}
    parents = {subtask: plan for plan in plans for subtask in plan.subtasks}
    for plan in plans:
        _add_issue(out, plan, ids, parents.get(plan))


def _age(plan: Plan) -> datetime.datetime:
    return plan.created


def _add_issue(out: Writer, plan: Plan, ids: dict[Plan, int], parent: Plan | None) -> None:
    rng, project, key = out.rng, plan.project, ids[plan]
    span = [plan.created.date() + datetime.timedelta(count) for count in range(1, 120)]
    days = [day for day in span if day < (plan.ended_by or TODAY) and day.weekday() < 5]
    changes = _add_history(out, plan, key, days)
    left = 2 + 2 * parent.subtasks.index(plan) if parent else 1  # Redmine's nested set
    updated = max([plan.created, *changes.values()])
    out.add(
        "issues",
        id=key,
        project_id=project.id,
        tracker_id=out.id_of("trackers", plan.tracker),
        status_id=out.id_of("issue_statuses", plan.status),
        priority_id=out.id_of("enumerations", plan.priority),
        subject=plan.subject,
        description=plan.description,
        category_id=project.categories.get(plan.category),
        fixed_version_id=plan.version,
        assigned_to_id=plan.assignee,
        author_id=rng.choice([*project.team, *project.reporters * 2]),
        start_date=plan.created.date(),
        due_date=plan.due,
        estimated_hours=plan.estimate,
        done_ratio=rng.choice(_DONE.get(plan.status, (0,))),
        parent_id=parent and ids[parent],
        root_id=ids[parent or plan],
        lft=left,
        rgt=left + 1 + 2 * len(plan.subtasks),
        created_on=plan.created,
        updated_on=updated,
        closed_on=changes[plan.status] if plan.status in CLOSED else None,
    )
    for kind, other in plan.relations:
        ends = sorted([key, ids[other]]) if kind == "relates" else [key, ids[other]]
        out.add("issue_relations", issue_from_id=ends[0], issue_to_id=ends[1], relation_type=kind)
    for user in rng.sample([*project.team, *project.reporters], rng.choice((0, 0, 1, 2))):
        out.add("watchers", watchable_type="Issue", watchable_id=key, user_id=user)
    if "In Progress" in changes:
        last = changes.get("Closed", changes.get("Resolved", out.during(days[-1]))).date()
        _add_time(out, plan, key, [day for day in days if changes["In Progress"].date() <= day <= last])


def _add_history(
    out: Writer, plan: Plan, key: int, days: list[datetime.date]
) -> dict[str, datetime.datetime]:
    """Returns when each status was reached, and each note written."""
    rng, team, happened = out.rng, plan.project.team, {}

    def journal(at: datetime.datetime, user: int, notes: str = "", *change: object) -> None:
        entry = out.add(
            "journals", journalized_id=key, journalized_type="Issue", user_id=user, notes=notes, created_on=at
        )
        if change:
            detail = dict(zip(("prop_key", "old_value", "value"), map(str, change), strict=True))
            out.add("journal_details", journal_id=entry, property="attr", **detail)
        happened[notes or str(change)] = at

    def moments(count: int, among: list[datetime.date]) -> list[datetime.datetime]:
        return list(map(out.during, sorted(rng.sample(among, min(count, len(among))))))

    path, before = _PATHS[plan.status], "New"
    for at, status in zip(moments(len(path), days), path, strict=True):
        old, new = (out.id_of("issue_statuses", name) for name in (before, status))
        journal(at, plan.assignee or rng.choice(team), "", "status_id", old, new)
        happened[status], before = at, status
    if plan.moves and plan.due:
        # Each date is put off while it is still ahead.
        earlier = sorted(rng.sample([day for day in days[plan.moves :] if day < plan.due], plan.moves))
        ats = moments(plan.moves, [day for day in days if day < earlier[0]])
        users = rng.sample(team[:-1], plan.moves)
        for at, user, old_day, new_day in zip(ats, users, earlier, [*earlier[1:], plan.due], strict=True):
            journal(at, user, "", "due_date", old_day, new_day)
    notes = rng.sample(texts.COMMENTS[plan.tracker], rng.choice((0, 1, 1, 2, 3)))
    end = happened.get("Resolved", happened.get("Rejected"))
    for at, text in zip(
        moments(len(notes), [d for d in days if not end or d < end.date()]), notes, strict=False
    ):
        journal(at, rng.choice(team), text)
    return happened


def _add_time(out: Writer, plan: Plan, key: int, days: list[datetime.date]) -> None:
    """At most one entry a day, so that no two look like one that was logged twice."""
    rng = out.rng
    for day in sorted(rng.sample(days, min(len(days), rng.randint(3, 6)))):
        user = plan.assignee if rng.random() < 0.7 else rng.choice(plan.project.team)
        activity, at = rng.choice(list(texts.WORK)), out.during(day)
        out.add(
            "time_entries",
            project_id=plan.project.id,
            issue_id=key,
            user_id=user,
            author_id=user,
            activity_id=out.id_of("enumerations", activity),
            comments=rng.choice(texts.WORK[activity]),
            hours=rng.randint(2, 16) / 4,
            spent_on=day,
            tyear=day.year,
            tmonth=day.month,
            tweek=day.isocalendar().week,
            created_on=at,
            updated_on=at,
        )
