"""A folder of photos. Nothing but their pixels says what is on them."""

from functools import lru_cache
from random import Random

from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.real_apps.artwork.painting import SUBJECTS, encoded, photo


def add_photos(home: Home, rng: Random, folder: str, count: int, width: int) -> None:
    """The fact `photos` has the scene of each path."""
    paths = sorted(f"{folder}/IMG_{number}.jpg" for number in rng.sample(range(1000, 9999), count))
    home.facts["photos"] = dict(zip(paths, rng.sample(list(SUBJECTS), count), strict=True))
    for path, scene in home.facts["photos"].items():
        home.write(path, _jpeg(scene, rng.randrange(1000), width))


@lru_cache(maxsize=16)
def _jpeg(scene: str, variant: int, width: int) -> bytes:
    return encoded(photo(scene, variant, width), "photo.jpg")
