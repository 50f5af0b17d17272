"""What checkpoints ask of the storage, also those of tasks that cross apps."""

from dataclasses import replace

from gui_gym import Evidence
from gui_gym.tasks.authoring import added
from gui_gym.tasks.files.state import File, Store


def new_file(evidence: Evidence, path: str) -> File | None:
    """The file that the episode made, if it made just one, at this path. Folders and the trash aside."""
    store: Store = evidence.state.files
    made = added(evidence.start.files.records, store.records)
    files = [file for file in made if not file.is_folder and store.is_live(file)]
    return files[0] if len(files) == 1 and store.at(path) is files[0] else None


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


def _holds(evidence: Evidence, path: str, original: File) -> bool:
    found = evidence.state.files.at(path)
    return found is not None and original == replace(
        found, id=original.id, parent=original.parent, name=original.name
    )
