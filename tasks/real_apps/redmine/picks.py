"""Parameters that several tasks draw from the seeded company."""

import datetime
from collections import Counter
from random import Random
from typing import Any

from gui_gym.tasks.real_apps.redmine.state import ME, TODAY, Row, State, name_of, open_issues, rows


def a_project(state: State, rng: Random) -> Row:
    return rng.choice(list(state["projects"].values()))


def in_project(project: Row) -> dict[str, Any]:
    return {"project": project["name"], "project_id": project["id"], "slug": project["identifier"]}


def named(state: State, issue: Row) -> dict[str, Any]:
    return {
        "id": issue["id"],
        "subject": issue["subject"],
        **in_project(state["projects"][issue["project_id"]]),
    }


def an_issue(state: State, rng: Random, among: list[Row]) -> Row:
    """One with a namesake in another project is likelier, since its subject alone does not find it."""
    counts = Counter(issue["subject"] for issue in state["issues"].values())
    return rng.choices(among, [counts[issue["subject"]] for issue in among])[0]


def a_developer(state: State, rng: Random, project_id: int) -> dict[str, Any]:
    user = rng.choice(rows(state, "members", project_id=project_id, roles={"Developer"}))["user_id"]
    return {"user_id": user, "person": name_of(state, user)}


def colleagues(state: State) -> list[int]:
    return [key for key in state["users"] if key > ME]


def coming_versions(state: State, project_id: int) -> list[Row]:
    """The soonest first."""
    versions = rows(state, "versions", project_id=project_id, status="open")
    return sorted(versions, key=lambda version: version["effective_date"])


def in_progress(state: State) -> list[Row]:
    return open_issues(state, status="In Progress")


def a_workday(rng: Random, first: int, last: int) -> datetime.date:
    """Between so many days from today, both included. They must span a working day."""
    while (day := TODAY + datetime.timedelta(rng.randint(first, last))).weekday() > 4:
        pass
    return day
