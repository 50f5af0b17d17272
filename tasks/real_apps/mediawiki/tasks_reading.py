"""Tasks that take reading several pages, or a page's history."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen, actions, answers
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.mediawiki import moves
from gui_gym.tasks.real_apps.mediawiki.content import field_of
from gui_gym.tasks.real_apps.mediawiki.evidence import members, with_adverts
from gui_gym.tasks.real_apps.mediawiki.server import task
from gui_gym.tasks.real_apps.mediawiki.state import State

_WHAT_IS_COUNTED = ("population", "inhabitants", "residents")


def gives_the_number(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["number"], ignore=_WHAT_IS_COUNTED)


def an_island(state: State, rng: Random) -> dict[str, Any]:
    island = rng.choice(members(state, "Islands"))
    villages = members(state, "Villages", island=island)
    people = (int(field_of(state.pages[village].body, "population")) for village in villages)
    return {"island": island, "villages": villages, "number": sum(people)}


def add_up(screen: Screen, island: str, villages: list[str], number: int) -> Moves:
    yield from moves.go_to(screen, island)
    yield from moves.visit_each(screen, villages)
    yield actions.done(str(number))


def an_earlier_count(state: State, rng: Random) -> dict[str, Any]:
    # Where an advert stands, an editor may have made two edits.
    page = rng.choice([title for title in members(state, "Villages") if title not in with_adverts(state)])
    history, index = state.pages[page].history, rng.randint(2, 3)
    number = int(field_of(history[index - 1].text, "population"))
    return {"page": page, "user": history[index].author, "revision": history[index].number, "number": number}


def read_the_change(screen: Screen, page: str, revision: int, number: int) -> Moves:
    yield from moves.open_change(screen, page, revision)
    yield actions.done(str(number))


def a_port(state: State, rng: Random) -> dict[str, Any]:
    ferries = members(state, "Ferries")
    calls = {
        village: [ferry for ferry in ferries if f"[[{village}]]" in state.pages[ferry].body]
        for village in members(state, "Villages")
    }
    village = rng.choice([village for village, found in calls.items() if 2 <= len(found) <= 5])
    return {"village": village, "ferries": calls[village]}


def watches_one_of_them(evidence: Evidence) -> bool:
    return any(ferry in evidence.state.watchlist for ferry in evidence.params["ferries"])


def watches_them_all(evidence: Evidence) -> bool:
    return all(ferry in evidence.state.watchlist for ferry in evidence.params["ferries"])


def watch_ferries(screen: Screen, village: str, ferries: list[str]) -> Moves:
    yield from moves.go_to(screen, village)
    yield from screen.click("What links here")
    for ferry in ferries:
        yield from moves.follow(screen, ferry)
        yield from moves.tab(screen, "watch")
        yield actions.back()
    yield actions.done()


TASKS = [
    task(
        "island-population",
        "How many people live in the villages of {island} altogether?",
        form="the number",
        params=an_island,
        checkpoints=[gives_the_number],
        oracle=add_up,
        max_steps=30,
        tags=["medium", "question"],
        split="train",
    ),
    task(
        "earlier-population",
        'What population did the page "{page}" give just before {user} changed it?',
        form="the number",
        params=an_earlier_count,
        checkpoints=[gives_the_number],
        oracle=read_the_change,
        max_steps=20,
        tags=["medium", "question"],
        split="test",
    ),
    task(
        "watch-ferries",
        "Add every ferry that calls at {village} to my watchlist, and nothing else.",
        params=a_port,
        checkpoints=[Checkpoint(watches_one_of_them), Checkpoint(watches_them_all, weight=2)],
        allowed_side_effects=["watchlist[{ferries}]"],
        oracle=watch_ferries,
        max_steps=40,
        tags=["hard"],
        split="train",
    ),
]
