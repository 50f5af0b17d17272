"""Write up new work, and plan a sprint."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added, same_text
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.tracker import TRACKER, moves, picks, texts
from gui_gym.tasks.apps.tracker.evidence import already_set, filed, has_the_fields
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.state import ESTIMATES, NONE, Issue, Sprint

# Title and description in English, then in Chinese.
_IDEAS = (
    ("Add a feedback form", "Two questions at most", "增加意见反馈表", "最多两个问题"),
    ("Show a maintenance banner", "Warn people a day ahead", "展示维护公告", "提前一天通知用户"),
    ("Offer a larger text size", "Follow the system setting", "提供大字号模式", "跟随系统设置"),
    ("Let people export their data", "Start with a spreadsheet", "允许用户导出数据", "先支持表格格式"),
    ("Add a status page link", "Put it in the help menu", "增加服务状态入口", "放在帮助菜单里"),
)


def an_idea(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    workspace, idea = TRACKER.of(state), rng.choice(_IDEAS)
    project, member = rng.choice(list(workspace.projects.values())), rng.choice(picks.teammates(state))
    label = rng.choice(("feature", "customer", "design"))
    title, description = t(idea[:2], idea[2:])
    return {
        **picks.new_issue_fields(state, rng, project, member, label),
        "title": title,
        "description": description,
        "points": rng.choice(ESTIMATES[1:]),
        "steps": [t(*step) for step in rng.sample(texts.STEPS, 3)],
    }


def issue_is_created(evidence: Evidence) -> bool:
    return filed(evidence) is not None


def fields_are_as_asked(evidence: Evidence) -> bool:
    issue, params = filed(evidence), evidence.params
    return (
        issue is not None
        and same_text(issue.description, params["description"])
        and has_the_fields(issue, params)
        and issue.estimate == params["points"]
    )


def checklist_is_as_asked(evidence: Evidence) -> bool:
    issue, steps = filed(evidence), evidence.params["steps"]
    items = list(issue.checklist.values()) if issue else []
    return len(items) == len(steps) and all(
        any(same_text(item.text, step) and not item.done for item in items) for step in steps
    )


def write_up(screen: Screen, t: Locale, points: int, steps: list[str], **params: Any) -> Moves:
    yield from moves.describe_issue(screen, t, params["description"], params)
    yield from moves.choose_estimate(screen, t, points)
    yield from screen.click(t("Create issue"))
    yield from screen.click(t("New checklist item"))
    for step in steps:
        yield actions.type(f"{step}\n")
    yield actions.done()


CREATE_ISSUE = TaskSpec(
    "web/tracker/create-issue",
    _(
        'Create an issue in {project} titled "{title}", with the description "{description}". '
        "Assign it to {person}, with {priority} priority, the {label} label, an estimate of {points} points "
        "and a due date of {due}. Give it three unticked checklist items: "
        '"{steps[0]}", "{steps[1]}" and "{steps[2]}". Leave everything else at its default.'
    ),
    params=an_idea,
    checkpoints=[
        Checkpoint(issue_is_created),
        Checkpoint(fields_are_as_asked, weight=2, requires=[issue_is_created]),
        Checkpoint(checklist_is_as_asked, requires=[issue_is_created]),
    ],
    allowed_side_effects=[READING],
    oracle=write_up,
    start="tracker:/",
    max_steps=44,
    tags=["hard"],
    split="train",
)

_SPRINT_NAMES = (
    ("Polish week", "体验打磨"),
    ("Bug bash", "缺陷清零"),
    ("Launch prep", "上线冲刺"),
    ("Spring clean", "春季整理"),
)


def a_sprint_plan(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    sprints = TRACKER.of(state).sprints.values()
    first_day = max(sprint.last_day for sprint in sprints) + datetime.timedelta(rng.choice((3, 10)))
    goal = rng.choice([t(*goal) for goal in texts.GOALS if all(t(*goal) != s.goal for s in sprints)])
    issues, members = rng.sample(search(state, assignee=NONE), 3), rng.sample(picks.teammates(state), 3)
    return {
        "name": t(*rng.choice(_SPRINT_NAMES)),
        "goal": goal,
        "first_day": first_day,
        "last_day": first_day + datetime.timedelta(rng.choice((4, 11, 18))),
        "ids": [issue.id for issue in issues],
        "members": [member.id for member in members],
        "people": [member.name for member in members],
        "points": rng.sample(ESTIMATES[1:], 3),
    }


def _new_sprint(evidence: Evidence) -> Sprint | None:
    created: list[Sprint] = added(evidence.start.tracker.sprints, evidence.state.tracker.sprints)
    return created[0] if len(created) == 1 and same_text(created[0].name, evidence.params["name"]) else None


def _planned_issues(evidence: Evidence) -> list[Issue]:
    return [evidence.state.tracker.issues[key] for key in evidence.params["ids"]]


def sprint_is_created(evidence: Evidence) -> bool:
    return _new_sprint(evidence) is not None


def sprint_has_its_dates_and_goal(evidence: Evidence) -> bool:
    sprint, params = _new_sprint(evidence), evidence.params
    return (
        sprint is not None
        and (sprint.first_day, sprint.last_day) == (params["first_day"], params["last_day"])
        and sprint.phase == "planned"
        and same_text(sprint.goal, params["goal"])
    )


def issues_are_in_the_sprint(evidence: Evidence) -> bool:
    sprint = _new_sprint(evidence)
    return sprint is not None and all(issue.sprint == sprint.id for issue in _planned_issues(evidence))


def issues_are_assigned(evidence: Evidence) -> bool:
    return bool([issue.assignee for issue in _planned_issues(evidence)] == evidence.params["members"])


def issues_are_estimated(evidence: Evidence) -> bool:
    return bool([issue.estimate for issue in _planned_issues(evidence)] == evidence.params["points"])


def planned_so_far(evidence: Evidence) -> Iterator[str]:
    sprint, params = _new_sprint(evidence), evidence.params
    for key, member, points in zip(params["ids"], params["members"], params["points"], strict=True):
        yield from already_set(evidence, key, sprint=sprint and sprint.id, assignee=member, estimate=points)


def plan_the_sprint(screen: Screen, t: Locale, name: str, goal: str, **params: Any) -> Moves:
    yield from moves.go_to(screen, t("Sprints"))
    yield from screen.click(t("New sprint"))
    yield actions.type(name)
    yield from screen.fill(t("Start date"), params["first_day"].isoformat())
    yield from screen.fill(t("End date"), params["last_day"].isoformat())
    yield from screen.fill(t("Goal"), f"{goal}\n")
    for key, person, points in zip(params["ids"], params["people"], params["points"], strict=True):
        yield from moves.open_by_id(screen, t, key)
        yield from screen.choose(t("Sprint"), name)
        yield from screen.choose(t("Assignee"), person)
        yield from moves.choose_estimate(screen, t, points)
    yield actions.done()


PLAN_SPRINT = TaskSpec(
    "web/tracker/plan-sprint",
    _(
        'Create a sprint called "{name}" from {first_day} to {last_day}, with the goal "{goal}". '
        "Put three issues in it, and set their assignees and estimates: "
        "{ids[0]} ({people[0]}, {points[0]} points), "
        "{ids[1]} ({people[1]}, {points[1]} points) and {ids[2]} ({people[2]}, {points[2]} points). "
        "Change nothing else about them."
    ),
    params=a_sprint_plan,
    checkpoints=[
        Checkpoint(sprint_is_created),
        Checkpoint(sprint_has_its_dates_and_goal, requires=[sprint_is_created]),
        Checkpoint(issues_are_in_the_sprint, requires=[sprint_is_created]),
        Checkpoint(issues_are_assigned),
        Checkpoint(issues_are_estimated),
    ],
    allowed_side_effects=[READING, planned_so_far],
    oracle=plan_the_sprint,
    start="tracker:/",
    max_steps=64,
    tags=["hard"],
    split="train",
)

TASKS = [CREATE_ISSUE, PLAN_SPRINT]
