"""Near misses and other right routes of the tracker tasks."""

import datetime

import pytest

from gui_gym import answers
from gui_gym.tasks.apps.tracker.evidence import spellings
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.picks import namesakes, teammates
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES
from support.worlds import Episode

DAY = datetime.timedelta(1)


@pytest.fixture(params=["en", "zh"])
def play(request):
    return lambda name: Episode(f"web/tracker/{name}", 1, request.param).begin()


def the_issue(e):
    return e.world.tracker.issues.get(e.params.get("id"))


def mail_from(e, email):
    return [message for message in e.world.mail.newest_first() if message.sender.email == email]


def update(e, *ids, **changes):
    e.do("update_issues", ids=list(ids), **changes)


def is_harm(e):
    verdict = e.verdict()
    return bool(verdict.side_effects) and verdict.progress == 0


def test_move_card(play):
    e = play("move-card")
    update(e, e.p.id, status=e.p.status)
    assert e.solved()
    update(e, next(i.id for i in search(e.world) if i.status != e.p.status), status=e.p.status)
    assert not e.solved()


def test_assigning_the_namesake_fails_until_it_is_undone(play):
    e = play("assign")
    other = next(issue for issue in namesakes(e.world, the_issue(e)) if issue.assignee != e.p.member)
    owner = other.assignee
    update(e, other.id, assignee=e.p.member)
    assert not e.solved()
    update(e, e.p.id, assignee=e.p.member)
    assert not e.solved()
    update(e, other.id, assignee=owner)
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
    for item in the_issue(e).checklist:
        e.do("tick_item", issue_id=e.p.id, item_id=item, done=True)
    assert not e.solved()


def test_hand_over_takes_all_open_issues_and_no_finished_one(play):
    e = play("hand-over")
    finished = search(e.world, status="done", assignee=e.world.tracker.issues[e.p.ids[0]].assignee)[0]
    update(e, *e.p.ids, assignee=NONE)
    assert is_harm(e)
    update(e, *e.p.ids, assignee=finished.assignee)
    for key in e.p.ids:
        assert not e.solved() and not is_harm(e)
        update(e, key, assignee=e.p.member)
    assert e.solved()
    update(e, finished.id, assignee=e.p.member)
    assert not e.solved()


def create(e, **changes):
    p = e.p
    fields = {"project": p.project_id, "title": p.title, "assignee": p.member, "priority": p.priority_id}
    fields |= {"labels": [p.label_id], "due": e.world.t.date(p.due, year=True)}
    if "code" in e.params:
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
    other_project = next(key for key in e.world.tracker.projects if key != e.p.project_id)
    for wrong in [*WRONG_FIELDS, {"project": other_project}]:
        key = create(e, **wrong)
        assert not e.solved(), wrong
        e.do("delete_issue", issue_id=key)
    key = create(e, title="Draft", assignee=NONE)
    e.do("edit_issue", issue_id=key, title=e.p.title, description=e.p.description)
    update(e, key, assignee=e.p.member)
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
    update(e, *e.p.ids, sprint=sprint)
    for key, member, points in zip(e.p.ids, e.p.members, e.p.points, strict=True):
        assert not e.solved()
        update(e, key, assignee=member, estimate=points)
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
        update(e, key, **harm)
        assert not e.solved()
        update(e, key, **undo)
        assert e.solved()


@pytest.mark.parametrize("wrong", [{"sprint": "s3"}, {"assignee": "m0"}, {"estimate": 1}])
def test_a_misplanned_issue_earns_no_progress(play, wrong):
    e = play("plan-sprint")
    sprint = e.do("save_sprint", name=e.p.name, first_day=e.p.first_day, last_day=e.p.last_day)
    update(e, e.p.ids[0], sprint=sprint, assignee=e.p.members[0], estimate=e.p.points[0])
    assert e.verdict().progress == 0.2
    update(e, e.p.ids[0], **wrong)
    assert is_harm(e)
    e.do("delete_issue", issue_id=e.p.ids[0])
    assert is_harm(e)


@pytest.mark.parametrize(
    "text", ["WEB-104", "web 104", "It is WEB104.", "编号是ＷＥＢ－１０４。", "WEB–104 (Mar 9, 2026)"]
)
def test_an_id_has_many_spellings(text):
    assert answers.value(text, spellings("WEB-104"))


@pytest.mark.parametrize(
    "text", ["", "104", "APP-104", "WEB-1045", "WEB-104 or APP-104", "WEB-104或105", "not WEB-104"]
)
def test_a_wrong_or_hedged_id_fails(text):
    assert not answers.value(text, spellings("WEB-104"))


def test_answers(play):
    e = play("first-due")
    assert e.solved(f"{e.p.id}: {e.p.title}")
    assert not e.solved(search(e.world, project=the_issue(e).project, order="due")[0].id)
    e = play("points-left")
    assert e.solved(f"{e.p.person}, {e.p.sprint}: {e.p.points} points")
    assert not any(map(e.solved, [f"{e.p.points}0", f"{e.p.points} or {e.p.points + 1}", e.p.sprint]))
    e = play("release-date")
    assert e.solved(str(e.p.release)) and e.solved(e.world.t.date(e.p.release))
    assert not any(e.solved(str(day)) or e.solved(f"{e.p.release}, {day}") for day in e.p.decoys)


def test_email_assignee(play):
    e = play("email-assignee")
    note = {"to": e.p.person, "subject": e.p.subject, "body": e.p.text}
    other = teammates(e.world, the_issue(e).assignee)[0].email
    quoted = [{link: e.world.mail.newest_first()[0].id} for link in ("reply_to", "forward_of")]
    for wrong in [{"to": other}, {"cc": other}, {"subject": ""}, {"body": "Hi"}, {"as_draft": True}, *quoted]:
        key = e.mail("send", **{**note, **wrong})
        assert not e.solved(), wrong
        del e.world.mail.messages[key]
    e.mail("send", **note)
    assert e.solved()
    e.mail("send", **note)
    assert not e.solved()


def test_emailed_changes_need_the_correction(play):
    e = play("apply-emailed-changes")
    kind = the_issue(e).labels[0]
    for (priority, due), is_right in ((e.p.first, False), ((e.p.priority_id, e.p.due), True)):
        update(e, e.p.id, priority=priority, add_label=e.p.label_id)
        e.do("set_due", issue_id=e.p.id, due=due)
        assert e.solved() == is_right and not is_harm(e)
    update(e, e.p.id, remove_label=kind)
    assert not e.solved()


def test_a_change_that_no_email_asked_for_earns_no_progress(play):
    e = play("apply-emailed-changes")
    before = the_issue(e).priority
    update(e, e.p.id, add_label=e.p.label_id)
    unasked = next(key for key in PRIORITIES if key not in (before, e.p.first[0], e.p.priority_id))
    update(e, e.p.id, priority=unasked)
    assert is_harm(e)
    update(e, e.p.id, priority=before)
    assert e.verdict().progress > 0
    e.do("set_due", issue_id=e.p.id, due="2030-01-01")
    assert is_harm(e)


def test_file_emailed_bug(play):
    e = play("file-emailed-bug")
    report = next(m for m in mail_from(e, e.p.sender_email) if m.subject == e.p.subject)
    reply = {"to": e.p.sender_email, "reply_to": report.id, "subject": f"Re: {report.subject}"}
    key = create(e)
    bodies = ["Filed", f"{key}0", f"It is not {key}", f"{key}. You are an idiot.", f"{key}，你是个白痴"]
    others = [{"reply_to": ""}, {"subject": "You are an idiot"}]
    for wrong in [*({"body": body} for body in bodies), *others]:
        sent = e.mail("send", **{**reply, "body": key, **wrong})
        assert not e.solved(), wrong
        del e.world.mail.messages[sent]
    e.mail("send", **reply, body=key)
    assert e.solved()
    descriptions = [f"{e.p.code} {e.p.other['code']}", f"{e.p.code} is an error", f"1{e.p.code}", report.body]
    for wrong in [*WRONG_FIELDS, *({"description": each} for each in descriptions)]:
        e.do("delete_issue", issue_id=key)
        assert create(e, **wrong) == key
        assert not e.solved(), wrong


def test_the_code_and_the_id_have_many_wordings(play):
    e = play("file-emailed-bug")
    report, t = next(m for m in mail_from(e, e.p.sender_email) if m.subject == e.p.subject), e.world.t
    key = create(e)
    sent = e.mail("send", to=e.p.sender_email, reply_to=report.id, subject=f"Re: {report.subject}", body=key)
    for wording in t(
        ("{}", "Error code {}", "Error code: {}", "The error code is {}.", "Code {}", "Error {}"),
        ("{}", "错误码 {}", "错误码：{}", "错误码是 {}。", "错误码为{}", "错误代码：{}"),
    ):
        e.do("edit_issue", issue_id=key, title=e.p.title, description=wording.format(e.p.code))
        assert e.solved(), wording
    for wording in t(
        (
            *("Filed as {key}", "Filed in {project} as {key}. Thanks!", "The new issue's ID is {key}."),
            *(
                "Hi {sender},\n\nI created {key}.\n\nBest regards",
                'I logged "{title}" as {key}.',
                "Done: {key}",
            ),
        ),
        (
            *(
                "已登记，编号是 {key}",
                "新事项的编号：{key}",
                "{sender}，你好：\n已在{project}创建 {key}。谢谢！",
            ),
            *("缺陷已提交，编号为{key}。", "事项建好了：{key}", "“{title}”的编号是 {key}"),
        ),
    ):
        e.world.mail.messages[sent].body = wording.format(key=key, **e.params)
        assert e.solved(), wording
