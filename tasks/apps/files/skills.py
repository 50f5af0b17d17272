"""What generated tasks may ask of Files. Photos are left to Gallery."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import Kind, Moves, Words, World, _, same_text, skill
from gui_gym.apps.values import Group
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES, functions, moves
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD, ROOT_ID, File

FOLDER_NAMES = (
    *(("To sort", "待整理"), ("Keep", "留存"), ("Older stuff", "旧资料")),
    *(("Reference", "参考资料"), ("For later", "以后再看"), ("Spring 2026", "2026 春季")),
)
_ENDINGS = (("old", "旧版"), ("keep", "留存"), ("v2", "第二版"), ("latest", "最新"))
_IN_NAMES = (("insurance", "保险"), ("Scan", "Scan"), ("report", "报告"), ("Harbour Lights", "港湾灯火"))


@dataclass(frozen=True)
class Folder:
    """With its path, which the oracle follows."""

    id: str
    parent: str
    name: str
    path: str
    is_standard: bool


def _files(world: World) -> list[File]:
    return [file for file in FILES.of(world).records.values() if not file.is_folder and not file.photo]


def _folders(world: World) -> list[Folder]:
    store = FILES.of(world)
    folders = (file for file in store.live() if file.is_folder and file.id != ROOT_ID)
    return [Folder(f.id, f.parent, f.name, store.path(f), f.is_standard) for f in folders]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    store, files = FILES.of(world), _files(world)
    for folder in _folders(world):
        held = store.children(store.records[folder.id])
        where = t('in the folder "{name}"', name=folder.name)
        if all(file in files for file in held):
            yield t("every file {where}", where=where), held
        for suffix in ("pdf", "zip"):
            typed = [file for file in held if file.name.endswith(f".{suffix}")]
            yield t("every {suffix} file {where}", suffix=suffix.upper(), where=where), typed
        statements = [file for file in held if file.name.startswith(t("Statement"))]
        yield t("every bank statement {where}", where=where), statements
    for word in (t(*pair) for pair in _IN_NAMES):
        named = [file for file in store.records.values() if word.casefold() in file.name.casefold()]
        yield t('every file with "{word}" in its name', word=word), named
    # Only skills whose clauses say "from the trash" apply to these.
    for suffix in (".docx", ".txt"):
        trashed = [file for file in files if file.trashed and file.name.endswith(suffix)]
        yield t("every {suffix} file", suffix=suffix), trashed


def _open_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield actions.open("files")
    yield from screen.click(t("Trash"))


def _open_file(screen: PhoneScreen, t: Locale, file: File) -> Moves:
    """One in the trash is selected instead."""
    yield from _open_trash(screen, t) if file.trashed else moves.search(screen, t, file.name)
    yield from moves.open_listed(screen, file.name)


FILE = Kind(
    "file",
    _files,
    lambda file: file.name,
    _('the file "{}"'),
    again=_("the file"),
    groups=_groups,
)
FOLDER = Kind(
    "folder",
    _folders,
    lambda folder: folder.name,
    _('the folder "{}"'),
    again=_("that folder"),
)


def is_unused(world: World, name: str) -> bool:
    """So that the name will mean one thing."""
    return not any(same_text(file.name, name) for file in FILES.of(world).records.values())


def _is_for_papers(folder: Folder, t: Locale) -> bool:
    return folder.path.startswith((DOCUMENTS, DOWNLOAD)) and folder.name != t(*FOLDERS[3])


def _is_own(folder: Folder) -> bool:
    """Those with photos are albums."""
    return not folder.is_standard and folder.path.startswith((DOCUMENTS, DOWNLOAD))


def _may_take(world: World, t: Locale, file: File, folder: Folder) -> bool:
    store = FILES.of(world)
    suits = _is_for_papers(folder, t)
    if file.kind == "audio":
        suits = folder.id == "music" or (suits and all(folder.name != t(*name) for name in FOLDERS))
    return suits and store.is_live(file) and not store.child(store.records[folder.id], file.name)


def _may_nest(t: Locale, folder: Folder, target: Folder) -> bool:
    is_elsewhere = target.id != folder.parent and not f"{target.path}/".startswith(f"{folder.path}/")
    return _is_own(folder) and _is_for_papers(target, t) and is_elsewhere


def _is_live(world: World, file: File) -> bool:
    return FILES.of(world).is_live(file)


def _another_name(file: File, rng: Random, t: Locale) -> str:
    old = PurePosixPath(file.name)
    return f"{old.stem}{t(' ', '')}{t(*rng.choice(_ENDINGS))}{old.suffix}"


def _keeps_its_type(file: File, name: str) -> bool:
    return PurePosixPath(file.name).suffix.lower() == PurePosixPath(name).suffix.lower()


def _create_folder(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from screen.click(t("New folder"))
    yield actions.type(f"{name}\n")


def _select(screen: PhoneScreen, t: Locale, folder: Folder) -> Moves:
    yield from moves.open_path(screen, t, folder.path.rpartition("/")[0])
    yield from moves.select(screen, [folder.name])


def _rename_folder(screen: PhoneScreen, t: Locale, folder: Folder, name: str) -> Moves:
    yield from _select(screen, t, folder)
    yield from moves.rename(screen, t, name)


def _send_folder(screen: PhoneScreen, t: Locale, folder: Folder, target: Folder, keep: bool = False) -> Moves:
    yield from _select(screen, t, folder)
    yield from moves.send_to(screen, t, target.path, keep=keep)


def _trash_folder(screen: PhoneScreen, t: Locale, folder: Folder) -> Moves:
    yield from _select(screen, t, folder)
    yield from screen.click(t("Move to trash"))


def _empty_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield from _open_trash(screen, t)
    yield from moves.erase(screen, t, everything=True)


CREATE_FOLDER = skill(
    "files.create-folder",
    functions.new_folder,
    _("create a subfolder of {parent} called {name}"),
    _("[use Files to ]add a new folder to {parent}, named {name}"),
    parent=FOLDER,
    name=Words(FOLDER_NAMES),
    # The name comes last, so that a later "that folder" is the new one.
    arguments=lambda parent: {"parent": parent.id},
    when=lambda world, t, parent, name: _is_for_papers(parent, t) and is_unused(world, name),
    makes=FOLDER,
    names="name",
)
RENAME = skill(
    "files.rename",
    functions.rename,
    _("rename {file} to {name}"),
    _("change the name of {file} to {name}"),
    file=FILE,
    name=Words(_another_name),
    arguments=lambda file: {"file": file.id},
    when=lambda world, file, name: (
        _is_live(world, file) and is_unused(world, name) and _keeps_its_type(file, name)
    ),
    names="name",
)
MOVE = skill(
    "files.move",
    functions.move,
    _("move {file} to {folder}"),
    _("move {file} into {folder}"),
    file=FILE,
    folder=FOLDER,
    arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
    when=_may_take,
    budget=24,
)
COPY = skill(
    "files.copy",
    functions.copy,
    _("copy {file} to {folder}"),
    _("put a copy of {file} in {folder}"),
    file=FILE,
    folder=FOLDER,
    arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
    when=_may_take,
    effect="ends",
    budget=24,
)
TRASH = skill(
    "files.trash",
    functions.trash,
    _("move {file} to the trash"),
    file=FILE,
    arguments=lambda file: {"files": [file.id]},
    when=_is_live,
    effect="removes",
)
RESTORE = skill(
    "files.restore",
    functions.restore,
    _("restore {file} from the trash[ in Files]"),
    file=FILE,
    when=lambda file: file.trashed,
)
ERASE = skill(
    "files.erase",
    functions.delete_forever,
    _("permanently delete {file} from the trash[ in Files]"),
    file=FILE,
    when=lambda file: file.trashed,
    effect="removes",
)
EMPTY_TRASH = skill(
    "files.empty-trash",
    functions.delete_forever,
    _("empty the trash in the Files app"),
    arguments=lambda world: {"file_ids": [file.id for file in FILES.of(world).trash()]},
    when=lambda world: FILES.of(world).trash(),
)
RENAME_FOLDER = skill(
    "files.rename-folder",
    functions.rename,
    _("rename {folder} to {name}[ in Files]"),
    folder=FOLDER,
    name=Words(FOLDER_NAMES),
    arguments=lambda folder: {"file": folder.id},
    when=lambda world, folder, name: _is_own(folder) and is_unused(world, name),
    names="name",
)
MOVE_FOLDER = skill(
    "files.move-folder",
    functions.move,
    _("move {folder} into {target}"),
    folder=FOLDER,
    target=FOLDER,
    arguments=lambda folder, target: {"files": [folder.id], "folder": target.id},
    when=_may_nest,
    effect="ends",
    budget=24,
)
COPY_FOLDER = skill(
    "files.copy-folder",
    functions.copy,
    _("copy {folder} as a whole into {target}"),
    folder=FOLDER,
    target=FOLDER,
    arguments=lambda folder, target: {"files": [folder.id], "folder": target.id},
    when=_may_nest,
    effect="ends",
    budget=24,
)
TRASH_FOLDER = skill(
    "files.trash-folder",
    functions.trash,
    _("move {folder} to the trash[ in Files]"),
    folder=FOLDER,
    arguments=lambda folder: {"files": [folder.id]},
    when=_is_own,
    effect="removes",
)
