"""One policy on three devices."""

import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gui_gym.core.action import FIELDS, Action, ActionDict, ActionType, Point
from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Match, Query
from gui_gym.core.checks import check_choice
from gui_gym.core.difficulty import checked_world
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import UsageError
from gui_gym.core.free_play import free_play_spec
from gui_gym.core.letterbox import Size
from gui_gym.core.platforms import PLATFORMS
from gui_gym.core.registry import TaskChoice
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.desktop.interruptions import past_interruptions
from gui_gym.envs.desktop.requirements import require_desktop, require_programs
from gui_gym.envs.multi.backend import DEVICES, PHONE, MultiBackend
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.fonts import require_font

_CHANNELS = {"screen": None, "cli": ActionType.CLI, "api": ActionType.API}
_EDGE = 0.004  # rounding to a pixel would put a point on the screen's very edge on the bar beside it


class MultiEnv(GuiEnv):
    """See docs/several-devices.md. `instruction` with no task is free play."""

    platform = "multi"
    default_size = (1280, 720)
    server_arguments = (*GuiEnv.server_arguments, "difficulty", "channels")
    backend: MultiBackend

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        instruction: str | None = None,
        difficulty: str = "medium",
        channels: Sequence[str] = (),
        **options: Any,
    ) -> None:
        self.difficulty = checked_world(difficulty)
        require_desktop()
        if task is not None and instruction is not None:
            raise UsageError("instruction starts free play, and goes with no task. A task sets its own.")
        free_play = None if instruction is None else free_play_spec("multi", instruction, self.difficulty)
        super().__init__(task, free_play=free_play, **options)
        for channel in _CHANNELS if free_play else [channels] if isinstance(channels, str) else channels:
            check_choice("each of channels", channel, list(_CHANNELS))
            self.added_channels.add(channel)
        require_programs({need for spec in self.tasks for need in spec.needs}, self.locale)
        bubblewrap.require()
        find_browser()
        require_font(self.locale)

    def make_backend(self) -> MultiBackend:
        return MultiBackend(self._sizes(), pkgutil.resolve_name(PLATFORMS[self.platform].usual_stage))

    def screen(self) -> MultiScreen:
        return MultiScreen(self, self.backend)

    @property
    def device(self) -> str:
        """The one in front."""
        return self.backend.device

    def context(self) -> AgentContext:
        """With the actions of all devices. `info["action_mask"]` has those of the one in front."""
        context = super().context()
        if self.episode.env_error:
            return context
        channels = {*self.task.channels, *self.added_channels}
        closed = {kind for channel, kind in _CHANNELS.items() if channel not in channels}
        allowed = {*context.allowed_types, *(self.backend.all_action_types() - closed)}
        return replace(context, allowed_types=tuple(sorted(allowed)))

    def _sizes(self) -> Mapping[str, Size]:
        return dict.fromkeys(DEVICES, self.size)

    def _perform(self, action: Action) -> None:
        super()._perform(action)
        self._allowed = self._allowed_types()

    def locate(self, query: Query) -> list[Match]:
        return self.backend.locate(query)

    def _follow(self, solution: Iterator[ActionDict]) -> Iterator[ActionDict]:
        moves = self.screen().phone.past_the_system(solution, lambda: self.device == PHONE)
        return super()._follow(map(self._in_image, past_interruptions(moves, self.backend.way_past)))

    def _in_image(self, move: Any) -> Any:
        """An oracle's points are on the device's own screen."""
        if not isinstance(move, Mapping):
            return [self._in_image(each) for each in move]
        action, box = Action.read(move), self._letterbox
        if "point" not in FIELDS[action.type]:
            return move

        def placed(point: Point) -> Point:
            x, y = (min(max(fraction, _EDGE), 1 - _EDGE) for fraction in point)
            return box.to_image((x, y))

        return replace(action, point=placed(action.point), end=placed(action.end)).to_dict()
