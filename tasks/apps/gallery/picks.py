"""Parameters that Gallery's tasks share."""

from typing import Any

from gui_gym.tasks.apps.files.state import PICTURES, File

SUBJECTS = {
    "cat": ("a cat", "猫"),
    "dog": ("a dog", "狗"),
    "pizza": ("a pizza", "披萨"),
    "flowers": ("a vase of flowers", "插花"),
    "cake": ("a cake", "蛋糕"),
    "lighthouse": ("a lighthouse", "灯塔"),
    "balloons": ("hot-air balloons", "热气球"),
}


def bound_for(album: str, photos: list[File]) -> dict[str, Any]:
    """What `are_moved` and `album_is_made` read, and the names for the oracle."""
    names = [file.name for file in photos]
    paths = [f"{PICTURES}/{album}/{name}" for name in names]
    return {"album": album, "ids": [file.id for file in photos], "names": names, "paths": paths}
