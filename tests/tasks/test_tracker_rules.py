"""What the tracker lets a member do, and what it refuses."""

import pytest

from gui_gym.apps import Refused
from gui_gym.core.changes import diff
from gui_gym.envs.web.navigator import Navigator, SiteSession
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.site import SITE
from gui_gym.tasks.apps.tracker.state import NONE
from support.worlds import call, new_world


def do(world, function, **arguments):
    return call(world, "tracker", function, **arguments)


def test_draws_do_not_depend_on_the_language():
    words = {"name", "email", "job", "about", "goal", "title", "description", "text"}
    assert {
        change.path[-1]
        for change in diff(new_world("tracker", 3).tracker, new_world("tracker", 3, "zh").tracker)
    } == words


SPRINT = {"name": "New", "first_day": "2026-05-04", "last_day": "2026-05-15"}
FIRST = "the first issue"


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("create_issue", {"project": "", "title": "A"}),
        ("create_issue", {"project": "WEB", "title": "  "}),
        ("create_issue", {"project": "WEB", "title": "A" * 121}),
        ("create_issue", {"project": "WEB", "title": "A", "labels": ["nope"]}),
        ("create_issue", {"project": "WEB", "title": "A", "due": "soon"}),
        ("create_issue", {"project": "WEB", "title": "A", "assignee": ""}),
        ("edit_issue", {"issue_id": FIRST, "title": "A", "description": "B" * 4001}),
        ("update_issues", {"ids": [], "status": "done"}),
        ("update_issues", {"ids": [FIRST]}),
        ("update_issues", {"ids": [FIRST, "WEB-1"], "estimate": 0}),
        ("update_issues", {"ids": [FIRST], "estimate": 4}),
        ("update_issues", {"ids": [FIRST], "sprint": "s1"}),
        ("update_issues", {"ids": [FIRST], "assignee": NONE, "add_label": "nope"}),
        ("delete_issue", {"issue_id": "WEB-1"}),
        ("comment", {"issue_id": FIRST, "text": "\n"}),
        ("add_item", {"issue_id": FIRST, "text": ""}),
        ("tick_item", {"issue_id": FIRST, "item_id": "i9", "done": True}),
        ("save_sprint", {**SPRINT, "name": ""}),
        ("save_sprint", {**SPRINT, "last_day": "2026-05-03"}),
        ("save_sprint", {**SPRINT, "sprint_id": "s1"}),
        ("start_sprint", {"sprint_id": "s1"}),
        ("start_sprint", {"sprint_id": "s3"}),
        ("complete_sprint", {"sprint_id": "s3"}),
        ("complete_sprint", {"sprint_id": "s2", "move_to": "s2"}),
        ("delete_sprint", {"sprint_id": "s2"}),
    ],
)
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_refusal_is_in_the_users_language_and_changes_nothing(function, arguments, locale):
    world, untouched = new_world("tracker", 0, locale), new_world("tracker", 0, locale)
    first = next(iter(world.tracker.issues))
    arguments = {name: first if value == FIRST else value for name, value in arguments.items()}
    if "ids" in arguments:
        arguments["ids"] = [first if key == FIRST else key for key in arguments["ids"]]
    with pytest.raises(Refused) as refusal:
        do(world, function, **arguments)
    assert str(refusal.value).isascii() == (locale == "en")
    assert world == untouched


def test_only_ones_own_comments_can_be_deleted():
    world = new_world("tracker")
    issue = search(world)[0]
    theirs = issue.add_comment("Hello", teammates(world)[0].id, world.now)
    mine = do(world, "comment", issue_id=issue.id, text="Hi")
    do(world, "delete_comment", issue_id=issue.id, comment_id=mine)
    with pytest.raises(Refused):
        do(world, "delete_comment", issue_id=issue.id, comment_id=theirs)
    assert theirs in issue.comments and mine not in issue.comments


def test_a_sprints_life():
    world = new_world("tracker")
    sprints, unfinished = world.tracker.sprints, search(world, sprint="s2", status="open")
    key = do(world, "save_sprint", **SPRINT)
    with pytest.raises(Refused):
        do(world, "save_sprint", **{**SPRINT, "name": "NEW"})
    do(world, "complete_sprint", sprint_id="s2", move_to=key)
    assert search(world, sprint=key) == unfinished
    assert {issue.status for issue in search(world, sprint="s2")} == {"done"}
    do(world, "start_sprint", sprint_id=key)
    assert world.tracker.active_sprint() is sprints[key]
    do(world, "delete_sprint", sprint_id="s3")
    assert "s3" not in sprints and not search(world, sprint="s3")


def test_search_filters_and_sorts():
    world = new_world("tracker")
    issue = search(world, status="progress")[0]
    assert search(world, f"{issue.id.lower()} {issue.title.upper()}") == [issue]
    assert search(world, f'{issue.id} "{issue.title}"') == [issue]
    assert all(
        "bug" in i.labels and i.priority == "high" for i in search(world, label="bug", priority="high")
    )
    for descending in (False, True):
        days = [i.due for i in search(world, project="WEB", order="due", descending=descending)]
        assert days == [*sorted(filter(None, days), reverse=descending), None, None, None]


@pytest.mark.parametrize(
    "address",
    [
        "/board/NOPE",
        "/issue/WEB-1",
        "/issues?order=x",
        "/issues?project=x",
        "/sprints?edit=x",
        "/sprints?complete=x",
    ],
)
def test_a_bad_address_is_no_page(address):
    navigator = Navigator({"tracker": SITE}, SiteSession(new_world("tracker")))
    navigator.visit(f"tracker:{address}")
    assert navigator.view() is None
