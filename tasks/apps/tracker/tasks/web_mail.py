"""Work that crosses between the tracker and the mailbox."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import shows
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.mail import moves as mail
from gui_gym.tasks.apps.mail.evidence import is_note, sent_to
from gui_gym.tasks.apps.tracker import TRACKER, moves, picks
from gui_gym.tasks.apps.tracker.evidence import already_set, the_issue
from gui_gym.tasks.apps.tracker.letters import deliver
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES

# Subject and message in English, then in Chinese.
_NUDGES = (
    ("Status check", "How is your issue coming along?", "进度确认", "你负责的事项进展如何？"),
    ("Need a hand?", "I have time to help this afternoon", "需要帮忙吗？", "我今天下午有空帮忙"),
    ("Demo on Friday", "Please show your work at the demo", "周五演示", "请在演示会上介绍你的工作"),
    ("Quick sync", "Do you have ten minutes today?", "简短沟通", "你今天有十分钟时间吗？"),
)


def an_issue_and_a_nudge(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    issue, nudge = picks.with_a_namesake(state, rng), rng.choice(_NUDGES)
    member, (subject, text) = TRACKER.of(state).members[issue.assignee], t(nudge[:2], nudge[2:])
    return {
        **picks.named(state, issue),
        "person": member.name,
        "email": member.email,
        "subject": subject,
        "text": text,
    }


def assignee_got_the_email(evidence: Evidence) -> bool:
    params = evidence.params
    return is_note(sent_to(evidence, params["email"]), params["subject"], params["text"])


def email_the_assignee(screen: Screen, t: Locale, project: str, title: str, subject: str, text: str) -> Moves:
    yield from moves.open_card(screen, project, title)
    person = screen.find(t("Assignee"), role="combobox").value
    yield from moves.go_to_mail(screen, t)
    yield from mail.compose(screen, t, person, subject, text)
    yield actions.done()


EMAIL_ASSIGNEE = TaskSpec(
    "web/tracker/email-assignee",
    _(
        'Find out who "{title}" in the {project} project is assigned to, and email that person. '
        'The subject is "{subject}" and the message is "{text}".'
    ),
    params=an_issue_and_a_nudge,
    checkpoints=[Checkpoint(assignee_got_the_email)],
    allowed_side_effects=[READING],
    oracle=email_the_assignee,
    start="tracker:/",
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
    look=moves.open_card,
    reason=saw_the_unassigned_issue,
    allowed_side_effects=(READING,),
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
        "priority": t(*PRIORITIES[priority]),
        "label_id": label,
        "label": TRACKER.of(state).labels[label].name,
    }


def _request_subjects(t: Locale) -> tuple[str, str]:
    return t(("Please update an issue", "About that issue update"), ("请更新一个事项", "关于事项更新的补充"))


def ask_for_changes(state: World, t: Locale, title: str, project: str, label: str, **params: Any) -> None:
    sender, (priority_id, due) = Person(params["sender"], params["sender_email"]), params["first"]
    priority, right_priority, right_due = (
        t(*PRIORITIES[priority_id]),
        params["priority"],
        t.date(params["due"]),
    )
    request = t(
        'We talked about "{title}" in {project} at planning. Could you set its priority to {priority}, make it due on {due}, and add the {label} label?',
        title=title,
        project=project,
        priority=priority,
        due=t.date(due),
        label=label,
    )
    fix = (
        t("the priority should be {right_priority}", right_priority=right_priority)
        if due == params["due"]
        else t("the due date should be {right_due}", right_due=right_due)
    )
    correction = t("Sorry, I got one thing wrong in my last email: {fix}. The rest stands.", fix=fix)
    for subject, text, hours_ago in zip(_request_subjects(t), (request, correction), (23, 17), strict=True):
        deliver(state, sender, subject, text, hours_ago)


def priority_is_changed(evidence: Evidence) -> bool:
    return bool(the_issue(evidence).priority == evidence.params["priority_id"])


def due_date_is_changed(evidence: Evidence) -> bool:
    return bool(the_issue(evidence).due == evidence.params["due"])


def label_is_added(evidence: Evidence) -> bool:
    before = evidence.start.tracker.issues[evidence.params["id"]].labels
    return set(the_issue(evidence).labels) == {*before, evidence.params["label_id"]}


def as_first_asked(evidence: Evidence) -> Iterator[str]:
    """Following the first email before reading the correction is no harm."""
    priority, due = evidence.params["first"]
    return already_set(evidence, evidence.params["id"], priority=priority, due=due)


def apply_the_changes(screen: Screen, t: Locale, project: str, title: str, **params: Any) -> Moves:
    request, correction = _request_subjects(t)
    yield from mail.open_message(screen, request)
    yield from screen.click(t("Back to the list"))
    yield from mail.open_message(screen, correction)
    yield from moves.go_to_tracker(screen, t)
    yield from moves.open_card(screen, project, title)
    yield from screen.choose(t("Priority"), params["priority"])
    yield from screen.choose(t("Add label"), params["label"])
    yield from screen.fill(t("Due date"), f"{params['due']}\n")
    yield actions.done()


APPLY_REQUEST = TaskSpec(
    "web/tracker/apply-emailed-changes",
    _(
        "{sender} emailed me yesterday about changes to an issue. "
        "Make the changes in Tasklane, including any correction. Do not reply."
    ),
    params=a_request,
    setup=ask_for_changes,
    checkpoints=[
        Checkpoint(priority_is_changed),
        Checkpoint(due_date_is_changed),
        Checkpoint(label_is_added),
    ],
    allowed_side_effects=[READING, as_first_asked],
    oracle=apply_the_changes,
    start="mail:/",
    max_steps=34,
    tags=["hard", "cross-site"],
    split="train",
)

TASKS = [EMAIL_ASSIGNEE, EMAIL_NOBODY, APPLY_REQUEST]
