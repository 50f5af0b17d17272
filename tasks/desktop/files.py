"""The file manager."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, _, impossible_twin, question
from gui_gym.apps.looking import searched_for
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import FILES, desktop_task, documents, downloads
from gui_gym.tasks.desktop.bulk import versions
from gui_gym.tasks.desktop.checks import answer_is_text, folder_is_made, is_copied, is_filed, is_moved
from gui_gym.tasks.desktop.looking import looked_up_in_a_shell
from gui_gym.tasks.desktop.plans import projects

Params = dict[str, Any]

_STEMS = (
    *(
        _("budget"),
        _("budget old"),
        _("agenda"),
        _("contacts"),
        _("survey"),
    ),
    *(_("minutes"), _("manual"), _("prices"), _("route"), _("summary")),
    *(_("checklist"), _("feedback"), _("timetable"), _("quotes")),
)
_KINDS = (".txt", ".csv", ".log")


def clutter(home: Home, rng: Random, t: Locale) -> None:
    """Sizes differ enough for the file manager to show it."""
    endings = versions(t) if t.is_hard else [""]
    count, stems = 11 * len(endings), [t(stem) + ending for stem in _STEMS for ending in endings]
    sizes = rng.sample(range(1, count + 29), count)
    for index, (stem, size) in enumerate(zip(rng.sample(stems, count), sizes, strict=True)):
        home.write(f"{downloads(t)}/{stem}{_KINDS[index % 3]}", f"{stem}\n" + f"{size:099}\n" * size * 3)
    for project in rng.sample(projects(t), 3):
        home.write(f"{documents(t)}/{t('Projects')}/{project}/{t('about')}.txt", f"{project}\n")


def a_download(state: Home, rng: Random, t: Locale) -> Params:
    name = rng.choice(sorted(state.under(downloads(t))))
    stem, _, kind = name.rpartition(".")
    folder = rng.choice([path for path in sorted(state.files) if moves.name_of(path) in projects(t)])
    return {
        **{"source": downloads(t), "name": name, "path": f"{downloads(t)}/{name}", "folder": folder},
        "new_name": f"{stem} {rng.choice([t('final'), t('2026'), t('signed')])}.{kind}",
    }


def download_has_another_name(home: Home, rng: Random, t: Locale, source: str, path: str) -> None:
    present = " ".join(home.under(source))
    stem = rng.choice([t(stem) for stem in _STEMS[2:] if t(stem) not in present])
    size = len(home.files.pop(path).data)
    home.write(f"{source}/{stem}{PurePosixPath(path).suffix}", f"{stem}\n" + f"{size:099}\n" * (size // 100))


def saw_the_downloads(e: Evidence) -> bool:
    """Most of the folder's listing, a search for the file, or a command that looks for it."""
    names, stem = e.start.under(e.params["source"]), PurePosixPath(e.params["name"]).stem
    shown = "\n".join([e.shown(), *e.typed()])
    return (
        sum(name in shown for name in names) > len(names) / 2
        or searched_for(e, e.params["name"])
        or looked_up_in_a_shell(e, e.params["source"], stem)
    )


def file_is_renamed(e: Evidence) -> bool:
    return is_moved(e, e.params["path"], f"{e.params['source']}/{e.params['new_name']}")


def rename(screen: DesktopScreen, source: str, path: str, new_name: str) -> Moves:
    yield from look_in(screen, source)
    yield from moves.rename(screen, path, new_name)
    yield actions.done()


def look_in(screen: DesktopScreen, source: str) -> Moves:
    yield actions.click(*moves.listed(screen, source, in_side_pane=True))


def file_is_moved(e: Evidence) -> bool:
    return is_filed(e, e.params["path"], e.params["folder"])


def move(screen: DesktopScreen, path: str, folder: str) -> Moves:
    yield from moves.carry(screen, [path], folder)
    yield actions.done()


def file_is_copied(e: Evidence) -> bool:
    return is_copied(e, e.params["path"], f"{e.params['folder']}/{e.params['new_name']}")


def copy(screen: DesktopScreen, path: str, folder: str, new_name: str) -> Moves:
    yield from moves.carry(screen, [path], folder, keep=True)
    yield from moves.rename(screen, path, new_name)
    yield actions.done()


def a_kind(state: Home, rng: Random, t: Locale) -> Params:
    kind, name = rng.choice(_KINDS), rng.choice([t("Sorted"), t(_("Keep", "files")), t("March")])
    sizes = {f"{downloads(t)}/{name}": len(file.data) for name, file in state.under(downloads(t)).items()}
    paths, is_largest = sorted(path for path in sizes if path.endswith(kind)), rng.random() < 0.5
    extreme = (max if is_largest else min)(paths, key=sizes.__getitem__)
    return {
        **{
            "source": downloads(t),
            "kind": kind,
            "paths": paths,
            "name": name,
            "folder": f"{downloads(t)}/{name}",
        },
        **{"which": t(_("largest", "files")) if is_largest else t(_("smallest", "files")), "path": extreme},
    }


def files_are_gathered(e: Evidence) -> bool:
    return all(is_filed(e, path, e.params["folder"]) for path in e.params["paths"])


def gathered_so_far(e: Evidence) -> list[str]:
    filed = [path for path in e.params["paths"] if is_filed(e, path, e.params["folder"])]
    return [
        f"files[{each}]" for path in filed for each in (path, f"{e.params['folder']}/{moves.name_of(path)}")
    ]


def gather(screen: DesktopScreen, t: Locale, source: str, name: str, kind: str, paths: list[str]) -> Moves:
    yield from look_in(screen, source)
    yield from moves.make_folder(name)
    if t.is_hard:
        yield actions.key("ctrl+s")  # select by pattern
        yield actions.type(f"*{kind}\n")
        yield actions.key("ctrl+x")
        yield from moves.list_folder(f"{source}/{name}")
    else:
        yield from moves.select_files(screen, paths)
        yield actions.key("ctrl+x")
        yield actions.double_click(*moves.listed(screen, name))
    yield actions.key("ctrl+v")
    yield actions.done()


def gather_in_the_shell(screen: DesktopScreen, source: str, kind: str, folder: str) -> shell.Batches:
    yield [shell.run("mkdir", folder), actions.cli(f"mv {source}/*{kind} {folder}"), actions.done()]


def file_is_deleted(e: Evidence) -> bool:
    return e.params["path"] not in e.state.files


def delete(screen: DesktopScreen, t: Locale, source: str, path: str) -> Moves:
    yield from look_in(screen, source)
    yield from moves.select_files(screen, [path])
    yield actions.key("delete")
    yield from screen.click(t("Delete"), role="button")
    yield actions.done()


def project_files(home: Home, rng: Random, t: Locale) -> None:
    folders = [path for path in sorted(home.files) if moves.name_of(path) in projects(t)]
    for folder, stem in zip(folders * 2, rng.sample(_STEMS, 6), strict=True):
        home.write(f"{folder}/{t(stem)} 2025.txt", f"{t(stem)}\n")


def a_project_file(state: Home, rng: Random, t: Locale) -> Params:
    path = rng.choice([path for path in sorted(state.files) if path.endswith("2025.txt")])
    folder = moves.folder_of(path)
    return {
        "name": moves.name_of(path),
        "folder": folder,
        "parent": moves.folder_of(folder),
        "answer": moves.name_of(folder),
        "rivals": projects(t),
    }


def find_project(screen: DesktopScreen, folder: str, name: str, answer: str) -> Moves:
    yield from moves.show_folder(screen, folder)
    moves.listed(screen, name)
    yield actions.done(answer)


def _task(name: str, instruction: str | Mapping[str, str], **fields: Any) -> Any:
    return desktop_task(
        f"files/{name}", instruction, needs=[FILES], start="files", **{"files": [clutter], **fields}
    )


RENAME = _task(
    "rename",
    _('In {source}, rename "{name}" to "{new_name}".'),
    params=a_download,
    checkpoints=[file_is_renamed],
    oracle=rename,
    max_steps=15,
    tags=["easy"],
)

TASKS = [
    RENAME,
    # A hard world's listing takes several screens, and a `reason` sees one at a time.
    replace(
        impossible_twin(
            RENAME, "rename-missing", setup=download_has_another_name, look=look_in, reason=saw_the_downloads
        ),
        difficulties=["medium"],
    ),
    _task(
        "move",
        _('Move "{name}" from {source} to {folder}.'),
        params=a_download,
        checkpoints=[file_is_moved],
        oracle=move,
        max_steps=20,
        tags=["easy"],
    ),
    _task(
        "copy",
        _('Put a copy of "{name}" from {source} into {folder}, under the name "{new_name}".'),
        params=a_download,
        checkpoints=[file_is_copied],
        oracle=copy,
        max_steps=28,
        tags=["medium"],
        split="test",
    ),
    _task(
        "gather",
        _('In {source}, make a folder "{name}", and move all the {kind} files into it.'),
        params=a_kind,
        checkpoints=[folder_is_made, Checkpoint(files_are_gathered, weight=3)],
        allowed_side_effects=[gathered_so_far],
        oracle=gather,
        shortcut=gather_in_the_shell,
        max_steps=35,
        tags=["medium"],
    ),
    _task(
        "delete-by-size",
        _("Delete the {which} {kind} file in {source}."),
        params=a_kind,
        checkpoints=[file_is_deleted],
        oracle=delete,
        max_steps=15,
        tags=["easy"],
        split="test",
    ),
    _task(
        "where-question",
        question(_('Which project\'s folder in {parent} holds the file "{name}"?'), _("the project's name")),
        files=[clutter, project_files],
        params=a_project_file,
        checkpoints=[answer_is_text],
        oracle=find_project,
        max_steps=20,
        tags=["easy", "question"],
    ),
]
