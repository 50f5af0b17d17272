"""A screenshot from a file, with its request and target."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from gui_gym.core.errors import BackendError
from gui_gym.core.letterbox import Size
from gui_gym.envs.grounding.sample import Sample
from gui_gym.envs.grounding.stage import GroundingStage
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.grounding.targets import Target, bounds_of, clipped
from gui_gym.envs.shared.drawing.geometry import Rect

UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)  # what Pillow raises

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")


def image_size(path: Path) -> Size:
    """It reads the file's header alone."""
    with Image.open(path, formats=_FORMATS) as image:
        return image.size


@dataclass(frozen=True)
class Labelled(GroundingStage):
    """The stage of one row. An agent is told `alias` in place of an id that may give away a refusal."""

    image: Path
    size: Size
    instructions: tuple[str, str]
    target: Target | None
    alias: str = ""

    @property
    def box(self) -> Rect | None:
        return clipped(bounds_of(self.target), self.size) if self.target else None

    def sample(self, studio: Studio, seed: int) -> Sample:
        try:
            with Image.open(self.image, formats=_FORMATS) as image:
                frame = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
        except UNREADABLE as error:
            raise BackendError(f"The image {self.image} cannot be read ({error}).") from None
        kind, instruction = "present" if self.target else "absent", studio.t(*self.instructions)
        return Sample(studio.fitted(frame), self.size, kind, instruction, self.box, exact=self.target)
