"""Parameters, steps and checks that tasks with photos share. `files/evidence.py` judges photos as files."""

from typing import Any

from gui_gym import Evidence
from gui_gym.apps import Params, Step, World, _, look
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.evidence import new_folder
from gui_gym.tasks.apps.files.state import PICTURES, File

SUBJECTS = {
    "cat": _("a cat"),
    "dog": _("a dog"),
    "pizza": _("a pizza"),
    "flowers": _("a vase of flowers"),
    "cake": _("a cake"),
    "lighthouse": _("a lighthouse"),
    "balloons": _("hot-air balloons"),
}


def view(name: str, *texts: str) -> Step:
    """Open the photo whose file has this `name`, and show the `texts` among its details."""

    def photo_id(world: World, **params: Any) -> str:
        return next(file.id for file in FILES.of(world).photos() if file.name == name.format_map(params))

    return look("gallery:/photo", *texts, id=photo_id)


def bound_for(album: str, photos: list[File]) -> Params:
    """The parameters of a move to an album, which `are_moved` and `album_is_made` read."""
    names = [file.name for file in photos]
    paths = [f"{PICTURES}/{album}/{name}" for name in names]
    return {"album": album, "ids": [file.id for file in photos], "names": names, "paths": paths}


def album_is_made(evidence: Evidence) -> bool:
    """A checkpoint: the parameter `album` names a new folder in Pictures, where Gallery makes albums."""
    return new_folder(evidence, f"{PICTURES}/{evidence.params['album']}") is not None
