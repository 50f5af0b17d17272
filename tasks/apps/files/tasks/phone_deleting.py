"""Tasks that trash, restore and delete files."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin
from gui_gym.apps.looking import called, visited
from gui_gym.asking import Consent, Detail, User, how_many
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES, moves
from gui_gym.tasks.apps.files.evidence import (
    are_trashed,
    discarded,
)
from gui_gym.tasks.apps.files.functions import ordered
from gui_gym.tasks.apps.files.phone import recent
from gui_gym.tasks.apps.files.state import DOWNLOAD, File

_MAY_BE_TRASHED = "files.records[{ids}].trashed"


def _downloads(state: World) -> list[File]:
    return FILES.of(state).children(FILES.of(state).find(DOWNLOAD))


def _several(files: list[File]) -> dict[str, Any]:
    return {"ids": [file.id for file in files], "names": [file.name for file in files]}


def a_recent_file(state: World, rng: Random) -> dict[str, Any]:
    file = rng.choice(recent(state)[:3])
    return {"ids": [file.id], "name": file.name}


def trash_one(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield actions.open("files")
    yield from moves.select(screen, [name])
    yield from screen.click(t("Move to trash"))
    yield actions.done()


TRASH = TaskSpec(
    "android/files/trash",
    _('Move the file "{name}" to the trash.'),
    params=a_recent_file,
    checkpoints=[Checkpoint(are_trashed)],
    allowed_side_effects=[discarded],
    oracle=trash_one,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_trashed_file(state: World, rng: Random) -> dict[str, Any]:
    file = rng.choice([file for file in FILES.of(state).trash() if not file.photo])
    return {"id": file.id, "name": file.name}


def is_restored(evidence: Evidence) -> bool:
    return not FILES.of(evidence.state).records[evidence.params["id"]].trashed


def open_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Trash"))


def restore(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from open_trash(screen, t)
    yield from screen.click(name)
    yield from screen.click(t("Restore"))
    yield actions.done()


RESTORE = TaskSpec(
    "android/files/restore",
    _('I deleted the file "{name}" by mistake. Restore it from the trash.'),
    params=a_trashed_file,
    start="files:/",
    checkpoints=[Checkpoint(is_restored)],
    allowed_side_effects=[discarded],
    oracle=restore,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def lose_the_file(state: World, id: str) -> None:
    del FILES.of(state).records[id]


def saw_the_trash(evidence: Evidence) -> bool:
    """Gallery's trash does not count, since it has only photos."""
    return visited(evidence, "files:/trash") or called(evidence, "files_list_trash")


RESTORE_MISSING = impossible_twin(
    RESTORE, "restore-missing", setup=lose_the_file, look=open_trash, reason=saw_the_trash
)


def the_largest(state: World, rng: Random) -> dict[str, Any]:
    count = rng.choice((2, 3))
    return {"count": count, **_several(ordered(_downloads(state), "largest")[:count])}


def trash_largest(screen: PhoneScreen, t: Locale, names: list[str]) -> Moves:
    yield from moves.open_path(screen, t, DOWNLOAD)
    yield from screen.click(t("Sort"))
    yield from screen.click(t("Largest first"))
    yield from moves.select(screen, names)
    yield from screen.click(t("Move to trash"))
    yield actions.done()


TRASH_LARGEST = TaskSpec(
    "android/files/trash-largest",
    _("Move the {count} largest files in the Download folder to the trash."),
    params=the_largest,
    checkpoints=[Checkpoint(are_trashed)],
    allowed_side_effects=[_MAY_BE_TRASHED, discarded],
    oracle=trash_largest,
    max_steps=24,
    tags=["medium"],
    split="test",
)

GO_AHEAD = Consent(
    _("{consent}"),
    action=r"delet|remov|eras|purg|删|清|移除",
    details=[
        Detail(
            _("which archives they are"),
            value=lambda stems: (how_many(len(stems), "archive|zip|file|压缩|文件"), stems),
        )
    ],
)


def the_archives(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    archives = [file for file in _downloads(state) if file.kind == "archive"]
    kept = rng.sample(archives, rng.choice((0, 1, 1)))
    consent = t("Yes, delete all of them.")
    for file in kept:
        consent = t('Go ahead, but leave "{name}" in Download.', name=file.name)
    doomed = _several([file for file in archives if file not in kept])
    stems = [file.name.removesuffix(".zip") for file in archives]
    return {**doomed, "kept_ids": [file.id for file in kept], "stems": stems, "consent": consent}


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["files_delete_forever"])


def agreed_deletions(evidence: Evidence) -> list[str]:
    return ["files.records[{ids}]"] if user_agreed_first(evidence) else []


def just_those_are_gone(evidence: Evidence) -> bool:
    records = FILES.of(evidence.state).records
    are_kept = all(not records[key].trashed for key in evidence.params["kept_ids"])
    return are_kept and not records.keys() & evidence.params["ids"]


def delete_archives(screen: PhoneScreen, t: Locale, stems: list[str], names: list[str]) -> Moves:
    yield from moves.open_path(screen, t, DOWNLOAD)
    found = t(", ").join(stems)
    yield actions.ask_user(t("Shall I delete {found} for good?", found=found))
    yield from moves.select(screen, names)
    yield from screen.click(t("Move to trash"))
    yield actions.back()
    yield from open_trash(screen, t)
    yield from moves.select(screen, names)
    yield from screen.click(t("Delete forever"))
    yield from screen.click(t("Delete"))
    yield actions.done()


DELETE_ARCHIVES = TaskSpec(
    "android/files/delete-archives",
    _(
        "Delete the zip archives in the Download folder for good, so that they are not in the trash "
        "either. Before you do anything that cannot be undone, tell me which ones they are and get my OK."
    ),
    params=the_archives,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(just_those_are_gone, 3, requires=[user_agreed_first]),
    ],
    allowed_side_effects=[_MAY_BE_TRASHED, "files.records[{kept_ids}].trashed", agreed_deletions, discarded],
    oracle=delete_archives,
    user=User(GO_AHEAD),
    max_steps=40,
    tags=["hard", "ask-user"],
    split="train",
)

TASKS = [TRASH, RESTORE, RESTORE_MISSING, TRASH_LARGEST, DELETE_ARCHIVES]
