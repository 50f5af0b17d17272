"""The bridge's backend, with MobileGym's count of steps."""

from gui_gym.core.action import Action, ActionType
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.bridge import Bridged, BridgedBackend
from gui_gym.tasks.benchmarks.mobilegym.moves import SELECT_ALL, plain_chord


class Simulator(Bridged):
    def __call__(self, size: Size) -> BridgedBackend:
        return _Backend(self, size)


class _Backend(BridgedBackend):
    """Replacing a field's text is one step of its budget, and two of our actions: Ctrl+A, then TYPE."""

    _replacements, _is_all_selected = 0, False

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        self._replacements, self._is_all_selected = 0, False
        super().prepare(task, seed, t)

    def act(self, action: Action) -> None:
        super().act(action)
        self._replacements += self._is_all_selected and action.type is ActionType.TYPE
        self._is_all_selected = plain_chord(self.in_pixels(action)["keys"]) == SELECT_ALL

    def steps_owed(self) -> int:
        return self._replacements
