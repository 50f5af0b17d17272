"""An episode as a GIF: each screen that the agent saw, with what it then did."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from gui_gym.core.action import FIELDS, Action, ActionType
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import write_atomically
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.fonts import wrapped
from gui_gym.envs.shared.drawing.geometry import moved

MAX_STEPS = 500

_LONGEST_SIDE, _NARROWEST = 960, 320
_LETTERS, _LINE, _MARGIN, _INSTRUCTION_LINES = 15, 21, 8, 5
_MARK = (255, 45, 85)
_STEP_MS, _END_MS = 1000, 3000


def write_gif(run: Run, episode: Trajectory, path: Path) -> None:
    if len(episode.steps) > MAX_STEPS:
        raise UsageError(f"A GIF holds {MAX_STEPS} steps, and this episode has {len(episode.steps)}.")
    pictures, gif = _pictures(run, episode), io.BytesIO()
    durations = [_STEP_MS] * len(episode.steps) + [_END_MS]
    next(pictures).save(gif, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, gif.getvalue())


def _pictures(run: Run, episode: Trajectory) -> Iterator[Image.Image]:
    seen = whole = episode.first_frame
    for number, step in enumerate(episode.steps, 1):
        action = Action.read(step.to_action())
        caption = f"{number}. {action.described()}{' (refused)' * bool(step.action_error)}"
        # Points refer to the whole screen, also after a ZOOM.
        is_placed = "point" in FIELDS[action.type] and all(0 <= n <= 1 for n in (*action.point, *action.end))
        yield _picture(
            run, whole if is_placed else seen, episode.instruction, caption, action if is_placed else None
        )
        seen, whole = step.frame, whole if action.type is ActionType.ZOOM else step.frame
    yield _picture(run, seen, episode.instruction, episode.outcome or "not finished", None)


def _picture(run: Run, frame: str, instruction: str, caption: str, action: Action | None) -> Image.Image:
    screen = Image.fromarray(run.frame(frame))
    screen.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    width = max(screen.width, _NARROWEST)
    heading = wrapped(instruction[:1000], _LETTERS, "plain", width - 2 * _MARGIN)[:_INSTRUCTION_LINES]
    footing = wrapped(caption[:200], _LETTERS, "bold", width - 2 * _MARGIN)[:1]
    top = len(heading) * _LINE + 2 * _MARGIN
    canvas = Canvas.blank((width, top + screen.height + _LINE + 2 * _MARGIN), WHITE)
    canvas.paste(screen, (0, top))
    for index, line in enumerate(heading):
        canvas.words((_MARGIN, _MARGIN + (index + 0.5) * _LINE), line, INK)
    canvas.words((_MARGIN, top + screen.height + _MARGIN + _LINE / 2), footing[0], INK)
    if action:
        start, end = ((x * screen.width, top + y * screen.height) for x, y in (action.point, action.end))
        if action.type is ActionType.SCROLL:
            end = moved(start, *(max(min(notches, 1), -1) * 60 for notches in action.scroll))
        if action.type is ActionType.SCROLL or "end" in FIELDS[action.type]:
            canvas.line([start, end], _MARK, 4)
        canvas.disc(start, 13, None, _MARK, 4)
    return canvas.image.quantize(method=Image.Quantize.FASTOCTREE)
