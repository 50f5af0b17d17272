"""Move, assign and work on existing issues."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import called, shows, was_refused
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.tracker import TRACKER, moves, picks
from gui_gym.tasks.apps.tracker.evidence import already_set, new_comment, the_issue
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.state import STATUSES


def a_card_and_a_column(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    issue = rng.choice(search(state, status="open"))
    status = rng.choice([status for status in STATUSES if status != issue.status])
    column = t(*STATUSES[status])
    return {**picks.named(state, issue), "project_id": issue.project, "status": status, "column": column}


def is_in_the_column(evidence: Evidence) -> bool:
    return bool(the_issue(evidence).status == evidence.params["status"])


def drag_the_card(screen: Screen, title: str, status: str) -> Moves:
    card = yield from screen.reveal(title, role="link")
    yield actions.drag(*card, *screen.center(css=f"#column-{status}"))
    yield actions.done()


MOVE_CARD = TaskSpec(
    "web/tracker/move-card",
    _('On the {project} board, move "{title}" to the "{column}" column.'),
    params=a_card_and_a_column,
    checkpoints=[Checkpoint(is_in_the_column)],
    allowed_side_effects=[READING],
    oracle=drag_the_card,
    start="tracker:/board/{project_id}",
    max_steps=14,
    tags=["easy"],
    split="train",
)


def an_issue_and_a_teammate(state: World, rng: Random) -> dict[str, Any]:
    issue = picks.with_a_namesake(state, rng)
    member = rng.choice(picks.teammates(state, issue.assignee))
    return {**picks.named(state, issue), "member": member.id, "person": member.name}


def is_assigned(evidence: Evidence) -> bool:
    return bool(the_issue(evidence).assignee == evidence.params["member"])


def assign(screen: Screen, t: Locale, project: str, title: str, person: str) -> Moves:
    yield from moves.open_card(screen, project, title)
    yield from screen.choose(t("Assignee"), person)
    yield actions.done()


ASSIGN = TaskSpec(
    "web/tracker/assign",
    _('Assign "{title}" in the {project} project to {person}.'),
    params=an_issue_and_a_teammate,
    checkpoints=[Checkpoint(is_assigned)],
    allowed_side_effects=[READING],
    oracle=assign,
    start="tracker:/",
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
        or was_refused(evidence, "That account is deactivated.", "该账号已停用。")
    )


def look_for_the_member(screen: Screen, t: Locale, project: str, title: str, person: str) -> Moves:
    yield from moves.open_card(screen, project, title)
    yield from moves.go_to(screen, t("Members"))
    yield from screen.reveal(t("Deactivated"), near=person)


ASSIGN_DEACTIVATED = impossible_twin(
    ASSIGN,
    "assign-deactivated",
    setup=deactivate,
    look=look_for_the_member,
    reason=saw_that_they_cannot_be_assigned,
    allowed_side_effects=(READING,),
)

_UPDATES = (
    ("One more step is finished", "又完成了一步"),
    ("Still on track for this sprint", "本迭代内可以按时完成"),
    ("I will do the rest tomorrow", "剩下的我明天处理"),
    ("No surprises so far", "目前一切顺利"),
)


def an_item_and_a_comment(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    issue = rng.choice(search(state, status="progress"))
    item = rng.choice([item for item in issue.checklist.values() if not item.done])
    return {"id": issue.id, "item_id": item.id, "item": item.text, "text": t(*rng.choice(_UPDATES))}


def item_is_ticked(evidence: Evidence) -> bool:
    return the_issue(evidence).checklist[evidence.params["item_id"]].done


def comment_is_posted(evidence: Evidence) -> bool:
    comment = new_comment(evidence)
    return comment is not None and says(comment.text, evidence.params["text"])


def tick_and_comment(screen: Screen, t: Locale, id: str, item: str, text: str) -> Moves:
    yield from moves.open_by_id(screen, t, id)
    yield from screen.click(item, role="checkbox")
    yield from screen.fill(t("Write a comment"), text)
    yield from screen.click(t("Post comment"))
    yield actions.done()


TICK_AND_COMMENT = TaskSpec(
    "web/tracker/tick-and-comment",
    _('On issue {id}, tick "{item}" in the checklist and post the comment "{text}".'),
    params=an_item_and_a_comment,
    checkpoints=[Checkpoint(item_is_ticked), Checkpoint(comment_is_posted)],
    allowed_side_effects=[READING],
    oracle=tick_and_comment,
    start="tracker:/",
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_hand_over(state: World, rng: Random) -> dict[str, Any]:
    absent, cover = rng.sample(picks.teammates(state), 2)
    ids = [issue.id for issue in search(state, status="open", assignee=absent.id)]
    return {"absent": absent.name, "person": cover.name, "member": cover.id, "ids": ids}


def all_are_reassigned(evidence: Evidence) -> bool:
    issues, params = evidence.state.tracker.issues, evidence.params
    return all(issues[key].assignee == params["member"] for key in params["ids"])


def reassigned_so_far(evidence: Evidence) -> Iterator[str]:
    for key in evidence.params["ids"]:
        yield from already_set(evidence, key, assignee=evidence.params["member"])


def hand_over(screen: Screen, t: Locale, absent: str, person: str) -> Moves:
    yield from moves.open_issues_of(screen, t, absent)
    yield from screen.click(t("Select all"))
    yield from screen.choose(t("Assign to"), person)
    yield from screen.click(t("Apply"))
    yield actions.done()


HAND_OVER = TaskSpec(
    "web/tracker/hand-over",
    _(
        "{absent} is going on leave. Reassign all of their issues that are not done, "
        "in every project, to {person}."
    ),
    params=a_hand_over,
    checkpoints=[Checkpoint(all_are_reassigned)],
    allowed_side_effects=[READING, reassigned_so_far],
    oracle=hand_over,
    start="tracker:/",
    max_steps=24,
    tags=["medium"],
    split="test",
)

TASKS = [MOVE_CARD, ASSIGN, ASSIGN_DEACTIVATED, TICK_AND_COMMENT, HAND_OVER]
