"""Gymnasium environments for GUI agents. Importing this registers the ids and starts nothing."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from gui_gym import actions, answers, asking, dialects, registration
from gui_gym.core.action import ActionType
from gui_gym.core.agent import Agent, AgentContext, Usage
from gui_gym.core.awaitable import AsyncEnv
from gui_gym.core.backend import Backend, Element
from gui_gym.core.env import GuiEnv
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import (
    ActionError,
    BackendError,
    EndpointError,
    FormatError,
    GuiGymError,
    OracleError,
    ParseError,
    SetupError,
    SnapshotError,
    TaskError,
    UsageError,
)
from gui_gym.core.locale import Locale
from gui_gym.core.registry import (
    TaskChoice,
    get_suite,
    get_task,
    list_tasks,
    load_tasks,
    register_suite,
    register_task,
)
from gui_gym.core.screen import Screen
from gui_gym.core.task import Checkpoint, Event, Evidence, Service, Suite, TaskSpec
from gui_gym.core.vector import make_vec
from gui_gym.envs.outside.registry import load_benchmark
from gui_gym.envs.shared.servers.local_server import LocalServer

if TYPE_CHECKING:
    from gui_gym.envs.multi.parallel import ParallelDevices

__version__ = version("gui-gym")

__all__ = [
    "ActionError",
    "ActionType",
    "Agent",
    "AgentContext",
    "AsyncEnv",
    "Backend",
    "BackendError",
    "Checkpoint",
    "Element",
    "EndpointError",
    "Event",
    "Evidence",
    "FormatError",
    "GuiEnv",
    "GuiGymError",
    "LocalServer",
    "Locale",
    "OracleError",
    "ParseError",
    "Screen",
    "Service",
    "SetupError",
    "Snapshot",
    "SnapshotError",
    "Suite",
    "TaskError",
    "TaskSpec",
    "Usage",
    "UsageError",
    "actions",
    "answers",
    "asking",
    "dialects",
    "get_suite",
    "get_task",
    "list_tasks",
    "load_benchmark",
    "load_tasks",
    "make_vec",
    "parallel_env",
    "register_suite",
    "register_task",
]


def parallel_env(task: TaskChoice | None = None, **arguments: Any) -> "ParallelDevices":
    """A phone, a browser and a desktop as PettingZoo agents. See docs/several-devices.md.

    Args:
        task: An id, a glob or a `TaskSpec` of the platform "multi", or a list of them.
        arguments: Those of `GUI/Multi-v0`, and `sizes`, each device's screenshot size by its name.
    """
    from gui_gym.envs.multi.parallel import ParallelDevices

    return ParallelDevices(task, **arguments)


registration.register()
