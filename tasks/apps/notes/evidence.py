"""What checkpoints ask of the notebook, also those of tasks that cross apps."""

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.tasks.apps.notes.state import Note


def new_note(evidence: Evidence, title: str) -> Note | None:
    """The note that the episode wrote, if it wrote just one, with this title, and did nothing more to it.

    Its `text` is all else that it holds: the body, and the items of a checklist.
    """
    notes: list[Note] = added(evidence.start.notes.notes, evidence.state.notes.notes)
    if len(notes) != 1 or not same_text((note := notes[0]).title, title):
        return None
    if note.items.keys() != set(note.order) or any(item.done for item in note.listed()):
        return None
    return note if (note.shelf, note.pinned, note.colour) == ("notes", False, "none") else None


def is_written(evidence: Evidence) -> bool:
    """Whether a new note has the parameters `title` and `body`. A checklist will do in place of the body."""
    note = new_note(evidence, evidence.params["title"])
    return note is not None and same_text(note.text, evidence.params["body"])
