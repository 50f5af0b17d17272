"""Give a photo the canvas and color that a brief asks for."""

from random import Random

from PIL import Image

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import FILES, WRITER, shuffled
from gui_gym.tasks.desktop.moves import open_file
from gui_gym.tasks.real_apps.artwork.authoring import GIMP, Params, graphics_task
from gui_gym.tasks.real_apps.artwork.likeness import exported, is_same
from gui_gym.tasks.real_apps.artwork.photos import add_photos
from gui_gym.tasks.real_apps.gimp import moves

_BRIEF, _PHOTO = "Documents/Picture brief.docx", (480, 360)
_USES = ("Newsletter", "Newsletter archive", "Shop page", "Shop banner", "Lobby screen")
_CANVASES = ((600, 400), (640, 480), (560, 560), (720, 420), (800, 440), (520, 640))
_COLORS = {"Sand": "#E8D9B5", "Slate": "#3C4A5C", "Moss": "#5F7A4B", "Plum": "#6B3A64", "Mist": "#D5E3EA"}
_SLACK = 1  # pixel


def picture_brief(home: Home, rng: Random, t: Locale) -> None:
    add_photos(home, rng, "Pictures/Campaign", 3, _PHOTO[0])
    colors = {
        name: f"{code[:-1]}{rng.randrange(16):X}" for name, code in shuffled(rng, list(_COLORS.items()))
    }
    uses = dict(
        zip(_USES, zip(rng.sample(_CANVASES, 5), shuffled(rng, list(colors)), strict=True), strict=True)
    )
    rows = [[use, f"{width} x {height}", name] for use, ((width, height), name) in uses.items()]
    brief = Document.of(
        Paragraph("Picture brief", "heading 1"),
        "Never scale or crop a photo. Center it on a canvas of the size below, filled with the color.",
        [["Use", "Width x height in pixels", "Color"], *rows],
        "Our colors are " + ", ".join(f"{name} {code}" for name, code in colors.items()) + ".",
    )
    home.write(_BRIEF, brief)
    home.facts["uses"] = {use: (size, colors[name]) for use, (size, name) in uses.items()}


def a_use(state: Home, rng: Random) -> Params:
    size, color = state.facts["uses"][use := rng.choice(_USES)]
    return {
        **{"brief": _BRIEF, "use": use, "size": size, "color": color},
        **{"photo": rng.choice(list(state.facts["photos"])), "target": f"Pictures/Campaign/{use}.png"},
    }


def photo_is_matted(e: Evidence) -> bool:
    (width, height), photo = e.params["size"], e.start.picture(e.params["photo"]).image

    def matted(across: int, down: int) -> Image.Image:
        canvas = Image.new("RGBA", (width, height), e.params["color"])
        canvas.paste(photo, ((width - photo.width) // 2 + across, (height - photo.height) // 2 + down))
        return canvas

    image, shifts = exported(e), (0, -_SLACK, _SLACK)
    return image.size == (width, height) and any(is_same(image, matted(x, y)) for x in shifts for y in shifts)


def solve(screen: DesktopScreen, photo: str, size: tuple[int, int], color: str, target: str) -> Moves:
    yield from open_file(screen, _BRIEF)
    yield actions.open("gimp")
    yield from moves.open_image(photo)
    yield from moves.set_background(screen, color)
    yield from moves.resize_canvas(screen, *size)
    yield from screen.menu("Image", "Flatten Image")
    yield from moves.export(screen, target)
    yield actions.done()


TASKS = [
    graphics_task(
        "graphics/matted-photo",
        'Prepare {photo} for the use "{use}", as {brief} describes. Export it to {target}, and leave the '
        "photo as it is.",
        files=[picture_brief],
        needs=[FILES, WRITER, GIMP],
        params=a_use,
        checkpoints=[photo_is_matted],
        oracle=solve,
        max_steps=55,
        tags=["hard", "cross-app"],
    )
]
