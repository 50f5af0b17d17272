"""Log, correct and add up spent time."""

import datetime
import re
from collections import Counter
from random import Random
from typing import Any
from urllib.parse import urlsplit

from gui_gym import Checkpoint, Evidence, LocalServer, Screen, actions, answers
from gui_gym.apps import Moves, impossible_twin
from gui_gym.apps.looking import shows
from gui_gym.tasks.real_apps.redmine import moves, picks, texts
from gui_gym.tasks.real_apps.redmine.evidence import holds, holds_only, the_new
from gui_gym.tasks.real_apps.redmine.server import task
from gui_gym.tasks.real_apps.redmine.state import ME, State, day_of, name_of, rows

_CLOSED_PROJECT = 5  # Redmine's code for it
# Any answer may hold these units, and a time of day. Beside hours they are an error or a second guess.
_NOT_HOURS = re.compile(
    r"[$¥%]|\d:\d|\d ?[ap]\.?m|(?<![a-z])(?:minute|day|mile|km|percent|dollar|usd|yuan|rmb)s?\b", re.I
)


def time_to_log(state: State, rng: Random) -> dict[str, Any]:
    activity = rng.choice(list(texts.WORK))
    return {
        **picks.named(state, picks.an_issue(state, rng, picks.in_progress(state))),
        "activity": activity,
        "activity_id": rows(state, "enumerations", name=activity)[0]["id"],
        "comment": rng.choice(texts.WORK[activity]),
        "hours": rng.choice((0.5, 0.75, 1.25, 1.5, 2, 2.5, 3, 3.5)),
        "day": picks.a_workday(rng, -9, -1),
    }


def time_is_logged(evidence: Evidence) -> bool:
    params = evidence.params
    return holds(the_new(evidence, "time_entries"), issue_id=params["id"], hours=params["hours"], user_id=ME)


def entry_is_as_asked(evidence: Evidence) -> bool:
    params = evidence.params
    return holds_only(
        the_new(evidence, "time_entries"),
        besides=("issue_id", "hours", "user_id"),
        project_id=params["project_id"],
        author_id=ME,
        activity_id=params["activity_id"],
        spent_on=params["day"],
        comments=params["comment"],
    )


def log_the_time(
    screen: Screen, project: str, subject: str, day: datetime.date, hours: float, comment: str, activity: str
) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    yield from moves.use_issue_menu(screen, "Log time")
    yield from moves.set_date(screen, "#time_entry_spent_on", day)
    yield from screen.fill(None, str(hours), css="#time_entry_hours")
    yield from screen.fill("Comment", comment)
    yield from screen.choose(None, activity, css="#time_entry_activity_id")
    yield from moves.submit(screen, "Create")


LOG_TIME = task(
    "log-time",
    'On {day} I spent {hours} hours on "{subject}" in {project}. Log that for me under the activity '
    '{activity}, with the comment "{comment}".',
    params=time_to_log,
    checkpoints=[Checkpoint(time_is_logged), Checkpoint(entry_is_as_asked, requires=[time_is_logged])],
    oracle=log_the_time,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def close_the_project(server: LocalServer, project_id: int) -> None:
    """Only an administrator could reopen it."""
    with server.database() as db:
        db.execute("UPDATE projects SET status = ? WHERE id = ?", (_CLOSED_PROJECT, project_id))


def saw_that_it_is_read_only(evidence: Evidence) -> bool:
    """The project says so, the issue has no way to log time, or the form for it is refused."""
    params, path = evidence.params, urlsplit(evidence.url).path.rstrip("/")
    issue, project = f"/issues/{params['id']}", f"/projects/({params['slug']}|{params['project_id']})"
    if re.fullmatch(project, path):
        return shows(evidence, "closed and read-only")
    if re.fullmatch(f"({issue}|{project})/time_entries/new|{issue}/edit", path):
        return True
    names_it = str(params["id"]) in (text.strip("# ") for text in evidence.typed())
    is_refused = shows(evidence, "Issue is invalid") or shows(evidence, "not authorized")
    return path == issue or (path.startswith("/time_entries") and names_it and is_refused)


def look_at_the_project(screen: Screen, project: str, subject: str) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    yield from moves.open_tab(screen, "Overview")


LOG_TIME_CLOSED = impossible_twin(
    LOG_TIME,
    "log-time-closed",
    setup=close_the_project,
    look=look_at_the_project,
    reason=saw_that_it_is_read_only,
)


def an_entry_to_double(state: State, rng: Random) -> dict[str, Any]:
    entries = [entry for entry in state["time_entries"].values() if entry["user_id"] != ME]
    counts = Counter((entry["project_id"], entry["user_id"]) for entry in entries)
    entry = rng.choice(
        [entry for entry in entries if 4 <= counts[entry["project_id"], entry["user_id"]] <= 20]
    )
    return {
        **picks.in_project(state["projects"][entry["project_id"]]),
        "person": name_of(state, entry["user_id"]),
        "pair": [entry["id"], max(state["time_entries"]) + 1],
    }


def log_it_twice(server: LocalServer, pair: list[int]) -> None:
    with server.database() as db:
        copy = {**db.execute("SELECT * FROM time_entries WHERE id = ?", pair[:1]).fetchone(), "id": pair[1]}
        db.execute(f"INSERT INTO time_entries VALUES ({', '.join('?' * len(copy))})", list(copy.values()))


def one_of_the_two_is_left(evidence: Evidence) -> bool:
    return sum(key in evidence.state["time_entries"] for key in evidence.params["pair"]) == 1


def _list_time_of(screen: Screen, project: str, person: str) -> Moves:
    yield from moves.open_project(screen, project, "Spent time")
    yield from moves.add_filter(screen, "User")
    yield from screen.choose(None, person, css="#values_user_id_1")


def delete_the_double(screen: Screen, project: str, person: str) -> Moves:
    yield from _list_time_of(screen, project, person)
    yield from screen.click("Apply")
    columns = ([cell.name for cell in screen.find_all(css=f"td.{name}")] for name in ("spent_on", "issue"))
    lines = list(zip(*columns, strict=True))
    row = moves.first(number for number, line in enumerate(lines, 1) if lines.count(line) == 2)
    yield from screen.click("Delete", css=f"tbody tr:nth-child({row}) a")
    yield actions.key("enter")
    yield actions.done()


DELETE_DOUBLE = task(
    "delete-double-entry",
    "{person} logged the same piece of work twice in {project}: two time entries agree in date, issue and "
    "hours. Delete one of the two.",
    params=an_entry_to_double,
    setup=log_it_twice,
    checkpoints=[Checkpoint(one_of_the_two_is_left)],
    oracle=delete_the_double,
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_month_of_work(state: State, rng: Random) -> dict[str, Any]:
    logged: dict[tuple[int, int, datetime.date], list[float]] = {}
    for entry in state["time_entries"].values():
        if entry["user_id"] != ME:
            month = day_of(entry["spent_on"]).replace(day=1)
            logged.setdefault((entry["project_id"], entry["user_id"], month), []).append(entry["hours"])
    project, user, month = key = rng.choice([key for key, hours in logged.items() if len(hours) > 2])
    return {
        **picks.in_project(state["projects"][project]),
        **{"person": name_of(state, user), "first": month, "month": f"{month:%B %Y}"},
        "hours": sum(logged[key]),
    }


def _as_a_duration(hours: float) -> re.Pattern[str]:
    """As in 9.5h, 9:30, 9h30 and 9 hours and 30 minutes."""
    whole, minutes = divmod(round(hours * 60), 60)
    decimal = re.escape(f"{hours:g}") + ("0*" if minutes else r"(?:\.0+)?")
    unit = " ?h(?:(?:ou)?rs?)?"
    parts = (
        rf"0?{whole}:{minutes:02}(?:{unit})?|{whole}{unit},?(?: and)? ?0?{minutes}(?: ?m(?:in(?:ute)?s?)?)?"
    )
    return re.compile(rf"(?<![\w.:-])(?:{parts}|{decimal}{unit})(?!\w|[.,:]\d)", re.I)


def total_is_right(evidence: Evidence) -> bool:
    hours, duration = evidence.params["hours"], _as_a_duration(evidence.params["hours"])
    is_in_hours = not _NOT_HOURS.search(duration.sub("0", evidence.answer))
    return is_in_hours and answers.value(
        evidence.answer, (hours, duration), ignore=[evidence.params["month"]]
    )


def add_up_the_hours(screen: Screen, project: str, person: str, first: datetime.date) -> Moves:
    last = (first + datetime.timedelta(31)).replace(day=1) - datetime.timedelta(1)
    yield from _list_time_of(screen, project, person)
    yield from screen.choose(None, "between", css="#operators_spent_on")
    yield from moves.set_date(screen, "#values_spent_on_1", first)
    yield from moves.set_date(screen, "#values_spent_on_2", last)
    yield from screen.click("Apply")
    yield actions.done(screen.find(css=".total-for-hours .value").name)


HOURS_IN_MONTH = task(
    "hours-in-month",
    "According to the time logged in {project}, how many hours did {person} spend on it in {month}?",
    form="the total as a decimal number",
    params=a_month_of_work,
    checkpoints=[Checkpoint(total_is_right)],
    oracle=add_up_the_hours,
    max_steps=28,
    tags=["medium", "question"],
    split="train",
)

TASKS = [LOG_TIME, LOG_TIME_CLOSED, DELETE_DOUBLE, HOURS_IN_MONTH]
