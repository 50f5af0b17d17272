"""Work that crosses between the tracker and the mailbox."""

import datetime
import re
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import World, _, impossible_twin, step, task
from gui_gym.apps.looking import shows
from gui_gym.apps.people import Person
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import is_note, sent_to
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.mail.skills import REPLY, SEND
from gui_gym.tasks.apps.tracker import TRACKER, picks
from gui_gym.tasks.apps.tracker.evidence import already_set, filed, has_the_fields, is_filed, spellings
from gui_gym.tasks.apps.tracker.kinds import ISSUE
from gui_gym.tasks.apps.tracker.skills import issues
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES
from gui_gym.tasks.apps.tracker.steps import FILE_ISSUE, OPEN_CARD

# Subject and message.
_NUDGES = (
    (_("Status check"), _("How is your issue coming along?")),
    (_("Need a hand?"), _("I have time to help this afternoon")),
    (_("Demo on Friday"), _("Please show your work at the demo")),
    (_("Quick sync"), _("Do you have ten minutes today?")),
)
_REQUEST, _CORRECTION = _("Please update an issue"), _("About that issue update")
_BUGS = (
    _("Password reset link has expired"),
    _("Profile photo will not upload"),
    _("History page stays blank"),
    _("Settings are lost after signing out"),
    _("Help chat never connects"),
)
_FILING_WORDS = (
    "create logged track ticket done under "
    "已经 已在 已为 已登记 已创建 已新建 已建好 已建立 已提交 已记录 已录入 工单 问题"
)


def deliver(state: World, sender: Person, subject: str, text: str, hours_ago: int) -> None:
    mailbox = MAIL.of(state)
    body = letter(state.t, mailbox.owner, text, sender)
    mailbox.receive(sender, subject, body, state.now - datetime.timedelta(hours=hours_ago))


def an_issue_and_a_nudge(state: World, rng: Random) -> dict[str, Any]:
    issue, (subject, text) = picks.with_a_namesake(state, rng), rng.choice(_NUDGES)
    member = TRACKER.of(state).members[issue.assignee]
    nudge = {"person": member.name, "email": member.email, "subject": subject, "text": text}
    return picks.named(state, issue) | nudge


def assignee_got_the_email(evidence: Evidence) -> bool:
    params = evidence.params
    return is_note(sent_to(evidence, params["email"]), params["subject"], params["text"], evidence.start.t)


EMAIL_ASSIGNEE = task(
    "web/tracker/email-assignee",
    _(
        'Find out who "{title}" in the {project} project is assigned to, and email that person. '
        'The subject is "{subject}" and the message is "{text}".'
    ),
    params=an_issue_and_a_nudge,
    steps=[*OPEN_CARD, step(SEND(body="{text}", to="{person}"), check=assignee_got_the_email)],
    max_steps=30,
    tags=["medium", "cross-site"],
    split="train",
)


def unassign(state: World, id: str) -> None:
    TRACKER.of(state).issues[id].assignee = NONE


def saw_the_unassigned_issue(evidence: Evidence) -> bool:
    """Its card, its row, its page and a search by API all give its id with its assignee."""
    return shows(evidence, evidence.params["id"])


EMAIL_NOBODY = impossible_twin(
    EMAIL_ASSIGNEE,
    "email-assignee-unassigned",
    setup=unassign,
    look=OPEN_CARD,
    reason=saw_the_unassigned_issue,
)


def a_request(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    issue, sender = picks.with_a_namesake(state, rng), rng.choice(picks.teammates(state))
    priority, other_priority = rng.sample([key for key in PRIORITIES if key != issue.priority], 2)
    due, other_due = picks.workdays(state, rng, 2, but=issue.due)
    label = rng.choice([key for key in ("customer", "design", "blocked") if key not in issue.labels])
    # The first email has one thing wrong, which the second corrects.
    first = rng.choice([(other_priority, due), (priority, other_due)])
    return {
        **picks.named(state, issue),
        "sender": sender.name,
        "sender_email": sender.email,
        "first": first,
        "due": due,
        "priority_id": priority,
        "priority": t(PRIORITIES[priority]),
        "label_id": label,
        "label": TRACKER.of(state).labels[label].name,
    }


def ask_for_changes(state: World, t: Locale, title: str, project: str, label: str, **params: Any) -> None:
    sender, (priority, due) = Person(params["sender"], params["sender_email"]), params["first"]
    request = t(
        'We talked about "{title}" in {project} at planning. '
        "Could you set its priority to {priority}, make it due on {due}, and add the {label} label?"
    ).format(title=title, project=project, priority=t(PRIORITIES[priority]), due=t.date(due), label=label)
    if due == params["due"]:
        fix = t("the priority should be {right_priority}", right_priority=params["priority"])
    else:
        fix = t("the due date should be {right_due}", right_due=t.date(params["due"]))
    correction = t("Sorry, I got one thing wrong in my last email: {fix}. The rest stands.", fix=fix)
    deliver(state, sender, t(_REQUEST), request, hours_ago=23)
    deliver(state, sender, t(_CORRECTION), correction, hours_ago=17)


def as_first_asked(evidence: Evidence) -> Iterator[str]:
    """Following the first email before reading the correction is no harm."""
    priority, due = evidence.params["first"]
    return already_set(evidence, evidence.params["id"], priority=priority, due=due)


APPLY_REQUEST = task(
    "web/tracker/apply-emailed-changes",
    _(
        "{sender} emailed me yesterday about changes to an issue. "
        "Make the changes in Tasklane, including any correction. Do not reply."
    ),
    params=a_request,
    setup=ask_for_changes,
    steps=[
        read_mail(_REQUEST),
        read_mail(_CORRECTION),
        *OPEN_CARD,
        issues.SET_PRIORITY(issue="{id}", priority="{priority_id}"),
        issues.SET_DUE(issue="{id}"),
        issues.GIVE_LABEL(issue="{id}", label="{label_id}"),
    ],
    allowed_side_effects=[as_first_asked],
    start="mail:/",
    max_steps=34,
    tags=["hard", "cross-site"],
    split="train",
)


def two_reports(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """The report to file, and another person's that looks like it."""
    workspace, people = TRACKER.of(state), rng.sample(picks.teammates(state), 4)
    projects, bugs = rng.sample(list(workspace.projects.values()), 2), rng.sample(_BUGS, 2)
    reports = [
        {
            **picks.new_issue_fields(state, rng, project, member, "bug"),
            "title": t(bug),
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


def _filed_as(world: World, t: Locale, title: str) -> str:
    return t("Filed as {issue_id}", issue_id=ISSUE.read(title, world, {}).id)


FILE_BUG = task(
    "web/tracker/file-emailed-bug",
    _(
        "{sender} emailed me a bug report. File it in Tasklane as the email asks, "
        "with only the code in the description, and leave the other fields at their defaults. "
        "Then reply to that email with the new issue's ID, and nothing else."
    ),
    params=two_reports,
    setup=deliver_the_reports,
    steps=[
        read_mail("{subject}", "{code}"),
        FILE_ISSUE(description=_("Error code {code}")),
        REPLY(message="{subject}", body=_filed_as),
    ],
    checkpoints=[
        Checkpoint(is_filed),
        Checkpoint(fields_follow_the_report, weight=2, requires=[is_filed]),
        Checkpoint(reply_gives_the_id, requires=[is_filed]),
    ],
    start="mail:/",
    max_steps=52,
    tags=["hard", "cross-site"],
    split="test",
)
