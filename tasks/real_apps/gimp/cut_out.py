"""Take a logo off its white background."""

from random import Random

import numpy as np
from PIL import Image, ImageFilter

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.canvas import on_canvas
from gui_gym.tasks.real_apps.artwork.likeness import ROUNDING, differences, exported, levels
from gui_gym.tasks.real_apps.artwork.markup import Badge, badges
from gui_gym.tasks.real_apps.artwork.painting import encoded, logo
from gui_gym.tasks.real_apps.gimp import moves

_PATH, _SIZE, _LOGO = "Pictures/Logo.png", (480, 400), 280
_RIM = 3  # pixels to each side of the logo's edge, which any tool treats in its own way


def _alone(badge: Badge) -> Image.Image:
    image = Image.new("RGBA", _SIZE)
    image.paste(logo(badge, _LOGO), ((_SIZE[0] - _LOGO) // 2, (_SIZE[1] - _LOGO) // 2))
    return image


def logo_on_white(home: Home, rng: Random, t: Locale) -> None:
    [home.facts["badge"]] = badges(rng, 1)
    image = Image.alpha_composite(Image.new("RGBA", _SIZE, "white"), _alone(home.facts["badge"]))
    home.write(_PATH, encoded(image.convert("RGB"), _PATH))


def a_name(state: Home, rng: Random) -> Params:
    badge, name = state.facts["badge"], rng.choice(("transparent", "cutout", "clear"))
    return {"path": _PATH, "badge": badge, "sign": badge.sign, "target": f"Pictures/Logo {name}.png"}


def only_the_background_is_gone(e: Evidence) -> bool:
    image, shape = exported(e), _alone(e.params["badge"]).getchannel("A")
    if image.size != _SIZE:
        return False
    outside = np.asarray(shape.filter(ImageFilter.MaxFilter(2 * _RIM + 1))) == 0
    inside = np.asarray(shape.filter(ImageFilter.MinFilter(2 * _RIM + 1))) == 255
    is_kept = not differences(image, e.start.picture(_PATH).image)[inside].any()
    return bool(is_kept and levels(image)[outside].max() <= ROUNDING)


def cut_out(screen: DesktopScreen, target: str) -> Moves:
    yield from screen.menu("Layer", "Transparency", "Add Alpha Channel")
    yield actions.key("u")
    yield actions.click(*on_canvas(screen, _SIZE, (30, 30)))
    yield actions.key("delete")
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "gimp/cut-out",
        "Make the white background around this logo transparent, but keep the {sign} inside it white. Export "
        "it to {target} at the image's present size, and leave the original file as it is.",
        files=[logo_on_white],
        needs=[GIMP],
        start="gimp {path}",
        params=a_name,
        checkpoints=[only_the_background_is_gone],
        oracle=cut_out,
        max_steps=28,
        tags=["medium"],
    )
]
