"""Questions about issues and sprints."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import World
from gui_gym.tasks.authoring import Moves, question
from gui_gym.tasks.mail.evidence import READING
from gui_gym.tasks.tracker import moves, picks
from gui_gym.tasks.tracker.app import TRACKER, search
from gui_gym.tasks.tracker.evidence import spellings


def a_project(state: World, rng: Random) -> dict[str, Any]:
    project = rng.choice(list(TRACKER.of(state).projects))
    return picks.named(state, search(state, project=project, status="open", order="due")[0])


def issue_is_right(evidence: Evidence) -> bool:
    return answers.value(evidence.answer, spellings(evidence.params["id"]), ignore=[evidence.params["title"]])


def sort_by_due_date(screen: Screen, t: Locale, project: str) -> Moves:
    yield from moves.go_to(screen, project)
    yield from screen.click(t("List", "列表"))
    yield from moves.only_open(screen, t)
    yield from screen.click(t("Due", "截止日期"))
    yield actions.done(screen.find_all(css=".lines .key")[0].name)


FIRST_DUE = TaskSpec(
    "web/tracker/first-due",
    question(
        "Of the issues in {project} that are not done, which has the earliest due date?",
        "{project}项目尚未完成的事项中，哪一个的截止日期最早？",
        ("its ID", "它的编号"),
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
    yield from moves.go_to(screen, t("Sprints", "迭代"))
    yield from screen.click(t("View issues", "查看事项"), near=t("Current", "当前迭代"))
    yield from screen.choose(t("Filter by assignee", "按负责人筛选"), person)
    yield from moves.only_open(screen, t)
    yield actions.done(str(points))


POINTS_LEFT = TaskSpec(
    "web/tracker/points-left",
    question(
        "Add up the estimates of {person}'s issues in the current sprint that are not done, "
        "across all projects. How many points is that?",
        "当前迭代里，{person}在所有项目中负责且尚未完成的事项，估算点数合计是多少？",
        ("the total", "总数"),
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
    plan = t("The plan is to release this on {}.", "计划在{}发布。")
    later = [
        t(
            f"Change of plan: we will release it on {t.date(release)} instead.",
            f"计划有变：改为{t.date(release)}发布。",
        ),
        t(f"The support team's briefing is booked for {briefing}.", f"客服团队的说明会定在{briefing}。"),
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
    yield from screen.reveal(t("Post comment", "发表评论"))
    yield actions.done(t.date(release))


RELEASE_DATE = TaskSpec(
    "web/tracker/release-date",
    question(
        'According to the comments on "{title}" in {project}, when will it be released?',
        "根据{project}项目中“{title}”下的评论，它将在哪天发布？",
        ("the date", "日期"),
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
