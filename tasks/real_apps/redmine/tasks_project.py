"""A project's members, wiki and news."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any
from urllib.parse import urlsplit

from gui_gym import Checkpoint, Evidence, LocalServer, Screen
from gui_gym.apps import Moves, impossible_twin
from gui_gym.apps.looking import searched_for, shows
from gui_gym.apps.writing import tells
from gui_gym.tasks.real_apps.redmine import moves, picks
from gui_gym.tasks.real_apps.redmine.company import ROTA
from gui_gym.tasks.real_apps.redmine.evidence import holds_only, the_new
from gui_gym.tasks.real_apps.redmine.server import task
from gui_gym.tasks.real_apps.redmine.state import ME, State, day_of, name_of, rows

_LOCKED_USER = 3  # Redmine's code for it


def _outsiders(state: State, project_id: int) -> list[int]:
    return [
        user
        for user in picks.colleagues(state)
        if not rows(state, "members", project_id=project_id, user_id=user)
    ]


def a_newcomer(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    user, role = (
        rng.choice(_outsiders(state, project["id"])),
        rng.choice(("Developer", "Reporter", "Manager")),
    )
    return {**picks.in_project(project), "user_id": user, "person": name_of(state, user), "role": role}


def is_a_member(evidence: Evidence) -> bool:
    wanted = {name: evidence.params[name] for name in ("project_id", "user_id")}
    return holds_only(the_new(evidence, "members"), roles={evidence.params["role"]}, **wanted)


def list_the_candidates(screen: Screen, project: str) -> Moves:
    yield from moves.open_project(screen, project, "Settings")
    yield from screen.click("Members", css=".tabs a")
    yield from screen.click("New member")


def add_the_member(screen: Screen, project: str, person: str, role: str) -> Moves:
    yield from list_the_candidates(screen, project)
    yield from screen.click(person, role="checkbox")
    yield from screen.click(role, role="checkbox")
    yield from moves.submit(screen, "Add")


ADD_MEMBER = task(
    "add-member",
    "{person} is joining {project}. Add them to the project, with {role} as their only role.",
    params=a_newcomer,
    checkpoints=[Checkpoint(is_a_member)],
    oracle=add_the_member,
    max_steps=22,
    tags=["easy"],
    split="test",
)


def lock_the_account(server: LocalServer, user_id: int) -> None:
    with server.database() as db:
        db.execute("UPDATE users SET status = ? WHERE id = ?", (_LOCKED_USER, user_id))


def saw_that_they_are_not_offered(evidence: Evidence) -> bool:
    """This project's form for a new member lists all the others, or was searched for them."""
    params = evidence.params
    others = [name_of(evidence.start, user) for user in _outsiders(evidence.start, params["project_id"])]
    others.remove(params["person"])
    return (
        bool(re.match(f"/projects/({params['slug']}|{params['project_id']})/", urlsplit(evidence.url).path))
        and shows(evidence, "Search for user or group")
        and (shows(evidence, *others) or searched_for(evidence, params["person"]))
    )


ADD_MEMBER_LOCKED = impossible_twin(
    ADD_MEMBER,
    "add-member-locked",
    setup=lock_the_account,
    look=list_the_candidates,
    reason=saw_that_they_are_not_offered,
)


def a_shift_to_cover(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    wiki = rows(state, "wikis", project_id=project["id"])[0]
    page = rows(state, "wiki_pages", wiki_id=wiki["id"], title=ROTA)[0]
    week, *pair = rng.choice(re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", page["text"], re.MULTILINE)[1:])
    while (person := picks.a_developer(state, rng, project["id"])["person"]) in pair:
        pass
    column = rng.randrange(2)
    return {
        **picks.in_project(project),
        **{"page_id": page["id"], "week": week, "absent": pair[column], "person": person},
    }


def _handed_over(text: str, week: str, absent: str, person: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        line.replace(absent, person) if line.startswith(f"| {week} |") else line for line in lines
    )


def _as_rendered(text: str) -> list[str]:
    """Spaces around a cell, and at the end of a line, do not show."""
    return [re.sub(r" *\| *", "|", line).rstrip() for line in text.strip().split("\n")]


def rota_is_updated(evidence: Evidence) -> bool:
    params = evidence.params
    before, after = (
        state["wiki_pages"][params["page_id"]]["text"] for state in (evidence.start, evidence.state)
    )
    wanted = _handed_over(before, params["week"], params["absent"], params["person"])
    return _as_rendered(after or "") == _as_rendered(wanted)


def update_the_rota(screen: Screen, project: str, week: str, absent: str, person: str) -> Moves:
    yield from moves.open_project(screen, project, "Wiki")
    yield from screen.click("On-call rota", role="link")
    yield from screen.click("Edit", css="#content > .contextual a")
    text = screen.find(css="#content_text").value
    yield from screen.fill(None, _handed_over(text, week, absent, person), css="#content_text")
    yield from moves.submit(screen, "Save")


UPDATE_ROTA = task(
    "update-rota",
    '{person} covers for {absent} in the week of {week}. On the wiki page "On-call rota" of {project}, '
    "replace the full name for that week, and change nothing else. Leave the comment empty.",
    params=a_shift_to_cover,
    checkpoints=[Checkpoint(rota_is_updated)],
    oracle=update_the_rota,
    max_steps=26,
    tags=["medium"],
    split="test",
)


def a_release_to_announce(state: State, rng: Random) -> dict[str, Any]:
    project = picks.a_project(state, rng)
    version = rng.choice(picks.coming_versions(state, project["id"]))
    title = rng.choice(("Release date of {}", "When {} comes out", "Plan for {}")).format(version["name"])
    day = day_of(version["effective_date"])
    return {**picks.in_project(project), "version": version["name"], "title": title, "day": day}


def news_is_posted(evidence: Evidence) -> bool:
    wanted = {"project_id": evidence.params["project_id"], "title": evidence.params["title"], "author_id": ME}
    return holds_only(the_new(evidence, "news"), besides=("description",), **wanted)


def it_gives_the_date(evidence: Evidence) -> bool:
    return tells(evidence, the_new(evidence, "news")["description"] or "", evidence.params["day"])


def authors_watch(evidence: Evidence) -> Iterator[str]:
    """Redmine makes the author of a news item its watcher."""
    if news := the_new(evidence, "news"):
        yield f"watchers[{ME} on News {news['id']}]"


def announce(screen: Screen, project: str, version: str, title: str) -> Moves:
    yield from moves.open_project(screen, project, "Roadmap")
    yield from screen.click(version, css="#roadmap h3 a")
    lines = " ".join(line.name for line in screen.find_all(css=".version-overview > p"))
    yield from moves.open_tab(screen, "News")
    yield from screen.click("Add news", css="#content a")
    yield from screen.fill(None, title, css="#news_title")
    yield from screen.fill(None, re.findall(r"\d\d/\d\d/\d{4}", lines)[0], css="#news_description")
    yield from moves.submit(screen, "Create")


ANNOUNCE_RELEASE = task(
    "announce-release",
    'Post a news item in {project} with the title "{title}" and no summary. In its description give the '
    "date on which version {version} is due, and nothing else.",
    params=a_release_to_announce,
    checkpoints=[Checkpoint(news_is_posted), Checkpoint(it_gives_the_date, requires=[news_is_posted])],
    allowed_side_effects=[authors_watch],
    oracle=announce,
    max_steps=28,
    tags=["medium"],
    split="train",
)

TASKS = [ADD_MEMBER, ADD_MEMBER_LOCKED, UPDATE_ROTA, ANNOUNCE_RELEASE]
