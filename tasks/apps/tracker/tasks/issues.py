"""Move, assign and work on existing issues."""

import re
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, impossible_twin, look, task
from gui_gym.apps.looking import called, shows, was_refused
from gui_gym.tasks.apps.tracker import TRACKER, picks
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.kinds import MEMBER
from gui_gym.tasks.apps.tracker.skills import issues
from gui_gym.tasks.apps.tracker.state import STATUSES
from gui_gym.tasks.apps.tracker.steps import OPEN_CARD

_UPDATES = (
    _("One more step is finished"),
    _("Still on track for this sprint"),
    _("I will do the rest tomorrow"),
    _("No surprises so far"),
)


def a_card_and_a_column(state: World, rng: Random, t: Locale) -> Params:
    issue = rng.choice(search(state, status="open"))
    status = rng.choice([status for status in STATUSES if status != issue.status])
    column = t(STATUSES[status])
    return {**picks.named(state, issue), "project_id": issue.project, "status": status, "column": column}


MOVE_CARD = task(
    "web/tracker/move-card",
    _('On the {project} board, move "{title}" to the "{column}" column.'),
    params=a_card_and_a_column,
    steps=[issues.SET_STATUS(issue="{id}")],
    start="tracker:/board/{project_id}",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def an_issue_and_a_teammate(state: World, rng: Random) -> Params:
    issue = picks.with_a_namesake(state, rng)
    member = rng.choice(picks.teammates(state, issue.assignee))
    return {**picks.named(state, issue), "member": member.id, "person": member.name}


ASSIGN = task(
    "web/tracker/assign",
    _('Assign "{title}" in the {project} project to {person}.'),
    params=an_issue_and_a_teammate,
    steps=[*OPEN_CARD, issues.ASSIGN(issue="{id}")],
    max_steps=18,
    tags=["easy"],
    split="test",
)


def deactivate(state: World, member: str) -> None:
    """They trade places with the one who has left, so that a deactivated account still has no issues."""
    members = TRACKER.of(state).members
    chosen, leaver = members[member], next(each for each in members.values() if not each.active)
    chosen.name, leaver.name = leaver.name, chosen.name
    chosen.email, leaver.email = leaver.email, chosen.email


def saw_that_they_cannot_be_assigned(evidence: Evidence) -> bool:
    """On the page of members, in a list of the possible assignees, or in a refusal."""
    members = TRACKER.of(evidence.start).members.values()
    return (
        called(evidence, "tracker_directory")
        or (evidence.url.endswith("/members") and shows(evidence, evidence.params["person"]))
        or {each.name for each in members if each.active} <= set(re.split(r"\n|, ", evidence.shown()))
        or was_refused(evidence, _("That account is deactivated."))
    )


ASSIGN_DEACTIVATED = impossible_twin(
    ASSIGN,
    "assign-deactivated",
    setup=deactivate,
    look=[*OPEN_CARD, look("tracker:/members", "{person}")],
    reason=saw_that_they_cannot_be_assigned,
)


def an_item_and_a_comment(state: World, rng: Random, t: Locale) -> Params:
    issue = rng.choice([issue for issue in search(state, status="progress") if issue.checklist])
    item = rng.choice([item for item in issue.checklist.values() if not item.done])
    return {"id": issue.id, "item_id": item.id, "item": item.text, "text": t(rng.choice(_UPDATES))}


TICK_AND_COMMENT = task(
    "web/tracker/tick-and-comment",
    _('On issue {id}, tick "{item}" in the checklist and post the comment "{text}".'),
    params=an_item_and_a_comment,
    steps=[
        look("tracker:/issues?q={id}"),
        issues.TICK(issue="{id}", item="{item_id}"),
        issues.COMMENT(issue="{id}"),
    ],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_hand_over(state: World, rng: Random) -> Params:
    absent, cover = rng.sample(picks.teammates(state), 2)
    ids = [issue.id for issue in search(state, status="open", assignee=absent.id)]
    return {"absent": absent.name, "person": cover.name, "member": cover.id, "ids": ids}


def _their_open_issues(world: World, absent: str) -> str:
    return f"tracker:/issues?assignee={MEMBER.read(absent, world, {}).id}&status=open"


HAND_OVER = task(
    "web/tracker/hand-over",
    _(
        "{absent} is going on leave. Reassign all of their issues that are not done, "
        "in every project, to {person}."
    ),
    params=a_hand_over,
    steps=[look(_their_open_issues), issues.ASSIGN(issue="{ids}")],
    max_steps=24,
    tags=["medium"],
    split="test",
)
