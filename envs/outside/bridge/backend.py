"""A `Backend` whose screen and verdict are those of a driver in a child process."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from PIL import Image

from gui_gym.core.action import Action, ActionType, to_pixel
from gui_gym.core.backend import Backend, Element
from gui_gym.core.errors import ActionError, BackendError, Breakage
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import Size, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.outside import Ending, Outside, Ruling
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.outside.bridge.child import AnyPath, Bridge, DriverHung

_CHORDS = (ActionType.KEY, ActionType.KEY_DOWN, ActionType.KEY_UP)
_LASTING = (ActionType.WAIT, ActionType.LONG_PRESS)


@dataclass(frozen=True)
class Bridged:
    """How to start a benchmark's driver in a child process. Tasks with equal ones share an env.

    Args:
        python: The interpreter that has the benchmark, or its virtual environment's folder. None is this one.
        driver: The file with the class `Driver`.
        arguments: For `Driver(**arguments)`.
        cwd: Where the child runs. By default it is a temporary folder.
        paths: Folders for the front of its `sys.path`.
        variables: Environment variables, on top of those that it inherits.
        callbacks: Functions of this process that the driver may call, by name.
        seconds: The time limit of a call.
        start_seconds: The time limit of `__init__`, and of each episode's `start`.
        close_seconds: The time that the child has to finish its call and `close`.
        blames_hangs: Whether a call past its limit after an action is the policy's failure and no
            `env_error`, as suits a page that it can freeze.
    """

    python: AnyPath | None
    driver: AnyPath
    arguments: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)
    _: KW_ONLY
    cwd: AnyPath | None = None
    paths: Sequence[AnyPath] = field(default=(), hash=False)
    variables: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    callbacks: Mapping[str, Callable[..., Any]] = field(default_factory=dict, hash=False)
    seconds: float = 120
    start_seconds: float = 600
    close_seconds: float = 10
    blames_hangs: bool = False

    def __call__(self, size: Size) -> "BridgedBackend":
        return BridgedBackend(self, size)

    def outside(self, **fields: Any) -> Outside:
        """For `TaskSpec(outside=)`. `fields` are further ones of `Outside`."""
        return Outside(**{"referee": referee, "backend": self, **fields})

    def open(self, **offered: Any) -> Bridge:
        """A child of one's own, such as for listing the tasks."""
        return Bridge(
            *(self.python, self.driver, self.arguments),
            cwd=self.cwd,
            paths=self.paths,
            variables=self.variables,
            offered=offered,
            callbacks=self.callbacks,
            seconds=self.seconds,
            start_seconds=self.start_seconds,
            close_seconds=self.close_seconds,
        )


class BridgedBackend(Backend):
    """A driver as a task's screen.

    The child starts at the first reset. After any fault, the next reset replaces it.
    """

    def __init__(self, settings: Bridged, size: Size) -> None:
        super().__init__()
        self.settings, self._size = settings, size
        self._bridge: Bridge | None = None
        self._frame_size = size
        self._seed, self._output = 0, ""
        self._is_sound, self._has_acted = True, False

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        if not (self._bridge and self._bridge.is_alive and self._is_sound):
            self.close()
            self._bridge, self._is_sound = self.settings.open(size=self._size), True
        self._seed, self._output, self._has_acted = seed, "", False

    def show(self, params: Params) -> Params:
        found = self._call_within(self.settings.start_seconds, "start", **{**params, "seed": self._seed})
        return {"goal": found} if isinstance(found, str) else found or {}

    def action_types(self) -> frozenset[ActionType]:
        return frozenset(ActionType[name.upper()] for name in self.call("action_types"))

    def act(self, action: Action) -> None:
        plain = self.in_pixels(action)
        self._has_acted = True
        self._output = self.call("act", action=plain) or ""

    def observe(self) -> tuple[Frame, str]:
        seen = self.call("observe")
        image, remark = seen if isinstance(seen, list) else (seen, "")
        frame, output = as_frame(image), "\n".join(filter(None, [self._output, remark]))
        self._output, self._frame_size = "", size_of(frame)
        return frame, output

    def follow_up(self, action: Action) -> str:
        if not self._has("follow_up"):
            return ""
        try:
            action.check()
            plain = {"type": action.type.name.lower(), "text": action.text}
        except ActionError:
            plain = {"type": "refused", "text": ""}
        self._has_acted = True
        return self.call("follow_up", action=plain) or ""

    def ruling(self, ending: Ending, answer: str) -> Ruling:
        found = self.call("verdict", ending=ending, answer=str(answer))
        if not (isinstance(found, dict) and isinstance(found.get("success"), bool)):
            raise BackendError(f"The driver's verdict is {found!r:.80}, with no true or false `success`.")
        checks = tuple((str(name), bool(held)) for name, held in found.get("checks", ()))
        return Ruling(
            found["success"], found.get("credit", 0.0), checks, tuple(found.get("side_effects", ()))
        )

    def state(self) -> None:
        return None

    def has_ended(self) -> bool:
        return self._has("has_ended") and bool(self.call("has_ended"))

    def location(self) -> str:
        return str(self.call("location")) if self._has("location") else ""

    def elements(self) -> list[Element]:
        width, height = self._frame_size
        elements = []
        for fields in self.call("elements") if self._has("elements") else ():
            left, top, right, bottom = fields["box"]
            box = (max(left / width, 0), max(top / height, 0), min(right / width, 1), min(bottom / height, 1))
            if box[0] < box[2] and box[1] < box[3]:
                elements.append(Element(**{**fields, "box": box}))
        return elements

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return dict(self.call("versions")) if self._has("versions") and self._is_sound else {}

    def close(self) -> None:
        bridge, self._bridge = self._bridge, None
        if bridge:
            bridge.close()

    def call(self, method: str, /, **arguments: Any) -> Any:
        """Any method of the driver, for a subclass or a referee."""
        return self._call_within(self.settings.seconds, method, **arguments)

    def in_pixels(self, action: Action) -> dict[str, Any]:
        """An action as a driver gets it."""
        return {
            "type": action.type.name.lower(),
            "point": to_pixel(action.point, self._frame_size),
            "end": to_pixel(action.end, self._frame_size),
            "scroll": action.scroll,
            "duration": action.duration or float(action.type in _LASTING),
            "text": action.text,
            "keys": parse_chord(action.text) if action.type in _CHORDS else [],
        }

    def _has(self, method: str) -> bool:
        return self._bridge is not None and method in self._bridge.methods

    def _call_within(self, seconds: float, method: str, /, **arguments: Any) -> Any:
        if self._bridge is None:
            raise BackendError("The benchmark's process has not started.")
        try:
            return self._bridge.call_within(seconds, method, **arguments)
        except BackendError as error:
            self._is_sound = False
            if isinstance(error, DriverHung) and self.settings.blames_hangs and self._has_acted:
                raise Breakage(str(error)) from error
            raise


def referee(ending: Ending, answer: str, backend: BridgedBackend) -> Ruling:
    """The driver's own verdict."""
    return backend.ruling(ending, answer)


def as_frame(image: Any) -> Frame:
    """A frame from the bytes of an image file, or from an array of grey, RGB or RGBA."""
    if isinstance(image, np.ndarray) and image.shape[2:] == (3,) and image.size:
        return image
    try:
        opened = Image.open(io.BytesIO(image)) if isinstance(image, bytes) else Image.fromarray(image)
        return np.asarray(opened.convert("RGB"))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise BackendError(f"The driver's screenshot is not an image: {image!r:.60}") from error
