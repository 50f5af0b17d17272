"""What checkpoints ask of photos. `files/evidence.py` judges them as files."""

from gui_gym import Evidence
from gui_gym.tasks.files.app import FILES
from gui_gym.tasks.files.evidence import is_moved
from gui_gym.tasks.files.state import PICTURES


def is_favourite(evidence: Evidence, photo_id: str) -> bool:
    file = FILES.of(evidence.state).records.get(photo_id)
    return bool(file and file.photo and file.photo.favourite)


def is_in_album(evidence: Evidence, photo_id: str, album: str) -> bool:
    """Whether it has moved to that folder in Pictures, which is where Gallery makes albums."""
    name = FILES.of(evidence.start).records[photo_id].name
    return is_moved(evidence, photo_id, f"{PICTURES}/{album}/{name}")
