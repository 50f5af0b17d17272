"""Tasks that rename, move and copy files."""

from pathlib import PurePosixPath
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added
from gui_gym.core.locale import MONTHS
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES, moves
from gui_gym.tasks.apps.files.documents import FOLDERS, statement_name
from gui_gym.tasks.apps.files.evidence import (
    are_moved,
    discarded,
    folder_is_made,
    is_copied,
    on_the_way,
    same_content,
)
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD

_ENDINGS = (("final", "终稿"), ("checked", "已核对"), ("backup", "备份"), ("March", "三月"))
_STATEMENT_FOLDERS = (("Statements", "对账单"), ("Bank", "银行"), ("For the accountant", "给会计"))


def a_document_and_a_name(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store = FILES.of(state)
    folder = store.find(f"{DOCUMENTS}/{t(*rng.choice(FOLDERS))}")
    file = rng.choice([file for file in store.children(folder) if "-" not in file.name])
    old, ending = PurePosixPath(file.name), t(*rng.choice(_ENDINGS))
    new = f"{old.stem}{t(' ', '')}{ending}{old.suffix}"
    where = store.path(folder)
    return {"ids": [file.id], "name": file.name, "new": new, "folder": where, "paths": [f"{where}/{new}"]}


def rename(screen: PhoneScreen, t: Locale, name: str, new: str) -> Moves:
    yield from moves.search(screen, t, name)
    yield from moves.select(screen, [name])
    yield from moves.rename(screen, t, new)
    yield actions.done()


RENAME = TaskSpec(
    "android/files/rename",
    _('Rename the file "{name}" to "{new}".'),
    params=a_document_and_a_name,
    checkpoints=[Checkpoint(are_moved)],
    allowed_side_effects=[on_the_way],
    oracle=rename,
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


def duplicate(screen: PhoneScreen, t: Locale, folder: str, name: str, new: str) -> Moves:
    yield from moves.open_path(screen, t, folder)
    yield from moves.select(screen, [name])
    yield from moves.send_to(screen, t, folder, keep=True)
    old = PurePosixPath(name)
    yield from moves.select(screen, [f"{old.stem} (1){old.suffix}"])
    yield from moves.rename(screen, t, new)
    yield actions.done()


DUPLICATE = TaskSpec(
    "android/files/duplicate",
    _('Make a copy of the file "{name}" in the folder that it is in, and call the copy "{new}".'),
    params=a_document_and_a_name,
    checkpoints=[Checkpoint(has_one_copy), Checkpoint(copy_is_named, 2, requires=[has_one_copy])],
    allowed_side_effects=[discarded],
    oracle=duplicate,
    max_steps=38,
    tags=["medium"],
    split="test",
)


def a_download(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    store = FILES.of(state)
    file = rng.choice([file for file in store.children(store.find(DOWNLOAD)) if file.kind == "document"])
    folder = t(*rng.choice(FOLDERS[:3]))
    paths = [f"{DOCUMENTS}/{folder}/{file.name}"]
    return {"ids": [file.id], "name": file.name, "folder": folder, "paths": paths}


def move(screen: PhoneScreen, t: Locale, name: str, folder: str) -> Moves:
    yield from moves.open_path(screen, t, DOWNLOAD)
    yield from moves.select(screen, [name])
    yield from moves.send_to(screen, t, f"{DOCUMENTS}/{folder}")
    yield actions.done()


MOVE = TaskSpec(
    "android/files/move",
    _('Move "{name}" from the Download folder to the folder "{folder}" in Documents.'),
    params=a_download,
    checkpoints=[Checkpoint(are_moved)],
    allowed_side_effects=[on_the_way],
    oracle=move,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def some_statements(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first = rng.choice((8, 9))
    last, folder = rng.randint(first + 2, 12), t(*rng.choice(_STATEMENT_FOLDERS))
    names = [statement_name(t, 2025, month) for month in range(first, last + 1)]
    ids = {file.name: file.id for file in FILES.of(state).files()}
    return {
        **{"first": t(MONTHS[first - 1], str(first)), "last": t(MONTHS[last - 1], str(last))},
        **{"folder": folder, "names": names, "ids": [ids[name] for name in names]},
        "paths": [f"{DOCUMENTS}/{folder}/{name}" for name in names],
    }


def gather(screen: PhoneScreen, t: Locale, names: list[str], folder: str) -> Moves:
    yield from moves.search(screen, t, t("statement"))
    yield from moves.select(screen, names)
    yield from moves.send_to(screen, t, DOCUMENTS, folder)
    yield actions.done()


GATHER = TaskSpec(
    "android/files/gather-statements",
    _(
        'Make a folder "{folder}" in Documents, and move my bank statements for {first} through {last} '
        "2025 into it. They are not all in one place."
    ),
    params=some_statements,
    checkpoints=[Checkpoint(folder_is_made), Checkpoint(are_moved, 3, requires=[folder_is_made])],
    allowed_side_effects=[on_the_way],
    oracle=gather,
    max_steps=38,
    tags=["medium"],
    split="train",
)


TASKS = [RENAME, DUPLICATE, MOVE, GATHER]
