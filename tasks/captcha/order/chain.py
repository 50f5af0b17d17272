"""Follow a chain in which each tag names the next."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.canvas import WHITE
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import CHARACTERS, backdrop, dark, scatter
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Clicks:
    letters, wanted = (
        draw.rng.sample([c for c in CHARACTERS if c.isalpha()], draw.count(6, 10)),
        draw.count(3, 5),
    )
    centers, picture = scatter(draw, len(letters), 30), backdrop(draw)
    tags = [Rect.around(center, 52, 28) for center in centers]
    for tag, letter, following in zip(tags, letters, [*letters[1:], letters[0]], strict=True):
        color = dark(draw)
        picture.box(tag, WHITE, color, 6, 2)
        picture.text(moved(tag.center, -15, 0), letter, 16, color)
        picture.icon(tag.center, "arrow-right", 12, color)
        picture.text(moved(tag.center, 15, 0), following, 16, color)
    draw.say(first=letters[0], count=wanted)
    return Clicks(picture, tags[:wanted], len(tags))


TASK = captcha(
    puzzle,
    _(
        "Click {count} tags in a chain. The first begins with {first}, "
        "and each next one with the letter that the last ends in."
    ),
    rating="medium",
    split="test",
)
