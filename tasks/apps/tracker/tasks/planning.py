"""Write up new work, and plan a sprint."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, added, look, same_text, task
from gui_gym.tasks.apps.tracker import TRACKER, picks, texts
from gui_gym.tasks.apps.tracker.evidence import already_set, filed, has_the_fields, is_filed
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.skills import issues, sprints
from gui_gym.tasks.apps.tracker.state import ESTIMATES, NONE, Issue, Sprint
from gui_gym.tasks.apps.tracker.steps import FILE_ISSUE

# Title and description.
_IDEAS = (
    (_("Add a feedback form"), _("Two questions at most")),
    (_("Show a maintenance banner"), _("Warn people a day ahead")),
    (_("Offer a larger text size"), _("Follow the system setting")),
    (_("Let people export their data"), _("Start with a spreadsheet")),
    (_("Add a status page link"), _("Put it in the help menu")),
)
_SPRINT_NAMES = (_("Polish week"), _("Bug bash"), _("Launch prep"), _("Spring clean"))


def an_idea(state: World, rng: Random, t: Locale) -> Params:
    workspace, (title, description) = TRACKER.of(state), rng.choice(_IDEAS)
    project, member = rng.choice(list(workspace.projects.values())), rng.choice(picks.teammates(state))
    label = rng.choice(("feature", "customer", "design"))
    return {
        **picks.new_issue_fields(state, rng, project, member, label),
        "title": title,
        "description": description,
        "points": rng.choice(ESTIMATES[1:]),
        "steps": [t(text) for text in rng.sample(texts.STEPS, 3)],
    }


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
        any(same_text(item.text, text) and not item.done for item in items) for text in steps
    )


CREATE_ISSUE = task(
    "web/tracker/create-issue",
    _(
        'Create an issue in {project} titled "{title}", with the description "{description}". '
        "Assign it to {person}, with {priority} priority, the {label} label, an estimate of {points} points "
        "and a due date of {due}. Give it three unticked checklist items: "
        '"{steps[0]}", "{steps[1]}" and "{steps[2]}". Leave everything else at its default.'
    ),
    params=an_idea,
    steps=[
        FILE_ISSUE(description="{description}", estimate="{points}"),
        lambda steps: [issues.ADD_ITEM(issue="{title}", text=text) for text in steps],
    ],
    checkpoints=[
        Checkpoint(is_filed),
        Checkpoint(fields_are_as_asked, weight=2, requires=[is_filed]),
        Checkpoint(checklist_is_as_asked, requires=[is_filed]),
    ],
    max_steps=44,
    tags=["hard"],
    split="train",
)


def a_sprint_plan(state: World, rng: Random, t: Locale) -> Params:
    planned = TRACKER.of(state).sprints.values()
    first_day = max(sprint.last_day for sprint in planned) + datetime.timedelta(rng.choice((3, 10)))
    goal = rng.choice([t(goal) for goal in texts.GOALS if all(t(goal) != s.goal for s in planned)])
    chosen, members = rng.sample(search(state, assignee=NONE), 3), rng.sample(picks.teammates(state), 3)
    return {
        "name": t(rng.choice(_SPRINT_NAMES)),
        "goal": goal,
        "first_day": first_day,
        "last_day": first_day + datetime.timedelta(rng.choice((4, 11, 18))),
        "ids": [issue.id for issue in chosen],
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


def plan_the_issues(ids: list[str], members: list[str], points: list[int]) -> Iterator[Step]:
    for key, member, estimate in zip(ids, members, points, strict=True):
        yield look(f"tracker:/issue/{key}")
        yield issues.SET_SPRINT(issue=key, sprint="{name}")
        yield issues.ASSIGN(issue=key, member=member)
        yield issues.SET_ESTIMATE(issue=key, estimate=estimate)


PLAN_SPRINT = task(
    "web/tracker/plan-sprint",
    _(
        'Create a sprint called "{name}" from {first_day} to {last_day}, with the goal "{goal}". '
        "Put three issues in it, and set their assignees and estimates: "
        "{ids[0]} ({people[0]}, {points[0]} points), "
        "{ids[1]} ({people[1]}, {points[1]} points) and {ids[2]} ({people[2]}, {points[2]} points). "
        "Change nothing else about them."
    ),
    params=a_sprint_plan,
    steps=[sprints.CREATE(goal="{goal}"), plan_the_issues],
    checkpoints=[
        Checkpoint(sprint_is_created),
        Checkpoint(sprint_has_its_dates_and_goal, requires=[sprint_is_created]),
        Checkpoint(issues_are_in_the_sprint, requires=[sprint_is_created]),
        Checkpoint(issues_are_assigned),
        Checkpoint(issues_are_estimated),
    ],
    allowed_side_effects=[planned_so_far],
    max_steps=64,
    tags=["hard"],
    split="train",
)
