"""Number the controls on each screenshot."""

from typing import Any

import gymnasium as gym
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gui_gym.core.spaces import Info, Observation
from gui_gym.wrappers.base import GuiWrapper

_COLOURS = ("#d7263d", "#1b6ec2", "#13795b", "#8338ec", "#b45309", "#0e7490")


class SetOfMarks(GuiWrapper):
    """Draw a numbered box on each control. Mark `n` is the `Element` at `info["marks"][n]`.

    A zoomed screenshot has no marks, because boxes refer to the whole screen.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self._font = ImageFont.load_default(12)

    def observe(self, observation: Observation, info: Info) -> Observation:
        elements = [] if self.gui.episode.is_zoomed else self.gui.elements()
        info["marks"] = marks = tuple(element for element in elements if element.interactive)
        image = Image.fromarray(observation["screenshot"])
        draw = ImageDraw.Draw(image)
        for number, element in enumerate(marks):
            colour = _COLOURS[number % len(_COLOURS)]
            left, top, right, bottom = (
                edge * side for edge, side in zip(element.box, image.size * 2, strict=True)
            )
            draw.rectangle((left, top, right, bottom), outline=colour, width=2)
            width = draw.textlength(str(number), self._font) + 4
            top = max(top - 12, 0)
            draw.rectangle((left, top, left + width, top + 13), fill=colour)
            draw.text((left + 2, top - 1), str(number), "white", self._font)
        return {**observation, "screenshot": np.array(image)}
