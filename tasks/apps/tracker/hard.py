"""A hard world's workspace: a large team, past sprints, and hundreds of issues with near titles."""

import datetime
from collections.abc import Iterator
from itertools import product
from random import Random

from gui_gym.apps import World, _
from gui_gym.apps.people import crowd
from gui_gym.tasks.apps.tracker import TRACKER, texts
from gui_gym.tasks.apps.tracker.drawings import NUMBERS, drawn_issues
from gui_gym.tasks.apps.tracker.state import ESTIMATES, NONE, PRIORITIES, Issue, Member, Sprint, Status

_CONFLICT = _("Someone else saved this issue a moment ago. Your change was not saved.")
MISHAPS = {
    "update_issues": _CONFLICT,
    "set_due": _CONFLICT,
    "create_issue": _("The issue could not be created. Try again."),
}

# Each project has an issue for each of its areas with each of the topics.
_AREAS = {
    "WEB": _("Basket|Gift cards|Home page|Reviews|Search bar|Size guide|Sign-up|Store finder|Wish lists"),
    "APP": _("Barcode search|Inbox|Loyalty card|Onboarding|Order list|Order map|Profile|Receipts|Widgets"),
    "COU": _("Bonuses|Depot list|Depot map|Handover|Lockers|Mileage|Returns pick-up|Shift plan|Tips"),
    "PAY": _(
        "Chargebacks|Credit notes|Direct debit|Fraud checks|Ledger|"
        "Payout list|Payout report|Tax rates|Vouchers"
    ),
}
_TOPICS = {
    "bug": _(
        "{}: blank after an update|{}: blank after sign-in|{}: slow to load|{}: slow to save|"
        "{}: wrong totals|{}: wrong dates"
    ),
    "feature": _(
        "{}: export to CSV|{}: export to PDF|{}: offline mode|{}: new layout|{}: keyboard shortcuts"
    ),
    "chore": _("{}: add tests|{}: add logging|{}: remove old code"),
}
_STATUSES: tuple[Status, ...] = ("done", "backlog", "todo", "progress", "review")
_SHARES = (55, 22, 13, 5, 5)
_PAST_SPRINTS = 8


def harden(world: World, rng: Random) -> None:
    workspace, t = TRACKER.of(world), world.t
    team, jobs = (
        [member.id for member in workspace.members.values() if member.active],
        list(map(t, texts.JOBS)),
    )
    for number, person in enumerate([*crowd(t)[:30], *crowd(t)[-10:-4]], len(workspace.members)):
        workspace.members[f"m{number}"] = Member(f"m{number}", person.name, person.email, rng.choice(jobs))
    others = list(workspace.members)[-36:]
    past = list(
        _past_sprints(workspace.sprints["s1"], rng, [each.goal for each in workspace.sprints.values()])
    )
    workspace.sprints |= {sprint.id: sprint for sprint in past}
    titles = [issue.title for issue in workspace.issues.values()]
    drawn, today = set(drawn_issues(t)), world.now.date()
    related = t('This may have the same cause as "{}".')
    descriptions = {kind: list(map(t, each)) for kind, each in texts.DESCRIPTIONS.items()}
    topics = [(kind, topic) for kind, each in _TOPICS.items() for topic in t(each).split("|")]
    for project, areas in _AREAS.items():
        named = list(product(t(areas).split("|"), topics))
        rng.shuffle(named)
        statuses = rng.choices(_STATUSES, _SHARES, k=len(named))
        priorities = rng.choices(list(PRIORITIES), (1, 3, 4, 2), k=len(named))
        people = rng.choices(others, k=len(named) + 1)
        for index, (number, (area, (kind, topic))) in enumerate(zip(NUMBERS, named, strict=True)):
            key, created = f"{project}-{number}", today - datetime.timedelta(330 - number)
            issue = workspace.issues[key] = Issue(
                key, topic.format(area), project, people[index + 1], created
            )
            issue.description, issue.labels = descriptions[kind][number % 2], [kind]
            issue.status, issue.priority = "backlog" if key in drawn else statuses[index], priorities[index]
            if rng.random() < 0.15:  # so a search for one title finds others too
                issue.description += f" {related.format(rng.choice(titles))}"
            elif rng.random() < 0.15:  # which no search finds
                at = world.now - datetime.timedelta(rng.randint(1, 4), minutes=rng.randrange(60))
                issue.add_comment(related.format(rng.choice(titles)), people[index], at)
            if issue.status != "backlog":
                issue.assignee = rng.choice(team) if rng.random() < 0.1 else people[index]
                _plan(issue, rng, past, today)


def _past_sprints(last: Sprint, rng: Random, goals: list[str]) -> Iterator[Sprint]:
    word, number = last.name.split()
    for back in range(1, _PAST_SPRINTS + 1):
        first_day, last_day = (day - datetime.timedelta(14 * back) for day in (last.first_day, last.last_day))
        yield Sprint(
            f"p{back}", f"{word} {int(number) - back}", first_day, last_day, rng.choice(goals), "completed"
        )


def _plan(issue: Issue, rng: Random, past: list[Sprint], today: datetime.date) -> None:
    """Open issues are due later than any that were there."""
    issue.estimate = rng.choice(ESTIMATES)
    if issue.status == "done":
        sprint = past[min((today - issue.created).days // 18, len(past) - 1)]
        issue.sprint, issue.due = sprint.id, max(sprint.last_day, issue.created)
    else:
        issue.sprint = rng.choice(("s2", "s3", NONE)) if issue.status == "todo" else "s2"
        issue.due = today + datetime.timedelta(rng.randint(24, 60))
