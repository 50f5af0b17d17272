"""What checkpoints ask of the storage, also those of tasks that cross apps."""

from dataclasses import replace

from gui_gym import Evidence
from gui_gym.apps import added
from gui_gym.tasks.apps.files.state import DOCUMENTS, File, Store


def new_file(evidence: Evidence, path: str) -> File | None:
    """The file that the episode made, if it made just one, at this path. Folders and the trash aside.

    The caller reads its text. A photo must be as it came: not turned, and no favourite.
    """
    store: Store = evidence.state.files
    made = added(evidence.start.files.records, store.records)
    files = [file for file in made if not file.is_folder and store.is_live(file)]
    if (file := _at(evidence, path)) is None or files != [file]:
        return None
    return None if file.photo and (file.photo.rotation or file.photo.favourite) else file


def is_copied(evidence: Evidence, file_id: str, path: str) -> bool:
    """Whether the file is still where it was, and one with the same content is at the path."""
    original: File = evidence.start.files.records[file_id]
    return _holds(evidence, path, original) and _holds(
        evidence, evidence.start.files.path(original), original
    )


def is_moved(evidence: Evidence, file_id: str, path: str) -> bool:
    """Whether a move or a rename has taken the file to the path. A copy does too, if the original is gone."""
    store: Store = evidence.state.files
    now = store.records.get(file_id)
    left_nothing = now is None or now.trashed or now is store.at(path)
    return left_nothing and _holds(evidence, path, evidence.start.files.records[file_id])


def is_trashed(evidence: Evidence, file_id: str) -> bool:
    file = evidence.state.files.records.get(file_id)
    return file is not None and file.trashed


def discarded(evidence: Evidence) -> list[str]:
    """For `allowed_side_effects`: what the episode made by mistake, and then put in the trash."""
    store: Store = evidence.state.files
    made = added(evidence.start.files.records, store.records)
    return [f"files.records[{file.id}]" for file in made if not store.is_live(file)]


def new_folder(evidence: Evidence, path: str) -> File | None:
    """The folder at this path, if the episode made it."""
    found = _at(evidence, path)
    if found is None or found.id in evidence.start.files.records:
        return None
    return found if found.is_folder and found.text is None and found.photo is None else None


def folder_is_made(evidence: Evidence) -> bool:
    """A checkpoint: the parameter `folder` names a new folder in Documents."""
    return new_folder(evidence, f"{DOCUMENTS}/{evidence.params['folder']}") is not None


def are_moved(evidence: Evidence) -> bool:
    """A checkpoint: each file of the parameter `ids` is at its path in the parameter `paths`."""
    return all(is_moved(evidence, *pair) for pair in _destinations(evidence))


def partly_moved(evidence: Evidence) -> list[str]:
    """For `allowed_side_effects`, with `are_moved`: some of the moves, or half of one."""
    patterns = ["files.records[{ids}].parent", "files.records[{ids}].name", *discarded(evidence)]
    for key, path in _destinations(evidence):
        if _holds(evidence, path, evidence.start.files.records[key]):
            patterns.append(f"files.records[{evidence.state.files.find(path).id}]")
        if is_moved(evidence, key, path):
            patterns.append(f"files.records[{key}]")
    return patterns


def same_content(file: File, original: File) -> bool:
    return original == replace(file, id=original.id, parent=original.parent, name=original.name)


def _destinations(evidence: Evidence) -> list[tuple[str, str]]:
    return list(zip(evidence.params["ids"], evidence.params["paths"], strict=True))


def _holds(evidence: Evidence, path: str, original: File) -> bool:
    found = _at(evidence, path)
    return found is not None and same_content(found, original)


def _at(evidence: Evidence, path: str) -> File | None:
    """What is at the path, unless an old folder was renamed, moved or replaced to make that path."""
    before, store = evidence.start.files, evidence.state.files
    found: File | None = store.at(path)
    for folder in store.trail(found)[:-1] if found else ():
        if before.at(store.path(folder)) is not before.records.get(folder.id):
            return None
    return found
