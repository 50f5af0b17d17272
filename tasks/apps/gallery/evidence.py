"""What checkpoints ask of photos. `files/evidence.py` judges them as files."""

from gui_gym import Evidence
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import new_folder
from gui_gym.tasks.apps.files.state import PICTURES


def is_favourite(evidence: Evidence, photo_id: str) -> bool:
    file = FILES.of(evidence.state).records.get(photo_id)
    return bool(file and file.photo and file.photo.favourite)


def album_is_made(evidence: Evidence) -> bool:
    """A checkpoint: the parameter `album` names a new folder in Pictures, where Gallery makes albums."""
    return new_folder(evidence, f"{PICTURES}/{evidence.params['album']}") is not None
