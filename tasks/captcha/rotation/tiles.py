"""Turn tiles until a picture is whole."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Turns
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.scenery import difference, landscape, with_emblem


def puzzle(draw: Draw) -> Turns:
    picture, cells = with_emblem(draw, landscape(draw)), BOARD.cells(4, 3)
    quarters = [0] * len(cells)
    for index in draw.rng.sample(range(len(cells)), len(cells)):
        tile, turn = picture.image.crop(cells[index].pixels), draw.rng.randint(1, 3)
        # A tile of plain sky or grass would look right at any turn.
        if sum(map(bool, quarters)) < draw.count(2, 4) and all(
            difference(tile, tile.rotate(a)) > 22 for a in (90, 180)
        ):
            quarters[index] = turn
    return Turns(picture, cells, quarters)


TASK = captcha(
    puzzle,
    _("Click tiles to turn them until the picture is whole."),
    rating="medium",
    steps=26,
)
