"""What generated tasks may ask of Tasklane's sprints."""

import datetime
from collections.abc import Mapping
from random import Random
from typing import Any

from gui_gym import Locale, Screen
from gui_gym.apps import World
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Drawn, Words
from gui_gym.tasks.tracker.app import TRACKER
from gui_gym.tasks.tracker.kinds import SPRINT, open_sprints
from gui_gym.tasks.tracker.state import Sprint
from gui_gym.tasks.tracker.texts import GOALS

SPRINT_NAMES = (
    *(("Hardening", "稳定性专项"), ("Release push", "发版攻坚"), ("Quick wins", "小步快跑")),
    *(("Catch-up", "查漏补缺"), ("Speed week", "性能优化周")),
)
_CAPTIONS = {
    "name": ("Name", "名称"),
    "first_day": ("Start date", "开始日期"),
    "last_day": ("End date", "结束日期"),
    "goal": ("Goal", "目标"),
}


def _a_free_monday(world: World, rng: Random) -> datetime.date:
    last = max(sprint.last_day for sprint in TRACKER.of(world).sprints.values())
    return last + datetime.timedelta(7 * rng.randint(1, 3) - last.weekday())


def _is_unused(world: World, name: str) -> bool:
    return not any(same_text(sprint.name, name) for sprint in TRACKER.of(world).sprints.values())


def _is_open(sprint: Sprint) -> bool:
    return sprint.phase != "completed"


def _with(sprint: Sprint, **changed: Any) -> Mapping[str, Any]:
    return {**{field: getattr(sprint, field) for field in _CAPTIONS}, **changed}


def _save(screen: Screen, t: Locale, **fields: Any) -> Moves:
    for field, value in fields.items():
        yield from screen.fill(t(*_CAPTIONS[field]), str(value))
    yield from screen.click(t("Save", "保存"))


def _create(screen: Screen, t: Locale, **fields: Any) -> Moves:
    yield from open_sprints(screen, t)
    yield from screen.click(t("New sprint", "新建迭代"))
    yield from _save(screen, t, **fields)


def _edit(screen: Screen, t: Locale, sprint: Sprint, **fields: Any) -> Moves:
    yield from screen.click(t("Edit sprint", "编辑迭代"), near=sprint.name)
    yield from _save(screen, t, **fields)


def _complete(screen: Screen, t: Locale, target: Sprint) -> Moves:
    yield from screen.click(t("Complete sprint", "结束迭代"))
    yield from screen.choose(t("Move its open issues to", "将未完成的事项移至"), target.name)
    yield from screen.click(t("Complete", "确认结束"), role="button")


def _delete(screen: Screen, t: Locale, sprint: Sprint) -> Moves:
    yield from screen.click(t("Edit sprint", "编辑迭代"), near=sprint.name)
    yield from screen.click(t("Delete sprint", "删除迭代"))


SPRINT_SKILLS = [
    Skill(
        "tracker.create-sprint",
        "tracker_save_sprint",
        {
            "name": Words(SPRINT_NAMES),
            "first_day": Drawn(datetime.date, _a_free_monday),
            "last_day": Drawn(
                datetime.date, lambda first_day, rng: first_day + datetime.timedelta(rng.choice((4, 11, 18)))
            ),
        },
        [
            (
                "create a sprint called {name}[ in Tasklane] that runs from {first_day} to {last_day}",
                "[在任务通里]新建迭代{name}，从{first_day}开始，到{last_day}结束",
            )
        ],
        _create,
        when=lambda world, name, first_day, last_day: _is_unused(world, name) and first_day <= last_day,
        makes=SPRINT,
        names="name",
        stays=True,
        budget=24,
    ),
    Skill(
        "tracker.rename-sprint",
        "tracker_save_sprint",
        {"sprint": SPRINT, "name": Words(SPRINT_NAMES)},
        [("rename {sprint} to {name}[ in Tasklane]", "[在任务通里]把{sprint}改名为{name}")],
        _edit,
        arguments=lambda sprint, name: _with(sprint, name=name),
        when=lambda world, sprint, name: _is_open(sprint) and _is_unused(world, name),
        names="name",
        stays=True,
    ),
    Skill(
        "tracker.set-sprint-goal",
        "tracker_save_sprint",
        {"sprint": SPRINT, "goal": Words(GOALS)},
        [("set the goal of {sprint} to {goal}[ in Tasklane]", "[在任务通里]把{sprint}的目标设为{goal}")],
        _edit,
        arguments=lambda sprint, goal: _with(sprint, goal=goal),
        when=lambda sprint, goal: _is_open(sprint) and not same_text(sprint.goal, goal),
        stays=True,
    ),
    Skill(
        "tracker.set-sprint-end",
        "tracker_save_sprint",
        {
            "sprint": SPRINT,
            "last_day": Drawn(
                datetime.date,
                lambda sprint, rng: sprint.last_day + datetime.timedelta(rng.choice((-2, -1, 1, 2))),
            ),
        },
        [
            (
                "change the end date of {sprint} to {last_day}[ in Tasklane]",
                "[在任务通里]把{sprint}的结束日期改为{last_day}",
            )
        ],
        _edit,
        arguments=lambda sprint, last_day: _with(sprint, last_day=last_day),
        when=lambda sprint, last_day: _is_open(sprint) and sprint.first_day <= last_day != sprint.last_day,
        stays=True,
    ),
    Skill(
        "tracker.complete-sprint",
        "tracker_complete_sprint",
        {"sprint": SPRINT, "target": SPRINT},
        [
            (
                "complete {sprint}[ in Tasklane], with its open issues going to {target}",
                "[在任务通里]结束{sprint}，未完成的事项移至{target}",
            )
        ],
        _complete,
        arguments=lambda target: {"move_to": target.id},
        when=lambda sprint, target: (sprint.phase, target.phase) == ("active", "planned"),
        effect="ends",
    ),
    Skill(
        "tracker.delete-sprint",
        "tracker_delete_sprint",
        {"sprint": SPRINT},
        [("delete {sprint}[ in Tasklane]", "[在任务通里]删除{sprint}")],
        _delete,
        when=lambda sprint: sprint.phase == "planned",
        effect="removes",
    ),
]
