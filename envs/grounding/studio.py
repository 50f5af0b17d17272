"""Where one env makes its samples. It holds the browser's pages, and the screens labelled last."""

import contextlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from gui_gym.core.backend import Element
from gui_gym.core.errors import BackendError, TaskError
from gui_gym.core.letterbox import Letterbox, Size, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.envs.grounding.labels import Scene
from gui_gym.envs.grounding.requests import Request, Wording
from gui_gym.envs.grounding.sample import Sample
from gui_gym.envs.grounding.seeds import SCREENS, SHARES, screen_of, slot_of
from gui_gym.envs.shared.drawing.geometry import Rect

Tool = TypeVar("Tool")

_MAX_TRIES = 40
ANY_TARGET = "present"


class Source(Protocol):
    """Makes screens, by number. One that lacks a request of any of the `kinds` is tried again."""

    @property
    def name(self) -> str: ...

    @property
    def kinds(self) -> tuple[str, ...]: ...

    def scene(self, studio: "Studio", number: int, attempt: int) -> Scene: ...


@dataclass(frozen=True)
class _Labelled:
    frame: Frame
    screen: Size
    requests: dict[str, list[Request]]
    elements: list[Element]


class Studio:
    def __init__(self, size: Size, t: Locale) -> None:
        self.size, self.t = size, t
        self._tools: dict[Hashable, Any] = {}
        self._screens: dict[tuple[str, int], _Labelled] = {}  # the last used is last

    def tool(self, key: Hashable, make: Callable[[], Tool]) -> Tool:
        """What `make` gave the first time. It is closed with the env."""
        if key not in self._tools:
            self._tools[key] = make()
        tool: Tool = self._tools[key]
        return tool

    def fitted(self, frame: Frame) -> Frame:
        return frame if size_of(frame) == self.size else Letterbox(size_of(frame), self.size).fit(frame)

    def sample(self, source: Source, kind: str, seed: int) -> Sample:
        key = source.name, screen_of(seed)
        screen = self._screens.pop(key) if key in self._screens else self._labelled(source, key[1])
        self._screens[key] = screen
        if len(self._screens) > SCREENS:
            del self._screens[next(iter(self._screens))]
        request = screen.requests[kind][slot_of(seed) % len(screen.requests[kind])]
        box = Rect(*request.target.box) if request.target else None
        return Sample(screen.frame, screen.screen, request.kind, request.instruction, box, screen.elements)

    def close(self) -> None:
        self._screens.clear()
        self._close_tools()

    def _close_tools(self) -> None:
        while self._tools:
            self._tools.popitem()[1].close()

    def _labelled(self, source: Source, number: int) -> _Labelled:
        for attempt in range(_MAX_TRIES):
            scene, rng = self._scene(source, number, attempt), Random(f"requests:{source.name}:{number}")
            requests = Wording(scene, rng, self.t).requests()
            present = [request for kind in SHARES for request in requests[kind] if request.target]
            requests[ANY_TARGET] = rng.sample(present, len(present))
            if all(requests[kind] for kind in source.kinds):
                return _Labelled(
                    self.fitted(scene.frame), size_of(scene.frame), requests, self._listed(scene)
                )
        raise TaskError(f"{source.name} showed nothing to ask for in {_MAX_TRIES} tries.")

    def _scene(self, source: Source, number: int, attempt: int) -> Scene:
        # The browser may have died since the last screen, and making one changes nothing.
        with contextlib.suppress(BackendError):
            return source.scene(self, number, attempt)
        self._close_tools()
        return source.scene(self, number, attempt)

    def _listed(self, scene: Scene) -> list[Element]:
        width, height = screen = size_of(scene.frame)
        letterbox, elements = Letterbox(screen, self.size), []
        for item in scene.items:
            if not item.rejection:
                left, top, right, bottom = item.box
                box = left / width, top / height, right / width, bottom / height
                element = Element(item.role, item.name, box, "", item.checked, item.role != "text")
                elements.append(letterbox.element_to_image(element))
        return elements
