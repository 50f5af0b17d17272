"""Tasks in Files, verified by the names and digests of files. They work in a folder of their own."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import _
from gui_gym.core.action import ActionDict
from gui_gym.envs.adb import Needs
from gui_gym.envs.adb.folder import OUR_FOLDER, OUR_PATH, digest_of
from gui_gym.envs.adb.staging import Staging
from gui_gym.envs.adb.state import FOLDER
from gui_gym.tasks.adb.common import shell, stock

# Names are ASCII in both languages, so that no task here needs ADBKeyboard.
_STEMS = ("budget", "itinerary", "lease", "menu", "minutes", "recipe", "roster", "syllabus")
_FOLDERS = ("Archive", "Drafts", "Family", "Receipts", "Taxes", "Travel")


def draw(rng: Random, t: Locale) -> dict[str, Any]:
    """One name begins as the target's does."""
    stem, other, new = rng.sample(_STEMS, 3)
    folder, other_folder, new_folder = rng.sample(_FOLDERS, 3)
    names = [f"{stem}.txt", f"{stem}-old.txt", f"{other}.txt"]
    drawn = {"file": names[0], "names": names, "new": f"{new}.txt", "home": f"Download/{OUR_FOLDER}"}
    return {**drawn, "folder": folder, "other_folder": other_folder, "new_folder": new_folder}


def write_files(phone: Staging, names: list[str], folder: str, other_folder: str) -> None:
    for name in (folder, other_folder):
        phone.write(name, None)
    for name in names:
        phone.write(name, _content(name))


def _content(name: str) -> bytes:
    return f"This is {name}, written by gui-gym for one episode.\n".encode()


def _at(evidence: Evidence, path: str) -> str | None:
    found: str | None = evidence.state.files.get(f"{OUR_FOLDER}/{path.format_map(evidence.params)}")
    return found


def _holds_the_file(evidence: Evidence, path: str) -> bool:
    return _at(evidence, path) == digest_of(_content(evidence.params["file"]))


def is_gone(evidence: Evidence) -> bool:
    return _at(evidence, "{file}") is None


def is_renamed(evidence: Evidence) -> bool:
    return _holds_the_file(evidence, "{new}") and is_gone(evidence)


def is_in_the_folder(evidence: Evidence) -> bool:
    return _holds_the_file(evidence, "{folder}/{file}")


def is_moved(evidence: Evidence) -> bool:
    return is_in_the_folder(evidence) and is_gone(evidence)


def folder_is_made(evidence: Evidence) -> bool:
    return _at(evidence, "{new_folder}") == FOLDER


def is_in_the_new_folder(evidence: Evidence) -> bool:
    return _holds_the_file(evidence, "{new_folder}/{file}")


def delete_by_shell(screen: object, file: str) -> Iterator[ActionDict]:
    yield from _in_our_folder(["rm", file])


def rename_by_shell(screen: object, file: str, new: str) -> Iterator[ActionDict]:
    yield from _in_our_folder(["mv", file, new])


def move_by_shell(screen: object, file: str, folder: str) -> Iterator[ActionDict]:
    yield from _in_our_folder(["mv", file, folder])


def copy_by_shell(screen: object, file: str, new_folder: str) -> Iterator[ActionDict]:
    yield from _in_our_folder(["mkdir", new_folder], ["cp", file, new_folder])


def _in_our_folder(*commands: list[str]) -> Iterator[ActionDict]:
    yield shell(["cd", OUR_PATH], *commands)
    yield actions.done()


def _task(name: str, instruction: str, split: str, rating: str, **fields: Any) -> TaskSpec:
    needs = Needs(apps=["files"], reads=["files"])
    return stock(
        f"files/{name}", instruction, split, rating, apps=needs, params=draw, setup=write_files, **fields
    )


TASKS: Sequence[TaskSpec] = [
    _task(
        "delete",
        _("In the folder {home}, delete {file}."),
        "train",
        "medium",
        checkpoints=[is_gone],
        shortcut=delete_by_shell,
    ),
    _task(
        "rename",
        _("In the folder {home}, rename {file} to {new}."),
        "train",
        "medium",
        checkpoints=[is_renamed],
        shortcut=rename_by_shell,
    ),
    _task(
        "move",
        _("In the folder {home}, move {file} into the folder {folder}."),
        "test",
        "medium",
        checkpoints=[is_in_the_folder, is_moved],
        shortcut=move_by_shell,
    ),
    _task(
        "copy-to-new-folder",
        _("In the folder {home}, make a folder {new_folder}, and copy {file} into it."),
        "train",
        "hard",
        checkpoints=[folder_is_made, is_in_the_new_folder],
        shortcut=copy_by_shell,
    ),
]
