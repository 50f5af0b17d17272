"""An env as tools: one for each action, with points in pixels, and three of its own."""

from dataclasses import dataclass, replace
from typing import Any

from gui_gym.core.action import MAX_BATCH, Action
from gui_gym.core.constructors import unreadable
from gui_gym.core.env import SEED_LIMIT, gui_env
from gui_gym.core.errors import ParseError, UsageError, suggest
from gui_gym.core.spaces import Frame
from gui_gym.core.workers import Env
from gui_gym.dialects.calls import Call
from gui_gym.dialects.catalog.native import NATIVE
from gui_gym.dialects.reading import read_call
from gui_gym.dialects.scanning import to_json
from gui_gym.dialects.schemas import tool_of
from gui_gym.wrappers import ActionBatch

GUIDE = (
    "These tools operate one screen. Call `screenshot` to see it and read the task, act until the task is "
    "done, and then call `done`, or `fail` if it cannot be done. `reset` starts another episode."
)

_IN_PIXELS = replace(NATIVE, scale="pixels")
_STEP = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
    "required": ["name"],
}
_START = {
    "task": {"type": "string", "description": "An id. Default: any of the server's tasks."},
    "seed": {"type": "integer", "minimum": 0, "maximum": SEED_LIMIT - 1},
}
_BATCH = {"actions": {"type": "array", "items": _STEP, "minItems": 1, "maxItems": MAX_BATCH}}
TOOLS = [
    ("screenshot", "See the screen and the task. It costs no step.", {"type": "object", "properties": {}}),
    ("reset", "Start an episode.", {"type": "object", "properties": _START}),
    (
        "batch",
        "Run several action tools in a row, up to the first that fails.",
        {"type": "object", "properties": _BATCH, "required": ["actions"]},
    ),
    *map(tool_of, NATIVE.verbs),
]


@dataclass(frozen=True)
class ToolResult:
    text: str
    screenshot: Frame
    is_error: bool


class EnvTools:
    """An env as MCP tools.

    As for any agent, the verdict shows only at the end, and the seed and the task's id never do.
    """

    def __init__(self, env: Env, seed: int | None) -> None:
        self._env, self._gui = ActionBatch(env), gui_env(env)
        self._reset(None, seed)

    def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """Run a tool, whose `arguments` have been checked against its schema."""
        if name == "reset":
            seed = arguments.get("seed")
            self._reset(arguments.get("task"), None if seed is None else int(seed))
        if name in ("reset", "screenshot"):
            return self._reply(self._briefing(), False)
        if self._gui.episode.outcome:
            raise UsageError("The episode has ended. `reset` starts another.")
        steps = arguments["actions"] if name == "batch" else [{"name": name, "arguments": arguments}]
        self._observation, *_, info = self._env.step([self._read(step) for step in steps])
        is_error = bool(info["action_error"] or info["env_error"])
        ran = f"Ran {info['actions_run'] - is_error} of {len(steps)} actions.{' The next failed.' * is_error}"
        return self._reply([ran] * (name == "batch"), is_error)

    def _reset(self, task: str | None, seed: int | None) -> None:
        if task and task not in (own := [spec.id for spec in self._gui.tasks]):
            raise UsageError(f"{task[:80]!r} is not among this server's tasks.{suggest(task[:80], own)}")
        self._observation, _ = self._env.reset(seed=seed, options={"task": task or None})

    def _read(self, step: dict[str, Any]) -> Any:
        call = Call(step["name"], step.get("arguments", {}))
        try:
            action: Action = read_call(_IN_PIXELS, call, _IN_PIXELS.view(self._gui.size))[0]
        except ParseError as error:
            return unreadable(str(error))
        return action.to_dict()

    def _briefing(self) -> list[str]:
        context = self._gui.context()
        return [
            f"Task: {self._observation['instruction']}",
            "The screen is {}x{} pixels.".format(*context.size),
            f"Actions here: {', '.join(kind.name.lower() for kind in context.allowed_types)}.",
            *(f"For api: {to_json(tool)}" for tool in context.tools),
        ]

    def _reply(self, lines: list[str], is_error: bool) -> ToolResult:
        episode = self._gui.episode
        state = f"Steps left: {self._gui.budget - episode.steps}."
        if episode.outcome:
            state = f"The episode has ended: {episode.outcome}."
        said = filter(None, [*lines, self._observation["output"] or episode.env_error, state])
        return ToolResult("\n".join(said), self._observation["screenshot"], is_error)
