"""`grounding/basic/button`: one of four buttons, for quick tests of learning. It needs no browser."""

from random import Random

from gui_gym.apps import _
from gui_gym.core.backend import Element
from gui_gym.core.letterbox import Letterbox
from gui_gym.core.task import TaskSpec
from gui_gym.envs.grounding.authoring import grounding_task
from gui_gym.envs.grounding.sample import Sample
from gui_gym.envs.grounding.stage import GroundingStage
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas, hsl
from gui_gym.envs.shared.drawing.geometry import Rect

_WORDS = (
    *(_("Save"), _("Open"), _("Edit"), _("Help")),
    *(_("Back"), _("Next"), _("Play"), _("Quit")),
)
_SIDE = 128  # at which the sizes below are pixels
_BUTTON, _TEXT, _MARGIN = (52, 28), 17, 2


def _sample(studio: Studio, seed: int) -> Sample:
    rng, t = Random(f"button:{seed}"), studio.t
    growth = max(1, _SIDE / min(studio.size))
    width, height = screen = round(studio.size[0] * growth), round(studio.size[1] * growth)
    scale, words = min(screen) / _SIDE, [t(word) for word in rng.sample(_WORDS, 4)]
    canvas, buttons = Canvas.blank(screen, hsl(rng.uniform(0, 360), 0.25, 0.95)), []
    for word, cell in zip(words, Rect(0, 0, width, height).cells(2, 2), strict=True):
        (across, down), room = (side * scale for side in _BUTTON), cell.grown(-_MARGIN * scale)
        x, y = rng.uniform(room.left, room.right - across), rng.uniform(room.top, room.bottom - down)
        buttons.append(button := Rect(*Rect(x, y, x + across, y + down).pixels))
        canvas.box(
            button,
            hsl(rng.uniform(0, 360), 0.6, 0.85) if rng.random() < 0.8 else WHITE,
            INK,
            round(5 * scale),
        )
        canvas.text(button.center, word, round(_TEXT * scale))
    letterbox = Letterbox(screen, studio.size)
    boxes = [(b.left / width, b.top / height, b.right / width, b.bottom / height) for b in buttons]
    elements = [
        letterbox.element_to_image(Element("button", *pair)) for pair in zip(words, boxes, strict=True)
    ]
    chosen = rng.randrange(4)
    instruction = t("Click “{}”.").format(words[chosen])
    return Sample(studio.fitted(canvas.frame()), screen, "text", instruction, buttons[chosen], elements)


class _Buttons(GroundingStage):
    def sample(self, studio: Studio, seed: int) -> Sample:
        return _sample(studio, seed)


TASK = grounding_task("basic/button", _Buttons(), ["text", "easy"], split="train", provenance="gui-gym")


def load() -> list[TaskSpec]:
    return [TASK]
