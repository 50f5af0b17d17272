"""The grounding backend: it shows one sample, and notes where the click went."""

from dataclasses import dataclass

from gui_gym.core.action import Action, ActionType, Point, to_pixel
from gui_gym.core.backend import Backend, Element
from gui_gym.core.errors import TaskError
from gui_gym.core.letterbox import Letterbox, Size
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.grounding.sample import Sample
from gui_gym.envs.grounding.stage import GroundingStage
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.grounding.targets import DECIMALS, Shares
from gui_gym.envs.shared.browser.shared import BrowserLease

NEEDS_BROWSER = "html"  # a tag


@dataclass(frozen=True)
class Click:
    """`pixel` is on the sample's own screen, which may be larger than the screenshot."""

    pixel: tuple[float, float] | None = None


class GroundingBackend(Backend):
    """A task's `stage` is a function from the `Studio` and a seed to a `Sample`."""

    sample: Sample

    def __init__(self, size: Size, t: Locale) -> None:
        super().__init__()
        self._studio, self._lease, self._click = Studio(size, t), BrowserLease(), Click()

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return {"browser": self._lease.connection().version} if NEEDS_BROWSER in task.tags else {}

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        if not isinstance(task.stage, GroundingStage):
            raise TaskError(f"Task {task.id!r} has no screen. For your own, pass url= or data= to the env.")
        self._click = Click()
        self.sample = task.stage.sample(self._studio, seed)

    def show(self, params: Params) -> Params:
        sample, box = self.sample, self.sample.box
        return {
            "request": sample.instruction,
            "kind": sample.kind,
            "target": sample.exact or box,
            "box": box and (*self._shown((box.left, box.top)), *self._shown((box.right, box.bottom))),
            "aim": (aim := sample.aim) and self._shown(aim),
        }

    def action_types(self) -> frozenset[ActionType]:
        return frozenset({ActionType.CLICK})

    def act(self, action: Action) -> None:
        x, y = self._letterbox.to_screen(action.point)
        width, height = screen = self.sample.screen
        if isinstance(self.sample.exact, Shares):
            self._click = Click((x * width, y * height))
        elif self.sample.exact:
            self._click = Click((round(x * width, DECIMALS), round(y * height, DECIMALS)))
        elif x > 1 or y > 1:  # on a bar
            self._click = Click((round(x * width), round(y * height)))
        else:
            self._click = Click(to_pixel((x, y), screen))

    def observe(self) -> tuple[Frame, str]:
        return self.sample.frame, ""

    def state(self) -> Click:
        return self._click

    def harmless(self) -> tuple[str, ...]:
        return ("*",)

    def has_ended(self) -> bool:
        return self._click.pixel is not None

    def elements(self) -> list[Element]:
        return list(self.sample.elements)

    def close(self) -> None:
        self._studio.close()
        self._lease.release()

    def _shown(self, pixel: Point) -> Point:
        width, height = self.sample.screen
        return self._letterbox.to_image((pixel[0] / width, pixel[1] / height))

    @property
    def _letterbox(self) -> Letterbox:
        return Letterbox(self.sample.screen, self._studio.size)
