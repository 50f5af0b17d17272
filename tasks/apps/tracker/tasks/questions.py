"""Questions about issues and sprints."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, answer, look, task
from gui_gym.tasks.apps.tracker import TRACKER, picks
from gui_gym.tasks.apps.tracker.evidence import spellings
from gui_gym.tasks.apps.tracker.functions import search
from gui_gym.tasks.apps.tracker.kinds import MEMBER, SPRINT
from gui_gym.tasks.apps.tracker.steps import OPEN_BOARD, OPEN_CARD


def a_project(state: World, rng: Random) -> Params:
    project = rng.choice(list(TRACKER.of(state).projects))
    return picks.named(state, search(state, project=project, status="open", order="due")[0])


FIRST_DUE = task(
    "web/tracker/first-due",
    _("Of the issues in {project} that are not done, which has the earliest due date?"),
    params=a_project,
    steps=[
        OPEN_BOARD,
        look(lambda id: f"tracker:/issues?project={id.partition('-')[0]}&status=open&order=due", assignee=""),
        answer(lambda id: spellings(id), _("its ID"), says="{id}", ignore=["{title}"]),
    ],
    max_steps=18,
    tags=["easy", "question"],
    split="test",
)


def a_busy_teammate(state: World, rng: Random) -> Params:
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


def _their_share(world: World, person: str, sprint: str) -> str:
    member, current = MEMBER.read(person, world, {}), SPRINT.read(sprint, world, {})
    return f"tracker:/issues?sprint={current.id}&assignee={member.id}&status=open"


POINTS_LEFT = task(
    "web/tracker/points-left",
    _(
        "Add up the estimates of {person}'s issues in the current sprint that are not done, "
        "across all projects. How many points is that?"
    ),
    params=a_busy_teammate,
    steps=[
        look("tracker:/sprints"),
        look(_their_share),
        answer("{points}", _("the total"), ignore=["{sprint}"]),
    ],
    max_steps=20,
    tags=["medium", "question"],
    split="train",
)


def a_release(state: World, rng: Random) -> Params:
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


RELEASE_DATE = task(
    "web/tracker/release-date",
    _('According to the comments on "{title}" in {project}, when will it be released?'),
    params=a_release,
    setup=discuss_the_release,
    steps=[*OPEN_CARD, look("tracker:/issue/{id}", _("Post comment")), answer("{release}", _("the date"))],
    max_steps=16,
    tags=["medium", "question"],
    split="train",
)
