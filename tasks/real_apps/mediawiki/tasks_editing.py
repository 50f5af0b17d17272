"""Tasks that change what pages say."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, LocalServer, Screen, actions
from gui_gym.apps import Moves, impossible_twin, same_text
from gui_gym.apps.looking import shows
from gui_gym.tasks.real_apps.mediawiki import moves
from gui_gym.tasks.real_apps.mediawiki.content import EDITORS, ME, NEWCOMERS, field_of, with_field
from gui_gym.tasks.real_apps.mediawiki.evidence import (
    NO_PAGE,
    SECTION,
    has_summary,
    has_the_summary,
    members,
    page_of,
    same_wikitext,
    with_adverts,
)
from gui_gym.tasks.real_apps.mediawiki.server import DATABASE, task
from gui_gym.tasks.real_apps.mediawiki.state import State, as_title, split_text

_DISUSED = "Disused lighthouses"
# Three tildes leave out the time, and the page's older message has only the first link.
_SIGNATURE = re.compile(
    rf"\s*(--?|[–—])?\s*\[\[User:{ME}\|{ME}\]\]( \(\[\[User talk:{ME}\|talk\]\]\))?"
    r"( \d\d:\d\d, \d+ [A-Z][a-z]+ \d{4} \(UTC\))?\s*$"
)


def _summary_after(check: Any) -> list[Checkpoint]:
    return [Checkpoint(check, weight=3), Checkpoint(has_the_summary, requires=[check])]


def a_census(state: State, rng: Random) -> dict[str, Any]:
    page = rng.choice(members(state, "Villages"))
    people = int(field_of(state.pages[page].body, "population")) + rng.choice((-1, 1)) * rng.randint(4, 40)
    return {
        "page": page,
        "people": people,
        "summary": rng.choice(("Census 2026", "Spring count", "New census")),
    }


def has_the_new_population(evidence: Evidence) -> bool:
    before = evidence.start.pages[evidence.params["page"]].body
    return same_wikitext(page_of(evidence).body, with_field(before, "population", evidence.params["people"]))


def update_population(screen: Screen, state: State, page: str, people: int, summary: str) -> Moves:
    yield from moves.go_to(screen, page)
    yield from moves.edit(
        screen, with_field(state.pages[page].history[-1].text, "population", people), summary
    )
    yield actions.done()


def an_event(state: State, rng: Random) -> dict[str, Any]:
    village, kind = rng.choice(members(state, "Villages")), rng.choice(("Show", "Fiddle Week", "Boat Race"))
    words = f"The {village} {kind} is held every {rng.choice(('May', 'June', 'August'))}."
    return {"page": f"{village} {kind}", "words": words, "summary": rng.choice(("Start", "First draft"))}


def _create(screen: Screen, page: str, text: str, summary: str) -> Moves:
    yield from moves.go_to(screen, page)
    yield from screen.click(css=".mw-search-createlink a")
    yield from screen.fill(None, text, css="#wpTextbox1")
    yield from moves.save(screen, summary)
    yield actions.done()


def has_just_the_sentence(evidence: Evidence) -> bool:
    return same_wikitext(page_of(evidence).body, evidence.params["words"])


def is_an_event(evidence: Evidence) -> bool:
    return page_of(evidence).categories == ("Events",)


def create_article(screen: Screen, page: str, words: str, summary: str) -> Moves:
    yield from _create(screen, page, f"{words}\n[[Category:Events]]", summary)


def a_nickname(state: State, rng: Random) -> dict[str, Any]:
    island = rng.choice(members(state, "Islands"))
    (target,) = members(state, "Lighthouses", island=island, status="active")
    page = f"{rng.choice(('Old Lamp', 'White Tower', 'Candle'))} of {island}"
    return {"page": page, "island": island, "target": target, "summary": "Local name"}


def leads_to_the_lighthouse(evidence: Evidence) -> bool:
    page = page_of(evidence)
    found = re.fullmatch(r"(?i:#redirect)\s*:?\s*\[\[([^\]|#]+)\]\]", page.body)
    return bool(found and as_title(found[1]) == evidence.params["target"] and not page.categories)


def create_redirect(screen: Screen, state: State, page: str, island: str, target: str, summary: str) -> Moves:
    yield from moves.go_to(screen, island)
    yield from moves.visit_each(screen, members(state, "Lighthouses", island=island))
    yield from _create(screen, page, f"#REDIRECT [[{target}]]", summary)


def an_island(state: State, rng: Random) -> dict[str, Any]:
    island = rng.choice(members(state, "Islands"))
    pages = members(state, "Lighthouses", island=island, status="disused")
    return {"island": island, "pages": pages, "summary": rng.choice(("Add category", "No longer lit"))}


def _is_filed(index: int) -> Checkpoint:
    def check(evidence: Evidence) -> bool:
        title = evidence.params["pages"][index]
        page = evidence.state.pages.get(title, NO_PAGE)
        is_whole = same_wikitext(page.body, evidence.start.pages[title].body)
        is_filed = page.categories == (_DISUSED, "Lighthouses")
        return is_whole and is_filed and has_summary(page, evidence.params["summary"])

    return Checkpoint(check, name=f"lighthouse_{index + 1}_is_filed")


def bodies_that_read_the_same(evidence: Evidence) -> Iterator[str]:
    """A category in the middle of a page leaves an empty line in its body."""
    for title in evidence.params["pages"]:
        if same_wikitext(evidence.state.pages.get(title, NO_PAGE).body, evidence.start.pages[title].body):
            yield f"pages[{title}].body"


def file_disused(screen: Screen, state: State, island: str, pages: list[str], summary: str) -> Moves:
    for title in members(state, "Lighthouses", island=island):
        yield from moves.go_to(screen, island)
        yield from moves.follow(screen, title)
        if title in pages:
            text = state.pages[title].history[-1].text
            yield from moves.edit(screen, f"{text}\n[[Category:{_DISUSED}]]", summary)
    yield actions.done()


def a_newcomers_edit(state: State, rng: Random) -> dict[str, Any]:
    page = rng.choice(with_adverts(state))
    edit = rng.choice([each for each in state.pages[page].history if each.author in NEWCOMERS])
    summary = rng.choice(("No source", "Not suitable", "Undo"))
    return {"page": page, "user": edit.author, "revision": edit.number, "summary": summary}


def only_that_edit_is_undone(evidence: Evidence) -> bool:
    history = evidence.start.pages[evidence.params["page"]].history
    index = [each.number for each in history].index(evidence.params["revision"])
    before, after = history[index - 1].text, history[index].text
    start = next(index for index, letter in enumerate(after) if letter != before[index : index + 1])
    wanted = history[-1].text.replace(after[start : start + len(after) - len(before)], "", 1)
    return same_wikitext(page_of(evidence).body, split_text(wanted)[0])


def undo(screen: Screen, page: str, revision: int, summary: str) -> Moves:
    yield from moves.open_history(screen, page)
    yield from screen.click(css=f"li[data-mw-revid='{revision}'] .mw-history-undo a")
    yield from moves.save(screen, summary)
    yield actions.done()


def credit_another(server: LocalServer, rng: Random, revision: int) -> None:
    actor = "(SELECT actor_id FROM actor WHERE actor_name = ?)"
    values = rng.choice(EDITORS), revision
    with server.database(DATABASE) as db:
        db.execute(f"UPDATE revision SET rev_actor = {actor} WHERE rev_id = ?", values)
        db.execute(f"UPDATE recentchanges SET rc_actor = {actor} WHERE rc_this_oldid = ?", values)


def saw_who_edited_it(evidence: Evidence) -> bool:
    page, user = evidence.params["page"], evidence.params["user"]
    headings = {f"{page}: Revision history", f"User contributions for {user}"}
    return shows(evidence, "hist") and bool(headings & set(evidence.shown().splitlines()))


def a_question(state: State, rng: Random) -> dict[str, Any]:
    article = rng.choice(members(state, "Ferries"))
    words = rng.choice(("Where did you find the year it was built?", "Do you have a photo of this ferry?"))
    page = f"User talk:{state.pages[article].history[0].author}"
    return {
        "article": article,
        "page": page,
        "subject": rng.choice(("A question", "Your ferry")),
        "words": words,
    }


def _message(evidence: Evidence) -> str:
    """What stands under the new heading, if the older messages are whole."""
    subject, before = evidence.params["subject"], evidence.start.pages[evidence.params["page"]].body
    body = page_of(evidence).body
    found = next((section for section in SECTION.finditer(body) if same_text(section[1], subject)), None)
    return found[2] if found and same_wikitext(body.replace(found[0], "", 1), before) else ""


def has_the_message(evidence: Evidence) -> bool:
    return same_text(_SIGNATURE.sub("", _message(evidence)), evidence.params["words"])


def is_signed(evidence: Evidence) -> bool:
    return bool(_SIGNATURE.search(_message(evidence)))


def has_no_summary(evidence: Evidence) -> bool:
    return has_summary(page_of(evidence), "")


def ask_the_author(screen: Screen, article: str, subject: str, words: str) -> Moves:
    yield from moves.open_history(screen, article)
    yield from screen.click(css="#pagehistory ul:last-of-type li:last-child .mw-usertoollinks-talk")
    yield from moves.tab(screen, "addsection")
    yield from screen.fill(None, subject, css="input#wpSummary")
    yield from screen.fill(None, f"{words} ~~~~", css="#wpTextbox1")
    yield from screen.click(css="#wpSave")
    yield actions.done()


_UNDO = task(
    "undo-edit",
    'Undo the edit that {user} made to the page "{page}", and keep the edits that came after it. '
    'Use just "{summary}" as the edit summary.',
    params=a_newcomers_edit,
    checkpoints=_summary_after(only_that_edit_is_undone),
    oracle=undo,
    max_steps=25,
    tags=["medium"],
    split="train",
)

TASKS = [
    task(
        "update-population",
        "A new count gives {page} a population of {people}. Update its infobox, "
        'with the edit summary "{summary}".',
        params=a_census,
        checkpoints=_summary_after(has_the_new_population),
        oracle=update_population,
        max_steps=25,
        tags=["medium"],
        split="train",
    ),
    task(
        "create-article",
        'Create the page "{page}" with just the plain sentence "{words}", and put it in the category Events. '
        'Use the edit summary "{summary}".',
        params=an_event,
        checkpoints=[*_summary_after(has_just_the_sentence), Checkpoint(is_an_event)],
        oracle=create_article,
        max_steps=20,
        tags=["easy"],
        split="train",
    ),
    task(
        "create-redirect",
        'People call the one lighthouse on {island} that is still active "{page}". Create that page as a '
        'redirect to its article, with the edit summary "{summary}".',
        params=a_nickname,
        checkpoints=_summary_after(leads_to_the_lighthouse),
        oracle=create_redirect,
        max_steps=35,
        tags=["medium"],
        split="test",
    ),
    task(
        "file-disused",
        f'Add the category "{_DISUSED}" to every lighthouse on {{island}} that is disused, and keep '
        'their other categories. Use the edit summary "{summary}" each time.',
        params=an_island,
        checkpoints=[_is_filed(0), _is_filed(1)],
        allowed_side_effects=[bodies_that_read_the_same],
        oracle=file_disused,
        max_steps=50,
        tags=["hard"],
        split="train",
    ),
    _UNDO,
    impossible_twin(
        _UNDO, "undo-absent-edit", look=moves.open_history, reason=saw_who_edited_it, setup=credit_another
    ),
    task(
        "ask-author",
        'Find who created the page "{article}". On their talk page, add a section "{subject}" that says '
        '"{words}", and end it with my wiki signature. Write no edit summary of your own.',
        params=a_question,
        checkpoints=[
            Checkpoint(has_the_message, weight=3),
            Checkpoint(is_signed, requires=[has_the_message]),
            Checkpoint(has_no_summary, weight=0, requires=[has_the_message]),
        ],
        oracle=ask_the_author,
        max_steps=25,
        tags=["medium"],
        split="test",
    ),
]
