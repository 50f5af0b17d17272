"""Questions about issues and sprints."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.tasks.apps.mail import READING
from gui_gym.tasks.apps.tracker import TRACKER, moves, picks
from gui_gym.tasks.apps.tracker.evidence import spellings
from gui_gym.tasks.apps.tracker.functions import search


def a_project(state: World, rng: Random) -> dict[str, Any]:
    project = rng.choice(list(TRACKER.of(state).projects))
    return picks.named(state, search(state, project=project, status="open", order="due")[0])


def issue_is_right(evidence: Evidence) -> bool:
    return answers.value(evidence.answer, spellings(evidence.params["id"]), ignore=[evidence.params["title"]])


def sort_by_due_date(screen: Screen, t: Locale, project: str) -> Moves:
    yield from moves.go_to(screen, project)
    yield from screen.click(t("List"))
    yield from moves.only_open(screen, t)
    yield from screen.click(t("Due"))
    yield actions.done(screen.find_all(css=".lines .key")[0].name)


FIRST_DUE = TaskSpec(
    "web/tracker/first-due",
    question(
        _("Of the issues in {project} that are not done, which has the earliest due date?"), _("its ID")
    ),
    params=a_project,
    checkpoints=[Checkpoint(issue_is_right)],
    allowed_side_effects=[READING],
    oracle=sort_by_due_date,
    start="tracker:/",
    max_steps=18,
    tags=["easy", "question"],
    split="test",
)


def a_busy_teammate(state: World, rng: Random) -> dict[str, Any]:
    sprint = TRACKER.of(state).active_sprint()
    assert sprint
    loads = {
        member.name: [
            issue.estimate for issue in search(state, status="open", assignee=member.id, sprint=sprint.id)
        ]
        for member in picks.teammates(state)
    }
    person = rng.choice([name for name, estimates in loads.items() if len(estimates) > 1])
    return {"person": person, "sprint": sprint.name, "points": sum(loads[person])}


def total_is_right(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["points"], ignore=[evidence.params["sprint"]])


def add_up_the_points(screen: Screen, t: Locale, person: str, points: int) -> Moves:
    yield from moves.go_to(screen, t("Sprints"))
    yield from screen.click(t("View issues"), near=t("Current"))
    yield from screen.choose(t("Filter by assignee"), person)
    yield from moves.only_open(screen, t)
    yield actions.done(str(points))


POINTS_LEFT = TaskSpec(
    "web/tracker/points-left",
    question(
        _(
            "Add up the estimates of {person}'s issues in the current sprint that are not done, "
            "across all projects. How many points is that?"
        ),
        _("the total"),
    ),
    params=a_busy_teammate,
    checkpoints=[Checkpoint(total_is_right)],
    allowed_side_effects=[READING],
    oracle=add_up_the_points,
    start="tracker:/",
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)


def a_release(state: World, rng: Random) -> dict[str, Any]:
    issue = picks.with_a_namesake(state, rng)
    release, *decoys = picks.workdays(state, rng, 4, but=issue.due)
    return {**picks.named(state, issue), "release": release, "decoys": decoys}


def discuss_the_release(
    state: World, rng: Random, t: Locale, id: str, release: datetime.date, decoys: list[datetime.date]
) -> None:
    """The date is changed once, another event has a date too, and the namesakes ship on another day."""
    issue = TRACKER.of(state).issues[id]
    planned, briefing, elsewhere = map(t.date, decoys)
    plan = t("The plan is to release this on {}.")
    later = [
        t("Change of plan: we will release it on {release} instead.", release=t.date(release)),
        t("The support team's briefing is booked for {briefing}.", briefing=briefing),
    ]
    rng.shuffle(later)
    threads = [(issue, [plan.format(planned), *later])]
    threads += [(other, [plan.format(elsewhere)]) for other in picks.namesakes(state, issue)]
    for discussed, texts in threads:
        for days_ago, text in zip((6, 3, 1), texts, strict=False):
            at = state.now - datetime.timedelta(days_ago, minutes=-rng.randrange(480))
            discussed.add_comment(text, rng.choice(picks.teammates(state)).id, at)


def date_is_right(evidence: Evidence) -> bool:
    return answers.date(evidence.answer, evidence.params["release"])


def read_the_comments(screen: Screen, t: Locale, project: str, title: str, release: datetime.date) -> Moves:
    yield from moves.open_card(screen, project, title)
    yield from screen.reveal(t("Post comment"))
    yield actions.done(t.date(release))


RELEASE_DATE = TaskSpec(
    "web/tracker/release-date",
    question(
        _('According to the comments on "{title}" in {project}, when will it be released?'), _("the date")
    ),
    params=a_release,
    setup=discuss_the_release,
    checkpoints=[Checkpoint(date_is_right)],
    allowed_side_effects=[READING],
    oracle=read_the_comments,
    start="tracker:/",
    max_steps=16,
    tags=["medium", "question"],
    split="train",
)

TASKS = [FIRST_DUE, POINTS_LEFT, RELEASE_DATE]
