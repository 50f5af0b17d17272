"""What tasks may ask of a sprint."""

import datetime
from random import Random
from typing import Any

from gui_gym.apps import Drawn, Words, World, _, same_text, skill
from gui_gym.tasks.apps.tracker import TRACKER, functions
from gui_gym.tasks.apps.tracker.kinds import SPRINT
from gui_gym.tasks.apps.tracker.state import Sprint
from gui_gym.tasks.apps.tracker.texts import GOALS

SPRINT_NAMES = (_("Hardening"), _("Release push"), _("Quick wins"), _("Catch-up"), _("Speed week"))


def _a_free_monday(world: World, rng: Random) -> datetime.date:
    last = max(sprint.last_day for sprint in TRACKER.of(world).sprints.values())
    return last + datetime.timedelta(7 * rng.randint(1, 3) - last.weekday())


def _is_unused(world: World, name: str) -> bool:
    return not any(same_text(sprint.name, name) for sprint in TRACKER.of(world).sprints.values())


def _is_open(sprint: Sprint) -> bool:
    return sprint.phase != "completed"


def _with(sprint: Sprint, **changed: Any) -> dict[str, Any]:
    """Saving a sprint takes all of its fields."""
    return {field: getattr(sprint, field) for field in ("name", "first_day", "last_day", "goal")} | changed


CREATE = skill(
    "tracker.create-sprint",
    functions.save_sprint,
    _("create a sprint called {name}[ in Tasklane] that runs from {first_day} to {last_day}"),
    name=Words(SPRINT_NAMES),
    first_day=Drawn(datetime.date, _a_free_monday),
    last_day=Drawn(
        datetime.date, lambda first_day, rng: first_day + datetime.timedelta(rng.choice((4, 11, 18)))
    ),
    when=lambda world, name, first_day, last_day: _is_unused(world, name) and first_day <= last_day,
    makes=SPRINT,
    names="name",
    budget=24,
)
RENAME = skill(
    "tracker.rename-sprint",
    functions.save_sprint,
    _("rename {sprint} to {name}[ in Tasklane]"),
    sprint=SPRINT,
    name=Words(SPRINT_NAMES),
    arguments=lambda sprint, name: _with(sprint, name=name),
    when=lambda world, sprint, name: _is_open(sprint) and _is_unused(world, name),
    names="name",
)
SET_GOAL = skill(
    "tracker.set-sprint-goal",
    functions.save_sprint,
    _("set the goal of {sprint} to {goal}[ in Tasklane]"),
    sprint=SPRINT,
    goal=Words(GOALS),
    arguments=lambda sprint, goal: _with(sprint, goal=goal),
    when=lambda sprint, goal: _is_open(sprint) and not same_text(sprint.goal, goal),
)
SET_END = skill(
    "tracker.set-sprint-end",
    functions.save_sprint,
    _("change the end date of {sprint} to {last_day}[ in Tasklane]"),
    sprint=SPRINT,
    last_day=Drawn(
        datetime.date, lambda sprint, rng: sprint.last_day + datetime.timedelta(rng.choice((-2, -1, 1, 2)))
    ),
    arguments=lambda sprint, last_day: _with(sprint, last_day=last_day),
    when=lambda sprint, last_day: _is_open(sprint) and sprint.first_day <= last_day != sprint.last_day,
)
COMPLETE = skill(
    "tracker.complete-sprint",
    functions.complete_sprint,
    _("complete {sprint}[ in Tasklane], with its open issues going to {target}"),
    sprint=SPRINT,
    target=SPRINT,
    arguments=lambda target: {"move_to": target.id},
    when=lambda sprint, target: (sprint.phase, target.phase) == ("active", "planned"),
    effect="ends",
)
DELETE = skill(
    "tracker.delete-sprint",
    functions.delete_sprint,
    _("delete {sprint}[ in Tasklane]"),
    sprint=SPRINT,
    when=lambda sprint: sprint.phase == "planned",
    effect="removes",
)
