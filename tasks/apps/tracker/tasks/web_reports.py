"""File a bug that was reported by email."""

import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import Person
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.mail import moves as mail
from gui_gym.tasks.apps.mail.evidence import sent_to
from gui_gym.tasks.apps.tracker import TRACKER, moves, picks
from gui_gym.tasks.apps.tracker.evidence import filed, has_the_fields, spellings
from gui_gym.tasks.apps.tracker.letters import deliver

_BUGS = (
    ("Password reset link has expired", "重置密码链接已失效"),
    ("Profile photo will not upload", "头像无法上传"),
    ("History page stays blank", "历史记录页一片空白"),
    ("Settings are lost after signing out", "退出登录后设置丢失"),
    ("Help chat never connects", "在线客服一直连不上"),
)
_FILING_WORDS = (
    "create logged track ticket done under "
    "已经 已在 已为 已登记 已创建 已新建 已建好 已建立 已提交 已记录 已录入 工单 问题"
)


def two_reports(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The report to file, and another person's that looks like it."""
    workspace, people = TRACKER.of(state), rng.sample(picks.teammates(state), 4)
    projects, bugs = rng.sample(list(workspace.projects.values()), 2), rng.sample(_BUGS, 2)
    reports = [
        {
            **picks.new_issue_fields(state, rng, project, member, "bug"),
            "title": t(*bug),
            "code": str(code),
            "sender": sender.name,
            "sender_email": sender.email,
            "subject": t("Bug report: {name}", name=project.name),
        }
        for project, bug, code, sender, member in zip(
            projects, bugs, rng.sample(range(4100, 9900), 2), people[:2], people[2:], strict=True
        )
    ]
    return {**reports[0], "other": reports[1]}


def deliver_the_reports(state: World, rng: Random, t: Locale, **params: Any) -> None:
    for report, hours_ago in zip((params, params["other"]), rng.sample((1, 16, 21, 40), 2), strict=True):
        text = t(
            "A customer ran into a bug, and I can reproduce it. Could you file it in Tasklane?\n\n"
            "Project: {project}\nTitle: {title}\nAssignee: {person}\nPriority: {priority}\nLabel: {label}\n"
            "Due date: {day}\n\nThe error code is {code}. Please put it in the description."
        ).format(**report, day=t.date(report["due"]))
        deliver(state, Person(report["sender"], report["sender_email"]), report["subject"], text, hours_ago)


def bug_is_filed(evidence: Evidence) -> bool:
    return filed(evidence) is not None


def fields_follow_the_report(evidence: Evidence) -> bool:
    issue, params = filed(evidence), evidence.params
    # Anywhere but in the code's caption, "error" would call it wrong.
    code = re.compile(
        rf"(?:error(?: code)?|错误代?码)?(?: is|[是为])?[ :#]*(?<!\d){params['code']}(?!\d)", re.I
    )
    return (
        issue is not None
        and tells(evidence, issue.description, code)
        and has_the_fields(issue, params)
        and not (issue.estimate or issue.checklist)
    )


def reply_gives_the_id(evidence: Evidence) -> bool:
    issue, reply = filed(evidence), sent_to(evidence, evidence.params["sender_email"])
    original = evidence.start.mail.messages.get(reply.reply_to) if reply else None
    if not (issue and reply and original):
        return False
    words = '{0} "{title}" "{project}"'.format(_FILING_WORDS, **evidence.params)
    is_told = tells(evidence, reply.body, spellings(issue.id), words=words)
    return is_told and original.subject == evidence.params["subject"]


def file_and_reply(screen: Screen, t: Locale, subject: str, code: str, **params: Any) -> Moves:
    yield from mail.open_message(screen, subject)
    yield from moves.go_to_tracker(screen, t)
    yield from moves.describe_issue(screen, t, t("Error code {code}", code=code), params)
    yield from screen.click(t("Create issue"))
    issue_id = screen.find(css="#issue-id").name
    yield from moves.go_to_mail(screen, t)
    yield from mail.open_message(screen, subject)
    yield from mail.reply(screen, t, t("Filed as {issue_id}", issue_id=issue_id))
    yield actions.done()


FILE_BUG = TaskSpec(
    "web/tracker/file-emailed-bug",
    _(
        "{sender} emailed me a bug report. File it in Tasklane as the email asks, "
        "with only the code in the description, and leave the other fields at their defaults. "
        "Then reply to that email with the new issue's ID, and nothing else."
    ),
    params=two_reports,
    setup=deliver_the_reports,
    checkpoints=[
        Checkpoint(bug_is_filed),
        Checkpoint(fields_follow_the_report, weight=2, requires=[bug_is_filed]),
        Checkpoint(reply_gives_the_id, requires=[bug_is_filed]),
    ],
    allowed_side_effects=[READING],
    oracle=file_and_reply,
    start="mail:/",
    max_steps=52,
    tags=["hard", "cross-site"],
    split="test",
)

TASKS = [FILE_BUG]
