"""The env of tasks that bring their own backend, as those of a benchmark in its own environment do."""

from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import UsageError
from gui_gym.core.platforms import keywords_of
from gui_gym.core.registry import TaskChoice


class OutsideEnv(GuiEnv):
    """The env for tasks with a backend of their own.

    `gym.make` gives it in place of `usual`, whose programs it does not need.
    """

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        return object.__new__(cls)

    def __init__(self, usual: type[GuiEnv], task: TaskChoice, **options: Any) -> None:
        for name in options.keys() & keywords_of(usual) - keywords_of(GuiEnv):
            raise UsageError(
                f"This benchmark runs in an environment of its own, which takes no {name}=. "
                "Its own settings are options of load_benchmark."
            )
        self.platform, self.default_size = usual.platform, usual.default_size  # type: ignore[misc]
        super().__init__(task, **options)
        for each in self.tasks:
            self._check_backend(each)

    def make_backend(self) -> Backend:
        self._own_backend = self.task.outside.backend
        if self._own_backend is None:
            raise UsageError(f"{self.task.id!r} needs another env than the benchmark's tasks beside it.")
        backend: Backend = self._own_backend(self.size)
        return backend
