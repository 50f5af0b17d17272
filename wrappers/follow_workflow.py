"""Guide the policy by a demonstration."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym.core.action import Action, ActionType
from gui_gym.core.constructors import done, wait
from gui_gym.core.episode import Episode
from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import MAX_TEXT, Info, Observation, StepResult, UnicodeText, clip_text
from gui_gym.demonstrations.workflows.files import read_workflows
from gui_gym.demonstrations.workflows.guidance import MAX_GUIDANCE, guidance
from gui_gym.demonstrations.workflows.workflow import Workflow, workflow_for
from gui_gym.dialects.subtasks import REPORT
from gui_gym.wrappers.base import GuiWrapper

_MOMENT = 0.1  # seconds, since a report should not outlast a toast


class FollowWorkflow(GuiWrapper):
    """Put the current subtask of the workflow file `demo` ahead of each instruction.

    Before the last subtask, `subtask_complete` or DONE moves on, and the env gets a WAIT. The answer of such
    a DONE is kept for the real one. Only the policy moves the pointer, so it tells nothing of the verifier.
    Put `ActionBatch` or `TextActions` outside.
    """

    def __init__(self, env: gym.Env[Any, Any], demo: str | Path | Sequence[Workflow]) -> None:
        if not isinstance(env.action_space, gym.spaces.Dict):
            raise UsageError(
                "FollowWorkflow takes single actions: put ActionBatch or TextActions outside it."
            )
        super().__init__(env, demo=str(demo) if isinstance(demo, Path) else demo)
        self._workflows = read_workflows([demo]) if isinstance(demo, str | Path) else demo
        self._episode: Episode | None = None
        self._index, self._has_reported_last, self._answer = 0, False, ""
        self.set_observation_part("instruction", UnicodeText(MAX_GUIDANCE + MAX_TEXT))

    def step(self, action: Any) -> StepResult:
        read, workflow, notice = Action.read(action), self._workflow(), ""
        if workflow and not read.refusal:
            action, notice = self._steer(action, read, len(workflow.subtasks) - 1)
        observation, reward, terminated, truncated, info = super().step(action)
        if notice:
            observation["output"] = clip_text("\n".join(filter(None, (observation["output"], notice))))
        return observation, reward, terminated, truncated, info

    def observe(self, observation: Observation, info: Info) -> Observation:
        workflow = self._workflow()
        info["subtask"] = self._index
        lead = guidance(workflow, self._index) if workflow else ""
        return {**observation, "instruction": lead + observation["instruction"]}

    def _workflow(self) -> Workflow | None:
        if self._episode is not self.gui.episode:  # also after a restore, which passes the wrappers by
            self._episode = self.gui.episode
            self._index, self._has_reported_last, self._answer = 0, False, ""
        return workflow_for(self._workflows, self.gui.episode.task)

    def _steer(self, action: Any, read: Action, last: int) -> tuple[Any, str]:
        """What the env gets, and what the policy is told of it."""
        kind = read.type
        if kind is ActionType.ANSWER or (kind is ActionType.DONE and read.text.strip()):
            self._answer = read.text
        is_report = kind is REPORT.type and action.get("text") == REPORT.text
        is_repeat, self._has_reported_last = self._has_reported_last, is_report and self._index == last
        # With no step left to say it again, DONE is taken at its word.
        is_early = kind is ActionType.DONE and self.gui.episode.steps + 1 < self.gui.budget
        if self._index < last and (is_report or is_early):
            self._index += 1
            return wait(_MOMENT), f"The task has not ended. Subtask {self._index} is now the current one."
        if is_report and not is_repeat:
            return wait(_MOMENT), "That was the last subtask. End the task."
        return done(self._answer) if is_report or kind is ActionType.DONE else action, ""
