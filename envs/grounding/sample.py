"""One problem."""

from collections.abc import Sequence
from dataclasses import dataclass

from gui_gym.core.action import Point
from gui_gym.core.backend import Element
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import Frame
from gui_gym.envs.grounding.targets import Polygon, Target
from gui_gym.envs.shared.drawing.geometry import Rect


@dataclass(frozen=True)
class Sample:
    """`frame` has the env's size. The screen in it is `screen` large, and `box` is in that screen's pixels.

    With no box, FAIL is the answer. `exact` is a data set's own target, which `box` surrounds. A click on it
    is judged where it is, and not at the nearest pixel, as published data sets judge it.
    """

    frame: Frame
    screen: Size
    kind: str
    instruction: str
    box: Rect | None
    elements: Sequence[Element] = ()
    exact: Target | None = None

    @property
    def aim(self) -> Point | None:
        """Where the oracle clicks."""
        shape = self.exact if isinstance(self.exact, Polygon) else self.box
        return shape.center if shape else None
