"""The tracker's rules, and its tasks judged without a browser."""

import copy
import datetime
import pickle
from collections import Counter
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from gui_gym import Evidence, Locale
from gui_gym.core.apps import Refused, build_world, call_function
from gui_gym.core.changes import diff
from gui_gym.core.task import DEFAULT_CLOCK, call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.apps.navigator import Navigator, Session
from gui_gym.tasks.mail.app import MAIL
from gui_gym.tasks.tracker.app import TRACKER, search
from gui_gym.tasks.tracker.evidence import names_only
from gui_gym.tasks.tracker.picks import namesakes, teammates
from gui_gym.tasks.tracker.site import SITE
from gui_gym.tasks.tracker.state import NONE
from gui_gym.tasks.tracker.web_tasks import TASKS

BY_NAME = {task.id.rpartition("/")[2]: task for task in TASKS}
DAY = datetime.timedelta(1)


@cache
def pickled_world(seed, locale):
    return pickle.dumps(build_world([MAIL, TRACKER], seed, Locale(locale), DEFAULT_CLOCK))


def new_world(seed=0, locale="en"):
    return pickle.loads(pickled_world(seed, locale))


def do(world, function, app=TRACKER, **arguments):
    return call_function(app.functions[function], world, arguments)[0]


class Episode:
    def __init__(self, name, seed=0, locale="en"):
        self.task, self.world = BY_NAME[name], new_world(seed, locale)
        rng, t = Random(seed), self.world.t
        self.params = self.task.draw_params(self.world, rng, t)
        if self.task.setup:
            call_with(self.task.setup, state=self.world, rng=rng, t=t, **self.params)
        self.p, self.tracker = SimpleNamespace(**self.params), self.world.tracker
        self.issue = self.tracker.issues.get(self.params.get("id"))

    def begin(self):
        self.start = copy.deepcopy(self.world)
        return self

    def do(self, function, **arguments):
        return do(self.world, function, **arguments)

    def update(self, *ids, **changes):
        self.do("update_issues", ids=list(ids), **changes)

    def send(self, **message):
        return do(self.world, "send", MAIL, **message)

    def mail_from(self, email):
        return [m for m in self.world.mail.newest_first() if m.sender.email == email]

    def solved(self, answer=""):
        return verify(self.task, Evidence(self.world, self.start, self.params, answer)).solved


@pytest.fixture(params=["en", "zh"])
def play(request):
    return lambda name: Episode(name, 1, request.param).begin()


# The app


def test_draws_do_not_depend_on_the_language():
    words = {"name", "email", "job", "about", "goal", "title", "description", "text"}
    assert {change.path[-1] for change in diff(new_world(3).tracker, new_world(3, "zh").tracker)} == words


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
    world, untouched = new_world(0, locale), new_world(0, locale)
    first = next(iter(world.tracker.issues))
    arguments = {name: first if value == FIRST else value for name, value in arguments.items()}
    if "ids" in arguments:
        arguments["ids"] = [first if key == FIRST else key for key in arguments["ids"]]
    with pytest.raises(Refused) as refusal:
        do(world, function, **arguments)
    assert str(refusal.value).isascii() == (locale == "en")
    assert world == untouched


def test_only_ones_own_comments_can_be_deleted():
    world = new_world()
    issue = search(world)[0]
    theirs = issue.add_comment("Hello", teammates(world)[0].id, world.now)
    mine = do(world, "comment", issue_id=issue.id, text="Hi")
    do(world, "delete_comment", issue_id=issue.id, comment_id=mine)
    with pytest.raises(Refused):
        do(world, "delete_comment", issue_id=issue.id, comment_id=theirs)
    assert theirs in issue.comments and mine not in issue.comments


def test_a_sprints_life():
    world = new_world()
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
    world = new_world()
    issue = search(world, status="progress")[0]
    assert search(world, f"{issue.id.lower()} {issue.title.upper()}") == [issue]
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
    navigator = Navigator({"tracker": SITE}, Session(new_world()))
    navigator.visit(f"tracker:{address}")
    assert navigator.view() is None


# The tasks' premises


def test_five_templates_are_held_out():
    assert Counter(task.split for task in TASKS) == {"train": 9, "test": 5}


def first_due_is_unique(e):
    in_project = [issue for issue in search(e.world, project=e.issue.project) if issue.due]
    rivals = [issue for issue in in_project if issue.due <= e.issue.due and issue is not e.issue]
    return e.issue.status != "done" and {issue.status for issue in rivals} == {"done"}


def points_need_every_filter(e):
    theirs = [
        i for i in search(e.world) if i.assignee != NONE and e.tracker.members[i.assignee].name == e.p.person
    ]
    counted = [i.estimate for i in theirs if i.sprint == "s2" and i.status != "done"]
    return max(counted) < sum(counted) == e.p.points < sum(i.estimate for i in theirs)


def leaver_cannot_be_assigned(e):
    with pytest.raises(Refused):
        e.update(e.p.id, assignee=e.p.member)
    return [m.active for m in e.tracker.members.values() if m.name == e.p.person] == [False]


def one_comment_gives_the_date(e):
    days = {e.p.release, *e.p.decoys, e.issue.due}
    return (
        len(days) == 5 and sum(e.world.t.date(e.p.release) in c.text for c in e.issue.comments.values()) >= 1
    )


def one_thing_is_corrected(e):
    both_came_yesterday = (
        sum(m.at.date() == e.world.now.date() - DAY for m in e.mail_from(e.p.sender_email)) >= 2
    )
    return both_came_yesterday and (e.p.first[0] == e.p.priority_id) != (e.p.first[1] == e.p.due)


PREMISES = {
    "move-card": lambda e: e.issue.status != e.p.status,
    "assign": lambda e: e.tracker.members[e.p.member].active and namesakes(e.world, e.issue),
    "assign-deactivated": leaver_cannot_be_assigned,
    "tick-and-comment": lambda e: [item.text for item in e.issue.checklist.values()].count(e.p.item) == 1,
    "hand-over": lambda e: (
        len(e.p.ids) >= 3 and search(e.world, status="done", assignee=e.tracker.issues[e.p.ids[0]].assignee)
    ),
    "create-issue": lambda e: not search(e.world, e.p.title),
    "plan-sprint": lambda e: all(e.tracker.issues[key].sprint == NONE for key in e.p.ids),
    "first-due": first_due_is_unique,
    "points-left": points_need_every_filter,
    "release-date": one_comment_gives_the_date,
    "email-assignee": lambda e: e.tracker.members[e.issue.assignee].email == e.p.email,
    "email-assignee-unassigned": lambda e: e.issue.assignee == NONE,
    "apply-emailed-changes": one_thing_is_corrected,
    "file-emailed-bug": lambda e: (
        sum(e.p.code in m.body for m in e.mail_from(e.p.sender_email)) == 1
        and e.p.other["sender"] != e.p.sender
    ),
}
ANSWERS = {"first-due": "id", "points-left": "points", "release-date": "release"}


@pytest.mark.parametrize("name", BY_NAME)
def test_every_seed_starts_unsolved_with_its_premise(name):
    answers = Counter()
    for seed in range(200):
        e = Episode(name, seed, ("en", "zh")[seed % 2])
        assert "{" not in e.task.describe(e.params, e.world.t)
        assert not any(held for _, held in verify(e.task, Evidence(e.world, e.world, e.params)).checkpoints)
        assert PREMISES[name](e), seed
        assert not e.issue or e.issue.project not in {other.project for other in namesakes(e.world, e.issue)}
        answers[e.params[ANSWERS[name]] if name in ANSWERS else seed] += 1
    assert max(answers.values()) < 30, "one answer is a good guess"


# Right routes and near misses


def test_move_card(play):
    e = play("move-card")
    e.update(e.p.id, status=e.p.status)
    assert e.solved()
    e.update(next(i.id for i in search(e.world) if i.status != e.p.status), status=e.p.status)
    assert not e.solved()


def test_assigning_the_namesake_fails_until_it_is_undone(play):
    e = play("assign")
    other = next(issue for issue in namesakes(e.world, e.issue) if issue.assignee != e.p.member)
    owner = other.assignee
    e.update(other.id, assignee=e.p.member)
    assert not e.solved()
    e.update(e.p.id, assignee=e.p.member)
    assert not e.solved()
    e.update(other.id, assignee=owner)
    assert e.solved()


def test_tick_and_comment(play):
    e = play("tick-and-comment")
    e.do("tick_item", issue_id=e.p.id, item_id=e.p.item_id, done=True)
    assert not e.solved()
    longer = e.do("comment", issue_id=e.p.id, text=f"{e.p.text} too")
    assert not e.solved()
    e.do("comment", issue_id=e.p.id, text=f"{e.p.text.upper()}.")
    assert not e.solved()
    e.do("delete_comment", issue_id=e.p.id, comment_id=longer)
    assert e.solved()
    for item in e.issue.checklist:
        e.do("tick_item", issue_id=e.p.id, item_id=item, done=True)
    assert not e.solved()


def test_hand_over_takes_all_open_issues_and_no_finished_one(play):
    e = play("hand-over")
    finished = search(e.world, status="done", assignee=e.tracker.issues[e.p.ids[0]].assignee)[0]
    for key in e.p.ids:
        assert not e.solved()
        e.update(key, assignee=e.p.member)
    assert e.solved()
    e.update(finished.id, assignee=e.p.member)
    assert not e.solved()


def create(e, **changes):
    p = e.p
    fields = {"project": p.project_id, "title": p.title, "assignee": p.member, "priority": p.priority_id}
    fields |= {"labels": [p.label_id], "due": e.world.t.date(p.due, year=True)}
    if e.task is BY_NAME["file-emailed-bug"]:
        return e.do("create_issue", **{**fields, "description": f"Error: {p.code}.", **changes})
    key = e.do("create_issue", **{**fields, "description": p.description, "estimate": p.points, **changes})
    for step in reversed(p.steps):
        e.do("add_item", issue_id=key, text=step)
    return key


WRONG_FIELDS = [
    {"title": "Something else"},
    {"description": "Something else"},
    {"assignee": NONE},
    {"priority": "medium"},
    {"labels": ["bug", "customer", "design", "feature"]},
    {"due": "2027-04-01"},
    {"estimate": 1},
    {"status": "done"},
    {"sprint": "s2"},
]


def test_create_issue(play):
    e = play("create-issue")
    other_project = next(key for key in e.tracker.projects if key != e.p.project_id)
    for wrong in [*WRONG_FIELDS, {"project": other_project}]:
        key = create(e, **wrong)
        assert not e.solved(), wrong
        e.do("delete_issue", issue_id=key)
    key = create(e, title="Draft", assignee=NONE)
    e.do("edit_issue", issue_id=key, title=e.p.title, description=e.p.description)
    e.update(key, assignee=e.p.member)
    assert e.solved()
    e.do("tick_item", issue_id=key, item_id="i1", done=True)
    assert not e.solved()
    e.do("remove_item", issue_id=key, item_id="i1")
    assert not e.solved()
    e.do("add_item", issue_id=key, text=e.p.steps[-1])
    assert e.solved()
    create(e)
    assert not e.solved()


def test_plan_sprint(play):
    e = play("plan-sprint")
    plan = {name: e.params[name] for name in ("name", "goal", "first_day", "last_day")}
    sprint = e.do("save_sprint", **plan)
    e.update(*e.p.ids, sprint=sprint)
    for key, member, points in zip(e.p.ids, e.p.members, e.p.points, strict=True):
        assert not e.solved()
        e.update(key, assignee=member, estimate=points)
    for wrong in ({"goal": ""}, {"name": f"{e.p.name} 2"}, {"last_day": e.p.last_day + DAY}):
        e.do("save_sprint", **{**plan, **wrong}, sprint_id=sprint)
        assert not e.solved()
    e.do("save_sprint", **plan, sprint_id=sprint)
    assert e.solved()
    extra = next(issue.id for issue in search(e.world, sprint=NONE))
    for key, harm, undo in (
        (extra, {"sprint": sprint}, {"sprint": NONE}),
        (e.p.ids[0], {"status": "todo"}, {"status": "backlog"}),
        (e.p.ids[0], {"sprint": "s3"}, {"sprint": sprint}),
    ):
        e.update(key, **harm)
        assert not e.solved()
        e.update(key, **undo)
        assert e.solved()


@pytest.mark.parametrize(
    "text", ["WEB-104", "web 104", "It is WEB104.", "编号是ＷＥＢ－１０４。", "WEB–104 (Mar 9, 2026)"]
)
def test_an_id_has_many_spellings(text):
    assert names_only(text, "WEB-104")


@pytest.mark.parametrize(
    "text", ["", "104", "APP-104", "WEB-1045", "WEB-104 or APP-104", "WEB-104或105", "not WEB-104"]
)
def test_a_wrong_or_hedged_id_fails(text):
    assert not names_only(text, "WEB-104")


def test_answers(play):
    e = play("first-due")
    assert e.solved(f"{e.p.id}: {e.p.title}")
    assert not e.solved(search(e.world, project=e.issue.project, order="due")[0].id)
    e = play("points-left")
    assert e.solved(f"{e.p.person}, {e.p.sprint}: {e.p.points} points")
    assert not any(map(e.solved, [f"{e.p.points}0", f"{e.p.points} or {e.p.points + 1}", e.p.sprint]))
    e = play("release-date")
    assert e.solved(str(e.p.release)) and e.solved(e.world.t.date(e.p.release))
    assert not any(e.solved(str(day)) or e.solved(f"{e.p.release}, {day}") for day in e.p.decoys)


def test_email_assignee(play):
    e = play("email-assignee")
    note = {"to": e.p.person, "subject": e.p.subject, "body": e.p.text}
    other = teammates(e.world, e.issue.assignee)[0].email
    for wrong in ({"to": other}, {"cc": other}, {"subject": ""}, {"body": "Hello"}, {"as_draft": True}):
        key = e.send(**{**note, **wrong})
        assert not e.solved(), wrong
        del e.world.mail.messages[key]
    e.send(**note)
    assert e.solved()
    e.send(**note)
    assert not e.solved()


def test_emailed_changes_need_the_correction(play):
    e = play("apply-emailed-changes")
    kind = e.issue.labels[0]
    for (priority, due), is_right in ((e.p.first, False), ((e.p.priority_id, e.p.due), True)):
        e.update(e.p.id, priority=priority, add_label=e.p.label_id)
        e.do("set_due", issue_id=e.p.id, due=due)
        assert e.solved() == is_right
    e.update(e.p.id, remove_label=kind)
    assert not e.solved()


def test_file_emailed_bug(play):
    e = play("file-emailed-bug")
    report = next(m for m in e.mail_from(e.p.sender_email) if m.subject == e.p.subject)
    reply = {"to": e.p.sender_email, "reply_to": report.id}
    key = create(e, description=report.body)
    for wrong in ({"body": "Filed"}, {"body": f"{key}0"}, {"body": key, "reply_to": ""}):
        sent = e.send(**{**reply, **wrong})
        assert not e.solved(), wrong
        del e.world.mail.messages[sent]
    e.send(**reply, body=f"Filed in {e.p.project} as {key}, with code {e.p.code}. Thanks!")
    assert e.solved()
    for wrong in [*WRONG_FIELDS, {"description": f"{e.p.code} {e.p.other['code']}"}]:
        e.do("delete_issue", issue_id=key)
        assert create(e, **wrong) == key
        assert not e.solved(), wrong
