"""Scale, turn and crop photos."""

import io
from random import Random

from PIL import Image

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.likeness import exported, is_same, is_scaled
from gui_gym.tasks.real_apps.artwork.painting import SUBJECTS, encoded, photo
from gui_gym.tasks.real_apps.artwork.photos import add_photos
from gui_gym.tasks.real_apps.gimp import moves

_WIDTH, _HEIGHT = 1200, 900
_TURNS = {"clockwise": Image.Transpose.ROTATE_270, "counter-clockwise": Image.Transpose.ROTATE_90}
_OFF_CENTER = 3  # pixels, as when the square is dragged into place


def camera_roll(home: Home, rng: Random, t: Locale) -> None:
    add_photos(home, rng, "Pictures/Camera", 3, _WIDTH)
    home.write("Pictures/Web", None)


def a_web_copy(state: Home, rng: Random) -> Params:
    photos = state.facts["photos"]
    path = rng.choice(paths := list(photos))
    return {
        **{"paths": paths, "path": path, "subject": SUBJECTS[photos[path]]},
        **{"width": rng.choice((360, 400, 480, 560, 640)), "quality": rng.choice((80, 85, 95))},
        "target": f"Pictures/Web/{photos[path]}.jpg",
    }


def copy_is_scaled(e: Evidence) -> bool:
    image, width = exported(e, "JPEG"), e.params["width"]
    is_sized = image.size == (width, width * _HEIGHT // _WIDTH)
    return is_sized and is_scaled(image, e.start.picture(e.params["path"]).image)


def quality_is_right(e: Evidence) -> bool:
    """A JPEG does not say it, but the table by which it rounds follows from it."""
    Image.new("RGB", (8, 8)).save(sample := io.BytesIO(), "JPEG", quality=e.params["quality"])
    saved, wanted = (Image.open(file) for file in (io.BytesIO(e.state.data(e.params["target"])), sample))
    return bool(getattr(saved, "quantization", {}).get(0) == getattr(wanted, "quantization", {})[0])


def make_web_copy(
    screen: DesktopScreen, paths: list[str], path: str, width: int, quality: int, target: str
) -> Moves:
    yield actions.key(f"alt+{paths.index(path) + 1}")
    yield from screen.menu("Image", "Scale Image")
    yield actions.type(f"{width}\t")
    yield from screen.click("Scale", role="button")
    yield from moves.name_export(target)
    yield from screen.fill("Quality", f"{quality}\t")
    yield from screen.click("Export", role="button")
    yield actions.done()


def sideways_photo(home: Home, rng: Random, t: Locale) -> None:
    path, turn = f"Pictures/Camera/IMG_{rng.randint(1000, 9999)}.jpg", rng.choice(list(_TURNS))
    upright = photo(rng.choice(list(SUBJECTS)), rng.randrange(1000), _WIDTH)
    home.write(path, encoded(upright.transpose(_TURNS[turn]).transpose(Image.Transpose.ROTATE_180), path))
    home.facts["sideways"] = {"path": path, "turn": turn}


def a_square(state: Home, rng: Random) -> Params:
    return {
        **state.facts["sideways"],
        "target": f"Pictures/{rng.choice(('avatar', 'profile', 'cover', 'tile'))}.png",
    }


def square_is_upright_and_central(e: Evidence) -> bool:
    image, upright = exported(e), e.start.picture(e.params["path"]).image.transpose(_TURNS[e.params["turn"]])
    lefts = (
        (_WIDTH - _HEIGHT) // 2 + shift for shift in sorted(range(-_OFF_CENTER, _OFF_CENTER + 1), key=abs)
    )
    return any(is_same(image, upright.crop((left, 0, left + _HEIGHT, _HEIGHT))) for left in lefts)


def make_square(screen: DesktopScreen, turn: str, target: str) -> Moves:
    yield from screen.menu("Image", "Transform", f"Rotate 90° {turn}")
    yield from moves.resize_canvas(screen, _HEIGHT, _HEIGHT)
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "gimp/web-copy",
        "Three photos are open. Scale the one of {subject} to a width of {width} pixels, keeping its "
        "proportions, and export it to {target} at quality {quality}. Leave the original files as they are.",
        files=[camera_roll],
        needs=[GIMP],
        start="gimp {paths[0]} {paths[1]} {paths[2]}",
        params=a_web_copy,
        checkpoints=[copy_is_scaled, Checkpoint(quality_is_right, requires=[copy_is_scaled])],
        oracle=make_web_copy,
        max_steps=30,
        tags=["medium"],
    ),
    graphics_task(
        "gimp/upright-square",
        "This photo lies on its side. Turn it upright, crop it to the largest square that fits in its "
        "middle, and export that to {target} without scaling it. Leave the original file as it is.",
        files=[sideways_photo],
        needs=[GIMP],
        start="gimp {path}",
        params=a_square,
        checkpoints=[square_is_upright_and_central],
        oracle=make_square,
        max_steps=30,
        tags=["medium"],
        split="test",
    ),
]
