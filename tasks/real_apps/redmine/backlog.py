"""Plan a project's issues. Every project gets each kind of case that a task draws from."""

import datetime
from dataclasses import dataclass, field
from itertools import pairwise

from gui_gym.tasks.real_apps.redmine import texts
from gui_gym.tasks.real_apps.redmine.company import Project
from gui_gym.tasks.real_apps.redmine.state import CLOSED
from gui_gym.tasks.real_apps.redmine.writer import Writer

_OPEN = ("New", "New", "In Progress", "In Progress", "Feedback", "Resolved")
_PRIORITIES = ("Low", "Normal", "Normal", "Normal", "High", "High", "Urgent")


@dataclass(eq=False)
class Plan:
    """`ended_by` is the last day of its history. `moves` is how often its due date was put off."""

    project: Project
    tracker: str
    subject: str
    description: str
    created: datetime.datetime
    category: str = ""
    status: str = "New"
    priority: str = "Normal"
    version: int | None = None
    assignee: int | None = None
    due: datetime.date | None = None
    estimate: float | None = None
    ended_by: datetime.date | None = None
    moves: int = 0
    subtasks: list["Plan"] = field(default_factory=list)
    relations: list[tuple[str, "Plan"]] = field(default_factory=list)


def plan_issues(out: Writer, project: Project, codes: list[str]) -> list[Plan]:
    """It takes the bugs' error codes from `codes`."""
    rng = out.rng
    topics = [*rng.sample(texts.topics(project.name), 17), *rng.sample(texts.topics(""), 5)]
    rng.shuffle(topics)
    last, current, following, later = project.versions
    # The version, and whether the issue is over. Whatever is left over has no version and is open.
    places: list[tuple[int | None, bool]] = [
        *[(last, True)] * rng.randint(2, 3),
        *[(current, True)] * 2,
        *[(None, True)],
        *[(current, False)] * rng.randint(3, 6),
        *[(following, False)] * rng.randint(3, 4),
        *[(later, False)] * 2,
    ]
    places += [(None, False)] * (len(topics) - len(places))
    plans = [_plan(out, project, topic, *place) for topic, place in zip(topics, places, strict=True)]
    unfinished = [plan for plan in plans if plan.status not in CLOSED]
    for plan in rng.sample([plan for plan in unfinished if plan.due], 2):
        plan.moves = 3
    _block(
        out, rng.sample(unfinished, rng.randint(4, 5)), [plan for plan in plans if plan.status == "Closed"]
    )
    bugs = [plan for plan in plans if plan.tracker == "Bug"]
    known = {bug: codes.pop() for bug in bugs}
    for bug, code in known.items():
        bug.description += "\n\n" + rng.choice(texts.ERROR_LINES).format(code)
    subject, words = rng.choice(texts.VAGUE_REPORTS)
    code = known[rng.choice([bug for bug in bugs if bug in unfinished])]
    report = Plan(project, "Bug", subject, words.format(code), out.moment(-6, -1))
    parent = rng.choice([plan for plan in unfinished if plan.tracker == "Feature"] or unfinished)
    parent.subtasks = [_subtask(out, parent, part) for part in rng.sample(list(texts.SUBTASKS), 2)]
    return [*plans, report, *parent.subtasks]


def _plan(out: Writer, project: Project, topic: dict[str, str], version: int | None, is_over: bool) -> Plan:
    rng, (last, current, following, _) = out.rng, project.versions
    created = out.moment(-110, -60) if version == last else out.moment(-75, -24)
    plan = Plan(project, topic["tracker"], topic["subject"], topic["description"], created, topic["category"])
    plan.version, plan.priority = version, rng.choice(_PRIORITIES)
    if is_over:
        plan.status = "Closed" if version else "Rejected"
    elif version in (current, following):
        plan.status = rng.choice(_OPEN)
    if version:
        plan.assignee, plan.estimate = rng.choice(project.team), rng.choice((2, 3, 4, 6, 8, 12, 16, 24))
    if version == last:
        plan.due = plan.ended_by = project.released_on
    elif version == current:
        plan.due = out.workday(-9, 1)
    elif version == following:
        plan.due = out.workday(4, 29)
    return plan


def _block(out: Writer, unfinished: list[Plan], closed: list[Plan]) -> None:
    """A chain in which each is blocked by the next. Closed blockers and a mere relation lead astray."""
    *chain, bystander = unfinished
    for blocked, blocker in pairwise(chain):
        blocker.relations.append(("blocks", blocked))
    for blocked, blocker in zip(
        (chain[-1], out.rng.choice(chain[:-1])), out.rng.sample(closed, 2), strict=True
    ):
        blocker.relations.append(("blocks", blocked))
    bystander.relations.append(("relates", out.rng.choice(chain)))


def _subtask(out: Writer, parent: Plan, part: str) -> Plan:
    created = parent.created + datetime.timedelta(minutes=out.rng.randint(5, 50))
    plan = Plan(parent.project, "Feature", f"{part}: {parent.subject}", texts.SUBTASKS[part], created)
    plan.assignee, plan.estimate = out.rng.choice(parent.project.team), out.rng.choice((2, 4, 6))
    return plan
