"""What generated tasks may ask of Files. Photos are left to Gallery."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from gui_gym import Locale
from gui_gym.apps import Kind, Words, World, _, do, same_text, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.files import FILES, functions
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD, ROOT_ID, File

FOLDER_NAMES = (_("To sort"), _("Keep"), _("Older stuff"), _("Reference"), _("For later"), _("Spring 2026"))
_ENDINGS = (_("old"), _("keep"), _("v2"), _("latest"))
_IN_NAMES = (_("insurance"), _("Scan"), _("report"), _("Harbour Lights"))


@dataclass(frozen=True)
class Folder:
    """With its path, which says what it is for."""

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
    for word in map(t, _IN_NAMES):
        named = [file for file in store.records.values() if word.casefold() in file.name.casefold()]
        yield t('every file with "{word}" in its name', word=word), named
    # Only skills whose clauses say "from the trash" apply to these.
    for suffix in (".docx", ".txt"):
        trashed = [file for file in files if file.trashed and file.name.endswith(suffix)]
        yield t("every {suffix} file", suffix=suffix), trashed


FILE = Kind("file", _files, lambda file: file.name, _('the file "{}"'), again=_("the file"), groups=_groups)
FOLDER = Kind("folder", _folders, lambda folder: folder.name, _('the folder "{}"'), again=_("that folder"))
file_skill = partial(skill, file=FILE)


def is_unused(world: World, name: str) -> bool:
    """So that the name will mean one thing."""
    return not any(same_text(file.name, name) for file in FILES.of(world).records.values())


def _is_for_papers(folder: Folder, t: Locale) -> bool:
    return folder.path.startswith((DOCUMENTS, DOWNLOAD)) and folder.name != t(FOLDERS[3])


def _is_own(folder: Folder) -> bool:
    """Those with photos are albums."""
    return not folder.is_standard and folder.path.startswith((DOCUMENTS, DOWNLOAD))


def _may_take(world: World, t: Locale, file: File, folder: Folder) -> bool:
    store = FILES.of(world)
    suits = _is_for_papers(folder, t)
    if file.kind == "audio":
        suits = folder.id == "music" or (suits and all(folder.name != t(name) for name in FOLDERS))
    return suits and store.is_live(file) and not store.child(store.records[folder.id], file.name)


def _may_nest(t: Locale, folder: Folder, target: Folder) -> bool:
    is_elsewhere = target.id != folder.parent and not f"{target.path}/".startswith(f"{folder.path}/")
    return _is_own(folder) and _is_for_papers(target, t) and is_elsewhere


def _is_live(world: World, file: File) -> bool:
    return FILES.of(world).is_live(file)


def with_ending(t: Locale, name: str, ending: str) -> str:
    """A file's name with a word, which is marked for translation, added before its extension."""
    old = PurePosixPath(name)
    return t("{name} {ending}", name=old.stem, ending=t(ending)) + old.suffix


def _keeps_its_type(file: File, name: str) -> bool:
    return PurePosixPath(file.name).suffix.lower() == PurePosixPath(name).suffix.lower()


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
RENAME = file_skill(
    "files.rename",
    functions.rename,
    _("rename {file} to {name}"),
    _("change the name of {file} to {name}"),
    name=Words(lambda file, rng, t: with_ending(t, file.name, rng.choice(_ENDINGS))),
    arguments=lambda file: {"file": file.id},
    when=lambda world, file, name: (
        _is_live(world, file) and is_unused(world, name) and _keeps_its_type(file, name)
    ),
    names="name",
)
MOVE = file_skill(
    "files.move",
    functions.move,
    _("move {file} to {folder}"),
    _("move {file} into {folder}"),
    folder=FOLDER,
    arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
    when=_may_take,
    budget=24,
)
COPY = file_skill(
    "files.copy",
    functions.copy,
    _("copy {file} to {folder}"),
    _("put a copy of {file} in {folder}"),
    folder=FOLDER,
    arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
    when=_may_take,
    effect="ends",
    budget=24,
)
TRASH = file_skill(
    "files.trash",
    functions.trash,
    _("move {file} to the trash"),
    arguments=lambda file: {"files": [file.id]},
    when=_is_live,
    effect="removes",
)
RESTORE = file_skill(
    "files.restore",
    functions.restore,
    _("restore {file} from the trash[ in Files]"),
    when=lambda file: file.trashed,
)
ERASE = file_skill(
    "files.erase",
    functions.delete_forever,
    _("permanently delete {file} from the trash[ in Files]"),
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


# A step that moves the files of the parameter `ids` at once, to the folder that `folder` names.
MOVE_ALL = do(functions.move, files="{ids}", folder=lambda world, folder: FOLDER.read(folder, world, {}).id)
