"""Checks and moves for the errands that come up in more than one family."""

from gui_gym import Evidence, Locale, Screen, actions
from gui_gym.apps import Moves, added, same_text
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.tracker.moves import open_by_id


def has_new_item(evidence: Evidence, title: str, text: str) -> bool:
    """Whether this note has gained just this item, unticked, with the others in their order."""
    before = next(note for note in evidence.start.notes.notes.values() if note.title == title)
    note = evidence.state.notes.notes[before.id]
    if len(items := added(before.items, note.items)) != 1 or items[0].done or items[0].id not in note.order:
        return False
    others = [key for key in note.order if key != items[0].id]
    return others == before.order and same_text(items[0].text, text)


def add_item(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """To the open note."""
    yield from screen.fill(t("List item"), f"{text}\n")


def request_from(evidence: Evidence, person: str) -> str:
    """The id of this person's request for money."""
    return str(next(each.id for each in evidence.start.wallet.open_requests() if each.person == person))


def issue_is_gone(evidence: Evidence) -> bool:
    return evidence.params["id"] not in evidence.state.tracker.issues


def open_issue(screen: Screen, t: Locale, id: str) -> Moves:
    yield from open_by_id(screen, t, id)


def delete_issue(screen: Screen, t: Locale, id: str) -> Moves:
    yield from open_issue(screen, t, id)
    yield from screen.click(t("Delete issue"))
    yield from screen.click(t("Delete"))
    yield actions.done()
