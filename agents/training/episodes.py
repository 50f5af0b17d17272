"""Episodes as steps that a policy can score: from its own rollouts, an oracle's, or a saved run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from gui_gym import ActionType, AgentContext, trajectories
from gui_gym.agents.policies.interface import Action, Policy, PolicyStep, Prompt, Screenshot
from gui_gym.dialects.scanning import thought_of
from gui_gym.rollouts import Rollout


@dataclass
class TrainingEpisode:
    """An episode as a policy's steps.

    `notes` has, for each step, the `action_error` and what the wrappers of `labels.py` saw before it.
    """

    task: str
    seed: int
    steps: list[PolicyStep] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)
    success: bool = True
    reward: float = 1.0

    @property
    def platform(self) -> str:
        return self.task.partition("/")[0]

    @property
    def nbytes(self) -> int:
        return sum(step.prompt.screenshot.nbytes for step in self.steps)

    def examples(self) -> list[PolicyStep]:
        """The steps that were not refused."""
        return [step for step, notes in zip(self.steps, self.notes, strict=True) if not notes["action_error"]]


def played(rollout: Rollout) -> TrainingEpisode:
    steps, notes = [move.answer.step for move in rollout.moves], [move.info for move in rollout.moves]
    return TrainingEpisode(
        rollout.info["task"], rollout.info["seed"], steps, notes, rollout.success, rollout.reward or 0
    )


def shown(policy: Policy, rollout: Rollout) -> TrainingEpisode:
    """An oracle's episode, inside `WithContext`. Raises `FormatError` if the policy cannot say it."""
    turns = ((move.observation, move.actions[0], "", move.info) for move in rollout.moves)
    return _written(
        policy, TrainingEpisode(rollout.info["task"], rollout.info["seed"]), rollout.info["context"], turns
    )


def recorded(policy: Policy, run: trajectories.Run, saved: trajectories.Trajectory) -> TrainingEpisode:
    thoughts = {decision.step: thought_of(decision.reply) for decision in saved.decisions}
    before = [(saved.first_frame, saved.first_output), *((step.frame, step.output) for step in saved.steps)]
    turns = (
        (
            {"screenshot": run.frame(frame), "instruction": saved.instruction, "output": output},
            step.to_action(),
            thoughts.get(number, ""),
            {"action_error": step.action_error},
        )
        for number, ((frame, output), step) in enumerate(zip(before, saved.steps, strict=False))
        if not step.action_error  # it changed nothing, and may be more than the policy can say
    )
    episode, (height, width, _) = TrainingEpisode(saved.task, saved.seed), run.frame(saved.first_frame).shape
    allowed = tuple(ActionType[name.upper()] for name in saved.allowed_types) or tuple(ActionType)
    context = AgentContext(
        episode.platform, (width, height), len(saved.steps), allowed, saved.tools, saved.locale
    )
    return _written(policy, episode, context, turns)


def _written(
    policy: Policy,
    episode: TrainingEpisode,
    context: AgentContext,
    turns: Iterable[tuple[dict[str, Any], Action, str, dict[str, Any]]],
) -> TrainingEpisode:
    for seen, action, thought, notes in turns:
        previous = episode.steps[-1] if episode.steps else None
        prompt = Prompt(
            context, seen["instruction"], Screenshot(seen["screenshot"]), seen["output"], previous
        )
        episode.steps.append(PolicyStep(prompt, policy.write(prompt, action, thought)))
        episode.notes.append({name: notes[name] for name in ("action_error", "elements") if name in notes})
    return episode
