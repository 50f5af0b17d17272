"""Wrappers that put what a recipe needs into `info`. A policy's prompt never holds any of it."""

from typing import Any

import gymnasium as gym

from gui_gym import GuiGymError


class WithContext(gym.Wrapper[Any, Any, Any, Any]):
    """`context` is what an agent would have been told, for the oracle's episodes."""

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        result = super().reset(**options)
        self._context = self.get_wrapper_attr("context")()
        return result

    def step(self, action: Any) -> Any:
        *result, info = super().step(action)
        return *result, {**info, "context": self._context}


class WithElements(gym.Wrapper[Any, Any, Any, Any]):
    """`elements` are the controls that were in view before the step."""

    def step(self, action: Any) -> Any:
        elements = [element for element in self.get_wrapper_attr("elements")() if element.interactive]
        *result, info = super().step(action)
        return *result, {**info, "elements": elements}


class WithState(gym.Wrapper[Any, Any, Any, Any]):
    """`state` is equal in two episodes of one start where the app's data, the page and its controls are.

    It is that before the step, and leaves out the clock. A remote env gives None.
    """

    def step(self, action: Any) -> Any:
        try:
            evidence, elements = self.get_wrapper_attr("evidence")(), self.get_wrapper_attr("elements")()
            state = hash(repr((evidence.changes(), evidence.url, [e for e in elements if e.interactive])))
        except GuiGymError:
            state = None
        *result, info = super().step(action)
        return *result, {**info, "state": state}
