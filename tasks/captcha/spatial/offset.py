"""Count squares from a named thing."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.tasks.captcha.art import backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import name_of, things


def puzzle(draw: Draw) -> Clicks:
    rng, picture, columns, rows = draw.rng, backdrop(draw), draw.count(6, 8), draw.count(4, 6)
    cells, names = tiles(picture, columns, rows), things(draw, draw.count(6, 20))
    places, goal = rng.sample(range(len(cells)), len(names)), rng.randrange(len(cells))
    down, right = goal // columns - places[0] // columns, goal % columns - places[0] % columns
    draw.require(down and right)
    for place, name in zip(places, names, strict=True):
        picture.icon(cells[place].center, name, 28, dark(draw))
    draw.say(thing=name_of(draw, names[0]), columns=abs(right), rows=abs(down))
    draw.say(across=draw.t("right") if right > 0 else draw.t("left"))
    draw.say(along=draw.t("down") if down > 0 else draw.t("up"))
    return Clicks(picture, [cells[goal]], len(cells))


TASK = captcha(
    puzzle,
    _("From the {thing}, go {columns} {across} and {rows} {along}, and click that square."),
    rating="medium",
    has_button=False,
    split="test",
)
