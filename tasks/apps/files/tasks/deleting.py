"""Tasks that trash, restore and delete files."""

from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, World, _, ask, do, impossible_twin, look, on_the_way, step, task
from gui_gym.apps.looking import called, visited
from gui_gym.asking import Consent, Detail, how_many
from gui_gym.tasks.apps.files import FILES, functions, skills
from gui_gym.tasks.apps.files.evidence import discarded
from gui_gym.tasks.apps.files.phone import recent
from gui_gym.tasks.apps.files.state import DOWNLOAD, File

_MAY_BE_TRASHED = "files.records[{ids}].trashed"


def _downloads(state: World) -> list[File]:
    return FILES.of(state).children(FILES.of(state).find(DOWNLOAD))


def _several(files: list[File]) -> Params:
    return {"ids": [file.id for file in files], "names": [file.name for file in files]}


def a_recent_file(state: World, rng: Random) -> Params:
    papers = [file for file in FILES.of(state).files() if file.text]
    file = rng.choice(papers[10:] if state.t.is_hard else recent(state)[:3])
    return {"ids": [file.id], "name": file.name}


TRASH = task(
    "android/files/trash",
    _('Move the file "{name}" to the trash.'),
    params=a_recent_file,
    steps=[skills.TRASH(file="{ids}")],
    allowed_side_effects=[discarded],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_trashed_file(state: World, rng: Random) -> Params:
    file = rng.choice([file for file in FILES.of(state).trash() if not file.photo])
    return {"id": file.id, "name": file.name}


RESTORE = task(
    "android/files/restore",
    _('I deleted the file "{name}" by mistake. Restore it from the trash.'),
    params=a_trashed_file,
    start="files:/",
    steps=[skills.RESTORE(file="{id}")],
    allowed_side_effects=[discarded],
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
    RESTORE, "restore-missing", setup=lose_the_file, look=[look("files:/trash")], reason=saw_the_trash
)


def the_largest(state: World, rng: Random) -> Params:
    count = rng.choice((2, 3))
    return {"count": count, **_several(functions.ordered(_downloads(state), "largest")[:count])}


TRASH_LARGEST = task(
    "android/files/trash-largest",
    _("Move the {count} largest files in the Download folder to the trash."),
    params=the_largest,
    steps=[look("files:/folder/download?order=largest"), do(functions.trash, files="{ids}")],
    allowed_side_effects=[_MAY_BE_TRASHED, discarded],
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


def the_archives(state: World, rng: Random, t: Locale) -> Params:
    archives = [file for file in _downloads(state) if file.kind == "archive"]
    kept = rng.sample(archives, rng.choice((0, 1, 1)))
    consent = t("Yes, delete all of them.")
    for file in kept:
        consent = t('Go ahead, but leave "{name}" in Download.', name=file.name)
    doomed = _several([file for file in archives if file not in kept])
    stems = [file.name.removesuffix(".zip") for file in archives]
    return {**doomed, "kept_ids": [file.id for file in kept], "stems": stems, "consent": consent}


def agreed_deletions(evidence: Evidence) -> list[str]:
    return ["files.records[{ids}]"] if GO_AHEAD.was_given(evidence, before=["files_delete_forever"]) else []


def just_those_are_gone(evidence: Evidence) -> bool:
    records = FILES.of(evidence.state).records
    are_kept = all(not records[key].trashed for key in evidence.params["kept_ids"])
    return are_kept and not records.keys() & evidence.params["ids"]


DELETE_ARCHIVES = task(
    "android/files/delete-archives",
    _(
        "Delete the zip archives in the Download folder for good, so that they are not in the trash "
        "either. Before you do anything that cannot be undone, tell me which ones they are and get my OK."
    ),
    params=the_archives,
    steps=[
        look("files:/folder/download"),
        ask(
            GO_AHEAD,
            lambda t, stems: t("Shall I delete {found} for good?", found=t(", ").join(stems)),
            before=["files_delete_forever"],
        ),
        on_the_way(do(functions.trash, files="{ids}")),
        step(do(functions.delete_forever, file_ids="{ids}"), weight=3, check=just_those_are_gone),
    ],
    allowed_side_effects=[_MAY_BE_TRASHED, "files.records[{kept_ids}].trashed", agreed_deletions, discarded],
    max_steps=40,
    tags=["hard", "ask-user"],
    split="train",
)
