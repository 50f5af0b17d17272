"""What tasks may ask of an issue."""

import datetime
from functools import partial
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Drawn, Option, Skill, Words, World, _, same_text, skill
from gui_gym.apps.skills import Derived, derived
from gui_gym.apps.values import NOTHING, quote
from gui_gym.tasks.apps.tracker import TRACKER, functions, texts
from gui_gym.tasks.apps.tracker.kinds import ISSUE, ITEM, LABEL, MEMBER, PROJECT, SPRINT
from gui_gym.tasks.apps.tracker.state import NONE, PRIORITIES, STATUSES, Comment, Issue

NEW_TITLES = (
    _("Improve screen reader support"),
    _("Review the access rights"),
    _("Speed up the test suite"),
    _("Document the release steps"),
    _("Alert on slow requests"),
    _("Session expires too early"),
)
DESCRIPTIONS = (
    _("Details are in the team wiki"),
    _("Scope to be agreed with support"),
    _("Raised at the weekly review"),
)
_RETITLED = (_("{} (phase 1)"), _("{} (follow-up)"), _("Q2: {}"))


class _Quoted(Option):
    """An option that an instruction puts in quotes."""

    def spell(self, value: Any, t: Locale) -> str:
        return quote(super().spell(value, t), t)


def _is_open(issue: Issue) -> bool:
    return issue.status != "done"


def _is_unused(world: World, title: str) -> bool:
    return not any(same_text(issue.title, title) for issue in TRACKER.of(world).issues.values())


def _my_comments(world: World, issue: Issue) -> list[Comment]:
    return [comment for comment in issue.comments.values() if comment.author == TRACKER.of(world).user]


def _update(name: str, *says: str, sets: Derived = NOTHING, **more: Any) -> Skill:
    """A skill that changes a field of an issue. `sets` gives the arguments that are not its own values."""

    def arguments(world: World, issue: Issue, **known: Any) -> dict[str, Any]:
        return {"ids": [issue.id], **derived(sets, world, known)}

    return skill(name, functions.update_issues, *says, issue=ISSUE, arguments=arguments, **more)


issue_skill = partial(skill, issue=ISSUE)
CREATE = skill(
    "tracker.create-issue",
    functions.create_issue,
    _("create an issue titled {title} in {project}[ on Tasklane]"),
    _("add a new issue {title} to {project}[ in Tasklane]"),
    title=Words(NEW_TITLES),
    project=PROJECT,
    arguments=lambda project: {"project": project.id},
    when=_is_unused,
    makes=ISSUE,
    names="title",
)
SET_STATUS = _update(
    "tracker.set-status",
    _("set the status of {issue} to {status}[ in Tasklane]"),
    _("mark {issue} as {status}[ in Tasklane]"),
    status=_Quoted(STATUSES),
    when=lambda issue, status: issue.status != status,
)
SET_PRIORITY = _update(
    "tracker.set-priority",
    _("set the priority of {issue} to {priority}[ in Tasklane]"),
    _("give {issue} the priority {priority}[ in Tasklane]"),
    priority=_Quoted(PRIORITIES),
    when=lambda issue, priority: _is_open(issue) and issue.priority != priority,
)
ASSIGN = _update(
    "tracker.assign",
    _("assign {issue} to {member}[ in Tasklane]"),
    _("make {member} the assignee of {issue}[ in Tasklane]"),
    member=MEMBER,
    sets=lambda member: {"assignee": member.id},
    when=lambda issue, member: _is_open(issue) and member.active and issue.assignee != member.id,
)
UNASSIGN = _update(
    "tracker.unassign",
    _("unassign {issue}[ in Tasklane]"),
    sets={"assignee": NONE},
    when=lambda issue: _is_open(issue) and issue.assignee != NONE,
)
SET_SPRINT = _update(
    "tracker.set-sprint",
    _("move {issue} to {sprint}[ in Tasklane]"),
    _("put {issue} in {sprint}[ in Tasklane]"),
    sprint=SPRINT,
    sets=lambda sprint: {"sprint": sprint.id},
    when=lambda issue, sprint: _is_open(issue) and sprint.phase != "completed" and issue.sprint != sprint.id,
)
CLEAR_SPRINT = _update(
    "tracker.clear-sprint",
    _('set the sprint of {issue} to "No sprint"[ in Tasklane]'),
    sets={"sprint": NONE},
    when=lambda issue: _is_open(issue) and issue.sprint != NONE,
)
SET_ESTIMATE = _update(
    "tracker.set-estimate",
    _("estimate {issue} at {estimate}[ in Tasklane]"),
    _("set the estimate of {issue} to {estimate}[ in Tasklane]"),
    estimate=Option(texts.POINTS),
    when=lambda issue, estimate: _is_open(issue) and issue.estimate != estimate,
)
GIVE_LABEL = _update(
    "tracker.label",
    _("add {label} to {issue}[ in Tasklane]"),
    label=LABEL,
    sets=lambda label: {"add_label": label.id},
    when=lambda issue, label: label.id not in issue.labels,
)
REMOVE_LABEL = _update(
    "tracker.unlabel",
    _("remove {label} from {issue}[ in Tasklane]"),
    label=LABEL,
    sets=lambda label: {"remove_label": label.id},
    when=lambda issue, label: label.id in issue.labels,
)
SET_DUE = issue_skill(
    "tracker.set-due",
    functions.set_due,
    _("set the due date of {issue} to {due}[ in Tasklane]"),
    _("make {issue} due on {due}[ in Tasklane]"),
    due=Drawn(datetime.date, lambda world, rng: world.now.date() + datetime.timedelta(rng.randint(2, 40))),
    when=lambda issue, due: _is_open(issue) and issue.due != due,
)
COMMENT = issue_skill(
    "tracker.comment",
    functions.comment,
    _("comment {text} on {issue}[ in Tasklane]"),
    _("post the comment {text} on {issue}[ in Tasklane]"),
    text=Words(texts.REMARKS, is_message=True),
    when=lambda issue, text: not any(same_text(c.text, text) for c in issue.comments.values()),
    effect="uses",
)
DELETE_COMMENT = issue_skill(
    "tracker.delete-comment",
    functions.delete_comment,
    _("delete my comment on {issue}[ in Tasklane]"),
    arguments=lambda world, issue: {"comment_id": _my_comments(world, issue)[0].id},
    when=lambda world, issue: [c.at < world.now for c in _my_comments(world, issue)] == [True],
    effect="removes",  # as for a checklist item
)
ADD_ITEM = issue_skill(
    "tracker.add-item",
    functions.add_item,
    _("add {text} to the checklist of {issue}[ in Tasklane]"),
    text=Words(texts.STEPS),
    when=lambda issue, text: (
        _is_open(issue) and not any(same_text(i.text, text) for i in issue.checklist.values())
    ),
)
TICK = issue_skill(
    "tracker.tick",
    functions.tick_item,
    _("tick off {item} on the checklist of {issue}[ in Tasklane]"),
    item=ITEM,
    arguments={"done": True},
    when=lambda item: not item.done,
)
REMOVE_ITEM = issue_skill(
    "tracker.remove-item",
    functions.remove_item,
    _("remove {item} from the checklist of {issue}[ in Tasklane]"),
    item=ITEM,
    # A new item takes a removed one's id, so with both in a task the result would depend on their order.
    effect="removes",
)
RETITLE = issue_skill(
    "tracker.retitle",
    functions.edit_issue,
    _("change the title of {issue} to {title}[ in Tasklane]"),
    title=Words(lambda issue, rng, t: t(rng.choice(_RETITLED)).format(issue.title)),
    arguments=lambda issue: {"description": issue.description},
    when=_is_unused,
    names="title",
)
DESCRIBE = issue_skill(
    "tracker.describe",
    functions.edit_issue,
    _("set the description of {issue} to just {description}[ in Tasklane]"),
    description=Words(DESCRIPTIONS),
    arguments=lambda issue: {"title": issue.title},
    when=lambda issue, description: not same_text(issue.description, description),
)
DELETE = issue_skill(
    "tracker.delete-issue", functions.delete_issue, _("delete {issue}[ in Tasklane]"), effect="removes"
)
