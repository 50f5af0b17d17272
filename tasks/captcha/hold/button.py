"""Hold a named button for the full time."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Hold
from gui_gym.envs.shared.drawing.canvas import WHITE
from gui_gym.tasks.captcha.art import backdrop, dark, scatter_targets
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import name_of, things


def puzzle(draw: Draw) -> Hold:
    names, seconds = things(draw, draw.count(12, 20)), draw.rng.randint(2, 4)
    buttons, picture = scatter_targets(draw, len(names), 19), backdrop(draw)
    for button, name in zip(buttons, names, strict=True):
        picture.disc(button.center, 19, dark(draw))
        picture.icon(button.center, name, 24, WHITE)
    draw.say(thing=name_of(draw, names[0]), seconds=seconds)
    return Hold(picture, buttons[0], len(buttons), seconds)


TASK = captcha(
    puzzle,
    _("Press the {thing} button, and hold it for at least {seconds} seconds."),
    rating="easy",
    is_guessable=True,
    has_button=False,
)
