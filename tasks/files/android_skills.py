"""What generated tasks may ask of Files. Photos are left to Gallery."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.files import moves
from gui_gym.tasks.files.app import FILES
from gui_gym.tasks.files.documents import FOLDERS
from gui_gym.tasks.files.state import DOCUMENTS, DOWNLOAD, ROOT_ID, File
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Group, Kind, Words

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
        where = t(f'in the folder "{folder.name}"', f"文件夹“{folder.name}”里的")
        if all(file in files for file in held):
            yield t(f"every file {where}", f"{where}每个文件"), held
        for suffix in ("pdf", "zip"):
            typed = [file for file in held if file.name.endswith(f".{suffix}")]
            yield t(f"every {suffix.upper()} file {where}", f"{where}每个 {suffix.upper()} 文件"), typed
        statements = [file for file in held if file.name.startswith(t("Statement", "银行对账单"))]
        yield t(f"every bank statement {where}", f"{where}每份银行对账单"), statements
    for word in (t(*pair) for pair in _IN_NAMES):
        named = [file for file in store.records.values() if word.casefold() in file.name.casefold()]
        yield t(f'every file with "{word}" in its name', f"名称含“{word}”的每个文件"), named
    # Only skills whose clauses say "from the trash" apply to these.
    for suffix in (".docx", ".txt"):
        trashed = [file for file in files if file.trashed and file.name.endswith(suffix)]
        yield t(f"every {suffix} file", f"每个 {suffix} 文件"), trashed


def _open_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield actions.open("files")
    yield from screen.click(t("Trash", "回收站"))


def _open_file(screen: PhoneScreen, t: Locale, file: File) -> Moves:
    """One in the trash is selected instead."""
    yield from _open_trash(screen, t) if file.trashed else moves.search(screen, t, file.name)
    yield from moves.open_listed(screen, file.name)


FILE = Kind(
    "file",
    _files,
    lambda file: file.name,
    ('the file "{}"', "文件“{}”"),
    again=("the file", "这个文件"),
    open=_open_file,
    groups=_groups,
)
FOLDER = Kind(
    "folder",
    _folders,
    lambda folder: folder.name,
    ('the folder "{}"', "文件夹“{}”"),
    again=("that folder", "这个文件夹"),
    open=lambda screen, t, folder: moves.open_path(screen, t, folder.path),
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
    yield from screen.click(t("New folder", "新建文件夹"))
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
    yield from screen.click(t("Move to trash", "移到回收站"))


def _empty_trash(screen: PhoneScreen, t: Locale) -> Moves:
    yield from _open_trash(screen, t)
    yield from moves.erase(screen, t, everything=True)


SKILLS = [
    Skill(
        "files.create-folder",
        "files_new_folder",
        {"parent": FOLDER, "name": Words(FOLDER_NAMES)},
        # The name comes last, so that a later "that folder" is the new one.
        [
            ("create a subfolder of {parent} called {name}", "在{parent}里新建一个名为{name}的文件夹"),
            ("[use Files to ]add a new folder to {parent}, named {name}", "在{parent}下新建文件夹{name}"),
        ],
        _create_folder,
        arguments=lambda parent: {"parent": parent.id},
        when=lambda world, t, parent, name: _is_for_papers(parent, t) and is_unused(world, name),
        makes=FOLDER,
        names="name",
    ),
    Skill(
        "files.rename",
        "files_rename",
        {"file": FILE, "name": Words(_another_name)},
        [
            ("rename {file} to {name}", "把{file}重命名为{name}"),
            ("change the name of {file} to {name}", "把{file}改名为{name}"),
        ],
        lambda screen, t, name: moves.rename(screen, t, name),
        arguments=lambda file: {"file": file.id},
        when=lambda world, file, name: (
            _is_live(world, file) and is_unused(world, name) and _keeps_its_type(file, name)
        ),
        names="name",
        stays=True,
    ),
    Skill(
        "files.move",
        "files_move",
        {"file": FILE, "folder": FOLDER},
        [
            ("move {file} to {folder}", "把{file}移到{folder}"),
            ("move {file} into {folder}", "将{file}移动到{folder}里"),
        ],
        lambda screen, t, folder: moves.send_to(screen, t, folder.path),
        arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
        when=_may_take,
        stays=True,
        budget=24,
    ),
    Skill(
        "files.copy",
        "files_copy",
        {"file": FILE, "folder": FOLDER},
        [
            ("copy {file} to {folder}", "把{file}复制到{folder}"),
            ("put a copy of {file} in {folder}", "把{file}复制一份放到{folder}里"),
        ],
        lambda screen, t, folder: moves.send_to(screen, t, folder.path, keep=True),
        arguments=lambda file, folder: {"files": [file.id], "folder": folder.id},
        when=_may_take,
        effect="ends",  # from then on, its name means two files
        budget=24,
    ),
    Skill(
        "files.trash",
        "files_trash",
        {"file": FILE},
        [("move {file} to the trash", "把{file}移到回收站")],
        lambda screen, t: screen.click(t("Move to trash", "移到回收站")),
        arguments=lambda file: {"files": [file.id]},
        when=_is_live,
        effect="removes",
    ),
    Skill(
        "files.restore",
        "files_restore",
        {"file": FILE},
        [("restore {file} from the trash[ in Files]", "从回收站恢复{file}")],
        lambda screen, t: screen.click(t("Restore", "恢复")),
        when=lambda file: file.trashed,
    ),
    Skill(
        "files.erase",
        "files_delete_forever",
        {"file": FILE},
        [("permanently delete {file} from the trash[ in Files]", "彻底删除回收站里的{file}")],
        lambda screen, t: moves.erase(screen, t),
        when=lambda file: file.trashed,
        effect="removes",
    ),
    Skill(
        "files.empty-trash",
        "files_delete_forever",
        {},
        [("empty the trash in the Files app", "清空“文件”应用的回收站")],
        _empty_trash,
        arguments=lambda world: {"file_ids": [file.id for file in FILES.of(world).trash()]},
        when=lambda world: FILES.of(world).trash(),
    ),
    Skill(
        "files.rename-folder",
        "files_rename",
        {"folder": FOLDER, "name": Words(FOLDER_NAMES)},
        [("rename {folder} to {name}[ in Files]", "把{folder}重命名为{name}")],
        _rename_folder,
        arguments=lambda folder: {"file": folder.id},
        when=lambda world, folder, name: _is_own(folder) and is_unused(world, name),
        names="name",
        opens=False,
    ),
    Skill(
        "files.move-folder",
        "files_move",
        {"folder": FOLDER, "target": FOLDER},
        [("move {folder} into {target}", "把{folder}整个移到{target}里")],
        _send_folder,
        arguments=lambda folder, target: {"files": [folder.id], "folder": target.id},
        when=_may_nest,
        effect="ends",
        opens=False,
        budget=24,
    ),
    Skill(
        "files.copy-folder",
        "files_copy",
        {"folder": FOLDER, "target": FOLDER},
        [("copy {folder} as a whole into {target}", "把{folder}整个复制到{target}里")],
        lambda screen, t, folder, target: _send_folder(screen, t, folder, target, keep=True),
        arguments=lambda folder, target: {"files": [folder.id], "folder": target.id},
        when=_may_nest,
        effect="ends",
        opens=False,
        budget=24,
    ),
    Skill(
        "files.trash-folder",
        "files_trash",
        {"folder": FOLDER},
        [("move {folder} to the trash[ in Files]", "把{folder}整个移到回收站")],
        _trash_folder,
        arguments=lambda folder: {"files": [folder.id]},
        when=_is_own,
        effect="removes",
        opens=False,
    ),
]
