"""Create and edit single issues."""

import datetime
import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves
from gui_gym.apps.writing import says
from gui_gym.tasks.real_apps.redmine import moves, picks
from gui_gym.tasks.real_apps.redmine.evidence import holds, holds_only, the_issue, the_new
from gui_gym.tasks.real_apps.redmine.server import task
from gui_gym.tasks.real_apps.redmine.state import ME, TODAY, State, open_issues, rows

_NEW_BUGS = (
    "Blank page after the last update",
    "Names with accents are garbled",
    "Saving takes over ten seconds",
    "Confirmation arrives twice",
    "List jumps to the top after an edit",
)
_NEW_SUBTASKS = (
    "Write the help page",
    "Check it with a screen reader",
    "Measure the load",
    "Brief the support team",
)
_RESOLUTIONS = (
    "Checked on staging and ready for release",
    "Merged today after the second review",
    "Tested with last month's data",
    "Goes out with the next deployment",
)


def a_bug_to_report(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    category = rng.choice(rows(state, "issue_categories", project_id=project["id"]))
    return {
        **picks.in_project(project),
        **picks.a_developer(state, rng, project["id"]),
        "title": rng.choice(_NEW_BUGS),
        "priority": rng.choice(("Low", "High", "Urgent", "Immediate")),
        "category": category["name"],
        "category_id": category["id"],
        "due": picks.a_workday(rng, 4, 35),
    }


def issue_is_created(evidence: Evidence) -> bool:
    params = evidence.params
    return holds(the_new(evidence, "issues"), project_id=params["project_id"], subject=params["title"])


def _is_new_issue_with(evidence: Evidence, **wanted: object) -> bool:
    issue, usual = the_new(evidence, "issues"), {"status": "New", "priority": "Normal", "author_id": ME}
    return holds_only(
        issue,
        besides=("project_id", "subject", "start_date"),
        **{**usual, "assigned_to_id": evidence.params["user_id"], **wanted},
    ) and issue["start_date"] in (None, str(TODAY))


def bug_is_as_asked(evidence: Evidence) -> bool:
    params = evidence.params
    asked = {"priority": params["priority"], "category_id": params["category_id"], "due_date": params["due"]}
    return _is_new_issue_with(evidence, tracker="Bug", **asked)


def report_the_bug(
    screen: Screen, project: str, title: str, priority: str, person: str, category: str, due: datetime.date
) -> Moves:
    yield from moves.open_project(screen, project, "Issues")
    yield from screen.click("New issue", css="#content a")
    yield from screen.fill(None, title, css="#issue_subject")
    yield from screen.choose(None, priority, css="#issue_priority_id")
    yield from screen.choose("Assignee", person)
    yield from screen.choose("Category", category)
    yield from moves.set_date(screen, "#issue_due_date", due)
    yield from moves.submit(screen, "Create")


REPORT_BUG = task(
    "report-bug",
    'Report a bug in {project} with the subject "{title}". Its priority is {priority}, its category is '
    "{category}, and it is due on {due}. Assign it to {person}, and leave the other fields as they are.",
    params=a_bug_to_report,
    checkpoints=[Checkpoint(issue_is_created), Checkpoint(bug_is_as_asked, requires=[issue_is_created])],
    oracle=report_the_bug,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_subtask(state: State, rng: Random) -> dict[str, Any]:
    parent = picks.an_issue(state, rng, open_issues(state, tracker="Feature", parent_id=None))
    return {
        **picks.named(state, parent),
        **picks.a_developer(state, rng, parent["project_id"]),
        "title": rng.choice(_NEW_SUBTASKS),
        "tracker": rng.choice(("Feature", "Support")),
        "hours": rng.choice((2, 3, 5, 6, 10)),
    }


def subtask_is_as_asked(evidence: Evidence) -> bool:
    params = evidence.params
    asked = {"tracker": params["tracker"], "parent_id": params["id"], "estimated_hours": params["hours"]}
    return _is_new_issue_with(evidence, **asked)


def add_the_subtask(
    screen: Screen, project: str, subject: str, title: str, tracker: str, person: str, hours: int
) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    yield from screen.click("Add", css="#issue_tree a")
    yield from screen.choose(None, tracker, css="#issue_tracker_id")
    yield from screen.fill(None, title, css="#issue_subject")
    yield from screen.choose("Assignee", person)
    yield from screen.fill("Estimated time", str(hours))
    yield from moves.submit(screen, "Create")


ADD_SUBTASK = task(
    "add-subtask",
    'Add a subtask "{title}" to "{subject}" in {project}. Use the {tracker} tracker, assign it to {person} '
    "and estimate it at {hours} hours. Leave the other fields as they are.",
    params=a_subtask,
    checkpoints=[Checkpoint(issue_is_created), Checkpoint(subtask_is_as_asked, requires=[issue_is_created])],
    oracle=add_the_subtask,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def an_issue_to_resolve(state: State, rng: Random) -> dict[str, Any]:
    issue = picks.an_issue(state, rng, picks.in_progress(state))
    return {**picks.named(state, issue), "note": rng.choice(_RESOLUTIONS)}


def is_resolved(evidence: Evidence) -> bool:
    return holds(the_issue(evidence), status="Resolved")


def is_all_done(evidence: Evidence) -> bool:
    return holds(the_issue(evidence), done_ratio=100)


def note_is_added(evidence: Evidence) -> bool:
    note, params = the_new(evidence, "notes"), evidence.params
    place = {"journalized_type": "Issue", "journalized_id": params["id"], "user_id": ME}
    return holds_only(note, besides=("notes",), **place) and says(note["notes"], params["note"])


def resolve(screen: Screen, project: str, subject: str, note: str) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    yield from moves.use_issue_menu(screen, "Edit")
    yield from screen.choose(None, "Resolved", css="#issue_status_id")
    yield from screen.choose("% Done", "100 %")
    yield from screen.fill(None, note, css="#issue_notes")
    yield from moves.submit(screen, "Submit")


RESOLVE = task(
    "resolve",
    'Set "{subject}" in {project} to Resolved and 100% done, and add the public note "{note}".',
    params=an_issue_to_resolve,
    checkpoints=[Checkpoint(is_resolved), Checkpoint(is_all_done), Checkpoint(note_is_added)],
    oracle=resolve,
    max_steps=24,
    tags=["easy"],
    split="train",
)

_CODE = re.compile(r"\bE\d{5}\b")


def a_repeated_report(state: State, rng: Random) -> dict[str, Any]:
    by_code: dict[str, list[int]] = {}
    for issue in state["issues"].values():
        for code in _CODE.findall(issue["description"]):
            by_code.setdefault(code, []).append(issue["id"])
    original, report = sorted(rng.choice([ids for ids in by_code.values() if len(ids) == 2]))
    return {"id": report, "original": original}


def is_linked_as_a_duplicate(evidence: Evidence) -> bool:
    ends = {"issue_from_id": evidence.params["id"], "issue_to_id": evidence.params["original"]}
    return holds_only(the_new(evidence, "issue_relations"), relation_type="duplicates", **ends)


def is_rejected(evidence: Evidence) -> bool:
    return holds(the_issue(evidence), status="Rejected")


def mark_the_duplicate(screen: Screen, id: int) -> Moves:
    yield from moves.search(screen, f"#{id}")
    yield from moves.search(screen, _CODE.findall(screen.find(css=".description .wiki p").name)[0])
    found = [re.findall(r"#(\d+)", link.name)[0] for link in screen.find_all(css="#search-results dt a")]
    yield actions.back()
    yield from screen.click("Add", css="#relations a")
    yield from screen.choose(None, "Is duplicate of", css="#relation_relation_type")
    yield from screen.fill(None, min(found, key=int), css="#relation_issue_to_id")
    yield from screen.click("Add", css="#new-relation-form input")
    yield from moves.use_issue_menu(screen, "Edit")
    yield from screen.choose(None, "Rejected", css="#issue_status_id")
    yield from moves.submit(screen, "Submit")


MARK_DUPLICATE = task(
    "mark-duplicate",
    "Issue #{id} quotes an error code that an older bug already covers. Link #{id} as a duplicate of that "
    "bug, and set #{id} to Rejected. Do not add a note.",
    params=a_repeated_report,
    checkpoints=[Checkpoint(is_linked_as_a_duplicate, weight=2), Checkpoint(is_rejected)],
    oracle=mark_the_duplicate,
    max_steps=34,
    tags=["hard"],
    split="test",
)

TASKS = [REPORT_BUG, ADD_SUBTASK, RESOLVE, MARK_DUPLICATE]
