"""Read and write the text of GUI models, and build their prompts. See docs/dialects.md."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gui_gym.core.action import Action, ActionDict, Point
from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Element
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import FormatError, ParseError, UsageError
from gui_gym.core.letterbox import checked_size
from gui_gym.core.observing import listing
from gui_gym.core.spaces import Observation
from gui_gym.dialects import prompts, verbs
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call, View
from gui_gym.dialects.dialect import ALL, Dialect, History, Resize, Syntax
from gui_gym.dialects.prompts import Message, Turn
from gui_gym.dialects.reading import read_reply
from gui_gym.dialects.registry import all_dialects, get_dialect
from gui_gym.dialects.templates import check_template
from gui_gym.dialects.verbs import Verb
from gui_gym.dialects.writing import write_reply

__all__ = [
    "ALL",
    "Arguments",
    "Call",
    "Dialect",
    "FormatError",
    "History",
    "ParseError",
    "Resize",
    "Syntax",
    "Turn",
    "Verb",
    "View",
    "Words",
    "check_template",
    "format",
    "get_dialect",
    "messages",
    "names",
    "parse",
    "verbs",
]


def names() -> list[str]:
    """The names of all dialects, ours and those of plugins."""
    return list(all_dialects())


def parse(
    name: str,
    text: str,
    size: Sequence[int],
    cursor: Sequence[float] | None = None,
    elements: Sequence[Element] | None = None,
) -> list[ActionDict]:
    """The actions in a model's reply. Raises `ParseError` if it cannot be read.

    Args:
        name: The dialect.
        text: The reply.
        size: The width and height of the screenshot that it answers.
        cursor: Where the pointer was left, as fractions of the screenshot.
        elements: Those in view, for a reply that names one by its index.
    """
    if not isinstance(text, str):
        raise UsageError(f"parse takes a model's text, not a {type(text).__name__}.")
    dialect = get_dialect(name)
    view = dialect.view(checked_size(size), cursor=_checked_cursor(cursor), elements=elements)
    return [action.to_dict() for action in read_reply(dialect, text, view)]


def format(
    name: str,
    actions: ActionDict | Iterable[ActionDict],
    size: Sequence[int],
    cursor: Sequence[float] | None = None,
    *,
    thought: str = "",
    platform: str | None = None,
) -> str:
    """A reply that `parse` reads as these actions. Raises `FormatError` if the dialect cannot say them.

    Args:
        name: The dialect.
        actions: One action, or several.
        size: The width and height of the screenshot that the reply answers.
        cursor: Where the pointer was left, as fractions of the screenshot.
        thought: The reasoning to put before the actions.
        platform: Chooses between a dialect's two forms, the phone's and the computer's.
    """
    dialect = get_dialect(name)
    read = list(map(Action.read, [actions] if isinstance(actions, Mapping) else actions))
    view = dialect.view(checked_size(size), cursor=_checked_cursor(cursor))
    if platform or not (phone := dialect.on_phone):
        return write_reply(dialect.on(platform), read, view, thought)
    # With no platform, the model's own words in either form come before those that we added.
    for form in (replace(dialect, added=()), replace(phone, added=()), dialect):
        with contextlib.suppress(FormatError):
            return write_reply(form, read, view, thought)
    return write_reply(phone, read, view, thought)


def messages(
    name: str,
    turns: Observation | Sequence[Turn],
    context: AgentContext | None = None,
    *,
    template: str | None = None,
    elements: Sequence[Element] | None = None,
    images: str = "url",
    history: int | None = None,
) -> list[Message]:
    """The chat up to the last turn, whose reply is to come.

    Args:
        name: The dialect.
        turns: The episode so far. An observation stands for a first turn.
        context: The platform and the allowed types of action, as `env.unwrapped.context()` gives them.
        template: Sections of the prompt that replace the dialect's own.
        elements: To list in the prompt, in place of those in the last observation.
        images: "url" for the OpenAI format, "pil" for that of transformers, or "placeholder" for the latter
            with the images left out.
        history: Replaces the dialect's own: so many earlier turns are shown whole, and the rest are listed.
    """
    check_choice("images", images, ("url", "pil", "placeholder"))
    listed = [Turn(turns)] if isinstance(turns, dict) else turns
    if not listed or not all(isinstance(turn, Turn) for turn in listed):
        raise UsageError("messages takes an observation, or a list of Turn(observation, reply).")
    dialect, now = get_dialect(name).on(context.platform if context else None), listed[-1].observation
    if history is not None:
        dialect = replace(dialect, history=History(history, history, ALL))
    shown = now.get("elements", "") if elements is None else listing(elements)
    return prompts.chat(dialect, listed, context, template, shown, images)


def _checked_cursor(cursor: Sequence[float] | None) -> Point | None:
    if cursor is None:
        return None
    if len(cursor) != 2 or not all(0 <= share <= 1 for share in cursor):
        raise UsageError(f"cursor is x and y as fractions of the screenshot, not {cursor!r}.")
    return float(cursor[0]), float(cursor[1])
