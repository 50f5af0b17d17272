"""What generated tasks may ask of Tasklane."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from gui_gym import Locale, Screen
from gui_gym.apps import Drawn, Moves, Option, Skill, Words, World, _, same_text, skill
from gui_gym.apps.values import Pair, Value
from gui_gym.tasks.apps.tracker import TRACKER, functions, moves, texts
from gui_gym.tasks.apps.tracker.kinds import ISSUE, ITEM, LABEL, MEMBER, PROJECT, SPRINT
from gui_gym.tasks.apps.tracker.sprint_planning import SPRINT_SKILLS
from gui_gym.tasks.apps.tracker.state import ESTIMATES, NONE, PRIORITIES, STATUSES, Comment, Issue, Project

HARMLESS: tuple[str, ...] = ()

NEW_TITLES = (
    ("Improve screen reader support", "改进读屏支持"),
    ("Review the access rights", "复查访问权限"),
    ("Speed up the test suite", "加快自动化测试"),
    ("Document the release steps", "整理发版步骤"),
    ("Alert on slow requests", "慢请求告警"),
    ("Session expires too early", "登录状态过早失效"),
)
DESCRIPTIONS = (
    ("Details are in the team wiki", "详情见团队文档"),
    ("Scope to be agreed with support", "范围待与客服确认"),
    ("Raised at the weekly review", "周会上提出的问题"),
)
_RETITLED = (("{} (phase 1)", "{}（一期）"), ("{} (follow-up)", "{}（跟进）"), ("Q2: {}", "二季度：{}"))
_POINTS = {n: (texts.estimate_name(Locale("en"), n), f" {n} 点") for n in ESTIMATES}


def _quoted(names: Mapping[Any, Pair]) -> Option:
    return Option({key: (f'"{name}"', f"“{chinese}”") for key, (name, chinese) in names.items()})


def _is_open(issue: Issue) -> bool:
    return issue.status != "done"


def _is_unused(world: World, title: str) -> bool:
    return not any(same_text(issue.title, title) for issue in TRACKER.of(world).issues.values())


def _my_comments(world: World, issue: Issue) -> list[Comment]:
    return [comment for comment in issue.comments.values() if comment.author == TRACKER.of(world).user]


def _create(screen: Screen, t: Locale, title: str, project: Project) -> Moves:
    yield from moves.go_to_tracker(screen, t)
    yield from screen.click(t("New issue"))
    yield from screen.choose(t("Project"), project.name)
    yield from screen.fill(t("Title"), title)
    yield from screen.click(t("Create issue"))


def _submit(screen: Screen, t: Locale, field: Pair, text: str, button: Pair) -> Moves:
    yield from screen.fill(t(*field), text)
    yield from screen.click(t(*button), role="button")


def _edit(screen: Screen, t: Locale, field: Pair, text: str) -> Moves:
    yield from screen.click(t("Edit issue"))
    yield from _submit(screen, t, field, text, ("Save changes", "保存修改"))


def _delete(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Delete issue"))
    yield from screen.click(t("Delete"), role="button")


def _on_issue(
    name: str,
    function: str,
    values: Mapping[str, Value],
    says: list[Pair],
    oracle: Callable[..., Moves],
    **more: Any,
) -> Skill:
    clauses = [(f"{english}[ in Tasklane]", f"[在任务通里]{chinese}") for english, chinese in says]
    values, more = {"issue": ISSUE, **values}, more
    return skill(f"tracker.{name}", getattr(functions, function), *clauses, **values, **more)


CREATE_ISSUE = skill(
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
SKILLS_1 = [
    _on_issue(
        "set-status",
        "update_issues",
        {"status": _quoted(STATUSES)},
        [
            ("set the status of {issue} to {status}", "把{issue}的状态改为{status}"),
            ("mark {issue} as {status}", "将{issue}的状态设为{status}"),
        ],
        lambda screen, t, status: screen.choose(t("Status"), t(*STATUSES[status])),
        arguments=lambda issue: {"ids": [issue.id]},
        when=lambda issue, status: issue.status != status,
    )
]
SKILLS_2 = [
    _on_issue(
        "set-priority",
        "update_issues",
        {"priority": _quoted(PRIORITIES)},
        [
            ("set the priority of {issue} to {priority}", "把{issue}的优先级设为{priority}"),
            ("give {issue} the priority {priority}", "将{issue}的优先级调为{priority}"),
        ],
        lambda screen, t, priority: screen.choose(t("Priority"), t(*PRIORITIES[priority])),
        arguments=lambda issue: {"ids": [issue.id]},
        when=lambda issue, priority: _is_open(issue) and issue.priority != priority,
    )
]
SKILLS_3 = [
    _on_issue(
        "assign",
        "update_issues",
        {"member": MEMBER},
        [
            ("assign {issue} to {member}", "把{issue}分配给{member}"),
            ("make {member} the assignee of {issue}", "把{issue}的负责人设为{member}"),
        ],
        lambda screen, t, member: screen.choose(t("Assignee"), member.name),
        arguments=lambda issue, member: {"ids": [issue.id], "assignee": member.id},
        when=lambda issue, member: _is_open(issue) and member.active and issue.assignee != member.id,
    )
]
SKILLS_4 = [
    _on_issue(
        "unassign",
        "update_issues",
        {},
        [("unassign {issue}", "把{issue}的负责人改为“未分配”")],
        lambda screen, t: screen.choose(t("Assignee"), t("Unassigned")),
        arguments=lambda issue: {"ids": [issue.id], "assignee": NONE},
        when=lambda issue: _is_open(issue) and issue.assignee != NONE,
    )
]
SKILLS_5 = [
    _on_issue(
        "set-sprint",
        "update_issues",
        {"sprint": SPRINT},
        [
            ("move {issue} to {sprint}", "把{issue}移至{sprint}"),
            ("put {issue} in {sprint}", "把{issue}排进{sprint}"),
        ],
        lambda screen, t, sprint: screen.choose(t("Sprint"), sprint.name),
        arguments=lambda issue, sprint: {"ids": [issue.id], "sprint": sprint.id},
        when=lambda issue, sprint: (
            _is_open(issue) and sprint.phase != "completed" and issue.sprint != sprint.id
        ),
    )
]
SKILLS_6 = [
    _on_issue(
        "clear-sprint",
        "update_issues",
        {},
        [('set the sprint of {issue} to "No sprint"', "把{issue}的迭代改为“无迭代”")],
        lambda screen, t: screen.choose(t("Sprint"), t("No sprint")),
        arguments=lambda issue: {"ids": [issue.id], "sprint": NONE},
        when=lambda issue: _is_open(issue) and issue.sprint != NONE,
    )
]
SKILLS_7 = [
    _on_issue(
        "set-estimate",
        "update_issues",
        {"estimate": Option(_POINTS)},
        [
            ("estimate {issue} at {estimate}", "把{issue}估算为{estimate}"),
            ("set the estimate of {issue} to {estimate}", "把{issue}的估算设为{estimate}"),
        ],
        lambda screen, t, estimate: moves.choose_estimate(screen, t, estimate),
        arguments=lambda issue: {"ids": [issue.id]},
        when=lambda issue, estimate: _is_open(issue) and issue.estimate != estimate,
    )
]
SKILLS_8 = [
    _on_issue(
        "label",
        "update_issues",
        {"label": LABEL},
        [("add {label} to {issue}", "给{issue}加上{label}")],
        lambda screen, t, label: screen.choose(t("Add label"), label.name),
        arguments=lambda issue, label: {"ids": [issue.id], "add_label": label.id},
        when=lambda issue, label: label.id not in issue.labels,
    )
]
SKILLS_9 = [
    _on_issue(
        "unlabel",
        "update_issues",
        {"label": LABEL},
        [("remove {label} from {issue}", "去掉{issue}的{label}")],
        lambda screen, t, label: screen.click(t("Remove label"), css=f".badge.{label.id} a"),
        arguments=lambda issue, label: {"ids": [issue.id], "remove_label": label.id},
        when=lambda issue, label: label.id in issue.labels,
    )
]
SKILLS_10 = [
    _on_issue(
        "set-due",
        "set_due",
        {
            "due": Drawn(
                datetime.date, lambda world, rng: world.now.date() + datetime.timedelta(rng.randint(2, 40))
            )
        },
        [
            ("set the due date of {issue} to {due}", "把{issue}的截止日期设为{due}"),
            ("make {issue} due on {due}", "将{issue}的截止日期定在{due}"),
        ],
        lambda screen, t, due: _submit(
            screen, t, ("Due date", "截止日期"), due.isoformat(), ("Save", "保存")
        ),
        when=lambda issue, due: _is_open(issue) and issue.due != due,
    )
]
SKILLS_11 = [
    _on_issue(
        "comment",
        "comment",
        {"text": Words(texts.REMARKS, is_message=True)},
        [
            ("comment {text} on {issue}", "给{issue}写条评论{text}"),
            ("post the comment {text} on {issue}", "给{issue}发表评论{text}"),
        ],
        lambda screen, t, text: _submit(
            screen, t, ("Write a comment", "写下评论"), text, ("Post comment", "发表评论")
        ),
        when=lambda issue, text: not any(same_text(c.text, text) for c in issue.comments.values()),
        effect="uses",
    )
]
SKILLS_12 = [
    _on_issue(
        "delete-comment",
        "delete_comment",
        {},
        [("delete my comment on {issue}", "删除我在{issue}下的评论")],
        lambda screen, t: screen.click(t("Delete comment")),
        arguments=lambda world, issue: {"comment_id": _my_comments(world, issue)[0].id},
        when=lambda world, issue: [c.at < world.now for c in _my_comments(world, issue)] == [True],
        effect="removes",  # as for a checklist item
    )
]
SKILLS_13 = [
    _on_issue(
        "add-item",
        "add_item",
        {"text": Words(texts.STEPS)},
        [("add {text} to the checklist of {issue}", "给{issue}添加检查项{text}")],
        lambda screen, t, text: _submit(
            screen, t, ("New checklist item", "新的检查项"), text, ("Add item", "添加检查项")
        ),
        when=lambda issue, text: (
            _is_open(issue) and not any(same_text(i.text, text) for i in issue.checklist.values())
        ),
    )
]
SKILLS_14 = [
    _on_issue(
        "tick",
        "tick_item",
        {"item": ITEM},
        [("tick off {item} on the checklist of {issue}", "勾选{issue}的检查项{item}")],
        lambda screen, item: screen.click(item.text, role="checkbox"),
        arguments={"done": True},
        when=lambda item: not item.done,
    )
]
SKILLS_15 = [
    _on_issue(
        "remove-item",
        "remove_item",
        {"item": ITEM},
        [("remove {item} from the checklist of {issue}", "移除{issue}的检查项{item}")],
        lambda screen, t, item: screen.click(t("Remove item"), near=item.text),
        # A new item takes a removed one's id, so with both in a task the result would depend on their order.
        effect="removes",
    )
]
SKILLS_16 = [
    _on_issue(
        "retitle",
        "edit_issue",
        {"title": Words(lambda issue, rng, t: t(*rng.choice(_RETITLED)).format(issue.title))},
        [("change the title of {issue} to {title}", "把{issue}的标题改为{title}")],
        lambda screen, t, title: _edit(screen, t, ("Title", "标题"), title),
        arguments=lambda issue: {"description": issue.description},
        when=_is_unused,
        names="title",
    )
]
SKILLS_17 = [
    _on_issue(
        "describe",
        "edit_issue",
        {"description": Words(DESCRIPTIONS)},
        [("set the description of {issue} to just {description}", "把{issue}的描述整段设为{description}")],
        lambda screen, t, description: _edit(screen, t, ("Description", "描述"), description),
        arguments=lambda issue: {"title": issue.title},
        when=lambda issue, description: not same_text(issue.description, description),
    )
]
SKILLS_18 = [
    _on_issue(
        "delete-issue",
        "delete_issue",
        {},
        [("delete {issue}", "删除{issue}")],
        _delete,
        effect="removes",
    )
]
SKILLS_19 = [*SPRINT_SKILLS]
