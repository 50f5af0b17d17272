"""Tasks that rename, move and copy files. A copy whose original is gone counts as a move."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, added, look, step, task
from gui_gym.tasks.apps.files import FILES, skills
from gui_gym.tasks.apps.files.documents import FOLDERS, statement_name
from gui_gym.tasks.apps.files.evidence import (
    are_moved,
    discarded,
    folder_is_made,
    is_copied,
    partly_moved,
    same_content,
)
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD

_ENDINGS = (_("final"), _("checked"), _("backup"), _("March"))
_STATEMENT_FOLDERS = (_("Statements"), _("Bank"), _("For the accountant"))


def a_document_and_a_name(state: World, rng: Random, t: Locale) -> Params:
    store = FILES.of(state)
    folder = store.find(f"{DOCUMENTS}/{t(rng.choice(FOLDERS))}")
    file = rng.choice([file for file in store.children(folder) if "-" not in file.name])
    new, where = skills.with_ending(t, file.name, rng.choice(_ENDINGS)), store.path(folder)
    return {"ids": [file.id], "name": file.name, "new": new, "folder": where, "paths": [f"{where}/{new}"]}


RENAME = task(
    "android/files/rename",
    _('Rename the file "{name}" to "{new}".'),
    params=a_document_and_a_name,
    steps=[step(skills.RENAME(file="{ids}", name="{new}"), check=are_moved)],
    allowed_side_effects=[partly_moved],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def has_one_copy(evidence: Evidence) -> bool:
    store, before = FILES.of(evidence.state), FILES.of(evidence.start)
    made = [file for file in added(before.records, store.records) if store.is_live(file)]
    return len(made) == 1 and same_content(made[0], before.records[evidence.params["ids"][0]])


def copy_is_named(evidence: Evidence) -> bool:
    return is_copied(evidence, evidence.params["ids"][0], evidence.params["paths"][0])


def copy_and_rename(world: World, ids: list[str]) -> Iterator[Step]:
    store = FILES.of(world)
    original = store.records[ids[0]]
    folder = store.records[original.parent]
    yield skills.COPY(file=original, folder=folder)
    yield skills.RENAME(file=store.free_name(folder, original.name), name="{new}")


DUPLICATE = task(
    "android/files/duplicate",
    _('Make a copy of the file "{name}" in the folder that it is in, and call the copy "{new}".'),
    params=a_document_and_a_name,
    steps=[copy_and_rename],
    checkpoints=[Checkpoint(has_one_copy), Checkpoint(copy_is_named, 2, requires=[has_one_copy])],
    allowed_side_effects=[discarded],
    max_steps=38,
    tags=["medium"],
    split="test",
)


def a_download(state: World, rng: Random, t: Locale) -> Params:
    store = FILES.of(state)
    file = rng.choice([file for file in store.children(store.find(DOWNLOAD)) if file.kind == "document"])
    folder = t(rng.choice(FOLDERS[:3]))
    paths = [f"{DOCUMENTS}/{folder}/{file.name}"]
    return {"ids": [file.id], "name": file.name, "folder": folder, "paths": paths}


MOVE = task(
    "android/files/move",
    _('Move "{name}" from the Download folder to the folder "{folder}" in Documents.'),
    params=a_download,
    steps=[step(skills.MOVE(file="{ids}"), check=are_moved)],
    allowed_side_effects=[partly_moved],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def _month(t: Locale, number: int) -> str:
    """Its name, or its number in a language whose instruction adds the word for a month."""
    return t("{month}", month=t.month(datetime.date(2025, number, 1)), number=number)


def some_statements(state: World, rng: Random, t: Locale) -> Params:
    first = rng.choice((8, 9))
    last, folder = rng.randint(first + 2, 12), t(rng.choice(_STATEMENT_FOLDERS))
    names = [statement_name(t, 2025, month) for month in range(first, last + 1)]
    ids = {file.name: file.id for file in FILES.of(state).files()}
    return {
        **{"first": _month(t, first), "last": _month(t, last)},
        **{"folder": folder, "names": names, "ids": [ids[name] for name in names]},
        "paths": [f"{DOCUMENTS}/{folder}/{name}" for name in names],
    }


GATHER = task(
    "android/files/gather-statements",
    _(
        'Make a folder "{folder}" in Documents, and move my bank statements for {first} through {last} '
        "2025 into it. They are not all in one place."
    ),
    params=some_statements,
    steps=[
        skills.CREATE_FOLDER(parent="documents", name="{folder}"),
        look("files:/search", search=_("statement")),
        skills.MOVE_ALL,
    ],
    checkpoints=[Checkpoint(folder_is_made), Checkpoint(are_moved, 3, requires=[folder_is_made])],
    allowed_side_effects=[partly_moved],
    max_steps=38,
    tags=["medium"],
    split="train",
)
