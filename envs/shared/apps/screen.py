"""An oracle's screen on a platform with apps. It plans a route, and turns each use into real actions."""

from abc import ABC, abstractmethod
from collections.abc import Generator

from gui_gym.apps import Moves
from gui_gym.apps.aims import Aim
from gui_gym.core.action import ActionDict
from gui_gym.core.backend import Query
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import OracleError
from gui_gym.core.screen import MAX_SCROLLS, Screen
from gui_gym.core.task import Evidence
from gui_gym.core.verifier import Verdict
from gui_gym.envs.shared.apps.planner import Sketch, Use, find_route

# A sketch does not mark as read, nor let time pass, so a real screen can turn out differently.
_MAX_PLANS = 6


class AppScreen(Screen, ABC):
    def __init__(self, env: GuiEnv) -> None:
        super().__init__(env.episode.instruction, env.locate, env.locale)
        self._env = env

    def evidence(self) -> Evidence:
        return self._env.evidence()

    def verdict(self) -> Verdict:
        return self._env.episode.verdict

    def go_to(self, place: str) -> Moves:
        """Let the planner find the way to an "app:/path?query", from wherever the episode is."""
        return self.pursue(Aim.at(place))

    def pursue(self, aim: Aim) -> Moves:
        for _ in range(_MAX_PLANS):
            for use in find_route(self._sketch(), aim):
                if not (yield from self._carry_out(use)):
                    break
            else:
                for text in aim.texts:
                    yield from self._bring_into_view(text)
                return
        raise OracleError(f"The screens keep differing from the plan for {aim.description:.300}.")

    @abstractmethod
    def _sketch(self) -> Sketch:
        """The screen as it is now."""

    @abstractmethod
    def _carry_out(self, use: Use) -> Generator[ActionDict, None, bool]:
        """Returns False if the screen has no such control or field."""

    def _bring_into_view(self, text: str) -> Moves:
        """A text that is spread over several elements stays where it is."""
        wanted = " ".join(text.split())
        for _ in range(MAX_SCROLLS):
            found = [
                m
                for m in self._locate(Query())
                if wanted in " ".join(f"{m.element.name} {m.element.value}".split())
            ]
            if not found or not all(match.scroll for match in found):
                return
            yield self._scroll(found[0].point, found[0].scroll or (0, 0))
