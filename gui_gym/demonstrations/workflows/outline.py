"""A workflow made with no model: cut at checkpoints or, failing those, where the screen changes."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

import numpy as np

from gui_gym.core.action import Action, ActionType
from gui_gym.core.free_play import is_free_play
from gui_gym.core.spaces import Frame
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.demonstrations.workflows.captions import caption, is_shown
from gui_gym.demonstrations.workflows.replay import Replayed
from gui_gym.demonstrations.workflows.workflow import MAX_SUBTASKS, Subtask, Workflow

_NEW_SCREEN = 0.2  # of its pixels
_FEWEST_STEPS, _MOST_STEPS = 3, 12  # of a subtask that is cut by screens
_SLIDING = (ActionType.SCROLL, ActionType.SWIPE)


def shown_steps(episode: Trajectory) -> dict[int, Action]:
    """The steps that a workflow shows, by their numbers, from 1 as in the report."""
    taken = {n: Action.read(step.action) for n, step in enumerate(episode.steps, 1) if not step.action_error}
    return {number: action for number, action in taken.items() if is_shown(action)}


def has_acted(episode: Trajectory) -> bool:
    return any(action.type is not ActionType.WAIT for action in shown_steps(episode).values())


def from_checkpoints(
    run: Run, episode: Trajectory, at_start: Sequence[str], replayed: Sequence[Replayed]
) -> Workflow:
    """A workflow whose subtasks end where checkpoints come to hold for good."""
    steps = shown_steps(episode)
    held = [at_start, *(step.held for step in replayed)]
    reached: dict[int, list[str]] = {}
    for name in held[-1]:
        if lacking := [number for number, names in enumerate(held) if name not in names]:
            reached.setdefault(lacking[-1] + 1, []).append(_in_words(name))
    captions = {n: caption(action, replayed[n - 1].elements) for n, action in steps.items()}
    criteria = {number: ", and ".join(names) for number, names in reached.items()}
    return _cut(
        run, episode, captions, criteria or dict.fromkeys(_screen_ends(run, episode), ""), bool(criteria)
    )


def from_record(run: Run, episode: Trajectory) -> Workflow:
    """A workflow of an episode that cannot be replayed.

    Its progress still tells when checkpoints were met.
    """
    captions = {number: caption(action) for number, action in shown_steps(episode).items()}
    best = np.maximum.accumulate([0, *(step.progress for step in episode.steps)])
    gains = [n for n, (before, after) in enumerate(pairwise(best), 1) if after > before and n in captions]
    return _cut(run, episode, captions, dict.fromkeys(gains or _screen_ends(run, episode), ""), bool(gains))


def note_on(run: Run, episode: Trajectory, first: int, last: int) -> str:
    picture = run.frame_path(episode.steps[last - 1].frame).relative_to(run.folder).as_posix()
    return f"Steps {first} to {last} of the episode, which end on {picture} in its run."


def _cut(
    run: Run, episode: Trajectory, captions: Mapping[int, str], criteria: Mapping[int, str], is_verified: bool
) -> Workflow:
    """`criteria` are by the step that ends a subtask."""
    ends = sorted(criteria, reverse=True)[:: len(criteria) // MAX_SUBTASKS + 1][: MAX_SUBTASKS - 1][::-1]
    if ends and not any(n > ends[-1] for n in captions) and not criteria[ends[-1]]:
        ends.pop()
    if not ends or any(number > ends[-1] for number in captions):
        ends.append(len(episode.steps))
    subtasks = []
    for before, last in pairwise([0, *ends]):
        said = [text for text, _ in groupby(captions[n] for n in captions if before < n <= last)]
        if criterion := criteria.get(last):
            goal, done_when = f"Go on until {criterion}.", f"{criterion[0].upper()}{criterion[1:]}."
        elif last == ends[-1]:
            goal, done_when = "Finish the task.", "All that the task asks for is done."
        else:
            goal = f"Go on as far as this step: {said[-1]}" if said else "Go on with the task."
            done_when = "The screen shows the result of the last step."
        note = note_on(run, episode, before + 1, last)
        subtasks.append(Subtask(goal=goal, done_when=done_when, steps=said, note=note))
    return workflow_of(episode, "checkpoints" if is_verified else "screen changes", subtasks)


def workflow_of(episode: Trajectory, made_by: str, subtasks: list[Subtask]) -> Workflow:
    task, seed = ("", None) if is_free_play(episode.task) else (episode.task, episode.seed)
    return Workflow(made_by=made_by, task=task, seed=seed, instruction=episode.instruction, subtasks=subtasks)


def _in_words(name: str) -> str:
    words = name.replace("_", " ").strip()
    if not words or words.startswith("<"):  # a lambda's
        return "this part of the task is done"
    return f"it {words}" if words.startswith(("is ", "has ")) else words


def _screen_ends(run: Run, episode: Trajectory) -> list[int]:
    frames = [episode.first_frame, *(step.frame for step in episode.steps)]
    ends, count = [], 0
    for number, action in shown_steps(episode).items():
        if (count := count + 1) < _FEWEST_STEPS:
            continue
        is_entered = action.text.lower().endswith("enter" if action.type is ActionType.KEY else "\n")
        may_end = action.type not in (*_SLIDING, ActionType.KEY_DOWN, ActionType.ZOOM)
        if count >= _MOST_STEPS or is_entered or (may_end and _is_new(run, *frames[number - 1 : number + 1])):
            ends.append(number)
            count = 0
    return ends


def _is_new(run: Run, before: str, after: str) -> bool:
    def sampled(frame_id: str) -> Frame:
        return run.frame(frame_id)[::4, ::4]

    if before == after:
        return False
    one, other = sampled(before), sampled(after)
    return one.shape != other.shape or bool((one != other).any(axis=2).mean() > _NEW_SCREEN)
