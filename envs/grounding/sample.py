"""One problem."""

from collections.abc import Sequence
from dataclasses import dataclass

from gui_gym.core.backend import Element
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import Frame
from gui_gym.envs.drawing.geometry import Rect

DECIMALS = 3  # of a pixel; beyond them is the noise of floats, which would move a click off a box's edge


@dataclass(frozen=True)
class Sample:
    """`frame` has the env's size. The screen in it is `screen` large, and `box` is in that screen's pixels.

    With no box, FAIL is the answer. With `is_exact`, a click is judged where it is, and not at the nearest
    pixel, as published data sets judge it.
    """

    frame: Frame
    screen: Size
    kind: str
    instruction: str
    box: Rect | None
    elements: Sequence[Element] = ()
    is_exact: bool = False
