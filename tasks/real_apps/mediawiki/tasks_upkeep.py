"""An administrator's work: moving, protecting, deleting and restoring pages, and blocking users."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Screen, actions
from gui_gym.apps import Moves
from gui_gym.tasks.real_apps.mediawiki import moves
from gui_gym.tasks.real_apps.mediawiki.content import ADVERT, NEWCOMERS
from gui_gym.tasks.real_apps.mediawiki.evidence import NO_PAGE, gave_reason, members, page_of, with_adverts
from gui_gym.tasks.real_apps.mediawiki.server import task
from gui_gym.tasks.real_apps.mediawiki.state import Block, State, split_text

_FOR_ADMINISTRATORS = "sysop until infinity"
_TERMS = {"3 days": 3, "1 week": 7, "2 weeks": 14}


def _with_reason(check: Any, action: str, name: str = "page") -> list[Checkpoint]:
    def has_the_reason(evidence: Evidence) -> bool:
        return gave_reason(evidence, action, evidence.params[name])

    return [Checkpoint(check, weight=3), Checkpoint(has_the_reason, requires=[check])]


def _choose(screen: Screen, field: str, option: str) -> Moves:
    """The wiki draws its own lists."""
    yield from screen.click(css=f"{field} .oo-ui-dropdownWidget-handle")
    yield from screen.click(option, role="option")


def a_new_name(state: State, rng: Random) -> dict[str, Any]:
    page = rng.choice(members(state, "Ferries"))
    new = f"{page} {rng.choice(('of the Isles', 'Star', 'Queen'))}"
    return {"page": page, "new": new, "reason": rng.choice(("Renamed by her owner", "New name"))}


def has_moved_with_its_history(evidence: Evidence) -> bool:
    """Copying the text to a new page is no move."""
    before, after = evidence.start.pages[evidence.params["page"]], page_of(evidence, "new")
    is_whole = (after.body, after.categories) == (before.body, before.categories)
    has_history = after.history[:-1] == before.history
    return is_whole and has_history


def leaves_a_redirect(evidence: Evidence) -> bool:
    old = page_of(evidence)
    return (old.body, old.categories) == (f"#REDIRECT [[{evidence.params['new']}]]", ())


def rename(screen: Screen, page: str, new: str, reason: str) -> Moves:
    yield from moves.go_to(screen, page)
    yield from moves.more(screen, "move")
    yield from screen.fill(None, new, css="#wpNewTitleMain input", role="combobox")
    yield from screen.fill(None, f"{reason}\n", css="#wpReason input")
    yield actions.done()


def a_village(state: State, rng: Random) -> dict[str, Any]:
    reason = rng.choice(("Too many adverts", "Repeated spam", "Disputed figures"))
    return {"page": rng.choice(members(state, "Villages")), "reason": reason}


def is_for_administrators(evidence: Evidence) -> bool:
    wanted = {"edit": _FOR_ADMINISTRATORS, "move": _FOR_ADMINISTRATORS}
    return bool(evidence.state.protections.get(evidence.params["page"]) == wanted)


def protect(screen: Screen, page: str, reason: str) -> Moves:
    yield from moves.go_to(screen, page)
    yield from moves.more(screen, "protect")
    yield from _choose(screen, "#mwProtect-level-edit", "Allow only administrators")
    yield from screen.fill(None, f"{reason}\n", css="#mwProtect-reason input")
    yield actions.done()


def a_spammer(state: State, rng: Random) -> dict[str, Any]:
    made: dict[str, list[str]] = {}
    for title, page in sorted(state.pages.items()):
        if page.history[0].author in NEWCOMERS and ADVERT in page.body:
            made.setdefault(page.history[0].author, []).append(title)
    user = rng.choice(sorted(made))
    return {"user": user, "pages": made[user], "reason": "Spam"}


def _is_deleted(index: int) -> Checkpoint:
    def check(evidence: Evidence) -> bool:
        state, title = evidence.state, evidence.params["pages"][index]
        numbers = [each.number for each in evidence.start.pages[title].history]
        is_gone = title not in state.pages and state.deleted.get(title) == numbers
        return is_gone and gave_reason(evidence, "delete", title)

    return Checkpoint(check, name=f"page_{index + 1}_is_deleted")


def delete_spam(screen: Screen, user: str, pages: list[str], reason: str) -> Moves:
    for title in pages:
        yield from moves.go_to(screen, f"Special:Contributions/{user}")
        yield from screen.click(title, css="a.mw-contributions-title")
        yield from moves.more(screen, "delete")
        yield from screen.fill(None, f"{reason}\n", css="input#wpReason")
    yield actions.done()


def a_deleted_page(state: State, rng: Random) -> dict[str, Any]:
    return {
        "page": rng.choice(sorted(state.deleted)),
        "reason": rng.choice(("Sources found", "Deleted in error")),
    }


def is_restored(evidence: Evidence) -> bool:
    """Writing it again is no restoring."""
    title = evidence.params["page"]
    page = evidence.state.pages.get(title, NO_PAGE)
    numbers = [each.number for each in page.history]
    is_as_it_was = bool(numbers) and split_text(page.history[-1].text) == (page.body, page.categories)
    return is_as_it_was and numbers == evidence.start.deleted[title] and title not in evidence.state.deleted


def restore(screen: Screen, page: str, reason: str) -> Moves:
    yield from moves.go_to(screen, page)
    yield from screen.click(css=".mw-search-createlink a")
    yield from screen.click("view/undelete", css=".mw-logevent-actionlink a")
    yield from screen.fill(None, f"{reason}\n", css="input#wpComment")
    yield actions.done()


def an_advert(state: State, rng: Random) -> dict[str, Any]:
    page = rng.choice(with_adverts(state))
    edit = next(each for each in state.pages[page].history if ADVERT in each.text)
    drawn = {"term": rng.choice(list(_TERMS)), "reason": rng.choice(("Adverts", "Posting adverts"))}
    return {
        "page": page,
        "user": edit.author,
        "target": f"User:{edit.author}",
        "revision": edit.number,
        **drawn,
    }


def is_blocked(evidence: Evidence) -> bool:
    wanted = Block(_TERMS[evidence.params["term"]], True, True, True, True)
    return bool(evidence.state.blocks.get(evidence.params["user"]) == wanted)


def block(screen: Screen, page: str, revision: int, term: str, reason: str) -> Moves:
    yield from moves.open_change(screen, page, revision)
    yield from screen.click(css="#mw-diff-ntitle2 .mw-usertoollinks-block")
    yield from _choose(screen, "#mw-input-wpExpiry", term)
    yield from screen.fill(None, f"{reason}\n", css="#mw-input-wpReason input[name=wpReason-other]")
    yield actions.done()


TASKS = [
    task(
        "rename-page",
        'Move the page "{page}" to "{new}", and leave a redirect behind. Give the reason "{reason}".',
        params=a_new_name,
        checkpoints=[*_with_reason(has_moved_with_its_history, "move"), Checkpoint(leaves_a_redirect)],
        free_fields=["pages[{new}].summary"],  # the wiki writes it, from the reason
        oracle=rename,
        max_steps=20,
        tags=["easy"],
        split="train",
    ),
    task(
        "protect-page",
        'Protect the page "{page}" for good, so that only administrators can edit or move it. '
        'Give the reason "{reason}".',
        params=a_village,
        checkpoints=_with_reason(is_for_administrators, "protect"),
        allowed_side_effects=["pages[{page}].latest"],  # the wiki notes it in the history
        oracle=protect,
        max_steps=20,
        tags=["medium"],
        split="test",
    ),
    task(
        "delete-spam",
        'Delete every page that the user {user} created, with the reason "{reason}". '
        "Leave the pages that they only edited.",
        params=a_spammer,
        checkpoints=[_is_deleted(0), _is_deleted(1)],
        oracle=delete_spam,
        max_steps=40,
        tags=["hard"],
        split="train",
    ),
    task(
        "restore-page",
        'The page "{page}" was deleted. Restore it with its history, and give the reason "{reason}".',
        params=a_deleted_page,
        checkpoints=_with_reason(is_restored, "restore"),
        free_fields=["pages[{page}].summary"],  # that of its old edit
        oracle=restore,
        max_steps=20,
        tags=["medium"],
        split="train",
    ),
    task(
        "block-advertiser",
        'Someone put an advert into the page "{page}". Block that user for {term}, with the reason '
        '"{reason}" and the default options. Leave the page as it is.',
        params=an_advert,
        checkpoints=_with_reason(is_blocked, "block", "target"),
        oracle=block,
        max_steps=30,
        tags=["hard"],
        split="test",
    ),
]
