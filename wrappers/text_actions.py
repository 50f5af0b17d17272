"""A model's text as the action."""

from typing import Any

import gymnasium as gym

from gui_gym.core.action import ActionDict, ActionType
from gui_gym.core.constructors import done, unreadable
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import ParseError, UsageError
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import StepResult, UnicodeText
from gui_gym.dialects.calls import NeedsElements, cursor_after
from gui_gym.dialects.reading import MAX_REPLY, read_reply
from gui_gym.dialects.registry import get_dialect
from gui_gym.wrappers.action_batch import ActionBatch


class TextActions(ActionBatch):
    """`step` takes a reply in `dialect`, and runs it as a batch. One that cannot be read costs a step."""

    def __init__(self, env: gym.Env[Any, Any], dialect: str) -> None:
        if isinstance(env.action_space, gym.spaces.Sequence):
            raise UsageError("TextActions runs batches by itself, so leave ActionBatch out.")
        gym.utils.RecordConstructorArgs.__init__(self, dialect=dialect)
        super().__init__(env)
        self.dialect, self.action_space = get_dialect(dialect).name, UnicodeText(MAX_REPLY)

    def step(self, action: Any) -> StepResult:
        if not isinstance(action, str):
            raise UsageError(f"TextActions takes a model's text, not a {type(action).__name__}.")
        parts: Any = self.observation_space
        height, width, _ = parts["screenshot"].shape
        self.gui.episode.reply = action
        return super().step(actions_of(action, self.dialect, self.gui, (width, height)))


def actions_of(
    text: str, dialect: str, gui: GuiEnv, size: Size, knows_elements: bool = True
) -> list[ActionDict]:
    """Read a reply as actions.

    The pointer's place comes from the episode, so that it holds after a restore.
    """
    spoken = get_dialect(dialect)
    cursor = cursor_after(gui.episode.actions)
    try:
        try:
            read = read_reply(spoken, text, spoken.view(size, cursor=cursor))
        except NeedsElements as need:
            is_listed = "elements" in gui.observed
            if not (is_listed or knows_elements or need.role):
                raise
            elements = gui.listed if is_listed else gui.elements()
            read = read_reply(spoken, text, spoken.view(size, cursor=cursor, elements=elements))
    except ParseError as error:
        return [unreadable(str(error))]
    keeps_answer = spoken.ends_with_summary and gui.episode.answer
    return [
        done() if keeps_answer and action.type is ActionType.DONE else action.to_dict() for action in read
    ]
