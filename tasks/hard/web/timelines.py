"""Read the days of many bars off the timeline's grid."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.drawings import drawings, first_monday
from gui_gym.tasks.apps.tracker.functions import set_due
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Issue
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, page_of, shuffled, update_issue

family_task = partial(scenes.hard_task, split="test", tags=["exact-seeing", "cross-site"])

_TO_DATE, _CLASHES = 13, 10
_TIMELINE = "tracker:/timeline"


def _bars(world: World, rng: Random) -> list[tuple[Issue, datetime.date, datetime.date]]:
    issues, monday = TRACKER.of(world).issues, first_monday(world.t)
    return [
        (issues[key], monday + datetime.timedelta(first), monday + datetime.timedelta(last))
        for key, (first, last) in shuffled(rng, drawings(world.t).bars.items())
    ]


def _workdays_later(day: datetime.date, count: int) -> datetime.date:
    """From a working day. `count` may be negative."""
    weeks, weekday = divmod(day.weekday() + count, 5)
    return day + datetime.timedelta(7 * weeks + weekday - day.weekday())


def bars_and_due_dates(world: World, rng: Random, t: Locale) -> Params:
    lead, bars = rng.choice(teammates(world)), _bars(world, rng)
    project, extra = TRACKER.of(world).projects[bars[0][0].project], rng.randint(2, 3)
    fixed = t("The contract fixes this due date.")
    lifted = t("The customer has dropped that clause, so the date is free to move.")
    jobs = []
    for index, (issue, _first, last) in enumerate(bars):
        due = _workdays_later(last, extra * (issue.project == project.id))
        is_fixed = index >= len(bars) - 2
        is_right = index >= _TO_DATE and not is_fixed
        issue.due = due if is_right else _workdays_later(due, rng.choice((-5, -2, -1, 1, 2, 5)))
        issue.comments.clear()
        scenes.discuss(world, rng, issue, [fixed] if is_fixed else [fixed, lifted] if index in (3, 8) else [])
        jobs += [{"id": issue.id, "due": due}] * (index < _TO_DATE)
    rule = t(
        "The due dates have drifted away from the timeline. Please make each issue on it due on the last "
        "day of its bar. Leave a date alone if the issue's comments say that a contract still fixes it."
    )
    review = t(
        "I forgot something about the due dates from the timeline. Issues in {project} need a review, so "
        "they are due {count} working days after the last day of their bar. Working days are Monday to "
        "Friday.",
        project=project.name,
        count=extra,
    )
    mail = [
        deliver(world, rng, lead, t("Due dates"), rule, 9),
        deliver(world, rng, lead, t("Reviews"), review, 7, "archive"),
    ]
    reading = [*mail, _TIMELINE, *(page_of(issue) for issue, *_days in bars[_TO_DATE:])]
    return {"person": lead.name, "reading": reading, "jobs": jobs}


def set_due_date(world: World, id: str, due: datetime.date) -> Iterator[Step]:
    yield scenes.read(world, f"tracker:/issue/{id}")
    yield do(set_due, issue_id=id, due=due)


DUE_DATES = family_task(
    "due-dates-from-timeline",
    _(
        "Bring the due dates in Tasklane into line with its timeline, as {person} has asked me in more than "
        "one email. Change nothing else."
    ),
    bars_and_due_dates,
    *each_job(_TO_DATE, set_due_date),
    max_steps=280,
)


def bars_and_leave(world: World, rng: Random, t: Locale) -> Params:
    """Each leave has a single day in common with a bar, or misses it by one."""
    planner, bars = rng.choice(teammates(world)), _bars(world, rng)
    members = rng.sample(list(TRACKER.of(world).members.values())[23:43], len(bars))

    def leave(first: datetime.date, last: datetime.date, clashes: bool) -> str:
        gap, length = int(not clashes), rng.randint(1, 4)
        edge, way = rng.choice(((first, -1), (last, 1))) if first > first_monday(t) else (last, 1)
        days = sorted(_workdays_later(edge, way * away) for away in (gap, gap + length))
        return " – ".join(map(t.date, days))

    rows, changes = [], []
    for index, ((issue, *days), member) in enumerate(zip(bars, members, strict=True)):
        issue.assignee, clashes, is_moved = member.id, index < _CLASHES, index % 5 == 2
        rows.append(f"{member.name}: {leave(days[0], days[1], clashes != is_moved)}")
        if is_moved:
            text = t(
                "The list of leave that went round is out of date for me. My only leave is now {days}.",
                days=leave(days[0], days[1], clashes),
            )
            changes.append(deliver(world, rng, member, t("My days off"), text, rng.randint(2, 9)))
    opening = t(
        "This is the leave that has been approved. The first and the last day are days off too. Anyone "
        "whose dates change will write to you."
    )
    listing = deliver(
        world, rng, planner, t("Approved leave"), "\n".join([opening, "", *shuffled(rng, rows)]), 13
    )
    reading = [listing, *changes, _TIMELINE, *(page_of(issue) for issue, *_days in bars[_CLASHES:])]
    jobs = [{"id": issue.id, "add_label": "blocked"} for issue, *_days in bars[:_CLASHES]]
    return {
        "person": planner.name,
        "label": TRACKER.of(world).labels["blocked"].name,
        "reading": reading,
        "jobs": jobs,
    }


LEAVE = family_task(
    "flag-clashes-with-leave",
    _(
        'Add the label "{label}" to every issue on Tasklane\'s timeline whose bar covers at least one day '
        "of its assignee's leave. {person} emailed me the list of leave. Change nothing else."
    ),
    bars_and_leave,
    *each_job(_CLASHES, update_issue),
    max_steps=280,
)
