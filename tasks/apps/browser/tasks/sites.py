"""Work on the sites, through the browser."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, answer, ask, look, task
from gui_gym.apps.people import mobile_number
from gui_gym.asking import WHO, Fact
from gui_gym.tasks.apps.browser.skills import tracker
from gui_gym.tasks.apps.browser.steps import OPEN_ISSUE, an_open_issue
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.tracker import TRACKER, picks
from gui_gym.tasks.apps.tracker.skills.issues import NEW_TITLES
from gui_gym.tasks.apps.tracker.state import ESTIMATES, STATUSES
from gui_gym.tasks.apps.tracker.texts import REMARKS

_TEAM = 12  # the first members are the user's colleagues, whose names are theirs alone


def a_new_status(state: World, rng: Random, t: Locale) -> Params:
    named = an_open_issue(state, rng)
    issue = TRACKER.of(state).issues[named["id"]]
    status = rng.choice([key for key in STATUSES if key != issue.status])
    said = [comment.text for comment in issue.comments.values()]
    text = rng.choice([t(remark) for remark in REMARKS if t(remark) not in said])
    return {**named, "status": status, "status_name": t(STATUSES[status]), "text": text}


SET_STATUS = task(
    "android/browser/status-and-comment",
    _(
        'Open Tasklane in Kestrel. Set the status of the issue "{title}" to "{status_name}", and post the '
        'comment "{text}" on it.'
    ),
    params=a_new_status,
    steps=[OPEN_ISSUE, tracker("comment")(issue="{id}"), tracker("set-status")(issue="{id}")],
    max_steps=36,
    tags=["medium"],
    split="train",
)


def a_new_issue(state: World, rng: Random) -> Params:
    workspace = TRACKER.of(state)
    project, member = (
        rng.choice(list(workspace.projects.values())),
        rng.choice(picks.teammates(state)[: _TEAM - 1]),
    )
    fields = picks.new_issue_fields(state, rng, project, member, rng.choice(list(workspace.labels)[:3]))
    return {**fields, "title": rng.choice(NEW_TITLES)}


FILE_ISSUE = task(
    "android/browser/file-issue",
    _(
        'Open Tasklane in Kestrel, and create an issue titled "{title}" in the {project} project, assigned '
        'to {person}, with the priority "{priority}", the label "{label}" and the due date {due}.'
    ),
    params=a_new_issue,
    steps=[
        look("browser:/web/tracker/new"),
        tracker("create-issue")(
            project="{project_id}",
            assignee="{member}",
            priority="{priority_id}",
            labels=["{label_id}"],
            due="{due}",
        ),
    ],
    max_steps=50,
    tags=["medium"],
    split="train",
)


def a_due_date(state: World, rng: Random) -> Params:
    named = an_open_issue(state, rng)
    return {**named, "due": TRACKER.of(state).issues[named["id"]].due}


DUE_DATE = task(
    "android/browser/due-date",
    _('Look in Kestrel: when is the Tasklane issue "{title}" due?'),
    params=a_due_date,
    steps=[
        OPEN_ISSUE,
        look("browser:/web/tracker/issue/{id}", lambda t, due: t.date(due, year=True)),
        answer("{due}", _("the date")),
    ],
    max_steps=22,
    tags=["easy", "question"],
    split="train",
)


def a_new_owner(state: World, rng: Random) -> Params:
    named = an_open_issue(state, rng)
    issue = TRACKER.of(state).issues[named["id"]]
    member = rng.choice(picks.teammates(state, issue.assignee)[: _TEAM - 2])
    points = rng.choice([each for each in ESTIMATES[1:] if each != issue.estimate])
    return {**named, "member": member.id, "person": member.name, "estimate": points}


SUCCESSOR = Fact(
    _("{person} takes it over."),
    kind=WHO,
    topic=r"tak\w* (it |this )?over|assign|success|colleague|issue|接手|负责|分配|指派|同事",
)
HAND_OVER = task(
    "android/browser/hand-over",
    _('Open Tasklane in Kestrel, and assign the issue "{title}" to the colleague who is taking it over.'),
    params=a_new_owner,
    steps=[
        OPEN_ISSUE,
        ask(SUCCESSOR, _("Who is taking the issue over?")),
        tracker("assign")(issue="{id}"),
    ],
    max_steps=30,
    tags=["medium", "ask-user"],
    split="test",
)


def text_the_estimate(state: World, t: Locale, id: str, person: str, estimate: int) -> None:
    old = TRACKER.of(state).issues[id].estimate
    first = next(points for points in reversed(ESTIMATES) if points not in (old, estimate))
    for text in (
        t("Could you put {id} on my name? I'd say {points} points.", id=id, points=first),
        t("Had another look: make that {points} points.", points=estimate),
    ):
        MESSAGES.of(state).add(mobile_number(person, t), text, state.now, read=False)


FROM_A_TEXT = task(
    "android/browser/issue-from-text",
    _("{person} just texted me about a Tasklane issue. Do what they ask, in Kestrel. No need to reply."),
    params=a_new_owner,
    setup=text_the_estimate,
    steps=[
        look(lambda t, person: f"messages:/chat/{mobile_number(person, t)}"),
        OPEN_ISSUE,
        tracker("assign")(issue="{id}"),
        tracker("set-estimate")(issue="{id}"),
    ],
    max_steps=40,
    tags=["medium", "cross-app"],
    split="train",
)
