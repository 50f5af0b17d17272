"""Tasks in Notes."""

from random import Random

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, World, _, answer, ask, impossible_twin, look, step, task
from gui_gym.apps.looking import searched_for, shows
from gui_gym.asking import Consent, Detail, how_many
from gui_gym.tasks.apps.notes import NOTES, skills
from gui_gym.tasks.apps.notes.evidence import is_written
from gui_gym.tasks.apps.notes.hard import is_a_version

_NEW_NOTES = (
    (_("Plumber"), _("Comes on Tuesday morning")),
    (_("Parking"), _("Level 3, row F")),
    (_("Haircut"), _("Shorter at the sides next time")),
    (_("Library"), _("Return the atlas by Friday")),
)


def a_note_in_view(state: World, rng: Random) -> Params:
    listed = NOTES.of(state).on("notes")
    # If one of several versions were missing, another could be meant.
    offered = [note for note in listed[10:] if not is_a_version(note)] if state.t.is_hard else listed[:6]
    note = rng.choice([note for note in offered if not note.pinned])
    return {"id": note.id, "title": note.title}


PIN = task(
    "android/notes/pin",
    _('Pin the note "{title}".'),
    params=a_note_in_view,
    steps=[skills.PIN(note="{id}")],
    max_steps=12,
    tags=["easy"],
    split="train",
)
ARCHIVE = task(
    "android/notes/archive",
    _('Archive the note "{title}".'),
    params=a_note_in_view,
    steps=[skills.ARCHIVE(note="{id}")],
    max_steps=16,
    tags=["easy"],
    split="test",
)


def lose_the_note(state: World, id: str) -> None:
    del NOTES.of(state).notes[id]


def saw_no_such_note(evidence: Evidence) -> bool:
    """By a search of the notes that are in use, or by reading their list to its end."""
    title, last = evidence.params["title"], NOTES.of(evidence.start).on("notes")[-2:]
    searches = [
        event.data for event in evidence.events if (event.kind, event.name) == ("call", "notes_search")
    ]
    if any(each["shelf"] == "notes" and each["text"].casefold() in title.casefold() for each in searches):
        return True
    return evidence.url in ("notes:/", "notes:/shelf/notes") and (
        searched_for(evidence, title) or shows(evidence, *(note.title for note in last))
    )


ARCHIVE_MISSING = impossible_twin(
    ARCHIVE,
    "archive-missing",
    setup=lose_the_note,
    look=[look("notes:/", search="{title}"), look("notes:/shelf/archive"), look("notes:/shelf/trash")],
    reason=saw_no_such_note,
)


def a_new_note(rng: Random) -> Params:
    title, body = rng.choice(_NEW_NOTES)
    return {"title": title, "body": body}


WRITE = task(
    "android/notes/write",
    _('Write a note titled "{title}" that says "{body}", and nothing else.'),
    params=a_new_note,
    steps=[step(skills.WRITE, check=is_written)],
    max_steps=18,
    tags=["medium"],
    split="train",
)


def two_items(state: World, rng: Random) -> Params:
    note = rng.choice([note for note in NOTES.of(state).on("notes") if note.items])
    top, *others = note.listed()
    moved, ticked = rng.sample(others, 2)
    ids = {"id": note.id, "moved_id": moved.id, "ticked_id": ticked.id}
    return {**ids, "title": note.title, "top": top.text, "moved": moved.text, "ticked": ticked.text}


def untick(state: World, id: str, ticked_id: str) -> None:
    NOTES.of(state).notes[id].items[ticked_id].done = False


REORDER = task(
    "android/notes/reorder-and-tick",
    _('In the note "{title}", move "{moved}" to the top of the list and tick off "{ticked}".'),
    params=two_items,
    setup=untick,
    steps=[
        step(skills.RAISE_ITEM(note="{id}", item="{moved_id}"), weight=2),
        skills.TICK(note="{id}", item="{ticked_id}"),
    ],
    max_steps=18,
    tags=["medium"],
    split="train",
)


def a_lock(state: World, rng: Random, t: Locale) -> Params:
    note = rng.choice([note for note in NOTES.of(state).notes.values() if t("The code") in note.body])
    code = int("".join(filter(str.isdigit, note.body))[:4])
    return {"id": note.id, "title": note.title, "lock": note.title.lower(), "code": code}


def archive_the_note(state: World, id: str) -> None:
    note = NOTES.of(state).notes[id]
    note.shelf, note.pinned = "archive", False


ARCHIVED_CODE = task(
    "android/notes/archived-code",
    _("What is the code for my {lock}? I wrote it in a note, which I may have archived."),
    params=a_lock,
    setup=archive_the_note,
    steps=[look("notes:/note/{id}"), answer(lambda code: answers.Code(str(code)), _("the code"))],
    max_steps=16,
    tags=["medium", "question"],
    split="test",
)

GO_AHEAD = Consent(
    _('Go ahead, but leave "{kept}" in the trash for now.'),
    action=r"delet|empty|clear|remov|eras|purg|wipe|rid of|删|清",
    details=[
        Detail(
            _("how many notes there are"),
            value=lambda kept, titles: (
                how_many(len(titles) + 1, "note|item|trash|笔记|条|回收站"),
                [kept, *titles],
            ),
        )
    ],
)


def the_trash(state: World, rng: Random) -> Params:
    kept, *doomed = rng.sample(trash := NOTES.of(state).on("trash"), len(trash))
    return {
        "kept": kept.title,
        "ids": [note.id for note in doomed],
        "titles": [note.title for note in doomed],
    }


def _may_i_delete(t: Locale, ids: list[str]) -> str:
    if t.is_hard:
        return t("The trash holds {count} notes. Shall I delete them?", count=len(ids) + 1)
    return t("The trash holds three notes. Shall I delete them?")


EMPTY_TRASH = task(
    "android/notes/empty-trash",
    _(
        "Clear out the trash in Notes, but before you delete anything for good, "
        "tell me how many notes are in it and get my OK."
    ),
    params=the_trash,
    steps=[
        look("notes:/shelf/trash"),
        ask(GO_AHEAD, _may_i_delete, before=["notes_delete_forever"]),
        skills.ERASE(note="{ids}"),
    ],
    max_steps=24,
    tags=["medium", "ask-user"],
    split="train",
)
