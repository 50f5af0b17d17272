"""The colors and the typeface of a panel."""

from dataclasses import dataclass
from random import Random

from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Color, hsl, mixed


@dataclass(frozen=True)
class Look:
    accent: Color
    paper: Color
    ink: Color
    face: str
    radius: int

    @classmethod
    def drawn(cls, rng: Random) -> "Look":
        hue, is_dark = rng.uniform(0, 360), rng.random() < 0.25
        paper = hsl(hue, 0.12, 0.16) if is_dark else rng.choice([WHITE, hsl(hue, 0.4, 0.97)])
        accent = hsl(hue, rng.uniform(0.45, 0.8), 0.32 if 35 < hue < 195 else 0.48)
        ink = (236, 238, 242) if is_dark else INK
        return cls(accent, paper, ink, rng.choice(["plain", "round"]), rng.choice([0, 4, 8, 12, 18]))

    def shade(self, share: float) -> Color:
        """Between the paper and the ink."""
        return mixed(self.paper, self.ink, share)
