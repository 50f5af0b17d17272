"""What holds at the start of each tracker task, on every seed."""

import datetime
from collections import Counter

import pytest

import gui_gym
from gui_gym.apps import Refused
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.picks import namesakes
from gui_gym.tasks.apps.tracker.state import NONE
from support.worlds import Episode

DAY = datetime.timedelta(1)


def the_issue(e):
    return e.world.tracker.issues.get(e.params.get("id"))


def mail_from(e, email):
    return [message for message in e.world.mail.newest_first() if message.sender.email == email]


def first_due_is_unique(e):
    in_project = [issue for issue in search(e.world, project=the_issue(e).project) if issue.due]
    rivals = [issue for issue in in_project if issue.due <= the_issue(e).due and issue is not the_issue(e)]
    return the_issue(e).status != "done" and {issue.status for issue in rivals} == {"done"}


def points_need_every_filter(e):
    theirs = [
        i
        for i in search(e.world)
        if i.assignee != NONE and e.world.tracker.members[i.assignee].name == e.p.person
    ]
    counted = [i.estimate for i in theirs if i.sprint == "s2" and i.status != "done"]
    return max(counted) < sum(counted) == e.p.points < sum(i.estimate for i in theirs)


def leaver_cannot_be_assigned(e):
    (leaver,) = [member for member in e.world.tracker.members.values() if member.name == e.p.person]
    with pytest.raises(Refused):
        e.do("update_issues", ids=[e.p.id], assignee=leaver.id)
    return not leaver.active and not search(e.world, assignee=leaver.id)


def one_comment_gives_the_date(e):
    days = {e.p.release, *e.p.decoys, the_issue(e).due}
    return (
        len(days) == 5
        and sum(e.world.t.date(e.p.release) in c.text for c in the_issue(e).comments.values()) >= 1
    )


def one_thing_is_corrected(e):
    both_came_yesterday = (
        sum(m.at.date() == e.world.now.date() - DAY for m in mail_from(e, e.p.sender_email)) >= 2
    )
    return both_came_yesterday and (e.p.first[0] == e.p.priority_id) != (e.p.first[1] == e.p.due)


PREMISES = {
    "move-card": lambda e: the_issue(e).status != e.p.status,
    "assign": lambda e: e.world.tracker.members[e.p.member].active and namesakes(e.world, the_issue(e)),
    "assign-deactivated": leaver_cannot_be_assigned,
    "tick-and-comment": lambda e: (
        [item.text for item in the_issue(e).checklist.values()].count(e.p.item) == 1
    ),
    "hand-over": lambda e: (
        len(e.p.ids) >= 3
        and search(e.world, status="done", assignee=e.world.tracker.issues[e.p.ids[0]].assignee)
    ),
    "create-issue": lambda e: not search(e.world, e.p.title),
    "plan-sprint": lambda e: all(e.world.tracker.issues[key].sprint == NONE for key in e.p.ids),
    "first-due": first_due_is_unique,
    "points-left": points_need_every_filter,
    "release-date": one_comment_gives_the_date,
    "email-assignee": lambda e: e.world.tracker.members[the_issue(e).assignee].email == e.p.email,
    "email-assignee-unassigned": lambda e: the_issue(e).assignee == NONE,
    "apply-emailed-changes": one_thing_is_corrected,
    "file-emailed-bug": lambda e: (
        sum(e.p.code in m.body for m in mail_from(e, e.p.sender_email)) == 1
        and e.p.other["sender"] != e.p.sender
    ),
}
ANSWERS = {"first-due": "id", "points-left": "points", "release-date": "release"}


@pytest.mark.parametrize("task", gui_gym.list_tasks("web/tracker/*"))
def test_every_seed_starts_unsolved_with_its_premise(task):
    name, answers = task.rpartition("/")[2], Counter()
    for seed in range(200):
        e = Episode(task, seed, ("en", "zh")[seed % 2])
        e.start, issue = e.world, the_issue(e)
        assert "{" not in e.instruction
        assert not any(held for _, held in e.verdict().checkpoints)
        assert PREMISES[name](e), seed
        assert not issue or issue.project not in {other.project for other in namesakes(e.world, issue)}
        answers[e.params[ANSWERS[name]] if name in ANSWERS else seed] += 1
    assert max(answers.values()) < 30, "one answer is a good guess"
