"""Work on many issues at once, and on a project's versions."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.redmine import moves, picks
from gui_gym.tasks.real_apps.redmine.evidence import holds, set_so_far
from gui_gym.tasks.real_apps.redmine.server import task
from gui_gym.tasks.real_apps.redmine.state import State, day_of, open_issues


def a_deadline_to_move(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    dated = {
        i["id"]: day_of(i["due_date"]) for i in open_issues(state, project_id=project["id"]) if i["due_date"]
    }
    limit = sorted(dated.values())[rng.randint(2, 4)]
    ids = [key for key, day in dated.items() if day <= limit]
    return {**picks.in_project(project), "limit": limit, "ids": ids, "due": picks.a_workday(rng, 30, 45)}


def all_are_postponed(evidence: Evidence) -> bool:
    issues, params = evidence.state["issues"], evidence.params
    return all(holds(issues[key], due_date=params["due"]) for key in params["ids"])


def postpone(screen: Screen, project: str, limit: datetime.date, due: datetime.date) -> Moves:
    yield from moves.open_project(screen, project, "Issues")
    yield from moves.add_filter(screen, "Due date")
    yield from screen.choose(None, "<=", css="#operators_due_date")
    yield from moves.set_date(screen, "#values_due_date_1", limit)
    yield from screen.click("Apply")
    yield from moves.edit_all_listed(screen)
    yield from moves.set_date(screen, "#issue_due_date", due)
    yield from moves.submit(screen, "Submit")


POSTPONE = task(
    "postpone",
    "{project} is behind schedule. Find its issues that are due on or before {limit} and are neither "
    "Closed nor Rejected, and change their due date to {due}.",
    params=a_deadline_to_move,
    checkpoints=[Checkpoint(all_are_postponed)],
    allowed_side_effects=[set_so_far("due_date", "due")],
    oracle=postpone,
    max_steps=40,
    tags=["hard"],
    split="train",
)


def a_version_to_close(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    current, *later = picks.coming_versions(state, project["id"])
    target = rng.choice(later)
    return {
        **picks.in_project(project),
        **{"version": current["name"], "version_id": current["id"]},
        **{"target": target["name"], "target_id": target["id"]},
        "ids": [issue["id"] for issue in open_issues(state, fixed_version_id=current["id"])],
    }


def open_issues_are_moved(evidence: Evidence) -> bool:
    issues, params = evidence.state["issues"], evidence.params
    return all(holds(issues[key], fixed_version_id=params["target_id"]) for key in params["ids"])


def version_is_closed(evidence: Evidence) -> bool:
    return holds(evidence.state["versions"][evidence.params["version_id"]], status="closed")


def close_the_version(screen: Screen, project: str, version: str, target: str) -> Moves:
    yield from moves.open_project(screen, project, "Roadmap")
    yield from screen.click(version, css="#roadmap h3 a")
    yield from screen.click(css=".progress-info a[href*='status_id=o']")
    yield from moves.edit_all_listed(screen)
    yield from screen.choose("Target version", target)
    yield from screen.click("Submit", role="button")
    yield from moves.open_tab(screen, "Roadmap")
    yield from screen.click(version, css="#roadmap h3 a")
    yield from screen.click("Edit", css="#content > .contextual a")
    yield from screen.choose("Status", "closed")
    yield from moves.submit(screen, "Save")


CLOSE_VERSION = task(
    "close-version",
    "Version {version} of {project} is finished as it stands. Move its issues that are neither Closed nor "
    "Rejected to version {target}, and then close version {version}.",
    params=a_version_to_close,
    checkpoints=[Checkpoint(open_issues_are_moved, weight=2), Checkpoint(version_is_closed)],
    allowed_side_effects=[set_so_far("fixed_version_id", "target_id")],
    oracle=close_the_version,
    max_steps=45,
    tags=["hard"],
    split="train",
)

TASKS = [POSTPONE, CLOSE_VERSION]
