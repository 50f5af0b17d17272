"""Checks and steps for the errands that come up in more than one family."""

from gui_gym import Evidence
from gui_gym.apps import Step, World, added, look, same_text
from gui_gym.tasks.apps.notes.skills import NOTE


def has_new_item(evidence: Evidence, title: str, text: str) -> bool:
    """Whether this note has gained just this item, unticked, with the others in their order."""
    before = next(note for note in evidence.start.notes.notes.values() if note.title == title)
    note = evidence.state.notes.notes[before.id]
    if len(items := added(before.items, note.items)) != 1 or items[0].done or items[0].id not in note.order:
        return False
    others = [key for key in note.order if key != items[0].id]
    return others == before.order and same_text(items[0].text, text)


def request_from(world: World, person: str) -> str:
    """The id of this person's request for money."""
    return str(next(each.id for each in world.wallet.open_requests() if each.person == person))


def issue_is_gone(evidence: Evidence) -> bool:
    return evidence.params["id"] not in evidence.state.tracker.issues


def the_email(world: World, subject: str) -> str:
    """The id of the newest message with this subject."""
    return str(next(each.id for each in world.mail.newest_first() if each.subject == subject))


def read_note(*texts: str) -> Step:
    """Open the note that the parameter `title` names, and bring the `texts` into view."""
    return look(lambda world, title: f"notes:/note/{NOTE.find(title, world, {}).id}", *texts)
