"""Complete a mirror image."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Grid:
    picture, color, columns = backdrop(draw), dark(draw), draw.count(3, 4)
    left = tiles(picture, columns, columns + 1, Rect(0, 0, 160, 240))
    right = tiles(picture, columns, columns + 1, Rect(160, 0, 320, 240))
    filled = draw.rng.sample(range(len(left)), draw.count(4, 8))
    for index in filled:
        picture.fill(left[index].grown(-3), color)
    picture.fill(Rect(158, 0, 162, 240), INK)
    return Grid(picture, right, [index + columns - 1 - 2 * (index % columns) for index in filled])


TASK = captcha(
    puzzle,
    _("Select tiles on the right to make it the mirror image of the left."),
    rating="medium",
    steps=20,
    split="test",
)
