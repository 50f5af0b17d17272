"""Questions about an issue's history and its relations."""

import datetime
import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen, actions, answers
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.redmine import moves, picks
from gui_gym.tasks.real_apps.redmine.server import task
from gui_gym.tasks.real_apps.redmine.state import CLOSED, State, day_of, name_of, rows


def a_postponement(state: State, rng: Random) -> dict[str, Any]:
    change = rng.choice(list(state["postponements"].values()))
    issue = state["issues"][change["issue_id"]]
    return {
        **picks.named(state, issue),
        "person": name_of(state, change["user_id"]),
        "day": day_of(change["from"]),
    }


def date_is_right(evidence: Evidence) -> bool:
    return answers.date(evidence.answer, evidence.params["day"])


def read_the_history(screen: Screen, project: str, subject: str, person: str) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    entries = [entry.name for entry in screen.find_all(css=".journal")]
    entry = moves.first(text for text in entries if f"by {person} " in text and "Due date changed" in text)
    yield from screen.reveal(entry, css=".journal")
    day = datetime.datetime.strptime(re.findall(r"changed from (\S+)", entry)[0], "%m/%d/%Y")
    yield actions.done(f"{day:%B} {day.day}")


EARLIER_DUE_DATE = task(
    "earlier-due-date",
    '"{subject}" in {project} has been put off several times. What was its due date just before {person} '
    "changed it?",
    form="the date",
    params=a_postponement,
    checkpoints=[Checkpoint(date_is_right)],
    oracle=read_the_history,
    max_steps=18,
    tags=["easy", "question"],
    split="train",
)


def a_chain_of_blockers(state: State, rng: Random) -> dict[str, Any]:
    blockers = {
        relation["issue_to_id"]: relation["issue_from_id"]
        for relation in rows(state, "issue_relations", relation_type="blocks")
        if state["issues"][relation["issue_from_id"]]["status"] not in CLOSED
    }
    chain = [rng.choice([key for key in blockers if key not in blockers.values()])]
    while chain[-1] in blockers:
        chain.append(blockers[chain[-1]])
    return {**picks.named(state, state["issues"][chain[0]]), "root": chain[-1]}


def issue_is_right(evidence: Evidence) -> bool:
    root = evidence.state["issues"][evidence.params["root"]]
    return answers.number(evidence.answer, root["id"], ignore=[root["subject"], root["tracker"]])


def follow_the_blockers(screen: Screen, project: str, subject: str) -> Moves:
    yield from moves.open_issue(screen, project, subject)
    while blockers := [
        found[1]
        for cell in screen.find_all(css="#relations tr:not(.closed) td.subject")
        if (found := re.match(r"Blocked by (\w+ #\d+)", cell.name))
    ]:
        yield from screen.click(blockers[0], css="#relations a")
    yield from screen.reveal(css="#relations table.issues")
    yield actions.done(screen.find(css="#content > h2").name.partition("#")[2])


ROOT_BLOCKER = task(
    "root-blocker",
    '"{subject}" in {project} is blocked by an open issue, which is itself blocked. Follow the open '
    "blockers to the one that no open issue blocks. Which issue is that? An issue is open unless it is "
    "Closed or Rejected.",
    form="its number",
    params=a_chain_of_blockers,
    checkpoints=[Checkpoint(issue_is_right)],
    oracle=follow_the_blockers,
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)

TASKS = [EARLIER_DUE_DATE, ROOT_BLOCKER]
