"""Clean one episode in its env, and prove the result by playing it."""

import copy
from collections.abc import Sequence
from pathlib import Path

from gui_gym.core.action import Action
from gui_gym.core.changes import diff
from gui_gym.core.env import gui_env
from gui_gym.core.trajectory import Trajectory
from gui_gym.core.workers import Env
from gui_gym.datasets.cleaning.spans import Moment, Waste, waste
from gui_gym.rollouts.envs import Recorder

_TRIES = 16  # of single spans, when they cannot all go


def cleaned(env: Env, episode: Trajectory, folder: Path) -> tuple[Trajectory, list[Waste]] | None:
    """The episode without its wasted steps, or None if it does not succeed again as it is.

    A new record has its frames in `folder`.
    """
    actions = [Action.read(step.action) for step in episode.steps]
    if not (moments := _watch(env, episode, actions)):
        return None
    if not (spans := list(waste(actions, moments))):
        return episode, []
    if not _succeeds(env, episode, _without(actions, spans)):
        proven: list[Waste] = []
        for span in spans[:_TRIES]:
            proven += [span] * _succeeds(env, episode, _without(actions, [*proven, span]))
        spans = proven
    recorder = Recorder(env, folder, keep_unfinished=False)
    if not (spans and _succeeds(recorder, episode, _without(actions, spans)) and recorder.finished):
        return episode, []
    frames = {"first_frame": recorder.finished.first_frame, "steps": recorder.finished.steps}
    return shortened(episode, spans).model_copy(update=frames), spans


def shortened(episode: Trajectory, spans: Sequence[Waste]) -> Trajectory:
    """The episode without these spans of steps.

    A decision moves to the first of its steps that is left, and goes if none is.
    """
    gone, decisions = {step for span in spans for step in span.steps}, []
    ends = [*(decision.step for decision in episode.decisions[1:]), len(episode.steps)]
    for decision, end in zip(episode.decisions, ends, strict=False):
        if not gone.issuperset(range(decision.step, end)):
            step = decision.step - sum(number < decision.step for number in gone)
            decisions.append(decision.model_copy(update={"step": step}))
    steps = [step for number, step in enumerate(episode.steps) if number not in gone]
    return episode.model_copy(update={"steps": steps, "decisions": decisions})


def _without(actions: Sequence[Action], spans: Sequence[Waste]) -> list[Action]:
    gone = {step for span in spans for step in span.steps}
    return [action for number, action in enumerate(actions) if number not in gone]


def _succeeds(env: Env, episode: Trajectory, actions: Sequence[Action]) -> bool:
    env.reset(seed=episode.seed, options={"task": episode.task})
    for action in actions:
        if gui_env(env).episode.outcome:
            return False
        env.step(action.to_dict())
    return gui_env(env).episode.outcome == "success"


def _watch(env: Env, episode: Trajectory, actions: Sequence[Action]) -> list[Moment]:
    """Elements stand for the screen, since a clock or a caret makes equal screens differ in their pixels."""
    gui, moments, states = gui_env(env), list[Moment](), list[object]()
    if env.reset(seed=episode.seed, options={"task": episode.task})[0]["instruction"] != episode.instruction:
        return []
    for action in (*actions, None):
        if gui.episode.env_error or bool(gui.episode.outcome) != (action is None):
            return []
        evidence, elements = gui.evidence(), gui.elements()
        for number in reversed(range(len(states))):
            changes = diff(states[number], evidence.state)
            if all(any(change.matches(each, {}) for each in evidence.harmless) for change in changes):
                break
        else:
            number = len(states)
            states.append(copy.deepcopy(evidence.state))
        # With no elements to tell screens apart, the recorded pixels do.
        screen = elements or (episode.steps[len(moments) - 1].frame if moments else episode.first_frame)
        texts = frozenset(text for element in elements for text in (element.name, element.value))
        moments.append(Moment((number, screen, gui.episode.output, gui.episode.is_zoomed), texts))
        if action:
            env.step(action.to_dict())
    return moments if gui.episode.outcome == "success" else []
